//! The format of `.archmutant/accepted.toml`: holes that a person has looked at.

use super::ACCEPTED_FILE;
use super::toml_file::{InputError, TomlFile};
use crate::domain::mutant::Mutant;
use crate::domain::path;
use crate::domain::rule::Rule;
use crate::domain::text::suggestion;
use schemars::JsonSchema;
use serde::Deserialize;
use std::path::Path;
use toml::Spanned;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AcceptedFile {
    #[serde(default)]
    #[schemars(with = "Vec<Accepted>")]
    pub hole: Vec<Spanned<Accepted>>,
}

/// It covers the mutants that match every key given.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Accepted {
    pub rule: Option<String>,
    pub mutant: Option<String>,
    pub form: Option<String>,
    pub family: Option<String>,
    /// With `to`: a pair of places, with or without the rule's `base`.
    pub from: Option<String>,
    pub to: Option<String>,
    pub reason: String,
    #[serde(skip)]
    pub line: usize,
}

impl Accepted {
    pub fn covers(&self, mutant: &Mutant) -> bool {
        let generated = mutant.generated.as_ref();
        let is = |wanted: &Option<String>, actual: Option<&String>| wanted.is_none() || wanted.as_ref() == actual;
        let is_place = |wanted: &Option<String>, actual: Option<&String>| {
            wanted.as_ref().is_none_or(|wanted| {
                let tail = format!("/{}", path::normalize(wanted).unwrap_or_default());
                actual.is_some_and(|actual| actual == wanted || format!("/{actual}").ends_with(&tail))
            })
        };
        is(&self.rule, Some(&mutant.rule))
            && is(&self.mutant, Some(&mutant.id))
            && is(&self.form, generated.map(|generated| &generated.form))
            && is(&self.family, generated.map(|generated| &generated.family))
            && is_place(&self.from, generated.map(|generated| &generated.from))
            && is_place(&self.to, generated.map(|generated| &generated.to))
    }

    /// Its keys but the reason, with their values.
    pub fn keys(&self) -> impl Iterator<Item = (&str, &str)> {
        let keys = ["rule", "mutant", "form", "family", "from", "to"];
        let values = [&self.rule, &self.mutant, &self.form, &self.family, &self.from, &self.to];
        keys.into_iter().zip(values).filter_map(|(key, value)| Some((key, value.as_deref()?)))
    }

    /// The same, as they are written.
    pub fn selector(&self) -> String {
        self.keys().map(|(key, value)| format!("{key} = {value:?}")).collect::<Vec<_>>().join(", ")
    }
}

pub fn load(project: &Path, rules: &[Rule]) -> Result<Vec<Accepted>, InputError> {
    let path = project.join(ACCEPTED_FILE);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let file = TomlFile::read(&path, ACCEPTED_FILE)?;
    let rule_ids = || rules.iter().map(|rule| rule.id.as_str());
    let validate = |entry: Spanned<Accepted>| {
        let span = entry.span();
        let hole = Accepted { line: file.line(&span), ..entry.into_inner() };
        let refuse = |message: &str, help: &str| Err(file.error(&span, message).help(help));
        match &hole.rule {
            Some(rule) if !rule_ids().any(|id| id == rule) => {
                refuse(&format!("unknown rule `{rule}`"), &suggestion(rule, rule_ids()))
            }
            _ if hole.from.is_some() != hole.to.is_some() => refuse("a pair has two ends", "give both `from` and `to`"),
            _ if [&hole.mutant, &hole.form, &hole.family, &hole.from].iter().all(|key| key.is_none()) => {
                refuse("this entry names no hole", "add `mutant`, `form`, `family`, or `from` with `to`")
            }
            _ if hole.reason.trim().is_empty() => refuse("the reason is empty", "say why the team lives with it"),
            _ => Ok(hole),
        }
    };
    file.parse::<AcceptedFile>()?.hole.into_iter().map(validate).collect()
}
