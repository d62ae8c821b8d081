//! What the search for mends knows of Perl, and the edits that only Perl has.

use crate::grade::examine::mend::steps::body_after;
use crate::grade::examine::mend::{Budget, Layout, Tokens, Vocabulary, logic, typos};
use crate::grade::source::{Change, Edit, Kind, Language, NEW_LINE, Outline, Token};
use crate::testing::evidence::is_invisible;

#[rustfmt::skip]
pub static PERL: Vocabulary = Vocabulary {
    language: Language::Perl,
    layout: Layout::Braces,
    budget: Budget { candidates: 400, proofs: 2, first_batch: 30 },
    families: &[
        &["<", "<=", "==", "!="], &[">", ">=", "==", "!="], &["<", ">"], &["<=", ">="], &["<", ">="],
        &["<=", ">"], &["ne", "eq", "=="], &["ne", "!="], &["<=>", "cmp"], &["<", "lt"], &[">", "gt"], &["&&", "||"], &["and", "or"], &["-", "+", "*"],
        &["+=", "-="], &["++", "--"], &["if", "unless"], &["while", "until", "if"], &["next", "last"],
        &["%", "/"], &["black", "white"], &["\"black\"", "\"white\""], &["'black'", "'white'"],
        &["'X'", "'O'", "'.'"], &["\"X\"", "\"O\"", "\".\""],
        &["shift", "pop"], &["Human", "Computer"],
    ],
    ordered: &["-", "<", ">", "<=", ">="],
    negations: &["!", "not"],
    not: "!",
    connectives: ["&&", "||"],
    minus: "-",
    is_curried: false,
    list_separator: ",",
    nothings: &["0", "()", "1"],
    equality: ("==", "!="),
    joiners: &[],
    length: None,
    push: None,
    choice: |test, yes, no| format!("{test} ? {yes} : {no}"),
    guard: |test, statement| format!("{statement} if {test};"),
    ways_out: ("return", &["last", "next"]),
    trap: "die",
    punctuation: &[";", ")", "}", "]", "(", "{", "[", ",", "\"", "'"],
    foreign: &[("elseif", "elsif"), ("elif", "elsif"), ("else if", "elsif"), ("break", "last"), ("continue", "next"), ("=<", "<="), ("true", "1"), ("false", "0")],
    is_of_session: |_| false,
    library: &[
        "print", "printf", "push", "shift", "scalar", "defined", "bless", "chomp", "split", "join", "grep",
        "map", "rand", "int", "strict", "warnings", "parent", "new", "startGame", "printBoard", "nextMove",
    ],
    is_variable: |name| name.starts_with('$') && !name.starts_with("$#") && !matches!(name, "$self" | "$class"),
    slips,
    typos: of_typos,
    certain: |_| None,
};

/// The words that the handout fixes.
const FIXED_TEXTS: [&str; 5] =
    ["Player X wins!", "Player O wins!", "Draw game!", "  0 1 2 3 4 5 6 7", "Player X: "];

/// Every edit of logic in one `sub`. `file` is all the program's tokens.
pub fn of_logic(code: Tokens, file: &[Token]) -> Vec<Edit> {
    let mut edits = logic::edits(code, file);
    // Perl looks for a method or a key only when it is used.
    // One that stands all over the program is no misspelling.
    let is_key =
        |edit: &Edit| edit.cost <= 2 && !code.text[edit.start()..].starts_with(['$', '@', '%']);
    edits.extend(
        typos::spellings(code, file)
            .into_iter()
            .filter(is_key)
            .map(|edit| Edit { cost: edit.cost + 1, ..edit }),
    );
    edits
}

/// The edits of logic that only Perl has.
fn slips(code: Tokens) -> Vec<Edit> {
    let is_text = |&at: &usize| code.list[at].kind == Kind::Quoted;
    let texts = (0..code.list.len()).filter(is_text).flat_map(|at| of_text(code, at));
    texts.chain((0..code.list.len()).flat_map(|at| of_value(code, at))).collect()
}

