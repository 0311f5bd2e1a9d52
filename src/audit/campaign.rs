//! The order of a whole audit: plain violations first, then the other forms where those are caught.

use super::{Audit, Setting};
use crate::domain::coverage::NotExamined;
use crate::domain::finding::Test;
use crate::domain::mutant::Mutant;
use crate::domain::trial::Halt;
use crate::domain::verdict::{Judgement, Verdict};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

pub type Forms = (Vec<Mutant>, Vec<NotExamined>);

/// One pair's mutants.
pub struct PairWork<'a> {
    pub plain: Arc<Mutant>,
    /// Lower for a pair that more forms suit.
    pub rank: usize,
    /// Most pairs never need theirs, so they are made on demand.
    pub others: Box<dyn Fn() -> Forms + 'a>,
}

#[derive(Default)]
pub struct Campaign<'a> {
    /// Run as they are, whatever becomes of the others.
    pub mutants: Vec<Arc<Mutant>>,
    pub pairs: Vec<PairWork<'a>>,
    /// Try the other forms on every caught pair, not on one for each rule.
    pub full: bool,
}

#[derive(Default)]
pub struct Results {
    pub judged: Vec<(Arc<Mutant>, Judgement)>,
    /// By rule.
    pub untried: BTreeMap<String, usize>,
    pub not_examined: BTreeSet<NotExamined>,
    /// By check, where it lists them.
    pub tests: BTreeMap<usize, Vec<Test>>,
    /// Why it is incomplete.
    pub halt: Option<Halt>,
}

impl Campaign<'_> {
    /// Runs it `times` times. A verdict that varies becomes `inconclusive`.
    pub fn run(&self, setting: Setting, times: usize) -> Results {
        let mut results = self.run_once(setting);
        for _ in 1..times {
            if results.halt.is_none() {
                results.merge(self.run_once(setting));
            }
        }
        results
    }

    /// For each rule and language, its pairs, the one that most forms suit first.
    pub fn families(&self) -> Vec<Vec<usize>> {
        let mut families: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (position, pair) in self.pairs.iter().enumerate() {
            let language = pair.plain.generated.as_ref().map(|generated| &generated.language);
            families.entry((&pair.plain.rule, language, self.full.then_some(position))).or_default().push(position);
        }
        let mut families: Vec<Vec<usize>> = families.into_values().collect();
        families.iter_mut().for_each(|pairs| pairs.sort_by_key(|position| self.pairs[*position].rank));
        families
    }

    fn run_once(&self, setting: Setting) -> Results {
        let audit = match Audit::start(setting) {
            Ok(audit) => audit,
            Err(halt) => return Results { halt: Some(halt), ..Results::default() },
        };
        let mut results = Results::default();
        let mut planned: Vec<_> =
            self.mutants.iter().chain(self.pairs.iter().map(|pair| &pair.plain)).cloned().collect();
        results.halt = self.conduct(&audit, &mut planned, &mut results).err();
        results.judged = planned
            .into_iter()
            .filter_map(|mutant| audit.judgement(&mutant.id).map(|judged| (mutant, judged)))
            .collect();
        results.tests = (0..setting.checks.len()).map(|check| (check, audit.tests(check))).collect();
        results
    }

    fn conduct(&self, audit: &Audit, planned: &mut Vec<Arc<Mutant>>, results: &mut Results) -> Result<(), Halt> {
        let mut made = HashMap::new();
        let mut forms_of = |position: usize| {
            let make = || {
                let (mutants, left_out) = (self.pairs[position].others)();
                (mutants.into_iter().map(Arc::new).collect::<Vec<_>>(), left_out)
            };
            made.entry(position).or_insert_with(make).clone()
        };
        let families = self.families();
        // The likely forms' controls ride along with those of the plain violations, which saves a run.
        let likely =
            families.iter().filter(|_| !self.full || families.len() == 1).flat_map(|pairs| forms_of(pairs[0]).0);
        audit.expect(&planned.iter().cloned().chain(likely).collect::<Vec<_>>());
        audit.settle(planned)?;

        let first_form = planned.len();
        let scored = |forms: &[Arc<Mutant>]| forms.iter().filter(|mutant| !mutant.pending).count();
        for pairs in &families {
            let verdict =
                |position: usize| audit.judgement(&self.pairs[position].plain.id).map(|judged| judged.verdict);
            let first =
                |is: fn(Verdict) -> bool| pairs.iter().copied().find(|position| verdict(*position).is_some_and(is));
            let rule = &self.pairs[pairs[0]].plain.rule;
            let Some(best) = first(Verdict::is_scored) else {
                let why = "no plain violation was caught or missed".to_owned();
                results.not_examined.insert(NotExamined { what: format!("{rule}: the other forms"), why });
                continue;
            };
            let (forms, left_out) = first(|verdict| verdict == Verdict::Caught).map(&mut forms_of).unwrap_or_default();
            // What an open pair would have been asked counts against the score, so that it can't rise.
            *results.untried.entry(rule.clone()).or_default() +=
                scored(&forms_of(best).0).saturating_sub(scored(&forms));
            results.not_examined.extend(left_out);
            planned.extend(forms);
        }
        audit.settle(&planned[first_form..])
    }
}

impl Results {
    fn merge(&mut self, again: Results) {
        let later: HashMap<&str, &Judgement> =
            again.judged.iter().map(|(mutant, judged)| (mutant.id.as_str(), judged)).collect();
        for (mutant, judged) in self.judged.iter_mut().filter(|(_, judged)| judged.verdict != Verdict::Inconclusive) {
            match later.get(mutant.id.as_str()) {
                Some(other) if other.verdict != judged.verdict => {
                    let reason = format!("flaky: it was {}, then {}", judged.verdict.name(), other.verdict.name());
                    *judged = Judgement::inconclusive(reason, judged.evidence.iter().chain(&other.evidence).cloned());
                }
                None if again.halt.is_none() => {
                    *judged =
                        Judgement::inconclusive("flaky: its pair's plain violation varies", judged.evidence.clone());
                }
                _ => {}
            }
        }
        self.halt = again.halt;
    }
}
