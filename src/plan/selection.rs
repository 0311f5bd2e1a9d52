//! Which of a project's mutants a run takes.

use super::Project;
use crate::audit::campaign::{Campaign, PairWork};
use crate::catalog::Catalog;
use crate::catalog::pairs::Pair;
use crate::domain::coverage::{NotExamined, Shard};
use crate::domain::mutant::Mutant;
use crate::domain::rule::Rule;
use crate::domain::text::{suggestion, wildcard};
use crate::project::CONFIG_FILE;
use crate::project::toml_file::InputError;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// By default, all.
    pub rules: Vec<String>,
    /// Ids, with `*` as a wildcard. They run whatever becomes of their pair's plain violation.
    pub mutants: Vec<String>,
    /// The last run's holes, which need not all exist any more.
    pub holes: Option<BTreeSet<String>>,
    pub full: bool,
    pub shard: Option<Shard>,
}

pub struct Selected<'a> {
    pub rules: Vec<Rule>,
    pub campaign: Campaign<'a>,
    pub left_out: Vec<NotExamined>,
}

impl Selection {
    pub fn apply<'a>(&self, project: &'a Project, catalog: &'a Catalog) -> Result<Selected<'a>, InputError> {
        let mut rules = self.rules(project)?;
        let ids: HashSet<&str> = rules.iter().map(|rule| rule.id.as_str()).collect();
        let stored = project.stored.iter().filter(|mutant| ids.contains(&*mutant.rule)).cloned();
        let pairs = project.pairs.iter().filter(|pair| ids.contains(&*pair.rule));
        let mut campaign = Campaign { mutants: stored.collect(), pairs: Vec::new(), full: self.full };
        let mut left_out = Vec::new();
        if self.picks_mutants() {
            campaign.mutants = self.picked(campaign.mutants, pairs, catalog)?;
            rules.retain(|rule| campaign.mutants.iter().any(|mutant| mutant.rule == rule.id));
        } else {
            left_out.extend(
                project
                    .left_out
                    .iter()
                    .filter(|left| ids.iter().any(|id| left.what.starts_with(&format!("{id}: "))))
                    .cloned(),
            );
            for pair in pairs {
                match catalog.plain(pair) {
                    Ok(plain) => {
                        let others = Box::new(|| catalog.others(pair));
                        campaign.pairs.push(PairWork { plain: Arc::new(plain), rank: pair.rank(), others });
                    }
                    Err(why) => left_out.push(why),
                }
            }
        }
        if let Some(shard) = self.shard {
            keep_shard(&mut campaign, shard);
        }
        Ok(Selected { rules, campaign, left_out })
    }

    pub fn picks_mutants(&self) -> bool {
        !self.mutants.is_empty() || self.holes.is_some()
    }

    fn rules(&self, project: &Project) -> Result<Vec<Rule>, InputError> {
        if project.rules.is_empty() {
            let help = "add a [[rule]] with an `id`, an `intent`, `from` and `forbid`; `archmutant map` shows what the checks forbid";
            return Err(InputError::new("there is no rule to audit").at(CONFIG_FILE).help(help));
        }
        self.rules.iter().try_for_each(|id| project.rule(id).map(drop))?;
        Ok(project
            .rules
            .iter()
            .filter(|rule| self.rules.is_empty() || self.rules.contains(&rule.id))
            .cloned()
            .collect())
    }

    fn picked<'a>(
        &self,
        mut mutants: Vec<Arc<Mutant>>,
        pairs: impl Iterator<Item = &'a Pair>,
        catalog: &Catalog,
    ) -> Result<Vec<Arc<Mutant>>, InputError> {
        for pair in pairs {
            let prefix = format!("{}:", pair.id());
            let could_match = |pattern: &String| match pattern.split_once('*') {
                Some((fixed, _)) => prefix.starts_with(fixed) || fixed.starts_with(&prefix),
                None => pattern.starts_with(&prefix),
            };
            let next_hole = self.holes.as_ref().and_then(|holes| holes.range(prefix.clone()..).next());
            if self.mutants.iter().any(could_match) || next_hole.is_some_and(|hole| hole.starts_with(&prefix)) {
                mutants.extend(catalog.plain(pair).into_iter().chain(catalog.others(pair).0).map(Arc::new));
            }
        }
        let patterns: Vec<_> = self.mutants.iter().map(|pattern| wildcard(pattern)).collect();
        for (typed, pattern) in self.mutants.iter().zip(&patterns) {
            if !mutants.iter().any(|mutant| pattern.is_match(&mutant.id)) {
                let nearest = suggestion(typed, mutants.iter().map(|mutant| mutant.id.as_str()));
                let help = if mutants.is_empty() { "`archmutant list` shows the ids".to_owned() } else { nearest };
                return Err(InputError::new(format!("unknown mutant `{typed}`")).help(help));
            }
        }
        mutants.retain(|mutant| {
            (patterns.is_empty() || patterns.iter().any(|pattern| pattern.is_match(&mutant.id)))
                && self.holes.as_ref().is_none_or(|holes| holes.contains(&mutant.id))
        });
        Ok(mutants)
    }
}

/// Deals out whole units of work. A rule's pairs stay together, since they decide where its forms run.
fn keep_shard(campaign: &mut Campaign, shard: Shard) {
    let full = campaign.full;
    let unit = |mutant: &Mutant, is_pair: bool| match &mutant.batch {
        _ if is_pair && !full => (0, mutant.rule.clone()),
        Some(key) => (1, key.clone()),
        None => (2, mutant.id.clone()),
    };
    let of_pairs = campaign.pairs.iter().map(|pair| unit(&pair.plain, true));
    let units: BTreeSet<_> = of_pairs.chain(campaign.mutants.iter().map(|mutant| unit(mutant, false))).collect();
    let own: BTreeSet<_> = units.into_iter().skip(shard.index - 1).step_by(shard.count).collect();
    campaign.pairs.retain(|pair| own.contains(&unit(&pair.plain, true)));
    campaign.mutants.retain(|mutant| own.contains(&unit(mutant, false)));
}