fn of_value(code: Tokens, at: usize) -> Vec<Edit> {
    let (text, mut edits) = (code.at(at), Vec::new());
    let mut replace = |new: String, cost: u32| edits.push(Edit::new(code.bytes(at), new, cost));
    if let Some(array) = text.strip_prefix("$#") {
        replace(format!("@{array}"), 1);
    } else if text.starts_with('@') && text.len() > 2 {
        // A copy of the list of rows still shares the rows.
        replace(format!("map {{ [@$_] }} {text}"), if code.before(at) == "=" { 0 } else { 4 });
        let arrays = code.list.iter().filter(|other| {
            other.text.starts_with('@') && other.text.len() > 2 && other.text != text
        });
        arrays.for_each(|other| replace(other.text.to_owned(), 3));
    } else if text == "=" && matches!(code.at(at.saturating_sub(3)), "if" | "elsif" | "while") {
        replace("==".to_owned(), 1);
    } else if matches!(text, "==" | "!=")
        && code.list.get(at + 1).is_some_and(|next| next.kind == Kind::Quoted)
    {
        replace(if text == "==" { "eq" } else { "ne" }.to_owned(), 0);
    } else if matches!(text, "+=" | "-=") {
        replace("=".to_owned(), 2);
    } else if text == "="
        && code.is_variable(at.saturating_sub(1))
        && code.at(at.saturating_sub(2)) != "my"
    {
        replace("+=".to_owned(), 3);
    }
    // A sort that goes the wrong way.
    let second = (at + 1..at + 12).find(|&n| matches!(code.at(n), "$a" | "$b"));
    if let Some(second) =
        second.filter(|_| (code.before(at), code.at(at.saturating_sub(2))) == ("{", "sort"))
    {
        edits.push(Edit::swap(code.text, code.bytes(at), code.bytes(second), 0));
    }
    edits
}

/// Slips inside a string: the wrong variable, the wrong player, or the handout's words misspelt.
fn of_text(code: Tokens, at: usize) -> Vec<Edit> {
    let (token, mut edits) = (code.list[at], Vec::new());
    let inner = &token.text[1..token.text.len() - 1];
    let words = inner.trim_start_matches("\\n").trim_end_matches("\\n");
    let start = token.start + 1 + inner.find(words).unwrap_or(0);
    for fixed in FIXED_TEXTS.into_iter().filter(|&fixed| fixed != words) {
        let distance = strsim::osa_distance(
            &fixed.to_lowercase(),
            &words.replace(is_invisible, "").to_lowercase(),
        );
        if distance <= 3 && !FIXED_TEXTS.contains(&words) {
            edits.push(Edit::new(start..start + words.len(), fixed, 1 + distance as u32));
        }
    }
    for (old, new) in [(" X", " O"), (" O", " X")] {
        edits.extend(
            token.text.match_indices(old).map(|(offset, _)| {
                Edit::new(token.start + offset..token.start + offset + 2, new, 3)
            }),
        );
    }
    let inside = Language::Perl.tokens(inner);
    let shifted = Vec::from_iter(
        inside.iter().map(|one| Token { start: one.start + token.start + 1, ..*one }),
    );
    let variables = Vec::from_iter(
        shifted.iter().filter(|one| (PERL.is_variable)(one.text) && one.kind == Kind::Word),
    );
    for (n, variable) in variables.iter().enumerate().take(10) {
        let bytes = variable.start..variable.end();
        edits.extend(
            code.variables_near(at)
                .into_iter()
                .take(8)
                .map(|name| Edit::new(bytes.clone(), name, 3)),
        );
        edits.extend(
            variables
                .get(n + 1)
                .map(|next| Edit::swap(code.text, bytes, next.start..next.end(), 2)),
        );
    }
    edits
}

/// Puts braces round each single statement that follows a condition or an `else`, as C allows.
fn braces(outline: &Outline) -> Option<Edit> {
    let (code, mut changes) = (PERL.tokens(outline, 0..outline.tokens.len()), Vec::new());
    for at in (0..code.list.len()).filter(|&at| matches!(code.before(at), ";" | "{" | "}")) {
        let body = match (code.at(at), code.at(at + 1)) {
            ("if" | "elsif" | "unless" | "while" | "for", "(") => {
                code.closer(at + 1).map(|end| end + 1)
            }
            ("else", next) if next != "if" => Some(at + 1),
            _ => None,
        };
        let Some(body) =
            body.filter(|&body| code.list.get(body).is_some_and(|one| one.kind == Kind::Word))
        else {
            continue;
        };
        let end = (body..code.list.len()).take(60).find(|&n| code.at(n) == ";")?;
        let (open, close) = (code.list[body].start, code.list[end].end());
        changes.extend([(open..open, "{ ".to_owned()), (close..close, " }".to_owned())]);
    }
    (!changes.is_empty()).then(|| Edit::many(changes, 0).typo().doing(Change::Braces))
}

