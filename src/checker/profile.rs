//! What archmutant knows about one checker: the format of `rules/checkers/*.toml`.

use crate::project::globs::Globs;
use crate::project::pattern::Pattern;
use crate::project::protection::FilesContaining;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// Another profile to start from. Its lists follow this one's; its other values are defaults.
    /// A profile whose name starts with `_` serves only for this.
    pub extends: Option<String>,
    /// The checker's name, for people.
    pub title: String,
    /// The languages whose forms `blind_spot` has been measured on.
    pub languages: Vec<String>,
    /// Each finding names its file and fails the check alone, so mutants may share a trial.
    pub batch: bool,
    /// JUnit reports that the run writes.
    pub junit: Globs,
    /// Tests, with `*` as a wildcard, that count only for a rule that names them.
    pub incidental: Vec<String>,
    /// The exceptions to `incidental`, for a linter of which only a few rules are about architecture.
    pub essential: Vec<String>,
    /// The checker's configuration, which no stored mutant may touch.
    pub protect: Globs,
    /// More of it, known by its content.
    pub protect_containing: Vec<FilesContaining>,
    /// Caches and build outputs, which are not copied.
    pub discard: Globs,
    /// The same, by a neighbour's name: `"pom.xml" = ["target"]` spares a package called `target`.
    pub discard_beside: BTreeMap<String, Vec<String>>,
    /// Text files in which the original's path is replaced by the copy's.
    pub relocate: Globs,
    /// Values may hold `{copy}` (the project's folder in the copy), `{scratch}` (a folder beside
    /// it that lasts for the run), `{cache}` (a path that all copies share), `{support}`
    /// (`rules/support/`) and `{env:NAME}`.
    pub env: BTreeMap<String, String>,
    /// Runs once in each new copy, before `setup`. Each line `NAME=value` that it appends to the file
    /// `$ARCHMUTANT_ENV` sets a variable for later commands, under those of `env`. It may look at
    /// the user's own folder, `$ARCHMUTANT_ORIGINAL`, and at `$ARCHMUTANT_COMMANDS`: every `setup`,
    /// `compile` and `run`.
    pub prepare: Option<String>,
    /// The default `compile`: the first that applies.
    pub compile: Vec<Derived>,
    /// Compile once in each new copy, and start every trial from those build outputs.
    pub warm: bool,
    pub build_proof: Option<BuildProof>,
    pub output: Output,
    /// The first that finds one gives the checker's version.
    pub version: Vec<Query>,
    /// The first that finds any lists the tests, where a passing run doesn't.
    pub list_tests: Vec<Query>,
    pub detect: Vec<Detect>,
    /// Named templates that those of `detect` may include.
    pub templates: BTreeMap<String, String>,
    pub blind_spot: Vec<BlindSpot>,
    /// Where to look when a form that this checker normally catches is missed.
    pub config_hint: Option<String>,
}

/// A command made from the user's `run`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Derived {
    /// Applies only if this matches `run`. The command may use its groups as `{name}`.
    pub when: Option<Pattern>,
    /// Applies only if the project has this file.
    pub if_file: Option<String>,
    /// May hold the same placeholders as `env`, which come quoted for the shell. `$ARCHMUTANT_CHANGED`
    /// names a file that lists the trial's changed paths, one on each line.
    pub command: String,
    /// The run needs nothing that this command writes outside the copy. Generated mutants are then
    /// compiled together once and, unless that wrote to the copy, not again in their trials.
    #[serde(default)]
    pub reusable: bool,
}

/// Lets a trial skip `compile` when the run itself has built every changed file.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BuildProof {
    /// Matches the `compile` commands that prove no more than the run does.
    pub compile: Pattern,
    /// The extension of a source file, and of the file that the build writes for it.
    pub source: String,
    pub output: String,
}

