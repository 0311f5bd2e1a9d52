//! `--base`: today's code and today's commands, judged by what another revision asks of them.
//!
//! Of today's `archmutant.toml`, only what makes a check run is believed. Whatever decides which
//! mutants there are, how output is read or what is excused comes from the revision.

use super::{Project, read_config};
use crate::checker::profiles::Profiles;
use crate::domain::base::{Base, ChangedCheck, ChangedFile, FileState};
use crate::domain::path;
use crate::project::config::{CheckConfig, Config};
use crate::project::revision::Revision;
use crate::project::toml_file::InputError;
use crate::project::{ACCEPTED_FILE, CONFIG_FILE, FORMS_FOLDER, MUTANTS_FOLDER, PROFILES_FOLDER, REPORTS_FOLDER};
use std::path::Path;
use tempfile::TempDir;
use toml::Spanned;

pub struct Guard {
    pub base: Base,
    /// The revision's own files, which the project reads from for as long as it is used.
    _files: TempDir,
}

/// `folder` must be canonical.
pub fn load(folder: &Path, revision: &str) -> Result<(Project, Guard), InputError> {
    let today = read_config(folder)?;
    let revision = Revision::open(folder, revision)?;
    let name = &revision.name;
    let files = tempfile::tempdir().map_err(InputError::new)?;
    for own in [CONFIG_FILE, ACCEPTED_FILE, MUTANTS_FOLDER, PROFILES_FOLDER, FORMS_FOLDER] {
        revision.extract(own, files.path())?;
    }
    if !files.path().join(CONFIG_FILE).is_file() {
        let help = "the change that adds or moves it has nothing to be judged by; run that one without `--base`";
        return Err(InputError::new(format!("`{name}` has no {CONFIG_FILE} in this folder")).help(help));
    }
    let in_revision =
        |error: InputError| InputError { location: error.location.as_ref().map(|at| format!("{name}:{at}")), ..error };
    let then = read_config(files.path()).map_err(in_revision)?;
    let as_it_was = Project::with_checks_only(folder, then.clone(), files.path()).map_err(in_revision)?;
    let mut merger = Merger { revision: name, profiles: Profiles::load(files.path())?, changes: Vec::new() };
    let project = Project::assemble(folder, merger.merge(then, today.clone()), files.path()).map_err(in_revision)?;
    // What the change itself protects is worth a look too, but a fault in it is not for this run to report.
    let as_it_is = Project::with_checks_only(folder, today, folder).ok();
    let base = Base {
        revision: name.clone(),
        commit: revision.commit.to_string(),
        changed_checks: merger.changes,
        changed_files: changed_files(&revision, &Vec::from_iter([&project, &as_it_was].into_iter().chain(&as_it_is)))?,
    };
    Ok((project, Guard { base, _files: files }))
}

/// One of a check's values, as text.
type Key = fn(&CheckConfig) -> Option<String>;

struct Merger<'a> {
    revision: &'a str,
    profiles: Profiles,
    changes: Vec<ChangedCheck>,
}

