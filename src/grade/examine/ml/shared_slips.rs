//! Finds out by experiment which functions go wrong through one slip in a helper.

use anyhow::Result;

use super::fitting::best_fit;
use super::form::Draft;
use super::program::{Profile, Program};
use super::uses::Uses;
use crate::call::Function;
use crate::grade::examine::findings::SharedSlip;
use crate::testing::cases::Suite;
use crate::testing::evidence::{Evidence, listed};
use crate::testing::{Status, Verdict, judge};

/// The file with only the slips in its helpers put right, and how its functions do then. A right
/// helper of ours may be in it, so only the verdicts' shares are used, and never their evidence.
pub struct Sharing<'a> {
    pub text: String,
    pub profile: Profile<'a>,
    pub verdicts: Vec<Verdict<Function>>,
}

impl Sharing<'_> {
    /// Judges the file again, now that one more slip is out of it. Gives the functions that gain.
    pub fn measure(
        &mut self,
        id: String,
        suite: &Suite,
        slips: &mut Vec<SharedSlip>,
    ) -> Result<Vec<Function>> {
        let program = Program::new(&self.text, &self.profile);
        let verdicts = judge(&program, &mut program.trials(suite)?)?;
        let pairs = || self.verdicts.iter().zip(&verdicts);
        let gainers = Vec::from_iter(
            pairs().filter(|(old, new)| new.share > old.share).map(|(old, _)| old.subject),
        );
        if pairs().any(|(old, new)| new.share < old.share) {
            return Ok(Vec::new());
        }
        slips.extend(SharedSlip::between(id, &self.verdicts, &verdicts));
        self.verdicts = verdicts;
        Ok(gainers)
    }

    /// Points at a helper that the failing functions have in common. If it has the type of one of the
    /// six functions, a right one is tried in its place.
    pub fn try_right_helpers(
        &mut self,
        draft: &Draft,
        failing: &[Function],
        suite: &Suite,
        slips: &mut Vec<SharedSlip>,
        evidence: &mut Vec<(Function, Evidence)>,
    ) -> Result<()> {
        let text = self.text.clone();
        let program = Program::new(&text, &self.profile);
        let uses = Uses::of(&program.outline);
        let helpers =
            Vec::from_iter(failing.iter().map(|&function| (function, uses.helpers_of(function))));
        let users_of = |name| {
            let users =
                helpers.iter().filter(|(_, own)| own.iter().any(|helper| helper.name == name));
            Vec::from_iter(users.map(|(function, _)| *function))
        };
        let passing = self.verdicts.iter().filter(|verdict| verdict.status == Status::Passed);
        let cleared = Vec::from_iter(passing.flat_map(|verdict| uses.reached_by(verdict.subject)));
        let mut suspects = Vec::from_iter(
            helpers
                .iter()
                .flat_map(|(_, own)| own)
                .filter(|helper| users_of(helper.name).len() > 1),
        );
        suspects.sort_by_key(|helper| {
            (
                cleared.iter().any(|other| other.name == helper.name),
                std::cmp::Reverse(users_of(helper.name).len()),
                helper.name.start,
            )
        });
        suspects.dedup_by_key(|helper| helper.name.start);

        let mut found = suspects.first().map(|helper| (**helper, "which they all use"));
        'search: for &helper in
            suspects.iter().take(4).filter(|helper| helper.is_fun && !helper.scope.hidden)
        {
            let name = format!("{}{}", helper.scope.path, helper.name.text);
            for function in
                [Function::LegalPos, Function::Color, Function::EmptySquare, Function::Flanks]
            {
                let Some(fit) = best_fit(&program, function, &name, suite)? else { continue };
                self.profile.right_helper =
                    Some((helper.name.text.to_owned(), function, fit.shape));
                if !self.measure(name.clone(), suite, slips)?.is_empty() {
                    found = Some((helper, "since they do better with a right one in its place"));
                    break 'search;
                }
            }
        }
        if let Some((helper, why)) = found {
            let users = users_of(helper.name);
            let names = listed(users.iter().map(|function| format!("`{function}`")));
            let text = format!("{names} go wrong. Look at `{}`, {why}.", helper.name.text);
            let place = draft.source.place(helper.name.line);
            evidence.extend(
                users.into_iter().map(|user| {
                    (user, Evidence::Line { place: place.clone(), text: text.clone() })
                }),
            );
        }
        Ok(())
    }
}
