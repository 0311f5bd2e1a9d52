//! The format of `archmutant.toml`.

use super::globs::Globs;
use super::pattern::Pattern;
use super::toml_file::{InputError, TomlFile};
use crate::domain::rule::{Rule, TestPattern};
use crate::domain::text::suggestion;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use toml::Spanned;

pub const VERSION: u32 = 1;
const MAX_RULES: usize = 2_000;
const MAX_CHECKS: usize = 50;
const MAX_TIMEOUT: f64 = 604_800.0;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The version of this format.
    pub version: u32,
    /// Forms added after this version of the catalog run as pending.
    pub catalog: Option<u32>,
    /// A folder above this one to copy in its place, such as `".."`.
    #[schemars(with = "Option<String>")]
    pub root: Option<Spanned<String>>,
    /// More files that no stored mutant may touch.
    #[serde(default)]
    pub protect: Globs,
    /// Files and folders to leave out of the copy.
    #[serde(default)]
    pub exclude: Globs,
    /// Files and folders to copy even though `exclude` or a profile leaves them out.
    #[serde(default)]
    pub include: Globs,
    #[serde(default)]
    pub check: Vec<CheckConfig>,
    #[serde(default)]
    pub rule: Vec<RuleConfig>,
    #[serde(skip)]
    pub file: TomlFile,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckConfig {
    #[schemars(with = "String")]
    pub name: Spanned<String>,
    /// Supplies defaults for every key but `run`. By default `generic`.
    #[schemars(with = "Option<String>")]
    pub profile: Option<Spanned<String>>,
    /// The team's own command, run by the shell in the copy.
    #[schemars(with = "String")]
    pub run: Spanned<String>,
    /// Fails if the code doesn't build. `""` switches the profile's off.
    pub compile: Option<String>,
    /// Runs once in each scratch copy.
    pub setup: Option<String>,
    /// The JUnit reports that `run` writes.
    pub junit: Option<Globs>,
    /// A regex for the lines that report a violation. It may capture `test`.
    pub violation: Option<Pattern>,
    /// Each finding names its file and fails the check alone.
    pub batch: Option<bool>,
    /// Seconds for each command.
    #[schemars(with = "Option<f64>")]
    pub timeout: Option<Spanned<f64>>,
    /// Values may hold `{copy}` and `{env:NAME}`.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
}

pub type Places = Vec<Spanned<String>>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleConfig {
    #[schemars(with = "String")]
    pub id: Spanned<String>,
    /// What the team means, in a sentence.
    pub intent: String,
    /// A prefix for every place.
    #[schemars(with = "Option<String>")]
    pub base: Option<Spanned<String>>,
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub from: Places,
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub forbid: Places,
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub forbid_external: Vec<Spanned<String>>,
    /// Takes places out of `forbid`.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub allow: Places,
    /// Top first. A lower one must not use a higher one.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub layers: Places,
    /// None may use another.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub independent: Places,
    /// No cycles between these places or, for a single place, between its sub-folders.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub acyclic: Places,
    /// By default, that of the files in the places.
    #[schemars(with = "Option<String>")]
    pub language: Option<Spanned<String>>,
    /// Switches families of forms on or off.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, bool>")]
    pub families: BTreeMap<String, Spanned<bool>>,
    /// The tests meant to catch it, with `*` as a wildcard.
    #[serde(default)]
    pub tests: Vec<String>,
    /// By default, all.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub checks: Vec<Spanned<String>>,
}

