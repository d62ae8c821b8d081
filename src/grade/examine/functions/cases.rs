//! The cases that the six functions are asked.

use std::collections::HashSet;
use std::sync::OnceLock;

use crate::call::Call;
use crate::testing::cases::{Case, Suite, size};

/// The cases that every student faces. They are made when they are first needed.
pub struct Cases {
    pub seed: u64,
    /// The cases from keys.
    pub keyed: Vec<Call>,
    suites: [OnceLock<Suite>; 2],
}

impl Cases {
    pub fn new(seed: u64, keyed: Vec<Call>) -> Cases {
        Cases { seed, keyed, suites: Default::default() }
    }

    pub fn own(&self) -> &Suite {
        self.suites[0].get_or_init(|| Suite::new(self.seed, &self.keyed))
    }

    /// The cases that another seed adds, which a mend must pass as well.
    pub fn second(&self) -> &Suite {
        self.suites[1].get_or_init(|| {
            let known = HashSet::<&Call>::from_iter(self.own().calls());
            Suite::new(!self.seed, &[]).only(|case| !known.contains(&case.call))
        })
    }

    /// Enough cases of each function to show that a right solution can be run.
    pub fn few(&self) -> Cases {
        let mut count = 0;
        let few = self.own().clone().only(|case| {
            count += 1;
            count % 20 == 0 || matches!(case.call, Call::Show(_))
        });
        Cases { seed: self.seed, keyed: Vec::new(), suites: [few.into(), OnceLock::new()] }
    }
}

/// Some of these cases, evenly spread from the smallest to the largest.
pub fn spread<'c>(cases: impl IntoIterator<Item = &'c Case>, count: usize) -> Vec<&'c Case> {
    let mut cases = Vec::from_iter(cases);
    cases.sort_by_cached_key(|case| size(&case.call));
    cases.iter().copied().step_by(cases.len().div_ceil(count).max(1)).collect()
}
