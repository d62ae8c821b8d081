//! Standard ML cut into tokens. Any text can be: what is not ML becomes a `Broken` token.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name or a keyword, with its qualifiers: `color`, `val`, `List.map`, `_`.
    Word,
    Number,
    /// A string or a character.
    Quoted,
    /// An operator, a bracket, a comma or a semicolon.
    Symbol,
    Comment,
    /// An unclosed comment or string, up to the end of its line, or a character that ML lacks.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The offset of its first byte.
    pub start: usize,
    pub line: usize,
    pub column: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub(crate) fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let (mut start, mut line, mut column) = (0, 1, 1);
    let mut unclosed = 0;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let length = if first.is_whitespace() || first == '\u{feff}' {
            first.len_utf8()
        } else {
            let (kind, length) = scan(rest, first, &mut unclosed);
            found.push(Token { kind, text: &rest[..length], start, line, column });
            length
        };
        for c in rest[..length].chars() {
            (line, column) = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        start += length;
    }
    found
}

/// Finding that a comment is unclosed reads all the rest. After this many, the rest is one token,
/// which keeps the time linear.
pub(crate) const MOST_UNCLOSED: usize = 8;

fn scan(rest: &str, first: char, unclosed: &mut usize) -> (Kind, usize) {
    let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
    let digit_follows = rest[first.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
    let mut or_broken = |kind, length: Option<usize>| match length {
        Some(length) => (kind, length),
        None => {
            *unclosed += 1;
            (Kind::Broken, if *unclosed > MOST_UNCLOSED { rest.len() } else { run(|c| c != '\n') })
        }
    };
    match first {
        '(' if rest.starts_with("(*") => or_broken(Kind::Comment, comment(rest.as_bytes())),
        '"' => or_broken(Kind::Quoted, string(rest.as_bytes())),
        '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | '.' => (Kind::Symbol, 1),
        '~' if digit_follows => (Kind::Number, 1 + word(&rest[1..])),
        '0'..='9' => (Kind::Number, word(rest)),
        'a'..='z' | 'A'..='Z' | '_' | '\'' => (Kind::Word, word(rest)),
        // `=~1` is one operator and a number in ML too, so the run is greedy.
        _ if is_operator(first) => (Kind::Symbol, run(is_operator)),
        _ => (Kind::Broken, first.len_utf8()),
    }
}

fn is_operator(c: char) -> bool {
    "!%&$#+-/:<=>?@\\~`^|*".contains(c)
}

fn word(text: &str) -> usize {
    text.find(|c: char| !c.is_ascii_alphanumeric() && !"_'.".contains(c)).unwrap_or(text.len())
}

/// The length of the comment that starts here. Comments nest.
pub(crate) fn comment(text: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        match text.get(at..at + 2)? {
            b"(*" => (depth, at) = (depth + 1, at + 2),
            b"*)" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

/// The length of the string that starts here. White space between two backslashes is skipped.
fn string(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += match *text.get(at)? {
            b'"' => return Some(at + 1),
            b'\n' => return None,
            b'\\' => 2 + text[at + 1..].iter().take_while(|c| c.is_ascii_whitespace()).count(),
            _ => 1,
        };
    }
}
