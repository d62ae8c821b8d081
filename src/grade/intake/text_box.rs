//! Code that was pasted into a course system's text box, which the download holds as HTML.

use std::sync::LazyLock;

use regex::Regex;

pub fn is_page(name: &str) -> bool {
    name.to_lowercase().ends_with(".html")
}

/// The text as the student saw it in the box.
pub fn pasted_text(page: &str) -> String {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            // Canvas puts the assignment's title above the text.
            r"(?is)^.*?<body[^>]*>(?:\s*<h1>[^<]*</h1>)?",
            r"(?i)(?:<br\s*/?>|</(?:p|div|li|pre)>)\n?",
            r"(?i)</?[a-z][a-z0-9]*(?:\s[^<>]*=[^<>]*)?>",
        ]
        .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
    });
    let [heading, line_end, tag] = &*PATTERNS;
    let body = heading.replace(page, "");
    let lines = line_end.replace_all(&body, "\n");
    html_escape::decode_html_entities(&tag.replace_all(&lines, "")).replace('\u{a0}', " ")
}
