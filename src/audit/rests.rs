//! What is left of each batch once its caught mutants are taken out. Most of it is missed.
//!
//! Mutants from different places may form a cycle, so a failing trial of them proves nothing. A
//! passing one still does, and it can settle the rests of many batches at once.

use super::{Audit, MAX_BATCH, Mutants, even_chunks};
use crate::domain::trial::Halt;
use rayon::prelude::*;
use std::collections::BTreeMap;

impl Audit<'_> {
    pub(super) fn settle_rests(&self, mut rests: Vec<Mutants>) -> Result<(), Halt> {
        rests.retain(|rest| !rest.is_empty());
        let mut pools: BTreeMap<_, Mutants> = BTreeMap::new();
        for mutant in rests.iter().flatten() {
            // Imports that all point the same way through the alphabet form no cycle by themselves.
            if let Some(generated) = &mutant.generated {
                pools
                    .entry((&self.rule(mutant).checks, generated.from < generated.to))
                    .or_default()
                    .push(mutant.clone());
            }
        }
        let pools: Vec<Mutants> = pools.values().flat_map(|pool| even_chunks(pool, MAX_BATCH)).collect();
        if pools.len() < rests.iter().filter(|rest| rest[0].generated.is_some()).count() {
            pools.into_par_iter().with_max_len(1).try_for_each(|pool| self.judge_if_silent(pool))?;
        }
        rests.into_par_iter().with_max_len(1).try_for_each(|mut rest| {
            rest.retain(|mutant| self.judgement(&mutant.id).is_none());
            self.together(rest)
        })
    }
}
