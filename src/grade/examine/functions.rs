//! What every language shares when the six functions are marked.

use std::sync::OnceLock;

use super::findings::{Finding, Findings};
use crate::call::{Call, Function};
use crate::grade::assignment::Check;
use crate::testing::cases::Suite;
use crate::testing::{Status, Verdict};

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

    /// The cases of another seed, which a mend must pass as well.
    pub fn second(&self) -> &Suite {
        self.suites[1].get_or_init(|| Suite::new(!self.seed, &[]))
    }
}

/// The judge's verdicts, after one for `compile`. Code that does nothing earns nothing by compiling.
pub fn findings(verdicts: Vec<Verdict<Function>>, compiles: &str) -> Findings {
    let compile = if verdicts.iter().any(|verdict| verdict.share > 0.0) {
        Finding::new(Check::Compile, Status::Passed, compiles)
    } else {
        Finding::new(Check::Compile, Status::Untested, "earns nothing, because no function does")
    };
    let checks = [compile].into_iter().chain(verdicts.into_iter().map(Verdict::convert));
    let mut findings = Findings { checks: checks.collect(), ..Findings::default() };
    findings.cause = findings.first_fault();
    findings
}
