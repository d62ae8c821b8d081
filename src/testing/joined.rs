//! Someone's own six functions, as the judge sees them.

use anyhow::Result;

use super::cases::Suite;
use super::code::Code;
use super::evidence::{Evidence, Panel};
use super::feedback::Feedback;
use super::implementation::{Absence, Implementation, Notation, Spelling, StandIns, usual_calls};
use super::judge::judge;
use super::reply::{Board, Failure, Reply};
use super::report::FunctionReport;
use super::requirements::{How, Requirement};
use super::trial::Trial;
use super::verdict::Verdict;
use crate::call::{Call, Function};
use crate::game::is_legal;
use crate::{Color, State};

/// Gives a call's reply, or `None` if it refuses a move.
pub type Answerer<'a> = Box<dyn Fn(&Call) -> Option<Reply> + 'a>;

#[derive(Default)]
pub struct Joined<'a> {
    pub answerers: [Option<Answerer<'a>>; 6],
    /// Whether `move` is a `play`, which must refuse what is not legal.
    pub checks_moves: bool,
    pub code: Code,
}

impl Joined<'_> {
    pub fn has(&self, function: Function) -> bool {
        self.answerers[function as usize].is_some()
    }

    /// The cases for these functions, with those of some keys.
    pub fn suite(&self, seed: u64, mut keyed: Vec<Call>) -> Suite {
        if self.checks_moves {
            // Also try a move at every case of `flanks`, to test which moves are taken for legal.
            let lines = Suite::new(seed, &[]);
            let lines = lines.cases(Function::Flanks).iter().map(|case| &case.call);
            keyed.extend(
                lines.filter_map(|call| Some(Call::Move(call.position()?, call.state()?.clone()))),
            );
        }
        Suite::new(seed, &keyed)
    }

    /// A part for each function that was given.
    pub fn reports(&self, suite: &Suite) -> Vec<FunctionReport> {
        // Judging fails only if a call gets no reply, and here each gets one.
        let verdicts = judge(self, &mut Trial::of_all(suite, Vec::new())).into_iter().flatten();
        let given =
            Function::ALL.into_iter().zip(verdicts).filter(|&(function, _)| self.has(function));
        given.map(|(function, verdict)| self.report(function, &verdict, suite)).collect()
    }

    fn report(&self, function: Function, verdict: &Verdict, suite: &Suite) -> FunctionReport {
        let example = verdict.fault().and_then(|fault| fault.smallest.as_ref());
        let mut report = FunctionReport {
            function,
            smallest: example.map(|example| example.call.clone()),
            broken: verdict.fault().map(|fault| fault.broken.clone()).unwrap_or_default(),
            feedback: Feedback::on(verdict, &|other| format!("`{other}`")),
        };
        if function == Function::Move && self.checks_moves {
            match &report.smallest {
                Some(call) => self.reword_for_play(call, &mut report.feedback),
                None => return self.on_occupied_squares(suite).unwrap_or(report),
            }
        }
        report
    }

    /// The handout leaves these open, so the judge has no such cases. Each case of `move` is asked
    /// again, with a piece of either colour on its square.
    fn on_occupied_squares(&self, suite: &Suite) -> Option<FunctionReport> {
        let cases = suite.cases(Function::Move).iter();
        let moves = cases.filter_map(|case| case.call.position().zip(case.call.state()));
        let mut calls = Vec::from_iter(moves.flat_map(|(at, state)| {
            let with = |color| State::of(state.player(), state.pieces().chain([(at, color)]));
            [Color::Black, Color::White].map(|color| (at, with(color)))
        }));
        calls.sort_by_cached_key(|(_, state)| state.pieces().count());
        calls.into_iter().find_map(|(at @ (x, y), state)| {
            let call = Call::Move(at, state.clone());
            let does = match self.answer(&call)? {
                Reply::Failed(failure) => failure.to_string(),
                _ => "plays there".to_owned(),
            };
            let evidence = vec![
                Evidence::note(format!(
                    "Smallest failing case: ({x},{y}) is occupied, and yours {does}."
                )),
                Evidence::Boards { panels: vec![Panel::asked_about(&state, vec![at])] },
                Evidence::code("The call", &self.spell(&call).code),
            ];
            let broken = Requirement::Other.broken(How::PlaysOnOccupied);
            let feedback = Feedback { evidence, ..Feedback::saying(broken.to_string()) };
            let (function, broken) = (Function::Move, vec![broken]);
            Some(FunctionReport { function, smallest: Some(call), broken, feedback })
        })
    }

    /// The judge knows only `move`, which refuses nothing. This says what `play` really did.
    fn reword_for_play(&self, call: &Call, feedback: &mut Feedback) {
        let Call::Move(at, state) = call else { return };
        if !is_legal(*at, state) {
            // The classic mistakes are all about what a legal move flips.
            feedback.mistake = None;
        } else if self.answer(call).is_none() {
            let (x, y) = at;
            let says = format!("Smallest failing case: yours refuses the legal move ({x},{y}).");
            let mut evidence = vec![Evidence::note(says)];
            for shown in std::mem::take(&mut feedback.evidence) {
                if let Evidence::Boards { mut panels } = shown {
                    // The last is the board that stood for the refusal.
                    panels.pop();
                    evidence.push(Evidence::Boards { panels });
                }
            }
            evidence.push(Evidence::code("The call", &self.spell(call).code));
            feedback.evidence = evidence;
            let like = feedback.mistake.take();
            feedback.mistake = like.map(|like| format!("refuses a legal move, as if it {like}"));
        }
    }

    fn answer(&self, call: &Call) -> Option<Reply> {
        self.answerers[call.function() as usize].as_ref()?(call)
    }

    fn reply(&self, call: &Call) -> Reply {
        match (call, self.answer(call)) {
            // To refuse a move is to find nothing to flip, so the classic mistakes still fit.
            (Call::Move(at, state), None) => {
                let pieces = state.pieces().chain([(*at, state.player())]);
                Reply::Board(Board::of_pieces(state.player().opponent(), pieces))
            }
            (Call::Move(at, state), Some(reply))
                if self.checks_moves && !is_legal(*at, state) && reply == Reply::to(call) =>
            {
                Reply::Failed(Failure::AllowsIdleMove)
            }
            (_, reply) => reply.unwrap_or_else(Reply::refusal),
        }
    }
}

impl Implementation for Joined<'_> {
    fn ask(&self, calls: &[&Call], _: &StandIns) -> Result<Vec<Reply>> {
        Ok(calls.iter().map(|call| self.reply(call)).collect())
    }

    fn absence(&self, function: Function) -> Option<Absence> {
        (!self.has(function)).then_some(Absence::Undefined)
    }

    fn calls_of(&self, function: Function) -> Vec<Function> {
        usual_calls(function).into_iter().filter(|&callee| self.has(callee)).collect()
    }

    fn takes_stand_ins(&self) -> bool {
        false
    }

    fn spell(&self, call: &Call) -> Spelling {
        let is_play = self.checks_moves && call.function() == Function::Move;
        let code = self.code.call(if is_play { "play" } else { call.function().name() }, call);
        Spelling { notation: Notation::Library, code }
    }
}
