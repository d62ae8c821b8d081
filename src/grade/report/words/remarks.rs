//! The words of remarks, and of the reasons why work needs a person.

use std::fmt::{self, Display};

use super::games;
use crate::grade::findings::{Doubt, Forbidden, Note, Obstacle};
use crate::testing::evidence::listed;

/// Each name between backticks, as a list.
pub fn quoted(names: impl IntoIterator<Item = impl Display>) -> String {
    listed(names.into_iter().map(|name| format!("`{name}`")))
}

/// It follows the file's name and line.
impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let and_on = |also: &[usize]| match also {
            [] => String::new(),
            _ => format!(" (also on line {})", listed(also)),
        };
        let words: &str = match self {
            Note::Curried(function) => {
                &format!("`{function}` is curried; the handout's type is {}", function.signature())
            }
            Note::NoOpeningComment => {
                "has no opening comment, where the handout asks for your name"
            }
            Note::NoName => {
                "has no name near the right margin of its opening comment, as the handout asks"
            }
            Note::Long(lines) => {
                &format!("is {lines} lines long; the instructor's solution is about 120")
            }
            Note::ExtraCredit { spans, .. } => {
                let spans = spans.iter().map(|(first, last)| match first == last {
                    true => format!("line {first}"),
                    false => format!("lines {first} to {last}"),
                });
                let spans = Some(listed(spans))
                    .filter(|all| !all.is_empty())
                    .map(|all| format!(" ({all})"));
                &format!(
                    "looks like extra credit, which is for a person to mark{}",
                    spans.unwrap_or_default()
                )
            }
            Note::LeftOut(said) => {
                &format!("does not compile, so it was left out as extra credit: {said}")
            }
            Note::Untyped(bare) => &format!("no argument types are given for {}", quoted(bare)),
            Note::GlobalHelper { name, only_user } => {
                let only = only_user.iter().map(|user| format!(", though only `{user}` uses it"));
                &format!("the helper `{name}` is global{}", String::from_iter(only))
            }
            Note::CasesMissing(moves) => {
                let moves = listed(moves.iter().map(|(x, y)| format!("({x},{y})")));
                &format!("the required test cases lack the move to {moves}")
            }
            Note::TakesTupleApart => "uses `#1` or `#2`, where a pattern such as `(x, y)` would do",
            Note::TakesListApart => {
                "uses `hd` or `tl`, where a pattern such as `x :: rest` would do"
            }
            Note::IfForPattern => "uses `if`, where a pattern would do",
            Note::Uses { what, also } => {
                let what = match what {
                    Forbidden::Array => "an array",
                    Forbidden::Ref => "a ref",
                    Forbidden::While => "`while`",
                };
                &format!("uses {what}, which the handout forbids{}", and_on(also))
            }
            Note::NoFirstBoard => "prints no board before the first move",
            Note::NoBoardAfterPass => "prints no board after a pass, as the sample runs do",
            Note::NoLastBoard => "does not print the last board",
            Note::NoAnnouncements => {
                "does not announce moves as the course's sample runs do: `Player X places to row 2, \
                 col 3`"
            }
            Note::ExtraBoards => "prints extra boards, which were passed over as debugging",
            Note::NotHashes => {
                "its objects are not hashes, so their instance variables are for a person to check"
            }
            Note::OtherVersion { claimed, played } => &format!(
                "the comments claim version {claimed}, but the computer plays version {played}"
            ),
            Note::VersionUnsaid { played } => &format!(
                "no comment clearly says which version the computer is; by its play it is version \
                 {played}"
            ),
            Note::HeaderSupplied => "leaves out a standard header, which the grader supplied",
            Note::TakenFor(check) => &format!(
                "its name does not say which program it is, so it is taken for `{check}`, whose \
                 output is nearest"
            ),
            Note::EndsBadly => {
                "prints all that it should, but then crashes or ends with an error status"
            }
            Note::StrayGlobals(names) => &format!(
                "has global variables that are never declared with `my`: {}",
                quoted(names)
            ),
            Note::NotStrict => {
                "would not compile under `use strict`, which the handout does not ask for"
            }
            Note::NoSubroutines => {
                "has no subroutines, though the handout forbids changing the logic"
            }
            Note::ReportPresent => {
                "is present, for a person to read against its limit of two pages"
            }
            Note::ReportMissing => "is missing",
            Note::Worded(text) => text,
        };
        f.write_str(words)
    }
}