impl Config {
    pub fn parse(file: TomlFile) -> Result<Self, InputError> {
        refuse_other_version(&file)?;
        let config = Self { file: file.clone(), ..file.parse()? };
        if config.check.is_empty() {
            let help = "add a [[check]] with a `name` and the `run` command, or let `archmutant init` draft one";
            return Err(InputError::new("there is no check to run").at(&file.name).help(help));
        }
        config.require_distinct("check", config.check.iter().map(|check| &check.name), MAX_CHECKS)?;
        config.require_distinct("rule", config.rule.iter().map(|rule| &rule.id), MAX_RULES)?;
        for check in &config.check {
            if check.run.get_ref().trim().is_empty() {
                return Err(config.error(&check.run, "`run` is empty").help("give the command that runs the check"));
            }
            let is_sane = |seconds: f64| seconds > 0.0 && seconds <= MAX_TIMEOUT;
            if let Some(timeout) = check.timeout.as_ref().filter(|timeout| !is_sane(*timeout.get_ref())) {
                let help = format!("give a number of seconds above 0, up to {MAX_TIMEOUT}");
                return Err(config.error(timeout, "`timeout` is out of range").help(help));
            }
        }
        Ok(config)
    }

    pub fn error<T>(&self, at: &Spanned<T>, message: impl std::fmt::Display) -> InputError {
        self.file.error(&at.span(), message)
    }

    pub fn rules(&self) -> Result<Vec<Rule>, InputError> {
        let check_names = || self.check.iter().map(|check| check.name.get_ref().as_str());
        let position = |name: &Spanned<String>| {
            check_names().position(|known| known == name.get_ref()).ok_or_else(|| {
                self.error(name, format!("unknown check `{name}`")).help(suggestion(name.get_ref(), check_names()))
            })
        };
        let resolve = |rule: &RuleConfig| {
            let mut checks = rule.checks.iter().map(position).collect::<Result<Vec<_>, _>>()?;
            if checks.is_empty() {
                checks.extend(0..self.check.len());
            }
            checks.sort_unstable();
            checks.dedup();
            Ok(Rule {
                id: rule.id.get_ref().clone(),
                intent: rule.intent.trim().to_owned(),
                line: self.file.line(&rule.id.span()),
                tests: rule.tests.iter().map(|pattern| TestPattern::new(pattern)).collect(),
                checks,
            })
        };
        self.rule.iter().map(resolve).collect()
    }

    /// The folder to copy, for the project in `folder`.
    pub fn root(&self, folder: &Path) -> Result<PathBuf, InputError> {
        let Some(root) = &self.root else { return Ok(folder.to_owned()) };
        let resolved = folder.join(root.get_ref().replace('\\', "/")).canonicalize();
        resolved.ok().filter(|root| folder.starts_with(root) && root.parent().is_some()).ok_or_else(|| {
            let help = "name a folder above this file, such as \"..\"";
            self.error(root, format!("`{root}` is not a project folder that holds this file")).help(help)
        })
    }

    fn require_distinct<'a>(
        &self,
        kind: &str,
        names: impl Iterator<Item = &'a Spanned<String>>,
        limit: usize,
    ) -> Result<(), InputError> {
        let mut seen = HashMap::new();
        for name in names {
            if name.get_ref().trim().is_empty() || name.get_ref().contains(char::is_control) {
                let help = "use a short name, such as \"domain-is-pure\"";
                return Err(self.error(name, format!("this {kind} has no usable name")).help(help));
            }
            if let Some(first) = seen.insert(name.get_ref(), name.span()) {
                let help = format!("rename this one, or the one on line {}", self.file.line(&first));
                return Err(self.error(name, format!("duplicate {kind} `{name}`")).help(help));
            }
            if seen.len() > limit {
                return Err(self.error(name, format!("more than the limit of {limit} {kind}s")));
            }
        }
        Ok(())
    }
}

/// Comes first, since a later format's keys would be reported as unknown.
fn refuse_other_version(file: &TomlFile) -> Result<(), InputError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<Spanned<u32>>,
    }
    match file.parse::<Versioned>()?.version {
        Some(version) if *version.get_ref() != VERSION => Err(file
            .error(&version.span(), format!("this archmutant reads version {VERSION} of the format, not {version}"))
            .help(format!("upgrade archmutant, or write `version = {VERSION}`"))),
        Some(_) => Ok(()),
        None => {
            Err(file.error(&(0..0), "the key `version` is missing").help(format!("start with `version = {VERSION}`")))
        }
    }
}
