//! Source code cut into pieces, each with the kind of thing that it is.

use std::sync::LazyLock;

use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

use crate::grade::intake::SourceFile;
use crate::grade::intake::recognise::language_extension;
use crate::grade::report::pages::MAX_LINES;

/// Colouring is slow on long lines and long files. What is past these is shown plain.
const LONGEST_COLOURED_LINE: usize = 400;
const MOST_COLOURED_BYTES: usize = 60_000;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// The start of a scope's name, and the class that the page's style sheet has for it.
static KINDS: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let kinds = [
        ("comment", "source-comment"),
        ("string", "string"),
        ("keyword.operator", ""),
        ("keyword", "keyword"),
        ("storage", "keyword"),
        ("constant", "constant"),
        ("entity.name", "defined"),
    ];
    kinds.into_iter().filter_map(|(scope, kind)| Some((Scope::new(scope).ok()?, kind))).collect()
});

/// A kind, which may be empty, and some text.
pub type Piece<'a> = (&'static str, &'a str);

fn syntax_of(SourceFile { name, text }: &SourceFile) -> &'static SyntaxReference {
    let extension = &language_extension(name, text);
    SYNTAXES.find_syntax_by_extension(extension).unwrap_or(SYNTAXES.find_syntax_plain_text())
}

/// The pieces of each line, without its end.
pub fn lines(file: &SourceFile) -> Vec<Vec<Piece<'_>>> {
    let (mut parser, mut scopes) = (ParseState::new(syntax_of(file)), ScopeStack::new());
    let (mut found, mut bytes) = (Vec::new(), 0);
    for line in file.text.split_inclusive('\n').take(MAX_LINES) {
        bytes += line.len();
        let is_coloured = line.len() <= LONGEST_COLOURED_LINE && bytes <= MOST_COLOURED_BYTES;
        let coloured = is_coloured.then(|| pieces(line, &mut parser, &mut scopes)).flatten();
        found.push(coloured.unwrap_or_else(|| vec![("", line.trim_end_matches('\n'))]));
    }
    found
}

fn pieces<'a>(
    line: &'a str,
    parser: &mut ParseState,
    scopes: &mut ScopeStack,
) -> Option<Vec<Piece<'a>>> {
    let steps = parser.parse_line(line, &SYNTAXES).ok()?;
    let (mut found, mut start, mut end) = (Vec::<Piece>::new(), 0, 0);
    for (text, step) in ScopeRegionIterator::new(&steps, line) {
        scopes.apply(step).ok()?;
        let is_inside =
            |outer: &Scope| scopes.as_slice().iter().any(|&scope| outer.is_prefix_of(scope));
        let kind = KINDS.iter().find(|(scope, _)| is_inside(scope)).map_or("", |&(_, kind)| kind);
        if text.is_empty() {
            continue;
        }
        // Neighbours of one kind become one piece.
        if found.pop_if(|(last, _)| *last == kind).is_none() {
            start = end;
        }
        end += text.len();
        found.push((kind, line.get(start..end)?.trim_end_matches('\n')));
    }
    Some(found)
}

#[test]
fn fuzz_colouring_changes_no_text() {
    let samples = ["fun f (* a *) \"b\" = ~1;\nval x = #\"c\"", "sub f { /a/ and <<E }\nE\n=pod"];
    crate::fuzz::fuzz(&samples.map(str::as_bytes), |bytes| {
        let name = if bytes.starts_with(b"s") { "a.pl" } else { "a.sml" };
        let file = SourceFile { name: name.to_owned(), text: crate::files::decode(bytes) };
        let joined =
            |pieces: Vec<Piece>| String::from_iter(pieces.into_iter().map(|(_, text)| text));
        assert!(lines(&file).into_iter().map(joined).eq(file.text.split_terminator('\n')));
    });
}