impl Note {
    /// As a sentence that stands by itself.
    pub fn as_comment(&self) -> String {
        if matches!(self, Note::ReportPresent | Note::ReportMissing) {
            return format!("The report {self}.");
        }
        let words = self.to_string();
        let mut letters = words.chars();
        let first = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase));
        format!("{first}{}.", letters.as_str())
    }
}

impl Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: &str = match self {
            Doubt::Untested(checks) => &format!(
                "no small edit was found that makes {} compile, so that code was not tested",
                quoted(checks)
            ),
            Doubt::CompilerUnfinished => {
                "the compiler did not finish the file within the limits of time and memory, so the \
                 code outside the six functions may not compile"
            }
            Doubt::FaultsBehindTypo => {
                "it was tested with a compile error put right, and has faults all the same"
            }
            Doubt::AnotherSolution(graded, other) => &format!(
                "`{graded}` was graded, but `{other}` is a solution too and may be the one meant"
            ),
            Doubt::PlayerUntested => {
                "its player needs something that the grader lacks, so it has no bonus"
            }
            Doubt::FromTextBox => "it was pasted into a text box, which may have changed it",
            Doubt::UnmarkedOnline => {
                "Gradescope's own run left it to a person, so it has no mark there until you give it one"
            }
            Doubt::Worded(text) => text,
        };
        f.write_str(words)
    }
}

/// Why the work whose main file has this name could not be tested.
pub fn obstacle(file: &str, obstacle: &Obstacle) -> String {
    let words = match obstacle {
        Obstacle::FileMissing(name) => format!("loads `{name}`, which was not handed in"),
        Obstacle::FileRefused(name) => {
            format!("loads `{name}`, which may be another student's, and fails without it")
        }
        Obstacle::Lacks(said) => format!("needs something that the grader lacks: {said}"),
        Obstacle::ModuleMissing(path) => {
            format!("loads `{path}`, which is neither installed nor in the submission")
        }
        Obstacle::DoesNotCompile(said) => {
            format!("does not compile, and no small edit was found that mends that: {said}")
        }
        Obstacle::TooManyErrors { most, first } => format!("has over {most} compile errors: {first}"),
        Obstacle::DoesNotLoad => {
            "raises an exception or does not finish while its functions are being defined".to_owned()
        }
        Obstacle::DoesNotStart(said) => {
            format!("does not build or start, so none of it could be tested. It says: {said}")
        }
        Obstacle::OutOfReach(function, line) => format!(
            "defines `{function}`, on line {line}, inside something that the grader cannot call into"
        ),
        Obstacle::OtherType(function, line) => format!(
            "gives `{function}`, on line {line}, a type that cannot be turned into the handout's"
        ),
        Obstacle::NoGame(fault) => format!(
            "does not start a game, and no small edit was found that mends that. {}",
            games::sentence(fault)
        ),
        Obstacle::NoBoard => {
            "prints no board that can be read, so its games cannot be followed".to_owned()
        }
        Obstacle::SeveralBoards => {
            "prints several boards in a turn, and it is not clear which is the game's own".to_owned()
        }
        Obstacle::PrintsTooLittle => {
            "shows no fault, but prints too little for all of it to be tested".to_owned()
        }
        Obstacle::TooSlow => {
            "is too slow to be tested, which is no fault. To test it, raise the rubric's \
             `limits.seconds`"
                .to_owned()
        }
        Obstacle::OnlyPrints => {
            "prints an amount that it should work out, so its output does not show that its scoping \
             is right"
                .to_owned()
        }
        Obstacle::Worded { why, .. } => return why.clone(),
    };
    // Under `--command`, the program may have no source file.
    if file.is_empty() { format!("it {words}") } else { format!("`{file}` {words}") }
}
