//! Finds the variables of `correct.pl` that are not lexical and could be.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::grade::findings::{Needless, Note, Remark};
use crate::grade::source::{Edit, Language};

/// Each `local` that is tried costs a run of the program.
const MOST_TRIED: usize = 100;

#[derive(Default)]
pub struct Declarations {
    lexical: BTreeSet<String>,
    /// The variables that are dynamic or global, and need not be.
    needless: BTreeSet<String>,
    /// A few globals among lexical variables, which are for a person to weigh.
    stray: BTreeSet<String>,
    pub first_line: Option<usize>,
}

impl Declarations {
    pub fn needless(&self) -> Option<Needless> {
        let are_most = self.needless.len() > self.lexical.difference(&self.needless).count();
        let names = Vec::from_iter(self.needless.iter().take(10).cloned());
        (!names.is_empty()).then_some(Needless { names, are_most })
    }

    pub fn remark(&self, text: &str) -> Option<Remark> {
        let names = Vec::from_iter(self.stray.iter().cloned());
        let tokens = Language::Perl.tokens(text);
        let first = tokens.iter().find(|token| self.stray.contains(token.text));
        let line = first.map_or(1, |token| token.line);
        (!names.is_empty()).then(|| Remark::new(line, Note::StrayGlobals(names)))
    }
}

/// A `local` is needless if the program prints the same with `my` in its place.
pub fn examine(text: &str, prints_the_same: impl Fn(&str) -> Result<bool>) -> Result<Declarations> {
    let tokens = Language::Perl.tokens(text);
    let is_own = |name: &&str| {
        name.starts_with(['$', '@', '%'])
            && name[1..].starts_with(|c: char| c.is_ascii_lowercase())
            && !["$a", "$b"].contains(name)
    };
    let declared_at = |at: usize| {
        let is_list = tokens.get(at + 1).is_some_and(|next| next.text == "(");
        let words =
            tokens[at + 1..].iter().map(|token| token.text).take(if is_list { 60 } else { 1 });
        Vec::from_iter(words.take_while(|&word| word != ")").filter(is_own).map(str::to_owned))
    };
    let (mut found, mut needed) = (Declarations::default(), BTreeSet::new());
    let mut tried = 0;
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "my" {
            found.lexical.extend(declared_at(at));
        } else if token.text == "local" && tried < MOST_TRIED && !declared_at(at).is_empty() {
            tried += 1;
            if prints_the_same(&Edit::new(token.start..token.end(), "my", 0).apply(text))? {
                found.needless.extend(declared_at(at));
                found.first_line.get_or_insert(token.line);
            } else {
                needed.extend(declared_at(at));
            }
        }
    }
    found.needless.retain(|name| !needed.contains(name));

    // An array's element has another sigil than the array, so names are compared without it.
    let declared = BTreeSet::from_iter(
        found.lexical.iter().chain(&found.needless).chain(&needed).map(|name| &name[1..]),
    );
    let globals = tokens
        .iter()
        .map(|token| token.text)
        .filter(is_own)
        .filter(|name| !declared.contains(&name[1..]) && !name.contains("::"));
    let globals = BTreeSet::from_iter(globals.map(str::to_owned));
    // The limit has to be one of them, unless a `local` has accounted for it.
    let allowed = usize::from(needed.is_empty());
    if globals.len() > allowed + found.lexical.len() {
        found.needless.extend(globals);
    } else if globals.len() > allowed {
        found.stray = globals;
    }
    Ok(found)
}
