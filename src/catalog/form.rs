//! Ways of writing a dependency: the format of `mutants/<language>/<family>.toml`.
//!
//! Templates are Jinja, and strict: one that uses a fact that the language can't supply here makes
//! the form "not examined". A path template sees `name` (opaque; one for each side of the mutant),
//! `ext`, `token`, and `between_places` (for a cycle through two places rather than within one).
//! A content template sees `token`, `file` (the language's description of the
//! file being written, plus `path`, `stem` and `existing`), and under the key of each of the form's
//! other files (`source`, `target`, ...) the language's way to refer to it from here, plus `path`,
//! `stem`, `generated` and `external`. For the control, the same templates are rendered with the
//! files at `to` replaced by twins in the source's own place.

use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

/// The ordinary way to depend on something.
pub const PLAIN: &str = "plain";
/// The ordinary cycle.
pub const PLAIN_CYCLE: &str = "plain-cycle";

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FamilyFile {
    /// What the family's forms have in common.
    #[serde(default)]
    pub summary: String,
    /// `false` where teams differ on whether it is a violation.
    #[serde(default = "yes")]
    pub default: bool,
    /// Templates that any form of the language may include, import or extend. Those named `path`,
    /// `target`, `target_path` and `cycle_path` are the defaults for the keys of the same name.
    #[serde(default)]
    pub templates: BTreeMap<String, String>,
    #[serde(default)]
    #[schemars(with = "Vec<Form>")]
    pub form: Vec<toml::Spanned<Form>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub id: String,
    /// One sentence on what it does.
    pub description: String,
    /// The catalog version that added it.
    #[serde(default = "first")]
    pub since: u32,
    /// A Jinja expression over what `source` sees; where it is false, the form is not examined...
    pub when: Option<String>,
    /// ...because it needs this, such as "Java 16".
    pub needs: Option<String>,
    /// The other kinds of pair that it serves, beyond new files on both sides.
    #[serde(default)]
    pub also: Vec<Reach>,
    /// It changes how other files are seen, so it never shares a trial.
    #[serde(default)]
    pub alone: bool,
    /// The violating file, and its path below `from`: by default `{{ name }}.{{ ext }}`.
    pub source: Option<String>,
    pub path: Option<String>,
    /// The file that it uses, which imports nothing, and its path below `to`.
    pub target: Option<String>,
    pub target_path: Option<String>,
    /// In place of `source`: the files of a cycle. Each one's `target` is the next.
    #[serde(default)]
    pub cycle: Vec<String>,
    /// The path of each: by default `{{ name }}/{{ name }}.{{ ext }}`.
    pub cycle_path: Option<String>,
    #[serde(default)]
    pub file: Vec<ExtraFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    /// The target is an external package: `target.external` is true.
    External,
    /// The target is an existing file: `target.generated` is false, so its content is unknown.
    ToFile,
    /// The source is an existing file: `file.existing` is true, and the language embeds the text.
    FromFile,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExtraFile {
    /// How the other templates refer to it.
    pub key: String,
    pub at: Side,
    pub path: String,
    #[serde(default)]
    pub content: String,
}

/// Where a file goes. In a cycle, each step gets the files at `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    From,
    To,
    /// The folder that holds both places.
    Neutral,
}

fn yes() -> bool {
    true
}

fn first() -> u32 {
    1
}
