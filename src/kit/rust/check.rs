//! Checks src/lib.rs. Run `cargo test`. You need not read or change this file.

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;
use std::{env, panic, sync::mpsc, thread};

use othello::{color, emptysquare, flanks, legalpos, r#move, show};

/// A case has a call, the pieces on its board, the right answer, a letter for the fault in each
/// character of a wrong one, the call in words, and why the answer is right.
const DATA: &str = include_str!("cases.txt");
const NAMES: [&str; 6] = ["legalpos", "color", "emptysquare", "flanks", "move", "show"];

/// Your code runs in a process of its own, so that a loop or a crash can be reported. This names
/// the function that such a process is to call.
const ASKED: &str = "SELF_CHECK_FUNCTION";
/// It tells that process's answers from what your code prints.
const TAG: &str = "@self-check ";

type State = (i32, Vec<((i32, i32), i32)>);

type Player = Box<dyn Fn(&State) -> (i32, i32)>;

/// Your `choose`, if it is `pub` and has the right type. This file must compile in any case.
#[allow(dead_code, unused_imports)]
fn your_player() -> Option<Player> {
    fn choose() {}
    // Rust takes the first trait's method if it can, since that needs one `&` less.
    trait Fits { fn player(&self) -> Option<Player>; }
    trait Misfits { fn player(&self) -> Option<Player> { None } }
    impl<F: Fn(&State) -> (i32, i32) + Copy + 'static> Fits for (F,) {
        fn player(&self) -> Option<Player> { Some(Box::new(self.0)) }
    }
    impl<F> Misfits for &(F,) {}
    // If you have a `choose`, it hides the one above.
    (&({ use othello::*; choose },)).player()
}

fn look_up(key: &str) -> Option<&'static str> {
    DATA.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('|'))
}

struct Case {
    name: &'static str,
    at: (i32, i32),
    state: State,
    direction: (i32, i32),
    expected: &'static str,
    letters: &'static str,
    question: &'static str,
    why: Vec<&'static str>,
}

fn cases_of(name: &'static str) -> Vec<Case> {
    let numbers = |text: &str| Vec::from_iter(text.split(' ').flat_map(str::parse::<i32>));
    let read = |line: &'static str| {
        let fields = Vec::from_iter(line.split('|'));
        let (n, pieces) = (numbers(fields[0]), numbers(fields[1]));
        let state = (n[4], pieces.chunks(3).map(|one| ((one[0], one[1]), one[2])).collect());
        let (at, direction) = ((n[0], n[1]), (n[2], n[3]));
        let (expected, letters, question, why) = (fields[2], fields[3], fields[4], fields[5..].to_vec());
        Case { name, at, state, direction, expected, letters, question, why }
    };
    DATA.lines().filter(|line| line.split(' ').next() == Some(name)).map(read).collect()
}

/// An answer written down, or else what went wrong and then lines that show more.
type Outcome = Result<String, String>;

fn mark(color: i32) -> char {
    match color {
        -1 => '*',
        1 => 'O',
        _ => '?',
    }
}

/// The player's mark, then each square's from the top left. `2` is a square with two pieces.
fn marks((player, pieces): &State) -> Outcome {
    let mut grid = ['.'; 64];
    for &(at, color) in pieces {
        let n = (0..64).find(|n| at == (n % 8 + 1, 8 - n / 8)).ok_or("puts a piece off the board")?;
        grid[n as usize] = if grid[n as usize] == '.' { mark(color) } else { '2' };
    }
    Ok(format!("{}{}", mark(*player), String::from_iter(grid)))
}

/// The same for the text of a board. Its spacing, labels, colours and letter case are free.
fn read_board(text: &str, player: i32) -> Outcome {
    let after_colour = |part: &'_ str| match part.strip_prefix('[') {
        Some(code) => code.split_once(char::is_alphabetic).map_or("", |halves| halves.1).to_owned(),
        None => part.to_owned(),
    };
    let (start, coloured) = text.split_once('\x1b').unwrap_or((text, ""));
    let plain = (start.to_owned() + &String::from_iter(coloured.split('\x1b').map(after_colour))).to_uppercase();
    let (mut rows, mut prose) = (Vec::new(), String::new());
    for line in plain.split(['\n', ':']) {
        let bare = line.trim().trim_start_matches("ROW");
        let row = String::from_iter(bare.matches(['.', '*', 'O']));
        let is_labelled = row.len() == 9 && row.starts_with('.') && bare.contains(char::is_numeric);
        if (row.len() == 8 || is_labelled) && bare.matches(|c: char| c.is_alphabetic() && c != 'O').count() <= 3 {
            rows.push(row[row.len() - 8..].to_owned());
        } else {
            prose += &format!("{line} ");
        }
    }
    if rows.len() != 8 {
        let given = String::from_iter(text.lines().take(10).map(|line| format!("\n    {}", line.escape_debug())));
        return Err(format!("shows nothing that can be read as a board\nYours gives:{given}"));
    }
    let has_word = |word: &str| prose.split(|c: char| !c.is_alphanumeric()).any(|one| one == word);
    let has_minus_one = prose.contains("-1") || prose.contains("~1");
    let is_named = |side: &i32| match side {
        -1 => prose.contains('*') || prose.contains("BLACK") || has_minus_one,
        _ => has_word("O") || prose.contains("WHITE") || (has_word("1") && !has_minus_one),
    };
    Ok(format!("{}{}", mark([player, -player].into_iter().find(is_named).unwrap_or(0)), rows.concat()))
}

