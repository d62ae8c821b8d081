//! Finds out by experiment which functions go wrong through one slip in a helper.

use anyhow::Result;

use super::fitting::best_fit;
use super::form::Draft;
use super::program::{Profile, Program};
use super::uses::Uses;
use crate::call::Function;
use crate::grade::examine::functions::checks;
use crate::grade::findings::{Finding, Pointer, SharedSlip, Status};
use crate::testing::cases::Suite;
use crate::testing::judge;

/// The file with only the slips in its helpers put right, and how its functions do then. A right
/// helper of ours may be in it, so only the verdicts' shares are used, and never their evidence.
pub struct Sharing<'a> {
    pub text: String,
    pub profile: Profile<'a>,
    pub verdicts: Vec<Finding>,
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
        let verdicts = checks(&judge(&program, &mut program.trials(suite)?)?);
        let pairs = || self.verdicts.iter().zip(&verdicts);
        let gainers = Vec::from_iter(
            pairs()
                .zip(Function::ALL)
                .filter(|((old, new), _)| new.share() > old.share())
                .map(|(_, function)| function),
        );
        if pairs().any(|(old, new)| new.share() < old.share()) {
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
        evidence: &mut Vec<(Function, Pointer)>,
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
        let passing = Function::ALL
            .into_iter()
            .filter(|&function| self.verdicts[function as usize].status() == Status::Passed);
        let cleared = Vec::from_iter(passing.flat_map(|function| uses.reached_by(function)));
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

        let mut found = suspects.first().map(|helper| (**helper, false));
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
                    found = Some((helper, true));
                    break 'search;
                }
            }
        }
        if let Some((helper, why)) = found {
            let users = users_of(helper.name);
            let (place, name) = (draft.source.place(helper.name.line), helper.name.text.to_owned());
            let pointer = Pointer::Helper { place, name, users: users.clone(), is_proved: why };
            evidence.extend(users.into_iter().map(|user| (user, pointer.clone())));
        }
        Ok(())
    }
}
