//! A program as phrases: every run of a few tokens, reduced to what a disguise does not change.
//!
//! Comments, layout, brackets and the text of strings are dropped. A name counts only for where
//! else in the phrase it stands, so `x + y * x` is the same phrase as `a + b * a`, and not `a + b * b`.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::call::Function;
use crate::grade::intake::SourceFile;
use crate::grade::intake::recognise::language_extension;
use crate::grade::lexer;
use crate::script::token::{self, Kind, Token};

/// The tokens in a phrase. Shorter ones match by chance, and longer ones are broken by small edits.
const LENGTH: usize = 10;
/// The most tokens of one program that are compared. A long solution has 5,000.
const MOST_TOKENS: usize = 50_000;

const ML: &str = "and andalso as case datatype else end exception fn fun handle if in let local of op \
    orelse raise then type val true false nil not div mod";
const OCAML: &str = "and as begin do done else end for fun function if in let match not of rec then \
    to type when while with true false";
const PYTHON: &str = "and break class continue def elif else end for if in is lambda not or return \
    while yield True False None";
const PERL: &str = "and else elsif eq for foreach if last local my ne next not or our package print \
    push return shift sub unless until while";
const CURLY: &str = "as break case class const continue do else enum fn for function if impl in int \
    let loop match mut new return static struct switch var void while true false";
const LISP: &str = "and cond define else if lambda let let* match not or";
const HASKELL: &str = "case data do else if in let of otherwise then type where";

#[derive(Clone, Copy)]
pub struct Phrase {
    pub hash: u64,
    /// The file's place in the program.
    pub file: usize,
    pub first_line: usize,
    pub last_line: usize,
}

/// The tokens of a file, and the words of its language that cannot be renamed.
fn tokens(SourceFile { name, text }: &SourceFile) -> (Vec<Token<'_>>, &'static str) {
    let (lexer, keywords) = match language_extension(name, text).as_str() {
        "sml" => return (token::tokens(text), ML),
        "ml" => (&lexer::OCAML, OCAML),
        "pl" | "pm" => (&lexer::PERL, PERL),
        "py" | "rb" | "jl" | "r" => (&lexer::PYTHON, PYTHON),
        "rs" => (&lexer::RUST, CURLY),
        "rkt" | "scm" | "lisp" | "clj" => (&lexer::LISP, LISP),
        "hs" | "elm" | "lua" => (&lexer::HASKELL, HASKELL),
        _ => (&lexer::C, CURLY),
    };
    (lexer.tokens(text, &[]), keywords)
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

fn reduce(token: &Token, keywords: &[&str]) -> Option<Reduced> {
    let text = token.text;
    let is_fixed =
        || keywords.contains(&text) || text.contains('.') || Function::named(text).is_some();
    match token.kind {
        Kind::Comment | Kind::Broken => None,
        Kind::Symbol if matches!(text, "(" | ")" | "{" | "}" | "," | ";") => None,
        Kind::Quoted => Some(Reduced::Fixed(0)),
        Kind::Word if !is_fixed() => Some(Reduced::Name(hash(text))),
        _ => Some(Reduced::Fixed(hash(text))),
    }
}

/// In the order in which they are written.
pub fn phrases(files: &[SourceFile]) -> Vec<Phrase> {
    let mut found = Vec::new();
    for (file, source) in files.iter().enumerate() {
        let (tokens, keywords) = tokens(source);
        let keywords = Vec::from_iter(keywords.split_whitespace());
        let traced =
            tokens.iter().filter_map(|token| Some((reduce(token, &keywords)?, token.line)));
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
