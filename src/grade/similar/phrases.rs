//! A program as phrases: every run of a few tokens, reduced to what a disguise does not change.
//!
//! Comments, layout, brackets and the text of strings are dropped. A name counts only for where
//! else in the phrase it stands, so `x + y * x` is the same phrase as `a + b * a`, and not `a + b * b`.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::call::Function;
use crate::grade::source::{Kind, SourceFile, Syntax, Token};

/// The tokens in a phrase. Shorter ones match by chance, and longer ones are broken by small edits.
const LENGTH: usize = 10;
/// The most tokens of one program that are compared. A long solution has 5,000.
const MOST_TOKENS: usize = 50_000;

#[derive(Clone, Copy)]
pub struct Phrase {
    pub hash: u64,
    /// The file's place in the program.
    pub file: usize,
    pub first_line: usize,
    pub last_line: usize,
}

/// What is left of a token.
#[derive(Clone, Copy, PartialEq)]
enum Reduced {
    Fixed(u64),
    /// It could be renamed, so only its being the same as another matters.
    Name(u64),
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn reduce(token: &Token, syntax: &Syntax) -> Option<Reduced> {
    let text = token.text;
    let is_fixed = || {
        syntax.is_keyword(text)
            || syntax.is_built_in(text)
            || text.contains('.')
            || Function::named(text).is_some()
    };
    match token.kind {
        Kind::Comment | Kind::Broken => None,
        Kind::Symbol if matches!(text, "(" | ")" | "{" | "}" | "," | ";") => None,
        // Python's long strings stand for comments.
        Kind::Quoted if text.starts_with("\"\"\"") || text.starts_with("'''") => None,
        Kind::Quoted => Some(Reduced::Fixed(0)),
        Kind::Word if !is_fixed() => Some(Reduced::Name(hash(text))),
        _ => Some(Reduced::Fixed(hash(text))),
    }
}

/// In the order in which they are written.
pub fn phrases(files: &[SourceFile]) -> Vec<Phrase> {
    let mut found = Vec::new();
    for (file, source) in files.iter().enumerate() {
        let language = source.language();
        let tokens = language.tokens(&source.text);
        let traced =
            tokens.iter().filter_map(|token| Some((reduce(token, language.syntax())?, token.line)));
        let (traces, lines): (Vec<_>, Vec<_>) = traced.take(MOST_TOKENS - found.len()).unzip();
        for (traces, lines) in traces.windows(LENGTH).zip(lines.windows(LENGTH)) {
            let reduced: [u64; LENGTH] = std::array::from_fn(|at| match traces[at] {
                Reduced::Fixed(hash) => hash,
                name => traces.iter().take_while(|&&earlier| earlier != name).count() as u64 + 1,
            });
            let (first_line, last_line) = (lines[0], lines[LENGTH - 1]);
            found.push(Phrase { hash: hash(reduced), file, first_line, last_line });
        }
    }
    found
}
