//! The kit's README, which says what the rubric says.

use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use serde_json::json;

use super::order::{Language, Order};
use crate::grade::assignment::{Assignment, Check, Task};
use crate::grade::rubric::{Late, PlayerBonus, rounded};
use crate::testing::evidence::listed;

/// `own` is the file that the student writes, `check` is how they run the self-check, and `play` how they
/// play against their own player. `checked` is what the self-check covers.
pub fn page(
    order: &Order,
    own: &str,
    check: &str,
    play: &str,
    checked: &[Check],
) -> Result<String> {
    let rubric = order.rubric;
    let is_perl = order.language == Language::Perl;
    let task = if is_perl { Task::Reversi } else { Task::Functions };
    let row = |task: Task, check: Check| {
        json!({
            "name": check.name(),
            "marks": rubric.weight(task, check).to_string(),
            "for": marked_for(check),
            "is_checked": check == Check::Compile || checked.contains(&check),
        })
    };
    let has_scoping = is_perl && rubric.tasks.contains(&Assignment::Scoping);
    let scoping = Assignment::Scoping.tasks().iter().filter(|_| has_scoping);
    let tasks = [&task].into_iter().chain(scoping);
    let rows = tasks.flat_map(|&task| task.checks().iter().map(move |&check| row(task, check)));
    let criteria = rubric.criteria.iter().map(
        |one| json!({ "name": as_text(&one.name), "marks": one.max.to_string(), "is_bonus": one.bonus }),
    );
    let context = json!({
        "title": as_text(&rubric.title),
        "language": order.language.word(),
        "own": own,
        "check": check,
        "play": play,
        "bonus": bonus(&rubric.player),
        "move_seconds": rounded(rubric.limits.step_seconds()).to_string(),
        "checks": Vec::from_iter(rows),
        "criteria": Vec::from_iter(criteria),
        "kept": (rubric.partial_credit < 1.0).then(|| percent(rubric.partial_credit)),
        "form_cost": (rubric.form_cost > 0.0).then(|| rubric.form_cost.to_string()),
        "version_1": percent(rubric.version_1_scale),
        "has_scoping": has_scoping,
        "needs_strict": has_scoping && rubric.require_strict,
        "lateness": lateness(&rubric.late),
        "only_required": order.only_required,
        "has_playground": order.has_playground,
    });
    let mut templates = minijinja::Environment::new();
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).build()?);
    Ok(templates.render_str(include_str!("instructions.md"), minijinja::value::Serde(context))?
        + "\n")
}

fn percent(part: f64) -> String {
    format!("{}%", rounded(100.0 * part))
}

/// The teacher's words, with nothing in them that Markdown would act on.
fn as_text(words: &str) -> String {
    let escaped = |c: char| match c {
        '\n' | '\r' => " ".to_owned(),
        _ if "\\`*_[]<>|&".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    words.chars().map(escaped).collect()
}

fn marked_for(check: Check) -> &'static str {
    match check {
        Check::Compile => "the whole file compiles",
        Check::LegalPos => "whether a position is on the board",
        Check::Color => "the colour at a position: 0 if it is empty or off the board",
        Check::EmptySquare => "whether a square has no piece on it",
        Check::Flanks => {
            "how many opposing pieces a move to an empty square outflanks in one direction"
        }
        Check::Move => "the state after a move to an empty square, even one that flips nothing",
        Check::Show => {
            "`* to move; board:` or `O to move; board:`, then the rows from the top, in `.`, `*` and `O`"
        }
        Check::Rules => "the first board, which moves are valid, and what they flip",
        Check::Passing => "an invalid move is a pass, and two in a row end the game",
        Check::Ending => {
            "a full board ends the game; `Player X wins!`, `Player O wins!` or `Draw game!`"
        }
        Check::Printing => "the board and both counts, as in the handout's Figure 1",
        Check::Computer => "valid moves, chosen as version 1 or version 2 chooses them",
        Check::Design => "the four classes, with the handout's methods and instance variables",
        Check::Global | Check::My | Check::Local => {
            "a C or C++ program that prints what the Perl one of that name does"
        }
        Check::Correct => "`correct.pl`, with its variables properly declared",
    }
}

/// Empty if a player earns nothing.
fn bonus(bonus: &PlayerBonus) -> String {
    if bonus.most() == 0.0 {
        return String::new();
    }
    let legal = (bonus.legal > 0.0).then(|| format!("{} for forfeiting no game", bonus.legal));
    let opponents = bonus.opponents().into_iter().filter(|&(_, points)| points > 0.0);
    let beats =
        Vec::from_iter(opponents.map(|(name, points)| format!("{points} for beating `{name}`")));
    let mut words = format!("It earns a bonus of {}.", listed(legal.iter().chain(&beats)));
    if !beats.is_empty() {
        let (share, games) = (percent(bonus.share), bonus.trial().games);
        words += &format!("\nTo beat a player is to win over {share} of {games} games against it.");
    }
    words
        + if bonus.above_maximum {
            ""
        } else {
            "\nThe bonus cannot take your mark above the maximum."
        }
}

/// Empty if the rubric says nothing of a deadline.
fn lateness(late: &Late) -> String {
    let mut sentences = Vec::from_iter(
        late.due.map(|due| format!("It is due at {}.", due.to_string().replacen('T', " ", 1))),
    );
    if late.costs_something() {
        let once = (late.penalty > 0.0).then(|| format!("{}% of its mark", late.penalty));
        let daily = (late.penalty_per_day > 0.0).then(|| {
            format!("{}% of its mark for each day begun since the deadline", late.penalty_per_day)
        });
        let costs = Vec::from_iter(once.into_iter().chain(daily)).join(", and also ");
        let most =
            (late.max_penalty < 100.0).then(|| format!(", up to {}% in all", late.max_penalty));
        sentences.push(format!("Late work loses {costs}{}.", most.unwrap_or_default()));
        if late.grace_minutes > 0 {
            sentences.push(format!("Up to {} minutes late counts as on time.", late.grace_minutes));
        }
    }
    sentences.join("\n")
}
