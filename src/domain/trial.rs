//! A set of changes in one scratch copy, and what came of it.

use super::change::Change;
use super::finding::{Evidence, Reading};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub struct Trial<'a> {
    pub purpose: Purpose,
    /// Each with its mutant's id.
    pub changes: Vec<(&'a str, &'a Change)>,
    /// Positions in the configuration.
    pub checks: &'a [usize],
    /// The build is likely to fail, so it is cheaper to compile before running the checks.
    pub compile_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// Prepares a scratch copy.
    Setup,
    Baseline,
    Mutants,
    Controls,
    /// Only compiles, to see what the build reads.
    Probe,
    /// Only compiles, so that later trials of the same mutants need not.
    Build,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    /// It built. `read_by_build` says that the build is known to have read every changed file.
    Checked { readings: Vec<Reading>, read_by_build: bool },
    /// `output` is the compiler's, in lower case.
    Unbuilt { output: String, evidence: Evidence },
    /// Neither built nor refused by the compiler, as after a time-out.
    Broken { reason: String, evidence: Option<Evidence> },
}

/// Why no more trials can run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    Interrupted,
    Failed(Failure),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Failure {
    pub message: String,
    /// The check at fault.
    pub check: Option<String>,
    pub command: Option<String>,
    /// The end of the command's output.
    pub output: Option<String>,
    pub log: Option<String>,
}

impl Halt {
    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Failed(failure) => Some(failure),
            Self::Interrupted => None,
        }
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::Failed(Failure { message: message.into(), ..Failure::default() })
    }
}

impl From<std::io::Error> for Halt {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::Interrupted => Self::Interrupted,
            _ => Self::failed(error.to_string()),
        }
    }
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Code(i32),
    Signal(i32),
    TimedOut(std::time::Duration),
}

impl std::fmt::Display for Ending {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Code(code) => write!(out, "exited with {code}"),
            Self::Signal(signal) => write!(out, "killed by signal {signal}"),
            Self::TimedOut(_) => write!(out, "timed out"),
        }
    }
}

/// One trial's commands, for the record.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct TrialRecord {
    pub log: String,
    pub purpose: Purpose,
    /// How many mutants or controls it held.
    pub size: usize,
    pub commands: Vec<CommandRecord>,
}

impl TrialRecord {
    pub fn check_runs(&self) -> usize {
        self.commands.iter().filter(|command| command.step == Step::Run).count()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CommandRecord {
    pub check: String,
    pub step: Step,
    pub command: String,
    /// `null` if it was killed.
    pub exit_code: Option<i32>,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Setup,
    Compile,
    Run,
    /// Asks for the checker's version or its tests.
    Query,
}