/// How to read what the user's unchanged command prints. Patterns see the whole output without
/// colour codes, so one may span lines.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Output {
    /// A complaint that fails the check. It may capture `test`, and `subject`: the part that names
    /// files or modules, by default the whole of the lines matched.
    pub finding: Vec<Pattern>,
    /// The same, within the message of a JUnit failure or error.
    pub junit_finding: Vec<Pattern>,
    /// A complaint that doesn't fail the check. It wins over `finding`.
    pub warning: Vec<Pattern>,
    /// Says that this run fails because of its warnings, which are then findings.
    pub warnings_fail: Vec<Pattern>,
    /// A heading that captures the `test` of the findings below it.
    pub test_heading: Vec<Pattern>,
    /// A heading that captures the `file` of the findings below it.
    pub file_heading: Vec<Pattern>,
    /// Captures a `test` that passed. With this, a run in which nothing matches proves nothing.
    pub passed: Vec<Pattern>,
    /// Captures a `test` that failed. Without a finding, the lines below its heading stand in.
    pub failed: Vec<Pattern>,
    /// Captures the checker's own `count` of findings and warnings. Several matches add up.
    pub total: Vec<Pattern>,
    /// One of these shows in every run that got to its end, passing or not.
    pub finished: Vec<Pattern>,
    /// A compiler's error.
    pub unbuilt: Vec<Pattern>,
    /// A run that proves nothing: a crash, a broken configuration, nothing analysed.
    pub problem: Vec<Problem>,
    /// The exit codes that mean "violations found". By default all but the shell's own.
    pub failure_codes: Vec<i32>,
    /// The exit code is the number of findings, so 127 and 137 say nothing about the shell.
    pub exit_counts_findings: bool,
    /// If the failed tests of one JUnit class fail the run, each of them does so alone.
    pub each_test_decides: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    pub pattern: Pattern,
    /// What happened and what to do. It may use the pattern's groups as `{name}`.
    pub reason: String,
    /// By default, `run` whether it passes or fails.
    #[serde(default)]
    pub only: Option<ProblemScope>,
    /// It does not apply where this matches the `run` command.
    pub unless: Option<Pattern>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemScope {
    /// A `run` that fails.
    Failing,
    /// A `run` that fails without a finding, other than bare lines of output.
    Unexplained,
    /// A `run` that fails with none but incidental findings.
    Incidental,
    /// A `compile` or `run` that fails before it builds, as when a formatter rejects a file.
    Build,
}

/// Asks for facts in the copy, after the baseline. With neither `files` nor `command`, the pattern
/// is applied to the baseline's output.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Query {
    /// Applies only if this matches `run`. The command may use its groups as `{name}`.
    pub when: Option<Pattern>,
    pub command: Option<String>,
    #[serde(default)]
    pub files: Globs,
    /// Narrows the text to its first match.
    pub within: Option<Pattern>,
    /// Its first group is the answer.
    pub pattern: Pattern,
}

/// One sign that a project uses this checker, and the command that runs it. The first that
/// applies wins.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Detect {
    /// Some file matches these globs...
    pub files: Globs,
    /// ...and holds this.
    pub containing: Option<Pattern>,
    /// Candidates for `run`, best first; `init` keeps the first whose baseline passes. Each is a
    /// Jinja template, skipped if it renders empty. It sees `files` (the matching paths),
    /// `exists(path)`, `contains(glob, regex)`, `script(regex)` (the command that runs the first
    /// package script that matches, or nothing), and the filters `stem`, `parent` and `shell`.
    pub run: Vec<String>,
    /// A template for `setup`, for a project whose checker is not installed.
    pub setup: Option<String>,
}

/// Forms that this checker misses under its default settings.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BlindSpot {
    pub family: String,
    /// By default, the whole family.
    #[serde(default)]
    pub forms: Vec<String>,
    /// Such as `"<1.5.0"`. By default, all.
    #[schemars(with = "Option<String>")]
    pub versions: Option<semver::VersionReq>,
    pub why: String,
    /// Left out where none is known.
    pub fix: Option<String>,
}
