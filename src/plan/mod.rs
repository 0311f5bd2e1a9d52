//! Puts the user's files together into what an audit needs, and runs it.

pub mod execution;
mod fingerprint;
mod freezing;
pub mod guard;
pub mod selection;

use crate::catalog::pairs::{self, Pair};
use crate::catalog::{Catalog, sharing};
use crate::checker::check::Check;
use crate::checker::profiles::Profiles;
use crate::domain::coverage::NotExamined;
use crate::domain::mutant::Mutant;
use crate::domain::rule::Rule;
use crate::domain::text::suggestion;
use crate::project::accepted::{self, Accepted};
use crate::project::config::Config;
use crate::project::globs::Globs;
use crate::project::protection::Protection;
use crate::project::stored::Loader;
use crate::project::toml_file::{InputError, TomlFile};
use crate::project::tree::Tree;
use crate::project::{CONFIG_FILE, REPORTS_FOLDER};
use crate::scratch::area::Source;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A project whose files have all been read and found sound.
pub struct Project {
    pub tree: Tree,
    pub config: Config,
    pub rules: Vec<Rule>,
    pub checks: Vec<Check>,
    pub protection: Protection,
    pub stored: Vec<Arc<Mutant>>,
    pub accepted: Vec<Accepted>,
    pub pairs: Vec<Pair>,
    /// Places that can't be made into pairs.
    pub left_out: Vec<NotExamined>,
    pub source: Source,
    /// The folder whose `.archmutant/` holds the mutants, the accepted holes and the forms.
    own_files: PathBuf,
}

impl Project {
    /// `folder` must be canonical.
    pub fn load(folder: &Path) -> Result<Self, InputError> {
        Self::assemble(folder, read_config(folder)?, folder)
    }

    pub fn assemble(folder: &Path, config: Config, own_files: &Path) -> Result<Self, InputError> {
        let mut project = Self::with_checks_only(folder, config, own_files)?;
        project.rules = project.config.rules()?;
        let mut stored = project.loader().load_all(own_files)?;
        if project.checks.iter().any(|check| check.profile.batch) {
            let cycle_rules = || project.config.rule.iter().filter(|rule| !rule.acyclic.is_empty());
            sharing::assign_batches(&mut stored, &project.tree, |id| cycle_rules().any(|rule| rule.id.get_ref() == id));
        }
        project.stored = stored.into_iter().map(Arc::new).collect();
        project.accepted = accepted::load(own_files, &project.rules)?;
        (project.pairs, project.left_out) = pairs::expand(&project.config, &project.tree)?;
        Ok(project)
    }

    /// Without its rules, and all that depends on them.
    pub fn with_checks_only(folder: &Path, config: Config, own_files: &Path) -> Result<Self, InputError> {
        let tree = Tree::new(folder);
        let checks = Check::all(&config, &Profiles::load(own_files)?, &tree)?;
        let guarded: Vec<Globs> = checks.iter().map(|check| check.protected(&tree)).collect();
        let containing = checks.iter().flat_map(|check| check.profile.protect_containing.clone()).collect();
        let protection = Protection::new(&tree, &Globs::union(guarded.iter().chain([&config.protect])), containing);
        let reports = Globs::new([format!("**/{REPORTS_FOLDER}")]).expect("valid glob");
        let source = Source {
            root: config.root(folder)?,
            project: folder.to_owned(),
            exclude: Globs::union([&config.exclude, &reports]),
            include: config.include.clone(),
            ..Source::default()
        };
        Ok(Self {
            rules: Vec::new(),
            stored: Vec::new(),
            accepted: Vec::new(),
            pairs: Vec::new(),
            left_out: Vec::new(),
            own_files: own_files.to_owned(),
            tree,
            config,
            checks,
            protection,
            source,
        })
    }

    pub fn name(&self) -> String {
        self.tree.folder().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn rule(&self, id: &str) -> Result<&Rule, InputError> {
        let help = || suggestion(id, self.rules.iter().map(|rule| rule.id.as_str()));
        self.rules
            .iter()
            .find(|rule| rule.id == id)
            .ok_or_else(|| InputError::new(format!("unknown rule `{id}`")).help(help()))
    }

    pub fn loader(&self) -> Loader<'_> {
        Loader { tree: &self.tree, rules: &self.rules, protection: &self.protection }
    }

    pub fn catalog(&self) -> Result<Catalog<'_>, InputError> {
        let catalog = Catalog::open(&self.tree, &self.own_files, &self.pairs, self.config.catalog)?;
        self.config.rule.iter().try_for_each(|rule| catalog.validate(&self.config, rule))?;
        Ok(catalog)
    }
}

pub fn read_config(folder: &Path) -> Result<Config, InputError> {
    if !folder.join(CONFIG_FILE).exists() {
        let help = match folder.ancestors().find(|above| above.join(CONFIG_FILE).exists()) {
            Some(above) => format!("there is one in {}; run archmutant there", above.display()),
            None => "`archmutant init` drafts one".to_owned(),
        };
        return Err(InputError::new(format!("there is no {CONFIG_FILE} in {}", folder.display())).help(help));
    }
    Config::parse(TomlFile::read(&folder.join(CONFIG_FILE), CONFIG_FILE)?)
}
