//! Other people's text, made safe to show on a terminal.

/// The text with control characters spelt out, so that none can act. Line ends and tabs stay.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if (c.is_control() && c != '\n' && c != '\t') || reorders(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// At most `most` characters of the text, printable and on one line.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let start: String = text.chars().take(most).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    printable(&start).replace('\n', "\\n") + more
}
