//! Which version of the computer player a program's comments claim.

use std::sync::LazyLock;

use regex::Regex;

use crate::grade::source::{Language, Outline};

/// The version, if the comments clearly name one as theirs.
pub fn claimed(source: &str) -> Option<u8> {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"(?-u:\b)(?:version|ver\.?|v)[ :#=_-]*(1|2|one|two|ii|i)(?:[^.0-9a-z]|\.[^0-9]|\.?$)|(first|second|1st|2nd) version",
            r"(?-u:\b)(?:not|no|never|instead of|rather than|unlike|todo|tried|gave up|would|old|was|unused)(?-u:\b)|n't",
            r"implement|(?-u:\b)(?:use[sd]?|using|chose|chosen|choose|did|doing|this is)(?-u:\b)",
        ]
        .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
    });
    let [version, denial, avowal] = &*PATTERNS;
    let (mut named, mut avowed) = (Vec::new(), Vec::new());
    let comments = Outline::of(source, Language::Perl).comments;
    for comment in comments.iter().flat_map(|comment| comment.text.lines()) {
        let comment =
            comment.to_lowercase().replace("instead of", ",not").replace("rather than", ",not");
        for clause in comment
            .split([',', ';', '(', ')'])
            .flat_map(|part| part.split(". "))
            .flat_map(|part| part.split(" but "))
        {
            for found in version.captures_iter(clause).filter(|_| !denial.is_match(clause)) {
                let word = found.get(1).or(found.get(2)).map_or("", |word| word.as_str());
                let number =
                    if matches!(word, "2" | "two" | "ii" | "second" | "2nd") { 2 } else { 1 };
                named.push(number);
                avowed.extend(avowal.is_match(clause).then_some(number));
            }
        }
    }
    let agreed = |numbers: &[u8]| {
        numbers.first().copied().filter(|first| numbers.iter().all(|n| n == first))
    };
    agreed(&named).or(agreed(&avowed))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_clear_claim_counts() {
        let cases = [
            ("# Computer player: Version 1 (random valid move)", Some(1)),
            ("my $n = $#moves; # AI: VERSION 2.", Some(2)),
            ("=pod\n\nI did the second version\n\n=cut", Some(2)),
            ("# Version 1 is random.\n# I implement version 2", Some(2)),
            ("# version 1; I did not get version 2 to work", Some(1)),
            ("# v1 instead of version 2", Some(1)),
            ("# Version 1 is random and version 2 is not random\n", None),
            ("# version 1: random\n# version 2: mobility", None),
            ("# reversi.pl version 2.0.1, for Perl v5", None),
            ("print \"# Version 2\";", None),
        ];
        for (source, version) in cases {
            assert_eq!(super::claimed(source), version, "{source}");
        }
    }
}