/// Perl's own edits that may get these tokens past an error on this line.
fn of_typos(outline: &Outline, code: Tokens, line: usize) -> Vec<Edit> {
    let (file, mut edits) = (&outline.tokens, Vec::from_iter(braces(outline)));
    let mut declarations = Vec::new();
    for (at, token) in code.list.iter().enumerate() {
        let name = token.text.trim_start_matches(['$', '@', '%']);
        if token.kind == Kind::Word && !code.syntax().is_keyword(name) {
            let declared = file
                .iter()
                .filter(|other| other.text.get(1..) == Some(name) && other.text != token.text)
                .take(3);
            edits.extend(declared.map(|other| Edit::new(code.bytes(at), other.text, 2).typo()));
        }
        let starts_declaration = name != token.text
            || (token.text == "(" && matches!(code.before(at), ";" | "{" | "}" | ""));
        if starts_declaration && code.before(at) != "my" {
            edits.push(Edit::insert(token.start, "my ", 1).typo());
            // It may be needed outside the block that first names it.
            if name != token.text && code.at(0) == "sub" && code.list.len() > 3 {
                let declaration = format!("my {};{NEW_LINE}{}", token.text, code.margin(3));
                let edit = Edit::insert(code.bytes(3).start, declaration, 0).typo();
                declarations.extend((token.line == line).then_some(edit.dearer(3)));
            }
        }
        match (token.text, code.at(at + 1)) {
            // The handout's own main program has lost its arrowheads.
            ("-" | ".", next) if next.starts_with(char::is_alphabetic) || next == "{" => {
                edits.push(Edit::new(code.bytes(at), "->", 1).typo())
            }
            ("parent", _) => edits.push(Edit::insert(token.end(), " -norequire,", 1).typo()),
            (variable, "{" | "[") if variable.starts_with('$') => {
                edits.push(Edit::insert(token.end(), "->", 1).typo())
            }
            _ => {}
        }
    }
    for edit in &mut edits {
        edit.cost += outline.line_at(edit.start()).abs_diff(line).saturating_sub(1).min(6) as u32;
    }
    edits.extend(declarations);
    // The handout does not ask for `strict`.
    let pragmas = file.windows(2).filter(|pair| pair[0].text == "use" && pair[1].text == "strict");
    let lenient =
        Vec::from_iter(pragmas.map(|pair| (pair[0].start..pair[0].end(), "no".to_owned())));
    edits.extend((!lenient.is_empty()).then(|| Edit::many(lenient, 5).typo()));
    edits
}

/// The text, made to count a step in each `sub` and each turn of a loop.
pub fn count_steps(text: &str) -> String {
    const STEP: &str = " (--$Outflank::steps or Outflank::stop())";
    let (tokens, syntax, mut changes) =
        (Language::Perl.tokens(text), Language::Perl.syntax(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let is_conditional = matches!(token.text, "while" | "until");
        let Some(next) = tokens.get(at + 1).filter(|next| next.text != "=>") else { continue };
        if !is_conditional && !matches!(token.text, "for" | "foreach" | "sub") {
            continue;
        }
        // A condition that reads a line ends with the input.
        let reads = || {
            tokens[at..]
                .iter()
                .take(8)
                .any(|token| token.text.starts_with('<') && token.text.ends_with('>'))
        };
        match body_after(&tokens, syntax, at, &["{"], &[";", "->"]) {
            Some(body) if token.text == "sub" || text[..body - 1].trim_end().ends_with(')') => {
                changes.push((body..body, format!("{STEP};")))
            }
            _ if is_conditional && next.text.starts_with(['$', '(', '!']) && !reads() => {
                changes.push((token.end()..token.end(), format!("{STEP} and")))
            }
            _ => {}
        }
    }
    Edit::many(changes, 0).apply(text)
}
