//! What a file's name says by itself.

/// The name without its extension, or the `.txt` that an editor may add.
pub fn stem(name: &str) -> &str {
    let name = name.strip_suffix(".txt").unwrap_or(name);
    name.rsplit_once('.')
        .filter(|(stem, extension)| {
            !stem.is_empty() && extension.len() <= 4 && !extension.contains(' ')
        })
        .map_or(name, |(stem, _)| stem)
}

/// Is this a name that everyone's file has, and so nobody's own?
pub fn is_generic(name: &str) -> bool {
    let name = stem(name).to_lowercase();
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_' || c == '-');
    "hw homework assg asgn assignment task othello reversi solution submission src lib main"
        .split(' ')
        .any(|known| known == word)
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// The last part of a path.
pub fn base(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}
