//! How today's judge differs from the revision whose rules were used.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Base {
    /// The value of `--base`.
    pub revision: String,
    pub commit: String,
    pub changed_checks: Vec<ChangedCheck>,
    /// The protected files that differ from the revision, for a person to review.
    pub changed_files: Vec<ChangedFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ChangedCheck {
    /// Its name in the revision, unless it is new.
    pub check: String,
    /// What changed and what the run did about it, as a sentence.
    pub message: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ChangedFile {
    pub path: String,
    pub change: FileState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FileState {
    Added,
    Modified,
    Deleted,
}
