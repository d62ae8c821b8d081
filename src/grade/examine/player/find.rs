//! Finds a student's player. A function is known by its name or, failing that, by its type.

use anyhow::Result;

use super::console::PerlProgram;
use super::extra_credit::{NAME, reads_input, used_by_the_six};
use super::function::Chooser;
use super::ready::{Candidate, Player};
use crate::call::Function;
use crate::contest::{Choice, Contestant, Foul};
use crate::game::{Game, Passing};
use crate::grade::examine::functions::language::Language;
use crate::grade::examine::functions::protocol::{Answer, Caller, Order, Pace};
use crate::grade::examine::functions::shape::Shape;
use crate::grade::examine::functions::solution::{Extent, Profile, Solution};
use crate::grade::examine::reversi::script::{Manner, Perl, Script};
use crate::grade::findings::{Output, Part, Unplayable};
use crate::grade::sandbox::Confinement;
use crate::grade::source::{Definition, Form, Joined, Outline};
use crate::players::random;
use crate::printable::excerpt;
use crate::testing::StandIns;
use crate::testing::reply::Failure;

/// The most functions that are tried under another name, counting from the end of the file.
const MOST_TRIED: usize = 12;
/// The turns of one game at which those are asked for a move. Each colour has half of them.
const PROBES: [usize; 6] = [6, 13, 20, 29, 38, 47];

/// What came of loading some functions.
enum Loaded<'a> {
    /// Those that have a player's type.
    Players(Vec<(&'a Definition<'a>, Chooser)>),
    Refused(Unplayable),
}

/// The `Computer` of a console game.
pub fn find_computer(joined: &Joined, perl: &Perl, confinement: &Confinement) -> Result<Candidate> {
    let outline = Outline::of(&joined.text, joined.language);
    let own = outline.all_named("nextMove").find(|one| outline.path_of(one) == "Computer::");
    let place = joined.place(own.map_or(joined.joined_line(None, 1).unwrap_or(1), |own| own.line));
    let script = Script::new(perl, confinement, &joined.split(&joined.text), &Manner::default())?;
    let player = match script.compile_error()? {
        Some(said) => {
            Err(Unplayable::DoesNotCompile(excerpt(said.lines().next().unwrap_or_default(), 300)))
        }
        None => match PerlProgram::of(joined, perl, confinement)? {
            computer if computer.shows_boards => Ok(Player::Console(computer)),
            _ => Err(Unplayable::NoGame),
        },
    };
    // A program that cannot play may have its fault anywhere.
    let name = if own.is_some() && player.is_ok() { "Computer" } else { joined.main_file() };
    Ok(Candidate { name: name.to_owned(), place, player })
}

