//! Compiles generated mutants in one go, so that the trials which follow need only run the checks.
//!
//! Each is self-contained and has names of its own, so what compiles with the others compiles without them.

use super::{Audit, Mutants, even_chunks};
use crate::domain::mutant::Mutant;
use crate::domain::trial::{Halt, Outcome, Purpose, Trial};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

const MAX_BUILD: usize = 1_000;

#[derive(Default)]
pub(super) struct Ahead {
    seen: HashSet<String>,
    due: Mutants,
}

impl Audit<'_> {
    pub(super) fn plan_ahead(&self, mutants: &[Arc<Mutant>]) {
        let Ahead { seen, due } = &mut *self.ahead.lock().expect("not poisoned");
        let gains = |mutant: &&Arc<Mutant>| {
            mutant.generated.is_some()
                && self.batch_key(mutant).is_some()
                && self.rule(mutant).checks.iter().all(|check| self.setting.checks[*check].reuses_compile)
        };
        due.extend(mutants.iter().filter(gains).filter(|mutant| seen.insert(mutant.id.clone())).cloned());
    }

    /// It judges nothing. A mutant that it fails to build is compiled in its own trial, as usual.
    pub(super) fn build_ahead(&self) -> Result<(), Halt> {
        let mut by_checks: BTreeMap<_, Mutants> = BTreeMap::new();
        for mutant in std::mem::take(&mut self.ahead.lock().expect("not poisoned").due) {
            by_checks.entry(&self.rule(&mutant).checks).or_default().push(mutant);
        }
        for mut mutants in by_checks.values().flat_map(|mutants| even_chunks(mutants, MAX_BUILD)) {
            while mutants.len() > 1 {
                let changes = mutants.iter().map(|mutant| (mutant.id.as_str(), &mutant.change)).collect();
                let checks = &self.rule(&mutants[0]).checks;
                let trial = Trial { purpose: Purpose::Build, changes, checks, compile_first: true };
                let Outcome::Unbuilt { output, .. } = self.setting.run(&trial)? else { break };
                let count = mutants.len();
                mutants.retain(|mutant| !mutant.is_mentioned_in(&output));
                if mutants.len() == count {
                    break;
                }
            }
        }
        Ok(())
    }
}
