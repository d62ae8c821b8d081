//! Guesses which known name a misspelt one was meant to be.

/// A sentence to add to an error, or nothing if no name is near.
pub fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), name);
    let nearest = known
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|name| likeness(name) > 0.7);
    nearest.map(|name| format!(". Did you mean `{name}`?")).unwrap_or_default()
}
