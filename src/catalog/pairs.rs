//! Expands a rule into the pairs that it forbids.

use super::form::{Form, Reach};
use super::lang::{self, LANGUAGES};
use super::place::Place;
use crate::domain::coverage::NotExamined;
use crate::domain::path;
use crate::domain::text::suggestion;
use crate::project::config::{Config, Places, RuleConfig};
use crate::project::toml_file::InputError;
use crate::project::tree::Tree;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

pub const MAX_PAIRS: usize = 50_000;

#[derive(Clone, Debug)]
pub struct Pair {
    pub rule: String,
    pub language: &'static str,
    pub from: Place,
    pub to: Target,
    /// Left out of ids, to keep them short.
    pub base: String,
    pub families: BTreeMap<String, bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Place(Place),
    External(String),
    /// A cycle through this place, which may be `from` itself.
    Cycle(Place),
}

impl Pair {
    /// What the ids of its mutants start with.
    pub fn id(&self) -> String {
        let short = |place: &str| match path::below(place, &self.base).unwrap_or(place) {
            "" => ".".to_owned(),
            rest => rest.to_owned(),
        };
        format!("{}:{}:{}", self.rule, short(&self.from.path()), short(&self.to_name()))
    }

    pub fn to_name(&self) -> String {
        match &self.to {
            Target::Place(place) | Target::Cycle(place) => place.path(),
            Target::External(name) => name.clone(),
        }
    }

    pub fn suits(&self, form: &Form) -> bool {
        matches!(self.to, Target::Cycle(_)) != form.cycle.is_empty()
            && self.reach().all(|reach| form.also.contains(&reach))
    }

    /// Lower for a pair that more forms suit.
    pub fn rank(&self) -> usize {
        let is_pattern = |place: &Place| usize::from(matches!(place, Place::Pattern { .. }));
        2 * self.reach().count() + is_pattern(&self.from)
    }

    fn reach(&self) -> impl Iterator<Item = Reach> {
        let from = matches!(self.from, Place::File(_)).then_some(Reach::FromFile);
        from.into_iter().chain(match self.to {
            Target::External(_) => Some(Reach::External),
            Target::Place(Place::File(_)) => Some(Reach::ToFile),
            _ => None,
        })
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {} → {}", self.rule, self.from.path(), self.to_name())
    }
}

/// Every rule's pairs, and those for whose language there are no forms.
pub fn expand(config: &Config, tree: &Tree) -> Result<(Vec<Pair>, Vec<NotExamined>), InputError> {
    let mut expansion = Expansion { config, tree, pairs: Vec::new(), left_out: Vec::new(), languages: HashMap::new() };
    config.rule.iter().try_for_each(|rule| expansion.add_rule(rule))?;
    expansion.left_out.dedup();
    Ok((expansion.pairs, expansion.left_out))
}

struct Expansion<'a> {
    config: &'a Config,
    tree: &'a Tree,
    pairs: Vec<Pair>,
    left_out: Vec<NotExamined>,
    languages: HashMap<Place, Option<&'static str>>,
}

