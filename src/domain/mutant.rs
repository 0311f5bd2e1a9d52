//! A change that breaks a rule.

use super::change::Change;
use super::finding::Finding;
use super::names;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default)]
pub struct Mutant {
    pub id: String,
    pub rule: String,
    pub description: String,
    pub origin: Origin,
    /// Run and shown, but neither scored nor gating.
    pub pending: bool,
    pub change: Change,
    /// Why the change no longer applies.
    pub stale: Option<String>,
    /// The harmless twin: the same files, without the violation.
    pub control: Option<Change>,
    /// Mutants with the same key may share a trial. Without one, it runs alone.
    pub batch: Option<String>,
    /// The file that stores it.
    pub file: Option<String>,
    /// `None` for a stored mutant.
    pub generated: Option<Generated>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    #[default]
    Person,
    Llm,
    Catalog,
}

#[derive(Clone, Debug, Default)]
pub struct Generated {
    pub language: String,
    pub form: String,
    pub family: String,
    pub from: String,
    pub to: String,
    /// What the family's forms have in common.
    pub family_summary: String,
    /// The profiles' blind spots have been measured on this form: it is built in and on by default.
    pub measured: bool,
    /// The ordinary way to break the rule, which decides whether its pair is guarded at all.
    pub plain: bool,
    /// Lower-case letters that are part of the name of each of its new files, and of nothing else.
    pub token: String,
    /// Words by which a compiler may refer to the forbidden target.
    pub target_words: Vec<String>,
}

impl Mutant {
    pub fn is_named_by(&self, finding: &Finding) -> bool {
        match &self.generated {
            Some(generated) if finding.text.contains(&generated.token) => true,
            Some(_) if self.batch.is_some() => false,
            _ => self.change.paths().any(|path| names::refers_to(&finding.text, &finding.names, path)),
        }
    }

    /// Whether a compiler's output, in lower case, seems to be about this mutant.
    pub fn is_mentioned_in(&self, output: &str) -> bool {
        match &self.generated {
            Some(generated) => output.contains(&generated.token),
            None => self.change.paths().any(|path| output.contains(&super::path::file_name(path).to_lowercase())),
        }
    }
}
