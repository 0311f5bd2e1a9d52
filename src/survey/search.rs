//! Surveys a project that has no `archmutant.toml`, trying commands until the baseline passes.

use super::detect::{self, Candidate, Detected};
use super::folders::{self, Choice};
use super::grid::{self, Grid, Means};
use super::roles;
use crate::checker::profiles::Profiles;
use crate::domain::trial::Failure;
use crate::plan::Project;
use crate::project::config::{Config, VERSION};
use crate::project::toml_file::{InputError, TomlFile};
use crate::project::tree::Tree;
use std::path::Path;
use std::sync::Arc;
use toml::Value;

pub const CHECK_BY_HAND: &str = "write archmutant.toml yourself, starting with:
    version = 1

    [[check]]
    name = \"architecture\"
    run = \"the command that fails when a rule is broken\"
    compile = \"the command that fails when the code doesn't build\"";

pub struct Search {
    /// The `[[check]]` tables that were surveyed, and the survey. `None` if no baseline passed.
    pub found: Option<(String, Project, Grid)>,
    /// The commands whose baselines failed, for checkers that had to be given up.
    pub given_up: Vec<Failure>,
}

pub fn detect(folder: &Path) -> Result<Vec<Detected>, InputError> {
    let profiles = Profiles::load(folder)?;
    let detected = detect::checkers(&Arc::new(Tree::new(folder)), &profiles)?;
    if detected.is_empty() {
        let is_detectable = |name: &&str| profiles.get(name).is_ok_and(|profile| !profile.detect.is_empty());
        let names: Vec<&str> = profiles.names().filter(is_detectable).collect();
        let message = format!("found no checker in {}; looked for: {}", folder.display(), names.join(", "));
        return Err(InputError::new(message).help(CHECK_BY_HAND));
    }
    Ok(detected)
}

/// A survey `for_draft` also tries a cycle, and the roles in file names.
pub fn search(
    folder: &Path,
    mut detected: Vec<Detected>,
    choice: Choice,
    for_draft: bool,
    means: Means,
) -> Result<Search, InputError> {
    let mut failures: Vec<Failure> = Vec::new();
    let mut found = None;
    while !detected.is_empty() {
        let tables: String = detected.iter().map(|checker| table(&checker.profile, &checker.candidates[0])).collect();
        let config = Config::parse(TomlFile::new("the detected checks", &format!("version = {VERSION}\n{tables}")))?;
        let project = Project::with_checks_only(folder, config, folder)?;
        let folders = folders::choose(&project, choice)?;
        let mut grid = grid::survey(&project, &folders, for_draft, means)?;
        let at_fault = grid.map.failure.as_ref().and_then(|failure| {
            Some((detected.iter().position(|checker| failure.check.as_ref() == Some(&checker.profile))?, failure))
        });
        let Some((position, failure)) = at_fault else {
            if for_draft {
                roles::survey(&project, &folders, &mut grid, means)?;
            }
            found = Some((tables, project, grid));
            break;
        };
        let is_repeat = failures.iter().any(|earlier| earlier.message == failure.message);
        failures.push(Failure { output: failure.output.clone().filter(|_| !is_repeat), ..failure.clone() });
        detected[position].candidates.remove(0);
        detected.retain(|checker| !checker.candidates.is_empty());
    }
    failures.retain(|failure| !detected.iter().any(|checker| failure.check.as_ref() == Some(&checker.profile)));
    Ok(Search { found, given_up: failures })
}

fn table(profile: &str, candidate: &Candidate) -> String {
    let [name, run] = [profile, &candidate.run].map(Value::from);
    let setup =
        candidate.setup.as_ref().map(|setup| format!("setup = {}\n", Value::from(&**setup))).unwrap_or_default();
    format!("\n[[check]]\nname = {name}\nprofile = {name}\n{setup}run = {run}\n")
}