/// What the process of its own does: it prints a line for each case.
fn answer_all(name: &'static str) {
    panic::set_hook(Box::new(|panic| println!("\n{TAG}!panics\x1fIt {}", panic.to_string().replace('\n', " "))));
    for Case { at, state, direction, .. } in cases_of(name) {
        let outcome = panic::catch_unwind(|| match name {
            "legalpos" => Ok(legalpos(at).to_string()),
            "color" => Ok(color(at, &state).to_string()),
            "emptysquare" => Ok(emptysquare(at, &state).to_string()),
            "flanks" => Ok(flanks(at, &state, direction).to_string()),
            "move" => marks(&r#move(at, &state)),
            "choose" => Ok(your_player().map(|choose| choose(&state)).map(|(x, y)| format!("({x},{y})")).unwrap_or_default()),
            _ => read_board(&show(&state), state.0),
        });
        match outcome {
            Ok(Ok(answer)) => println!("\n{TAG}{answer}"),
            Ok(Err(how)) => println!("\n{TAG}!{}", how.replace('\n', "\x1f")),
            // The hook has reported it.
            Err(_) => {}
        }
    }
}

/// The outcome of each case, up to the first that never comes. That one is `None`.
fn ask(name: &str, count: usize) -> Vec<Option<Outcome>> {
    let mut command = Command::new(env::current_exe().expect("this program has a path"));
    command.env(ASKED, name).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = command.spawn().expect("this program can be started again");
    let (output, (sender, answers)) = (process.stdout.take().expect("it is piped"), mpsc::channel());
    thread::spawn(move || {
        for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
            if let Some(answer) = String::from_utf8_lossy(&line).strip_prefix(TAG) {
                let _ = sender.send(answer.trim_end().replace('\x1f', "\n"));
            }
        }
    });
    // It goes by the clock, which a busy machine slows, so it gets twice the grader's time.
    let limit = 2 * Duration::from_secs(look_up("seconds").and_then(|text| text.parse().ok()).unwrap_or(3));
    let outcome = |line: String| line.strip_prefix('!').map(str::to_owned).map_or(Ok(line), Err);
    let given = std::iter::from_fn(|| answers.recv_timeout(limit).ok()).map(outcome);
    let outcomes = given.map(Some).chain([None]).take(count).collect();
    let _ = (process.kill(), process.wait());
    outcomes
}

fn side_by_side(boards: &[(&str, &str)]) -> Vec<String> {
    let row = |n: usize, (title, board): &(&str, &str)| match n {
        0 => format!("{title}, {} to move", &board[..1]),
        9 => "  1 2 3 4 5 6 7 8".to_owned(),
        _ => format!("{}{}", 9 - n, board[8 * n - 7..][..8].replace("", " ")),
    };
    let line = |n: usize| {
        let drawn = boards.iter().filter(|(_, board)| board.len() == 65);
        String::from_iter(drawn.map(|board| format!("{:22}", row(n, board)))).trim_end().to_owned()
    };
    (0..10).map(line).filter(|line| !line.is_empty()).collect()
}

impl Case {
    /// The letter of a wrong answer's first fault. Calls that give no answer come before all others.
    fn letter(&self, outcome: &Option<Outcome>) -> char {
        let Some(Ok(got)) = outcome else { return if outcome.is_none() { ' ' } else { '!' } };
        let places = got.chars().zip(self.expected.chars()).zip(self.letters.chars());
        let wrong = places.filter(|((got, right), _)| got != right || self.letters.len() == 1);
        let letters = wrong.map(|((got, _), letter)| if got == '2' && self.name == "move" { got } else { letter });
        letters.min().unwrap_or('!')
    }

    fn call(&self) -> String {
        let Case { name, at, direction, .. } = self;
        let state = format!("&({}, vec!{:?})", self.state.0, self.state.1);
        match *name {
            "legalpos" => format!("legalpos({at:?})"),
            "flanks" => format!("flanks({at:?}, {state}, {direction:?})"),
            "move" => format!("r#move({at:?}, {state})"),
            "show" | "choose" => format!("{name}({state})"),
            _ => format!("{name}({at:?}, {state})"),
        }
    }

