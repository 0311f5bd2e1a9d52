//! What a check said.

use super::names::Names;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One named part of a check: a JUnit test, a contract, a lint rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Test {
    pub name: String,
    /// JUnit's `classname`.
    pub suite: Option<String>,
    /// The output names no test, so `name` is the check's.
    pub anonymous: bool,
    /// It is about something other than dependencies, such as orphans or style.
    pub incidental: bool,
}

impl Test {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Every way in which a rule's `tests` may refer to it.
    pub fn spellings(&self) -> Vec<String> {
        let bare = self.name.split(['(', '[']).next().unwrap_or_default().trim_end();
        let title = self.name.rsplit(" > ").next().unwrap_or_default();
        let names = [self.name.as_str(), bare, bare.rsplit("::").next().unwrap_or(bare), title];
        let mut spellings = Vec::from(names.map(str::to_owned));
        for suite in self.suite.iter().flat_map(|suite| [suite, suite.rsplit('.').next().unwrap_or(suite)]) {
            spellings.push(suite.to_owned());
            for name in &names[..2] {
                spellings.extend([".", "#", "::"].map(|joint| format!("{suite}{joint}{name}")));
            }
        }
        spellings
    }
}

/// One complaint in a check's output. Warnings are not findings, since they are never evidence.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub test: Test,
    pub names: Names,
    /// What it says, in lower case and without the copy's own path.
    pub text: String,
    pub format: Format,
    pub evidence: Evidence,
}

/// How far a finding's shape can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// It matches a pattern for findings. Only these count in a shared trial.
    #[default]
    Known,
    /// Part of a failed test's message.
    Message,
    /// Any line of output. It counts only if it names the mutant.
    Line,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    /// Relative to the folder that holds the report.
    pub log: String,
    /// Counted from 1.
    pub line: usize,
    /// Verbatim from that line.
    pub quote: String,
}

/// One run of one check, as understood.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The check's position in the configuration.
    pub check: usize,
    pub passed: bool,
    /// Why this run proves nothing: a crash, a time-out, no tests.
    pub problem: Option<String>,
    pub findings: Vec<Finding>,
    /// The tests that ran, where the output lists them.
    pub ran: Vec<Test>,
    /// Those that the output marks as failed, one by one.
    pub failed: Vec<Test>,
    /// If those of one suite fail the check, each of them does so alone.
    pub each_test_decides: bool,
    /// On a baseline: the tests that the checker names when asked.
    pub listed: Vec<Test>,
    /// The checker's own total matches what was read, so nothing was cut.
    pub counted: bool,
    pub warnings: Vec<Finding>,
    /// The line that shows the problem, or else how the run ended.
    pub evidence: Evidence,
}

impl Reading {
    /// Having no finding is not enough, since the output may have been cut.
    pub fn has_passed(&self, test: &Test) -> bool {
        self.ran.contains(test) && !self.failed.contains(test)
    }
}
