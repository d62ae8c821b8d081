//! Source code cut into pieces, each with the kind of thing that it is.

use std::collections::HashSet;

use crate::grade::report::words::MAX_LINES;
use crate::grade::source::{Kind, Outline, SourceFile, Token};

/// A class of the page's style sheet, which may be empty, and some text.
pub type Piece<'a> = (&'static str, &'a str);

pub const COMMENT: &str = "source-comment";
pub const STRING: &str = "string";

/// The pieces of each line, without its end.
pub fn lines(file: &SourceFile) -> Vec<Vec<Piece<'_>>> {
    let length = file.text.split_inclusive('\n').take(MAX_LINES).map(str::len).sum();
    let outline = Outline::of(&file.text[..length], file.language());
    let functions = outline.definitions.iter().filter(|definition| definition.is_function());
    let defined = HashSet::<usize>::from_iter(functions.map(|one| outline.tokens[one.at].start));
    let class_of = |token: &Token| match token.kind {
        Kind::Comment => COMMENT,
        Kind::Quoted => STRING,
        Kind::Number => "constant",
        Kind::Word if defined.contains(&token.start) => "defined",
        Kind::Word if outline.syntax.is_keyword(token.text) => "keyword",
        Kind::Word if outline.syntax.is_built_in(token.text) => "constant",
        _ => "",
    };
    let mut tokens = [&outline.tokens[..], &outline.comments].concat();
    tokens.sort_by_key(|token| token.start);

    let (mut pieces, mut done) = (Vec::new(), 0);
    for token in tokens.iter().filter(|token| !class_of(token).is_empty()) {
        pieces.extend([("", &outline.text[done..token.start]), (class_of(token), token.text)]);
        done = token.end();
    }
    pieces.push(("", &outline.text[done..]));
    by_line(pieces)
}

/// A comment or a string may run over several lines.
fn by_line(pieces: Vec<Piece<'_>>) -> Vec<Vec<Piece<'_>>> {
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for (class, text) in pieces {
        for part in text.split_inclusive('\n') {
            line.push((class, part.trim_end_matches('\n')));
            if part.ends_with('\n') {
                lines.push(std::mem::take(&mut line));
            }
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

#[test]
fn each_kind_of_token_has_its_colour() {
    let text = "fun f x = (* a\nb *) \"c\" 1".to_owned();
    let file = SourceFile { name: "a.sml".to_owned(), text };
    let coloured = |line: &Vec<Piece>| {
        let pieces = line.iter().filter(|(class, _)| !class.is_empty());
        Vec::from_iter(pieces.map(|(class, text)| format!("{class}:{text}"))).join(" ")
    };
    assert_eq!(
        Vec::from_iter(lines(&file).iter().map(coloured)),
        [
            "keyword:fun defined:f source-comment:(* a",
            "source-comment:b *) string:\"c\" constant:1"
        ]
    );
}

#[test]
fn fuzz_colouring_changes_no_text() {
    let samples = [
        "fun f (* a *) \"b\" = ~1;\nval x = #\"c\" local structure S = struct end in end",
        "sub f { /a/ and <<E }\nE\n=pod",
        "@cache\ndef f(a):\n  '''b'''\nfor x in y: z.w = -1",
        "#![a] pub(crate) mod m { const fn f() {} } impl T { fn g() {} } static mut X",
        "module M = struct let rec f x = (* (* *) *) 1 and g = fun y -> y end;; #use \"a\"",
    ];
    crate::fuzz::fuzz(&samples.map(str::as_bytes), |bytes| {
        for name in ["a.sml", "a.pl", "a.py", "a.rs", "a.ml"] {
            let file = SourceFile { name: name.to_owned(), text: crate::files::decode(bytes) };
            let joined =
                |pieces: Vec<Piece>| String::from_iter(pieces.into_iter().map(|(_, text)| text));
            assert!(lines(&file).into_iter().map(joined).eq(file.text.split_terminator('\n')));
        }
    });
}