impl Merger<'_> {
    fn merge(&mut self, mut then: Config, today: Config) -> Config {
        let mut unclaimed = today.check;
        let mut successors = vec![None; then.check.len()];
        let likenesses: [fn(&CheckConfig, &CheckConfig) -> bool; 3] =
            [|old, new| old.name == new.name, |old, new| old.run == new.run, |old, new| old.profile == new.profile];
        for is_alike in likenesses {
            for (old, successor) in then.check.iter().zip(&mut successors).filter(|(_, found)| found.is_none()) {
                *successor = unclaimed.iter().position(|new| is_alike(old, new)).map(|at| unclaimed.remove(at));
            }
        }
        for (old, successor) in then.check.iter_mut().zip(successors) {
            match successor {
                Some(new) => self.succeed(old, new),
                None => self.remove(old),
            }
        }
        then.check.extend(unclaimed.into_iter().filter(|new| self.admits(new)));
        then
    }

    fn succeed(&mut self, old: &mut CheckConfig, new: CheckConfig) {
        let revision = self.revision;
        if old.name != new.name {
            self.note(old, format!("The check `{}` was renamed to `{}`.", old.name, new.name), None, None);
        }
        let used = |what: &str| format!("The {what} of the check `{}` has changed. Today's was used.", old.name);
        let ignored =
            |key: &str| format!("`{key}` of the check `{}` has changed. That of {revision} was used.", old.name);
        let env =
            |check: &CheckConfig| Some(check.env.iter().map(|(name, value)| format!("{name}={value}\n")).collect());
        let values: [(String, Key); 8] = [
            (used("command"), |check| Some(check.run.to_string())),
            (used("`setup` command"), |check| check.setup.clone()),
            (used("environment"), env),
            (ignored("compile"), |check| check.compile.clone()),
            (ignored("profile"), |check| check.profile.as_ref().map(ToString::to_string)),
            (ignored("junit"), |check| Some(Vec::from_iter(check.junit.as_ref()?.patterns()).join(" "))),
            (ignored("violation"), |check| check.violation.as_ref().map(|pattern| pattern.as_str().to_owned())),
            (ignored("batch"), |check| check.batch.map(|batch| batch.to_string())),
        ];
        for (message, value) in values.into_iter().filter(|(_, value)| value(old) != value(&new)) {
            self.note(old, message, value(old), value(&new));
        }
        (old.run, old.setup, old.env, old.timeout) = (new.run, new.setup, new.env, new.timeout);
    }

    /// Its old command might still work, but nothing says that the project runs it any more.
    fn remove(&mut self, old: &mut CheckConfig) {
        let message = format!("The check `{}` was removed, so it catches nothing.", old.name);
        self.note(old, message, Some(old.run.to_string()), None);
        old.run = Spanned::new(old.run.span(), "true # this check was removed".to_owned());
        (old.profile, old.compile, old.setup, old.junit, old.violation) = (None, None, None, None, None);
        old.batch = None;
    }

    fn admits(&mut self, new: &CheckConfig) -> bool {
        let is_readable = new.profile.as_ref().is_none_or(|name| self.profiles.get(name.get_ref()).is_ok());
        let fate = match is_readable {
            true => "It counts for the rules that name no `checks`".to_owned(),
            false => format!("It was left out, since {} lacks its profile", self.revision),
        };
        self.note(new, format!("The check `{}` is new. {fate}.", new.name), None, Some(new.run.to_string()));
        is_readable
    }

    fn note(&mut self, check: &CheckConfig, message: String, before: Option<String>, after: Option<String>) {
        self.changes.push(ChangedCheck { check: check.name.to_string(), message, before, after });
    }
}

/// The files that differ from the revision, and that any of these projects protects.
fn changed_files(revision: &Revision, projects: &[&Project]) -> Result<Vec<ChangedFile>, InputError> {
    let source = &projects[0].source;
    let depth = source.project.strip_prefix(&source.root).map_or(0, |inside| inside.iter().count());
    let is_copied = |path: &&String| path.split('/').take_while(|part| *part == "..").count() <= depth;
    let mut files = Vec::new();
    for path in revision.changed_paths()?.iter().filter(is_copied) {
        let before = revision.read(path)?;
        let change = match (&before, revision.on_disk(path).symlink_metadata()) {
            _ if path::below(path, REPORTS_FOLDER).is_some() => continue,
            (_, Err(_)) => FileState::Deleted,
            (Some(_), Ok(_)) => FileState::Modified,
            (None, Ok(_)) => FileState::Added,
        };
        let before = String::from_utf8_lossy(before.as_deref().unwrap_or_default());
        let after = projects[0].tree.read(path).unwrap_or_default();
        if projects.iter().any(|project| project.protection.covers(path, &[&before, &after])) {
            files.push(ChangedFile { path: path.clone(), change });
        }
    }
    Ok(files)
}