    fn explanation(&self, outcome: &Option<Outcome>) -> String {
        let got = outcome.clone().and_then(Result::ok).unwrap_or_default();
        let given = marks(&self.state).ok().filter(|_| !matches!(self.name, "legalpos" | "show"));
        let mut lines = side_by_side(&[("given", &given.unwrap_or_default()), ("expected", self.expected), ("yours", &got)]);
        match outcome {
            Some(Ok(got)) if got.len() != 65 => lines.push(format!("Yours gives {got}.")),
            Some(Err(how)) => lines.extend(how.lines().skip(1).map(str::to_owned)),
            _ => {}
        }
        lines.insert(0, format!("{}:", self.question));
        lines.extend(self.why.iter().map(|line| line.to_string()));
        format!(
            "{}To see it yourself, put this in src/lib.rs, in place of any earlier `see`, and run\n\
             `cargo test --lib see -- --nocapture`. Ctrl-C stops a loop.\n    \
             #[test] fn see() {{ println!(\"{{:?}}\", {}); }}",
            String::from_iter(lines.iter().map(|line| format!("    {line}\n"))),
            self.call()
        )
    }
}

/// What is wrong with a function, and the lines that explain it.
fn fault_of(name: &'static str) -> Option<(String, String)> {
    let cases = cases_of(name);
    let outcomes = ask(name, cases.len());
    let is_wrong = |(case, outcome): &(&Case, &Option<Outcome>)| **outcome != Some(Ok(case.expected.to_owned()));
    let (case, outcome) = cases.iter().zip(&outcomes).filter(is_wrong).min_by_key(|(case, outcome)| case.letter(outcome))?;
    let answers = String::from_iter(outcomes.iter().flatten().map(|outcome| outcome.as_deref().unwrap_or("!")));
    let fingerprint = answers.bytes().fold(1, |sum, byte| (sum * 31 + u32::from(byte)) % 9_999_991);
    let words = match (look_up(&format!("mistake {name} {fingerprint}")), outcome) {
        (_, None) => "does not finish",
        (Some(mistake), _) => mistake,
        (_, Some(Err(how))) => how.lines().next().unwrap_or_default(),
        _ => look_up(&format!("words {}", case.letter(outcome))).unwrap_or("is wrong"),
    };
    Some((format!("{name} {words}"), case.explanation(outcome)))
}

/// The extra credit is not counted. Its first fault is explained only when nothing else is wrong.
fn try_player(is_explained: bool) {
    if your_player().is_none() {
        let is_its_head = |line: &str| line.trim_start_matches("pub ").starts_with("fn choose(");
        if include_str!("../src/lib.rs").lines().any(is_its_head) {
            println!("note choose is not tried, since it is not `pub fn choose(state: &State) -> Position`");
        }
        return;
    }
    let cases = cases_of("choose");
    let outcomes = ask("choose", cases.len());
    let is_legal = |(case, outcome): &(&Case, &Option<Outcome>)| matches!(outcome, Some(Ok(got)) if case.expected.contains(got));
    let (legal, wrong): (Vec<_>, Vec<_>) = cases.iter().zip(&outcomes).partition(is_legal);
    let count = format!("is legal on {} of {} positions", legal.len(), cases.len());
    let Some((case, outcome)) = wrong.first() else { return println!("ok   choose {count}") };
    let how = match outcome {
        Some(Ok(got)) => format!("plays {got}"),
        Some(Err(how)) => how.lines().next().unwrap_or_default().to_owned(),
        None => "does not finish".to_owned(),
    };
    println!("note choose {count}. On one, it {how}");
    if is_explained {
        println!("{}", case.explanation(outcome));
    }
}

/// The handout's required test cases. The boards that they should give are in tests/snapshots.
fn required_cases() {
    let init = (-1, vec![((4, 4), -1), ((4, 5), 1), ((5, 4), 1), ((5, 5), -1)]);
    let next1 = r#move((3, 5), &init);
    let next2 = r#move((3, 6), &next1);
    let next3 = r#move((5, 3), &next2);
    let [one, two, three] = [next1, next2, next3].map(|state| marks(&state).unwrap_or_default());
    let boards = side_by_side(&[("next1", &one), ("next2", &two), ("next3", &three)]);
    insta::assert_snapshot!("required_cases", boards.join("\n"));
}

fn main() -> ExitCode {
    if let Some(name) = NAMES.into_iter().chain(["choose"]).find(|name| env::var(ASKED).as_deref() == Ok(name)) {
        answer_all(name);
        return ExitCode::SUCCESS;
    }
    let (mut passed, mut faults) = (0, Vec::new());
    for name in NAMES.into_iter().filter(|name| !cases_of(name).is_empty()) {
        let fault = fault_of(name);
        println!("{}", fault.as_ref().map_or(format!("ok   {name}"), |(words, _)| format!("FAIL {words}")));
        passed += usize::from(fault.is_none());
        faults.extend(fault);
    }
    try_player(faults.is_empty());
    match faults.first() {
        Some((words, explanation)) => println!("\nFix this next: {words}.\n{explanation}"),
        None if !cases_of("move").is_empty() => required_cases(),
        None => {}
    }
    println!("{passed} passed, {} failed", faults.len());
    ExitCode::from(u8::from(!faults.is_empty()))
}
