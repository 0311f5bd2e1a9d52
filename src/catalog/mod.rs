//! Makes mutants and their controls from a rule and the forms.

pub mod form;
pub mod forms;
pub mod lang;
pub mod pairs;
pub mod place;
mod render;
pub mod sharing;

use crate::domain::coverage::NotExamined;
use crate::domain::mutant::Mutant;
use crate::domain::text::suggestion;
use crate::project::config::{Config, RuleConfig};
use crate::project::toml_file::InputError;
use crate::project::tree::Tree;
use forms::{Forms, Known};
use lang::Language;
use pairs::Pair;
use std::collections::HashMap;
use std::path::Path;

/// The highest `since` among the built-in forms.
pub const VERSION: u32 = 1;

pub struct Catalog<'a> {
    tree: &'a Tree,
    languages: HashMap<&'static str, (Box<dyn Language + 'a>, Forms)>,
    /// Forms newer than this are pending.
    version: Option<u32>,
}

impl<'a> Catalog<'a> {
    /// Loads the forms of the pairs' languages. `folder` holds `.archmutant/`.
    pub fn open(tree: &'a Tree, folder: &Path, pairs: &[Pair], version: Option<u32>) -> Result<Self, InputError> {
        let users = forms::users(folder)?;
        let mut languages = HashMap::new();
        for language in lang::LANGUAGES.iter().filter(|known| pairs.iter().any(|pair| pair.language == known.name)) {
            languages.insert(language.name, ((language.open)(tree), Forms::load(language.name, &users)?));
        }
        Ok(Self { tree, languages, version })
    }

    /// Refuses a switch for a family that none of the rule's languages has.
    pub fn validate(&self, config: &Config, rule: &RuleConfig) -> Result<(), InputError> {
        let known = || self.languages.values().flat_map(|(_, forms)| forms.families().keys().map(String::as_str));
        match rule.families.iter().find(|(name, _)| !known().any(|family| family == *name)) {
            Some((name, at)) => {
                Err(config.error(at, format!("unknown family `{name}`")).help(suggestion(name, known())))
            }
            None => Ok(()),
        }
    }

    pub fn language(&self, name: &str) -> Option<&dyn Language> {
        Some(&*self.languages.get(name)?.0)
    }

    /// The ordinary violation of this pair.
    pub fn plain(&self, pair: &Pair) -> Result<Mutant, NotExamined> {
        let plain = self.forms(pair).find(|known| known.is_plain());
        let plain = plain.ok_or_else(|| format!("{} has no plain form for this kind of pair", pair.language));
        plain.and_then(|known| self.render(pair, known)).map_err(|why| NotExamined { what: pair.to_string(), why })
    }

    /// Its other forms, and those that this project can't express.
    pub fn others(&self, pair: &Pair) -> (Vec<Mutant>, Vec<NotExamined>) {
        let families = self.languages[pair.language].1.families();
        let is_on = |family: &String| *pair.families.get(family).unwrap_or(&families[family].default);
        let (mut mutants, mut left_out) = (Vec::new(), Vec::new());
        for known in self.forms(pair).filter(|known| !known.is_plain() && is_on(&known.family)) {
            match self.render(pair, known) {
                Ok(mutant) => mutants.push(mutant),
                Err(why) => left_out.push(NotExamined { what: format!("{}: form {}", pair.rule, known.form.id), why }),
            }
        }
        (mutants, left_out)
    }

    fn forms(&self, pair: &Pair) -> impl Iterator<Item = &Known> {
        self.languages[pair.language].1.all().iter().filter(|known| pair.suits(&known.form))
    }

    fn render(&self, pair: &Pair, known: &Known) -> Result<Mutant, String> {
        let (language, forms) = &self.languages[pair.language];
        let mut mutant = render::mutant(self.tree, &**language, forms, known, pair)?;
        mutant.pending = self.version.is_some_and(|version| known.form.since > version);
        Ok(mutant)
    }
}
