//! A user's check, with its profile's defaults filled in.

use super::profile::{Derived, Profile};
use super::profiles::{GENERIC, Profiles};
use crate::domain::finding::Test;
use crate::domain::path;
use crate::domain::text::wildcard;
use crate::project::config::{CheckConfig, Config};
use crate::project::globs::Globs;
use crate::project::pattern::Pattern;
use crate::project::toml_file::InputError;
use crate::project::tree::Tree;
use regex::{Captures, Regex};
use std::sync::LazyLock;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Check {
    pub name: String,
    pub profile_name: String,
    /// With the user's `junit`, `violation`, `batch` and `env` in place of its own.
    pub profile: Profile,
    pub run: String,
    pub compile: Option<String>,
    /// `compile` is the profile's own, and `reusable`.
    pub reuses_compile: bool,
    pub setup: Option<String>,
    pub timeout: Option<Duration>,
    /// Lines that the user calls findings are never read as a crash.
    pub violation: Option<Pattern>,
    /// The user, not the profile, says that its findings can be told apart.
    pub vouched: bool,
    /// The packages that rules forbid, which need not be installed. Commands see them in
    /// `$ARCHMUTANT_EXTERNAL`.
    pub external: Vec<String>,
    incidental: Vec<Regex>,
    essential: Vec<Regex>,
}

impl Check {
    pub fn all(config: &Config, profiles: &Profiles, tree: &Tree) -> Result<Vec<Self>, InputError> {
        let resolve = |check: &CheckConfig| {
            let name = check.profile.as_ref().map_or(GENERIC, |name| name.get_ref());
            let profile = profiles.get(name).map_err(|error| match (&error.location, &check.profile) {
                (None, Some(name)) => InputError { help: error.help, ..config.error(name, error.message) },
                _ => error,
            })?;
            let external = config.rule.iter().flat_map(|rule| &rule.forbid_external).map(|name| name.get_ref().clone());
            let defaults = Self::new(check.name.get_ref(), name, profile, check.run.get_ref(), tree);
            Ok(Self { external: external.collect(), ..Self::configured(check, defaults) })
        };
        config.check.iter().map(resolve).collect()
    }

    /// A check with nothing but the profile's defaults.
    pub fn new(name: &str, profile_name: &str, profile: Profile, run: &str, tree: &Tree) -> Self {
        let applicable = profile.compile.iter().filter(|default| default.if_file.iter().all(|file| tree.is_file(file)));
        let derived =
            |default: &Derived| Some((derive(&default.command, default.when.as_ref(), run)?, default.reusable));
        let (compile, reusable) = applicable.filter_map(derived).next().unzip();
        Self {
            name: name.to_owned(),
            profile_name: profile_name.to_owned(),
            run: run.to_owned(),
            compile: compile.filter(|command| !command.trim().is_empty()),
            reuses_compile: reusable == Some(true),
            setup: None,
            timeout: None,
            violation: None,
            vouched: false,
            essential: profile.essential.iter().map(|pattern| wildcard(pattern)).collect(),
            external: Vec::new(),
            incidental: profile.incidental.iter().map(|pattern| wildcard(pattern)).collect(),
            profile,
        }
    }

    fn configured(given: &CheckConfig, mut check: Self) -> Self {
        let command = |text: &String| Some(text.clone()).filter(|text| !text.trim().is_empty());
        if let Some(compile) = &given.compile {
            (check.compile, check.reuses_compile) = (command(compile), false);
        }
        check.setup = given.setup.as_ref().and_then(command);
        check.timeout = given.timeout.as_ref().map(|seconds| Duration::from_secs_f64(*seconds.get_ref()));
        check.violation = given.violation.clone();
        check.vouched = given.batch == Some(true) && !check.profile.batch;
        let profile = &mut check.profile;
        profile.batch = given.batch.unwrap_or(profile.batch);
        profile.env.extend(given.env.clone());
        if let Some(junit) = &given.junit {
            profile.junit = junit.clone();
        }
        if let Some(violation) = &given.violation {
            profile.output.finding = vec![violation.clone()];
            profile.output.junit_finding = vec![violation.clone()];
            if violation.as_str().to_lowercase().contains("warn") {
                profile.output.warning.clear();
            }
        }
        check
    }

    pub fn test(&self, name: impl Into<String>) -> Test {
        let name = name.into();
        let is_among = |patterns: &[Regex]| patterns.iter().any(|pattern| pattern.is_match(&name));
        Test { incidental: is_among(&self.incidental) && !is_among(&self.essential), ..Test::named(name) }
    }

    /// Its configuration, its reports, and the scripts that its commands start.
    pub fn protected(&self, tree: &Tree) -> Globs {
        static PROGRAM: LazyLock<Regex> = LazyLock::new(|| {
            let interpreter = r"(?:(?:\S*/)?(?:sh|bash|python[\d.]*|node|ruby|perl|php)\s+(?:-\S+\s+)*)?";
            Regex::new(&format!(r#"(?m)(?:^|[;&|(])\s*(?:\w+=\S*\s+)*{interpreter}("[^"]+"|'[^']+'|[^\s;&|)]+)"#))
                .expect("valid regex")
        });
        let commands = [Some(&self.run), self.compile.as_ref(), self.setup.as_ref()];
        let programs = commands.into_iter().flatten().flat_map(|command| PROGRAM.captures_iter(command));
        let paths = programs.filter_map(|found| path::normalize(found[1].trim_matches(['"', '\''])).ok());
        // A script that is gone is still protected, so that `--base` lists it.
        let is_script = |path: &String| tree.is_file(path) || (path.contains(['.', '/']) && !tree.is_folder(path));
        let scripts = Globs::new(paths.filter(is_script).map(|path| Globs::literal(&path)));
        Globs::union([&self.profile.protect, &self.profile.junit, &scripts.unwrap_or_default()])
    }
}

/// A profile's command for this `run`, if `when` lets it apply.
pub fn derive(template: &str, when: Option<&Pattern>, run: &str) -> Option<String> {
    let groups = match when {
        Some(when) => Some((when, when.captures(run)?)),
        None => None,
    };
    Some(fill(template, |key| match key {
        "copy" | "scratch" | "cache" | "support" => Some(format!("\"$ARCHMUTANT_{}\"", key.to_uppercase())),
        _ if key.starts_with("env:") => Some(format!("\"${}\"", &key[4..])),
        _ => groups.as_ref().and_then(|(when, found)| group(when, found, key)),
    }))
}

/// What a group matched, or `None` if the pattern has no group of that name.
pub fn group(pattern: &Regex, found: &Captures, name: &str) -> Option<String> {
    let exists = pattern.capture_names().any(|known| known == Some(name));
    exists.then(|| found.name(name).map_or("", |text| text.as_str()).to_owned())
}

/// Replaces each `{key}` that has a value.
pub fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    static KEY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([0-9A-Za-z_:]+)\}").expect("valid regex"));
    KEY.replace_all(template, |found: &Captures| value(&found[1]).unwrap_or_else(|| found[0].to_owned())).into_owned()
}
