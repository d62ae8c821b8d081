//! What every language shares when the six functions are marked.

use std::sync::OnceLock;

use crate::call::{Call, Function};
use crate::grade::assignment::Check;
use crate::grade::findings::{Finding, Findings, Seen};
use crate::testing::Verdict;
use crate::testing::cases::Suite;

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
pub fn checks(verdicts: &[Verdict]) -> Vec<Finding> {
    let pairs = Function::ALL.into_iter().zip(verdicts);
    pairs
        .map(|(function, verdict)| Finding::new(function, Seen::Answers(verdict.clone())))
        .collect()
}

pub fn findings(checks: Vec<Finding>, compiles: Seen) -> Findings {
    let earns = checks.iter().any(|finding| finding.share() > 0.0);
    let compile =
        Finding::new(Check::Compile, if earns { compiles } else { Seen::NothingElseEarns });
    let checks = [compile].into_iter().chain(checks);
    let mut findings = Findings { checks: checks.collect(), ..Findings::default() };
    findings.cause = findings.first_fault();
    findings
}
