//! The format of `report.json`. Old reports must still open, so a new field needs a default.

use crate::domain::base::Base;
use crate::domain::coverage::{NotExamined, Shard};
use crate::domain::finding::Evidence;
use crate::domain::mutant::Origin;
use crate::domain::trial::{Failure, TrialRecord};
use crate::domain::verdict::Verdict;
use crate::project::toml_file::InputError;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::Path;

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    /// The version of this format.
    pub version: u32,
    pub archmutant_version: String,
    /// The name of the project's folder.
    pub project: String,
    /// RFC 3339.
    pub started_at: String,
    pub seconds: f64,
    /// `false` if the run was interrupted or failed. The verdicts that it has still stand.
    pub complete: bool,
    pub interrupted: bool,
    pub failure: Option<Failure>,
    /// Set if the run took only a part of the project's mutants.
    pub partial: Option<Partial>,
    pub summary: Summary,
    pub checks: Vec<CheckRecord>,
    pub rules: Vec<RuleRecord>,
    pub mutants: Vec<MutantRecord>,
    pub coverage: Coverage,
    /// Entries of `accepted.toml` that no longer excuse anything.
    pub unneeded_accepted: Vec<UnneededEntry>,
    pub trials: Vec<TrialRecord>,
    /// The latest complete runs into this folder, oldest first. If this run is one, it is the last.
    #[serde(default)]
    pub history: Vec<PastRun>,
    /// Set if the rules, mutants and accepted holes were those of another revision.
    pub base: Option<Base>,
    pub tree: Option<TreeRecord>,
    /// The run had `--full`.
    #[serde(default)]
    pub full: bool,
    /// For a shard: the entries that excuse none of its own mutants. Another shard may need them.
    #[serde(default)]
    pub unneeded_in_shard: Vec<UnneededEntry>,
    /// Set by `report --compare`.
    pub comparison: Option<Comparison>,
}

/// The files that were audited.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TreeRecord {
    /// The same on every machine for the same files.
    pub fingerprint: String,
    /// The project's folder in its git repository; empty at the top, or outside git.
    pub folder: String,
    /// The commit that was checked out.
    pub commit: Option<String>,
}

/// What has changed since an older report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Comparison {
    /// When the older run started.
    pub since: String,
    /// Its score, if both runs were complete and took the same part of the project.
    pub score_before: Option<f64>,
    /// Holes that were none. The values are verdicts.
    pub opened: Vec<Difference>,
    /// Holes that are now caught, or rejected by the compiler.
    pub closed: Vec<Difference>,
    /// Holes that were not measured this time, and so may still be open.
    pub unmeasured: Vec<Difference>,
    /// The values are statuses.
    pub rules: Vec<Difference>,
    /// The values are the checkers' versions.
    pub checks: Vec<Difference>,
}

/// A value is `null` where that report has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    pub id: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastRun {
    /// RFC 3339.
    pub started_at: String,
    pub seconds: f64,
    /// The commit that was checked out.
    pub commit: Option<String>,
    pub summary: Summary,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Partial {
    /// The values of `--rule`.
    pub rules: Vec<String>,
    /// The values of `--mutant`.
    pub mutants: Vec<String>,
    pub holes: bool,
    pub shard: Option<Shard>,
}

/// Pending mutants count only under `pending`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    pub caught: usize,
    pub missed: usize,
    pub wrong_test: usize,
    pub compile_failed: usize,
    pub stale: usize,
    pub inconclusive: usize,
    /// Forms that were not run because their rule lets the plain violation through.
    pub untried: usize,
    /// caught / (caught + missed + wrong_test + untried).
    pub score: Option<f64>,
    /// How often any check's `run` was started.
    pub check_runs: usize,
    /// The holes among `missed` and `wrong_test` that a person has accepted.
    pub accepted: usize,
    pub pending: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct CheckRecord {
    pub name: String,
    pub profile: String,
    /// The checker's name, for people.
    pub title: String,
    pub version: Option<String>,
    pub run: String,
    pub compile: Option<String>,
    /// Its tests but the incidental ones, where it lists them.
    pub tests: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct RuleRecord {
    pub id: String,
    pub status: RuleStatus,
    pub intent: String,
    /// Its line in `archmutant.toml`.
    pub line: usize,
    pub caught: usize,
    pub holes: usize,
    pub untried: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RuleStatus {
    Open,
    #[default]
    Unproven,
    Leaky,
    Enforced,
    CompilerEnforced,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct MutantRecord {
    pub id: String,
    pub rule: String,
    pub verdict: Verdict,
    pub reason: Option<String>,
    pub description: String,
    pub origin: Origin,
    /// The file that stores it. `null` for a generated mutant, which has the next four instead.
    pub file: Option<String>,
    pub form: Option<String>,
    pub family: Option<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    /// It is its pair's ordinary violation.
    pub plain: bool,
    /// Neither scored nor gating.
    pub pending: bool,
    /// The reason given in `accepted.toml`.
    pub accepted: Option<String>,
    /// The compiler refused it and named its target, while its control builds.
    pub compiler_enforced: bool,
    pub diff: String,
    /// For a generated mutant, the line that makes the dependency.
    pub excerpt: Option<String>,
    pub caught_by: Vec<String>,
    /// Every test that it made fail, meant for its rule or not.
    pub failed_tests: Vec<String>,
    pub evidence: Vec<Evidence>,
    /// For a generated hole.
    pub cause: Option<Cause>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Cause {
    pub kind: CauseKind,
    pub why: String,
    /// `null` where none is known.
    pub fix: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CauseKind {
    /// The pair lets even the plain violation through.
    Open,
    /// This checker normally catches the form, so the project's configuration is at fault.
    Config,
    /// This checker is known to miss the form.
    BlindSpot,
    /// Nothing has been measured about this checker.
    Unknown,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Coverage {
    pub tests_never_failed: Vec<String>,
    pub not_examined: Vec<NotExamined>,
    /// Set if nothing at all was caught.
    pub doubt: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct UnneededEntry {
    /// Its line in `accepted.toml`.
    pub line: usize,
    /// Its keys but the reason.
    pub selector: String,
    /// Whether what it names is caught now, as opposed to gone.
    pub caught: bool,
}

impl Report {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let refuse = |why: &dyn std::fmt::Display| InputError::new(why).at(path.display());
        let malformed = |error: serde_json::Error| refuse(&format!("is not a report of archmutant: {error}"));
        let text = std::fs::read_to_string(path).map_err(|error| refuse(&error))?;
        let text = text.trim_start_matches('\u{feff}');
        // Comes first, since a later format may lack today's fields.
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        match serde_json::from_str::<Versioned>(text).map_err(malformed)?.version {
            VERSION => serde_json::from_str(text).map_err(malformed),
            other => Err(refuse(&format!("has version {other} of the format")).help("upgrade archmutant")),
        }
    }
}

impl RuleStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Unproven => "unproven",
            Self::Leaky => "leaky",
            Self::Enforced => "enforced",
            Self::CompilerEnforced => "compiler-enforced",
        }
    }
}

impl std::fmt::Display for Partial {
    /// The options that made it partial.
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut options: Vec<String> = self.rules.iter().map(|rule| format!("--rule {rule}")).collect();
        options.extend(self.mutants.iter().map(|mutant| format!("--mutant {mutant}")));
        options.extend(self.holes.then(|| "--holes".to_owned()));
        options.extend(self.shard.map(|shard| format!("--shard {}/{}", shard.index, shard.count)));
        write!(out, "{}", options.join(" "))
    }
}