/// `dialects` are the ways to run this work, the preferred one first.
pub fn find_function(
    joined: &Joined,
    dialects: &[Box<dyn Language + '_>],
    confinement: &Confinement,
) -> Result<Option<Candidate>> {
    let profiles = Vec::from_iter(dialects.iter().map(|dialect| Profile::new(&**dialect, joined)));
    let solutions = Vec::from_iter(profiles.iter().map(|profile| profile.of(&joined.text)));
    let Some(solution) = solutions.first() else { return Ok(None) };
    let (outline, needed) = (&solution.outline, used_by_the_six(solution));
    let is_spare = |one: &&Definition| !needed.contains(&one.statement);
    let candidate = |own: &Definition, player: Result<Chooser, Unplayable>| Candidate {
        name: own.name.to_owned(),
        place: joined.place(own.line),
        player: player.map(Player::Function),
    };

    let mut misfit = None;
    if let Some(own) = outline.named(NAME).filter(is_spare) {
        let chooser = match load(&solutions, &[own])? {
            Loaded::Refused(why) => return Ok(Some(candidate(own, Err(why)))),
            Loaded::Players(mut players) => players.pop().map(|(_, chooser)| chooser),
        };
        // Python cannot tell a player and pieces from a state and a depth, so those must prove themselves.
        match chooser.filter(|chooser| chooser.caller.shape.arguments == [[Part::State]]) {
            Some(chooser) => {
                let player = match &answers(&chooser, &PROBES[..1], confinement)?[..] {
                    [(_, Choice::Foul(Foul::Fails(Failure::Lacks(said))))] => {
                        Err(Unplayable::Lacks(said.clone()))
                    }
                    _ => Ok(chooser),
                };
                return Ok(Some(candidate(own, player)));
            }
            // It may be a helper of the real player.
            None => misfit = Some(candidate(own, Err(Unplayable::OtherType))),
        }
    }

    let others = outline.definitions.iter().rev().filter(is_spare);
    let others = Vec::from_iter(others.filter(|own| may_be_player(outline, own)).take(MOST_TRIED));
    let Loaded::Players(players) = load(&solutions, &others)? else { return Ok(misfit) };
    let mut best = None;
    for (own, chooser) in players {
        // A count of each side's discs has the same type, so a player must mostly be legal. Of two
        // that are, the one with more code behind it is taken.
        let is_legal = |(game, choice): &&(Game, Choice)| matches!(choice, Choice::Turn(turn) if game.take(*turn).is_ok());
        let legal = answers(&chooser, &PROBES, confinement)?.iter().filter(is_legal).count();
        let merit = (legal, outline.reached_from(&[own], &[]).len());
        if 2 * legal >= PROBES.len() && best.as_ref().is_none_or(|(most, _)| merit > *most) {
            best = Some((merit, candidate(own, Ok(chooser))));
        }
    }
    Ok(best.map(|(_, found)| found).or(misfit))
}

/// Whether a function could take a state, whole or in its two parts, and needs nobody at the keyboard.
fn may_be_player(outline: &Outline, own: &Definition) -> bool {
    let takes_a_state = match &outline.arguments(own.at)[..] {
        _ if own.form != Form::Function => own.form == Form::Lambda,
        [only] => matches!(outline.items(only).len(), 1 | 2),
        _ => false,
    };
    let has_input =
        |one: &&Definition| one.tokens.clone().any(|at| reads_input(&outline.tokens[at..]));
    takes_a_state
        && outline.named(own.name) == Some(own)
        && !outline.reached_from(&[own], &[]).iter().any(has_input)
}

/// Loads these functions in the first way that works. The last way loads only what they need, so a
/// fault elsewhere in the file does not matter.
fn load<'a>(solutions: &[Solution], functions: &[&'a Definition<'a>]) -> Result<Loaded<'a>> {
    if functions.is_empty() {
        return Ok(Loaded::Players(Vec::new()));
    }
    let mut first_refusal = None;
    for solution in solutions {
        let needed = solution.outline.needed_by(functions.iter().map(|own| own.statement));
        let mut ways = vec![solution.loaded_with(needed.clone(), Extent::WithoutTests), needed];
        ways.dedup();
        let mut refusal = None;
        for kept in ways {
            let assembly = solution.assembly(&kept, &StandIns::default());
            match load_text(solution, &assembly.apply(solution.outline.text, None), functions)? {
                Loaded::Refused(why) => refusal = Some(why),
                players => return Ok(players),
            }
        }
        first_refusal = first_refusal.or(refusal);
    }
    Ok(Loaded::Refused(first_refusal.unwrap_or(Unplayable::DoesNotLoad)))
}

fn load_text<'a>(
    solution: &Solution,
    text: &str,
    functions: &[&'a Definition<'a>],
) -> Result<Loaded<'a>> {
    let obey = |callers: Vec<&Caller>| {
        let binds = callers.into_iter().map(Order::Bind);
        let orders =
            Vec::from_iter([Order::Load(text)].into_iter().chain(binds).chain([Order::Play]));
        solution.profile.language.obey(&orders, Pace::Quick)
    };
    let ways = functions.iter().flat_map(|&own| callers(solution, own).map(move |way| (own, way)));
    let ways = Vec::from_iter(ways);
    let transcript = obey(ways.iter().map(|(_, caller)| caller).collect())?;
    let refusal = match transcript.answers.first() {
        Some(Answer::Done) => None,
        Some(Answer::Refused(error)) => Some(Unplayable::DoesNotCompile(error.message.clone())),
        Some(Answer::Lacks(said)) => Some(Unplayable::Lacks(said.clone())),
        _ => Some(Unplayable::DoesNotLoad),
    };
    if let Some(why) = refusal {
        return Ok(Loaded::Refused(why));
    }
    let bound = ways.into_iter().zip(1..).filter(|&(_, order)| transcript.is_done(order));
    let mut bound = Vec::from_iter(bound.map(|(way, _)| way));
    bound.dedup_by_key(|(own, _)| own.at);
    let mut players = Vec::new();
    for (own, caller) in bound {
        if let Some((launch, facts)) = obey(vec![&caller])?.launch.zip(solution.facts()) {
            players.push((own, Chooser { launch, caller, facts }));
        }
    }
    Ok(Loaded::Players(players))
}

/// The ways in which a player may be called, the usual one first.
fn callers(solution: &Solution, own: &Definition) -> impl Iterator<Item = Caller> {
    let ways = [
        (vec![Part::State], "square"),
        (vec![Part::State], "optional_square"),
        (vec![Part::Player, Part::Pieces], "square"),
    ];
    ways.into_iter().map(move |(parts, encoder)| {
        let shape = Shape { arguments: vec![parts], output: Output::Returns };
        Caller { encoder, ..solution.caller_of(Some(own), Function::Show, shape) }
    })
}

/// What it answers at some turns of one game.
fn answers(
    chooser: &Chooser,
    turns: &[usize],
    confinement: &Confinement,
) -> Result<Vec<(Game, Choice)>> {
    let whole = Game::new(Passing::WhenBlocked).play_out(random(1), random(1))?;
    let (history, mut session) = (whole.history(), chooser.sit(confinement, 1)?);
    let games = turns.iter().filter_map(|&turn| history.get(turn));
    games.map(|&game| Ok((game.clone(), session.choose(game)?))).collect()
}
