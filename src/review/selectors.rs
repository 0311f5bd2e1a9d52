//! Chooses the fewest entries for `accepted.toml` that excuse some holes, and nothing that is caught today.

use super::agenda::outline;
use crate::domain::mutant::Mutant;
use crate::project::accepted::Accepted;
use crate::report::model::{CauseKind, Report};
use std::collections::HashSet;

/// With no report to go by, each entry names one mutant.
pub(super) fn for_holes(holes: &[Mutant], report: Option<&Report>) -> Vec<Accepted> {
    let chosen: HashSet<&String> = holes.iter().map(|hole| &hole.id).collect();
    let records = || report.iter().flat_map(|report| &report.mutants);
    let others = records().filter(|record| record.verdict.is_scored() && !chosen.contains(&record.id));
    let others: Vec<Mutant> =
        others.filter(|record| !record.verdict.is_hole() || record.accepted.is_none()).map(outline).collect();
    let blind: HashSet<&String> = records()
        .filter(|record| record.cause.as_ref().is_some_and(|cause| cause.kind == CauseKind::BlindSpot))
        .map(|record| &record.id)
        .collect();
    // A partial run can't tell what else a wide entry would excuse.
    let is_whole = report.is_some_and(|report| report.complete && report.partial.is_none());
    let mut entries: Vec<Accepted> = Vec::new();
    for hole in holes {
        if entries.iter().any(|entry| entry.covers(hole)) {
            continue;
        }
        let rule = Some(hole.rule.clone());
        let mut wide = Vec::new();
        // A plain violation stands for its own pair alone, and only until that is closed.
        if let Some(generated) = hole.generated.as_ref().filter(|generated| is_whole && !generated.plain) {
            let family = Accepted { family: Some(generated.family.clone()), ..Accepted::default() };
            let form = Accepted { form: Some(generated.form.clone()), ..Accepted::default() };
            for entry in [family, form] {
                wide.extend(blind.contains(&hole.id).then(|| entry.clone()));
                wide.push(Accepted { rule: rule.clone(), ..entry });
            }
        }
        let widest = wide.into_iter().find(|entry| !others.iter().any(|other| entry.covers(other)));
        entries.push(widest.unwrap_or(Accepted { rule, mutant: Some(hole.id.clone()), ..Accepted::default() }));
    }
    entries
}
