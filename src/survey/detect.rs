//! Finds a project's checkers, and the commands that may run them.

use crate::checker::profile::Detect;
use crate::checker::profiles::Profiles;
use crate::domain::path;
use crate::domain::text::shell_word;
use crate::project::globs::Globs;
use crate::project::toml_file::InputError;
use crate::project::tree::Tree;
use minijinja::{Environment, ErrorKind, context};
use regex::{Regex, RegexBuilder};
use std::sync::Arc;

/// A checker that the project uses.
#[derive(Clone, Debug)]
pub struct Detected {
    pub profile: String,
    /// Best first.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub run: String,
    pub setup: Option<String>,
}

pub fn checkers(tree: &Arc<Tree>, profiles: &Profiles) -> Result<Vec<Detected>, InputError> {
    let mut found: Vec<Detected> = Vec::new();
    for name in profiles.names() {
        let profile = profiles.get(name)?;
        let broken = |error| InputError::new(format!("profile `{name}`, in `detect`: {error}"));
        let mut templates = environment(tree);
        for (key, template) in profile.templates {
            templates.add_template_owned(key, template).map_err(broken)?;
        }
        for sign in &profile.detect {
            let candidates = candidates(tree, &templates, sign).map_err(broken)?;
            if let Some(first) = candidates.first() {
                // One command is one check. Names sort the more special profile last.
                found.retain(|other| other.candidates[0] != *first);
                found.push(Detected { profile: name.to_owned(), candidates });
                break;
            }
        }
    }
    Ok(found)
}

/// What the project has installed is tried before anything is installed for it.
fn candidates(tree: &Tree, templates: &Environment, sign: &Detect) -> Result<Vec<Candidate>, minijinja::Error> {
    let files = matching(tree, &sign.files, sign.containing.as_deref());
    if files.is_empty() {
        return Ok(Vec::new());
    }
    let render = |template: &String| {
        let text = templates.render_str(template, context! { files => files.clone() })?;
        Ok::<_, minijinja::Error>(Some(text.trim().to_owned()).filter(|text| !text.is_empty()))
    };
    let runs = sign.run.iter().map(render).collect::<Result<Vec<_>, _>>()?;
    let mut candidates = Vec::new();
    for setup in [None, sign.setup.as_ref().map(render).transpose()?.flatten()] {
        for candidate in runs.iter().flatten().map(|run| Candidate { run: run.clone(), setup: setup.clone() }) {
            if !candidates.contains(&candidate) {
                candidates.push(candidate);
            }
        }
    }
    Ok(candidates)
}

fn matching(tree: &Tree, globs: &Globs, pattern: Option<&Regex>) -> Vec<String> {
    let holds =
        |file: &String| pattern.is_none_or(|pattern| tree.read(file).is_some_and(|text| pattern.is_match(&text)));
    tree.files().iter().filter(|file| globs.matches(file) && holds(file)).cloned().collect()
}

fn environment(tree: &Arc<Tree>) -> Environment<'static> {
    fn invalid(error: impl ToString) -> minijinja::Error {
        minijinja::Error::new(ErrorKind::InvalidOperation, error.to_string())
    }
    let regex = |pattern: &str| RegexBuilder::new(pattern).multi_line(true).build().map_err(invalid);
    let mut templates = Environment::new();
    templates.add_filter("stem", |file: &str| path::stem(file).to_owned());
    templates.add_filter("parent", |file: &str| path::parent(file).to_owned());
    templates.add_filter("shell", |text: &str| shell_word(text));
    let [first, second, third] = [(); 3].map(|()| tree.clone());
    templates.add_function("exists", move |path: &str| first.folder().join(path).exists());
    templates.add_function("contains", move |glob: &str, pattern: &str| {
        Ok::<_, minijinja::Error>(
            !matching(&second, &Globs::new([glob]).map_err(invalid)?, Some(&regex(pattern)?)).is_empty(),
        )
    });
    templates.add_function("script", move |pattern: &str| {
        Ok::<_, minijinja::Error>(package_script(&third, &regex(pattern)?).unwrap_or_default())
    });
    templates
}

fn package_script(tree: &Tree, pattern: &Regex) -> Option<String> {
    let package: serde_json::Value =
        serde_json::from_str(tree.read("package.json")?.trim_start_matches('\u{feff}')).ok()?;
    let mut scripts = package["scripts"].as_object()?.iter();
    // One that rewrites files or waits for changes is no check.
    let is_check = |script: &str| pattern.is_match(script) && !script.contains("--fix") && !script.contains("--watch");
    let (name, _) = scripts.find(|(_, script)| script.as_str().is_some_and(is_check))?;
    let managers = [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn")];
    let manager = managers.iter().find(|(lock, _)| tree.is_file(lock)).map_or("npm", |(_, manager)| manager);
    Some(format!("{manager} run {}", shell_word(name)))
}