impl Expansion<'_> {
    fn add_rule(&mut self, rule: &RuleConfig) -> Result<(), InputError> {
        let base = rule.base.as_ref().map_or(Ok(String::new()), |base| {
            let outside = |why| self.config.error(base, format!("`{base}` is not inside the project: {why}"));
            path::normalize(base.get_ref()).map_err(outside)
        })?;
        let stated = self.stated_language(rule)?;
        let families: BTreeMap<_, _> = rule.families.iter().map(|(name, on)| (name.clone(), *on.get_ref())).collect();
        let Some(ends) = self.ends(rule, &base)? else { return Ok(()) };
        let mut seen = HashSet::new();
        for (from, to) in ends.into_iter().filter(|ends| seen.insert(ends.clone())) {
            let target_language = match &to {
                Target::Place(place) | Target::Cycle(place) => self.language_of(place),
                Target::External(_) => None,
            };
            let own_language = self.language_of(&from);
            let is_empty =
                own_language.is_none() && from.files(self.tree).iter().all(|file| path::stem(file).is_empty());
            let Some(language) = stated.or(own_language).or(target_language.filter(|_| is_empty)) else {
                let why =
                    "it holds no source in a language that has forms; set `language`, or store mutants".to_owned();
                self.left_out.push(NotExamined { what: format!("{}: {}", rule.id, from.path()), why });
                continue;
            };
            let rule = rule.id.get_ref().clone();
            self.pairs.push(Pair { rule, language, from, to, base: base.clone(), families: families.clone() });
        }
        if seen.is_empty() {
            let help = "a place never pairs with itself or with a place that holds it; name others";
            return Err(self.config.error(&rule.id, format!("the rule `{}` forbids nothing", rule.id)).help(help));
        }
        Ok(())
    }

    /// `None` for a rule that only stored mutants test.
    fn ends(&self, rule: &RuleConfig, base: &str) -> Result<Option<Vec<(Place, Target)>>, InputError> {
        let refuse = |message: &str, help: &str| Err(self.config.error(&rule.id, message).help(help));
        let forbids = !rule.forbid.is_empty() || !rule.forbid_external.is_empty();
        let shapes = [&rule.from, &rule.layers, &rule.independent, &rule.acyclic];
        match shapes.iter().filter(|places| !places.is_empty()).count() {
            0 if !forbids && rule.allow.is_empty() => return Ok(None),
            2.. => return refuse("a rule has one of `from`, `layers`, `independent` and `acyclic`", "split it in two"),
            _ if rule.from.is_empty() && (forbids || !rule.allow.is_empty()) => {
                return refuse("`forbid`, `forbid_external` and `allow` need `from`", "add `from = [\"...\"]`");
            }
            _ if !rule.from.is_empty() && !forbids => {
                return refuse(
                    "`from` needs `forbid` or `forbid_external`",
                    "for an allow-list, add `forbid = [\"*\"]`",
                );
            }
            _ => {}
        }
        let find = |places| Ok::<_, InputError>(self.find(places, base)?.concat());
        let mut ends = Vec::new();
        let mut cross = |sources: &[Place], targets: &[Target]| {
            if self.pairs.len() + ends.len() + sources.len() * targets.len() > MAX_PAIRS {
                let message = format!("the rules expand to more than the limit of {MAX_PAIRS} pairs");
                return Err(self.config.error(&rule.id, message).help("pick fewer places"));
            }
            for from in sources {
                let apart = targets.iter().filter(|to| !matches!(to, Target::Place(to) if to.holds(from)));
                ends.extend(apart.map(|to| (from.clone(), to.clone())));
            }
            Ok(())
        };
        let targets = |places: &[Place]| places.iter().cloned().map(Target::Place).collect::<Vec<_>>();

        let allowed = find(&rule.allow)?;
        let mut forbidden = find(&rule.forbid)?;
        forbidden.retain(|place| !allowed.iter().any(|allowed| allowed.holds(place)));
        let external = rule.forbid_external.iter().map(|name| Target::External(name.get_ref().trim().to_owned()));
        cross(&find(&rule.from)?, &targets(&forbidden).into_iter().chain(external).collect::<Vec<_>>())?;

        let layers = self.find(&rule.layers, base)?;
        for (depth, layer) in layers.iter().enumerate().rev() {
            cross(layer, &targets(&layers[..depth].concat()))?;
        }
        let independent = find(&rule.independent)?;
        cross(&independent, &targets(&independent))?;

        // Neighbours only: a cycle between existing places can't share a trial.
        let acyclic = find(&rule.acyclic)?;
        if let Some(file) = acyclic.iter().find(|place| matches!(place, Place::File(_))) {
            return refuse(&format!("`acyclic` takes folders, but {} is a file", file.path()), "name its folder");
        }
        let next = acyclic.iter().skip(usize::from(acyclic.len() > 1));
        ends.extend(acyclic.iter().zip(next).map(|(one, other)| (one.clone(), Target::Cycle(other.clone()))));
        Ok(Some(ends))
    }

    /// What each typed place picks. A glob passes over folders without source, such as assets.
    fn find(&self, typed: &Places, base: &str) -> Result<Vec<Vec<Place>>, InputError> {
        let find = |place: &toml::Spanned<String>| {
            let under_base = if place.get_ref().starts_with('/') { "" } else { base };
            let found = Place::find(self.tree, &path::join(under_base, place.get_ref()));
            let mut found =
                found.map_err(|error| InputError { help: error.help, ..self.config.error(place, error.message) })?;
            let has_source = |place: &Place| lang::of_files(&place.files(self.tree)).is_some();
            if found.len() > 1 && found.iter().any(has_source) {
                found.retain(has_source);
            }
            Ok(found)
        };
        typed.iter().map(find).collect()
    }

    fn stated_language(&self, rule: &RuleConfig) -> Result<Option<&'static str>, InputError> {
        let Some(stated) = &rule.language else { return Ok(None) };
        let name = stated.get_ref().to_lowercase().replace("javascript", "typescript");
        let names = || LANGUAGES.iter().map(|language| language.name);
        let unknown =
            || self.config.error(stated, format!("there are no forms for `{stated}`")).help(suggestion(&name, names()));
        names().find(|known| *known == name).map(Some).ok_or_else(unknown)
    }

    fn language_of(&mut self, place: &Place) -> Option<&'static str> {
        let by_pattern = || lang::of_file(&place.path()).filter(|_| matches!(place, Place::Pattern { .. }));
        let detect = || lang::of_files(&place.files(self.tree)).or_else(by_pattern).map(|language| language.name);
        *self.languages.entry(place.clone()).or_insert_with(detect)
    }
}
