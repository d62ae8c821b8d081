//! Makes faulty submissions from right ones, for the tests and the benchmarks. It shares no code with
//! the search for mends.

use std::ops::Range;

use quickcheck::Gen;
use regex::Regex;
use serde_json::Value;

/// Right solutions in three styles, each with its name.
pub const ML_SOLUTIONS: [(&str, &str); 3] = [
    ("hw1.sml", include_str!("../../docs/solutions/hw1.sml")),
    ("helpers.sml", include_str!("../data/solutions/helpers.sml")),
    ("folds.sml", include_str!("../data/solutions/folds.sml")),
];

const KEYWORDS: &str = "fun val let in end if then else case of fn as type local andalso orelse";
const OPERATORS: [&[&str]; 7] = [
    &["<", "<=", ">", ">="],
    &["+", "-"],
    &["andalso", "orelse"],
    &["&&", "||"],
    &["eq", "ne"],
    &["<>", "="],
    &["==", "!="],
];

#[derive(Clone, Debug)]
pub struct Slip {
    pub line: usize,
    pub bytes: Range<usize>,
    pub text: String,
}

/// The text with these slips in it.
pub fn with(source: &str, slips: &[&Slip]) -> String {
    let mut slips = slips.to_vec();
    slips.sort_by_key(|slip| std::cmp::Reverse(slip.bytes.start));
    let mut text = source.to_owned();
    for slip in slips {
        text.replace_range(slip.bytes.clone(), &slip.text);
    }
    text
}

/// What `wrong` makes of each token above the test cases, given the tokens before it.
fn slips(source: &str, wrong: impl Fn(&str, &[&str]) -> Vec<String>) -> Vec<Slip> {
    let pattern = r#"\(\*(?s:.*?)\*\)|(?m:^ *#[ !].*)|"(?:\\.|[^"\\])*"|~?[0-9]+|\$?[A-Za-z][\w.]*|->|[<>=:|&!]+|\+\+|\S"#;
    let code = source.split("val init").next().unwrap();
    let tokens = Vec::from_iter(Regex::new(pattern).unwrap().find_iter(code));
    let texts = Vec::from_iter(tokens.iter().map(|token| token.as_str()));
    let mut found = Vec::new();
    for (n, token) in tokens.iter().enumerate() {
        let line = code[..token.start()].matches('\n').count() + 1;
        let texts =
            wrong(token.as_str(), &texts[..n]).into_iter().filter(|text| text != token.as_str());
        found.extend(texts.map(|text| Slip { line, bytes: token.range(), text }));
    }
    found
}

/// Each way to get one number, operator or variable wrong. Not all of them compile, or matter.
pub fn one_token(source: &str) -> Vec<Slip> {
    let is_perl = source.contains("package ");
    let is_variable = |text: &&str| match is_perl {
        true => text.starts_with('$') && text.len() > 1 && *text != "$self",
        false => {
            text.len() <= 6
                && text.starts_with(char::is_lowercase)
                && !KEYWORDS.split(' ').any(|word| word == *text)
        }
    };
    slips(source, |token, before| {
        if let Ok(number) = token.replace('~', "-").parse::<i32>() {
            let spelt =
                |n: i32| if is_perl { n.to_string() } else { n.to_string().replace('-', "~") };
            [number - 1, number + 1].map(spelt).into()
        } else if let Some(family) =
            OPERATORS.iter().find(|family| family.contains(&token) && token != "=")
        {
            family.iter().map(|other| other.to_string()).collect()
        } else if is_variable(&token) && before.last() != Some(&"my") {
            let mut nearest = before.iter().rev().take(12).copied().filter(is_variable);
            Vec::from_iter(nearest.find(|other| *other != token).map(str::to_owned))
        } else {
            Vec::new()
        }
    })
}

/// Each way to leave out a bracket, an `end` or a semicolon, or to drop a letter from a name.
pub fn typos(source: &str) -> Vec<Slip> {
    let is_perl = source.contains("package ");
    slips(source, |token, before| {
        let is_used_again = before.iter().rev().take(60).any(|earlier| *earlier == token);
        if matches!(token, ")" | "]" | "end") || (is_perl && token == ";") {
            vec![String::new()]
        } else if token.len() > 4
            && is_used_again
            && token.starts_with(|c: char| if is_perl { c == '$' } else { c.is_lowercase() })
        {
            vec![format!("{}{}", &token[..2], &token[3..])]
        } else {
            Vec::new()
        }
    })
}

/// `count` of the items, the same ones for the same seed.
pub fn some<T: Clone>(items: &[T], count: usize, seed: u64) -> Vec<T> {
    let mut chance = Gen::from_size_and_seed(1, seed);
    (0..count).map(|_| chance.choose(items).unwrap().clone()).collect()
}

/// The text with a result's `mends` made. Each must quote the text rightly.
pub fn mended(source: &str, result: &Value) -> String {
    let mut lines = Vec::from_iter(source.split('\n'));
    for mend in result["mends"].as_array().unwrap().iter().rev() {
        let before = Vec::from_iter(mend["before"].as_str().unwrap().lines());
        let at = mend["line"].as_u64().unwrap() as usize - 1;
        assert_eq!(lines[at..at + before.len()], before);
        lines.splice(at..at + before.len(), mend["after"].as_str().unwrap().lines());
    }
    lines.join("\n")
}
