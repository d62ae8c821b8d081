//! Guesses which known name a misspelt one was meant to be.

/// The known name that is most like the word, if their likeness, from 0 to 1, is over `least`.
pub fn nearest<'a>(
    word: &str,
    known: impl Iterator<Item = &'a str>,
    least: f64,
) -> Option<&'a str> {
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), &name.to_lowercase());
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|name| likeness(name) > least)
}

/// A sentence to add to an error, or nothing if no name is near.
pub fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    nearest(word, known, 0.7).map(|name| format!(". Did you mean `{name}`?")).unwrap_or_default()
}
