//! What became of a mutant.

use super::finding::{Evidence, Test};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Caught,
    Missed,
    WrongTest,
    CompileFailed,
    Stale,
    Inconclusive,
}

impl Verdict {
    pub fn is_hole(self) -> bool {
        matches!(self, Self::Missed | Self::WrongTest)
    }

    pub fn is_scored(self) -> bool {
        self == Self::Caught || self.is_hole()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Caught => "caught",
            Self::Missed => "missed",
            Self::WrongTest => "wrong-test",
            Self::CompileFailed => "compile-failed",
            Self::Stale => "stale",
            Self::Inconclusive => "inconclusive",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    pub reason: Option<String>,
    pub caught_by: Vec<Test>,
    /// The positions of the checks that caught it.
    pub caught_in: Vec<usize>,
    /// Every test that it made fail, meant for its rule or not.
    pub tripped: Vec<Test>,
    pub evidence: Vec<Evidence>,
    /// The compiler refused it and named its target, while its control builds.
    pub compiler_enforced: bool,
}

impl Judgement {
    pub fn new(verdict: Verdict, reason: Option<String>, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        let evidence = evidence.into_iter().collect();
        Self {
            verdict,
            reason,
            caught_by: Vec::new(),
            caught_in: Vec::new(),
            tripped: Vec::new(),
            evidence,
            compiler_enforced: false,
        }
    }

    pub fn inconclusive(reason: impl Into<String>, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        Self::new(Verdict::Inconclusive, Some(reason.into()), evidence)
    }
}
