//! Joins the reports of a run's shards, or of runs of different rules, into one.

use super::model::{Partial, Report, UnneededEntry};
use crate::project::toml_file::InputError;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

pub struct Part {
    pub file: PathBuf,
    pub report: Report,
}

/// Refuses parts that don't add up to one run, and puts shards in their order.
pub fn arrange(parts: &mut [Part]) -> Result<(), InputError> {
    parts.sort_by_key(|part| options(&part.report).shard.map(|shard| shard.index));
    let first = &parts[0];
    for part in &parts[1..] {
        if let Some((difference, help)) = difference(&first.report, &part.report) {
            return Err(InputError::new(format!("{} and {} {difference}", first.file.display(), part.file.display()))
                .help(help));
        }
    }
    let mut seen = HashMap::new();
    for part in parts.iter() {
        for share in shares(&part.report) {
            if let Some(other) = seen.insert(share.clone(), part.file.display()) {
                let message = format!("{share} is repeated: it is in {other} and in {}", part.file.display());
                return Err(InputError::new(message).help("give each part once"));
            }
        }
    }
    let Some(count) = options(&first.report).shard.map(|shard| shard.count) else { return Ok(()) };
    let missing = (1..=count).map(|index| format!("{index}/{count}"));
    let missing: Vec<String> = missing.filter(|shard| !seen.contains_key(&format!("shard {shard}"))).take(10).collect();
    let message = match &missing[..] {
        [] => return Ok(()),
        [one] => format!("shard {one} is missing"),
        _ => format!("shards are missing: {}", missing.join(", ")),
    };
    Err(InputError::new(message).help(format!("give the report.json of all {count} shards")))
}

/// `reports` have passed [`arrange`].
pub fn join(reports: impl IntoIterator<Item = Report>) -> Report {
    let mut whole = reports.into_iter().reduce(absorb).expect("there is a report");
    let unneeded = std::mem::take(&mut whole.unneeded_in_shard);
    let partial = Partial { shard: None, ..options(&whole) };
    whole.partial = (partial != Partial::default()).then_some(partial);
    if whole.complete && whole.partial.is_none() {
        whole.unneeded_accepted.extend(unneeded);
    }
    whole.recount();
    whole
}

fn options(report: &Report) -> Partial {
    report.partial.clone().unwrap_or_default()
}

/// What no other part may hold too.
fn shares(report: &Report) -> Vec<String> {
    match options(report).shard {
        Some(shard) => vec![format!("shard {}/{}", shard.index, shard.count)],
        None => report.rules.iter().map(|rule| format!("the rule `{}`", rule.id)).collect(),
    }
}

/// Why two reports are not parts of one run, and what to do.
fn difference(one: &Report, other: &Report) -> Option<(String, &'static str)> {
    let fingerprint = |report: &Report| report.tree.as_ref().map(|tree| tree.fingerprint.clone());
    let base = |report: &Report| report.base.as_ref().map(|base| base.commit.clone());
    // Shards must agree on `--rule`, since it decides how the work is dealt out.
    let manner = |report: &Report| {
        let Partial { rules, mutants, holes, shard } = options(report);
        (shard.map(|shard| (shard.count, BTreeSet::from_iter(rules))), BTreeSet::from_iter(mutants), holes, report.full)
    };
    let mut checks = one.checks.iter().zip(&other.checks);
    let upgraded = checks.find(|(one, other)| {
        one.version.is_some() && other.version.as_ref().is_some_and(|version| Some(version) != one.version.as_ref())
    });
    Some(if one.archmutant_version != other.archmutant_version {
        ("come from different versions of archmutant".to_owned(), "run every part with the same one")
    } else if fingerprint(one).is_none() || fingerprint(one) != fingerprint(other) {
        let help = "run every part on the same files; have git ignore those that differ between machines";
        ("come from different trees".to_owned(), help)
    } else if base(one) != base(other) {
        ("were judged by different revisions".to_owned(), "give every part the same commit as `--base`")
    } else if manner(one) != manner(other) {
        let help = "only the K of `--shard K/N` may differ, or else only `--rule`";
        ("were run with different options".to_owned(), help)
    } else {
        (format!("ran different versions of {}", upgraded?.0.title), "pin the checker's version")
    })
}

fn absorb(mut whole: Report, part: Report) -> Report {
    if let (Some(own), Some(other)) = (&mut whole.partial, part.partial) {
        own.rules = Vec::from_iter(own.rules.drain(..).chain(other.rules).collect::<BTreeSet<_>>());
    }
    whole.started_at = whole.started_at.min(part.started_at);
    whole.seconds = ((whole.seconds + part.seconds) * 1000.0).round() / 1000.0;
    whole.complete &= part.complete;
    whole.interrupted |= part.interrupted;
    whole.failure = whole.failure.or(part.failure);
    for (own, other) in whole.checks.iter_mut().zip(part.checks) {
        own.version = own.version.take().or(other.version);
        own.tests = Vec::from_iter(own.tests.drain(..).chain(other.tests).collect::<BTreeSet<_>>());
    }
    for rule in part.rules {
        match whole.rules.iter_mut().find(|own| own.id == rule.id) {
            Some(own) => own.untried += rule.untried,
            None => whole.rules.push(rule),
        }
    }
    whole.rules.sort_by_key(|rule| rule.line);
    whole.mutants.extend(part.mutants);
    whole.trials.extend(part.trials);
    let left_out = whole.coverage.not_examined.drain(..).chain(part.coverage.not_examined);
    whole.coverage.not_examined = Vec::from_iter(left_out.collect::<BTreeSet<_>>());
    whole.unneeded_in_shard = needed_by_neither(whole.unneeded_in_shard, &part.unneeded_in_shard);
    whole.comparison = None;
    whole
}

fn needed_by_neither(one: Vec<UnneededEntry>, other: &[UnneededEntry]) -> Vec<UnneededEntry> {
    let caught: BTreeMap<usize, bool> = other.iter().map(|entry| (entry.line, entry.caught)).collect();
    let shared =
        |entry: UnneededEntry| Some(UnneededEntry { caught: caught.get(&entry.line)? | entry.caught, ..entry });
    one.into_iter().filter_map(shared).collect()
}
