//! What a marker should see in a credit-card program's source.

use std::sync::LazyLock;

use regex::Regex;

use crate::grade::examine::findings::Remark;
use crate::grade::source::SourceFile;

/// Output cannot show whether the logic was kept, so the plainest sign that it was not is noted.
pub fn remarks(file: &SourceFile, is_perl: bool) -> Vec<Remark> {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r"(?s)/\*.*?\*/|//[^\n]*",
            r"(?m)(?:^|[ \t;])#[^#\n][^\n]*",
            r"([A-Za-z_][A-Za-z0-9_]*)[ \t]*\([^;(){}]*\)[ \t\n]*\{",
            r"(?-u:\b)sub(?-u:\b)",
        ]
        .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
    });
    let [c_comment, perl_comment, function, sub] = &*PATTERNS;
    let code = if is_perl { perl_comment } else { c_comment }
        .replace_all(&file.text, |found: &regex::Captures| {
            "\n".repeat(found[0].matches('\n').count())
        });
    let is_own = |name: &str| !matches!(name, "main" | "if" | "for" | "while" | "switch");
    let has_subroutines = if is_perl {
        sub.is_match(&code)
    } else {
        function.captures_iter(&code).any(|found| is_own(&found[1]))
    };
    let remark =
        || Remark::new(None, "has no subroutines, though the handout forbids changing the logic");
    Vec::from_iter((!has_subroutines).then(remark))
}
