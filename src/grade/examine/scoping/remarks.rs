//! What a marker should see in a credit-card program's source.

use std::sync::LazyLock;

use regex::Regex;

use crate::grade::examine::findings::Remark;
use crate::grade::intake::SourceFile;

/// Output cannot show whether the logic was kept, so the plainest signs that it was not are noted.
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
    let spelt_out = code.lines().position(|line| {
        line.contains("limit is [HKD 4000]") || line.contains("limit is [HKD 1000]")
    });
    let remarks = [
        (!has_subroutines).then(|| {
            Remark::new(None, "has no subroutines, though the handout forbids changing the logic")
        }),
        (is_perl && !code.split(|c: char| !c.is_alphanumeric()).any(|word| word == "my"))
            .then(|| Remark::new(None, "declares nothing with `my`, so no variable is lexical")),
        spelt_out.map(|index| {
            Remark::new(index + 1, "merely prints an amount that the program should work out")
        }),
    ];
    remarks.into_iter().flatten().collect()
}
