//! What has changed between two reports.

use super::model::{Comparison, Difference, MutantRecord, Report};
use super::page::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW};
use super::terminal::percent;
use crate::domain::text::counted;
use crate::domain::verdict::Verdict;
use std::collections::HashMap;

const MOST_LINES: usize = 30;

pub fn compare(old: &Report, new: &Report) -> Comparison {
    let (before, after) = (by_id(old), by_id(new));
    let difference = |id: &String| {
        let verdict = |side: &HashMap<&str, &MutantRecord>| Some(side.get(id.as_str())?.verdict.name().to_owned());
        Difference { id: id.clone(), before: verdict(&before), after: verdict(&after) }
    };
    let is_comparable = old.complete && new.complete && old.partial == new.partial && old.full == new.full;
    let mut comparison = Comparison {
        since: old.started_at.clone(),
        score_before: old.summary.score.filter(|_| is_comparable),
        ..Comparison::default()
    };
    for hole in holes(new).filter(|hole| before.get(hole.id.as_str()).is_none_or(|was| !is_counted_hole(was))) {
        comparison.opened.push(difference(&hole.id));
    }
    for hole in holes(old) {
        match after.get(hole.id.as_str()) {
            Some(now) if now.verdict.is_hole() => {}
            Some(now) if now.verdict == Verdict::Caught || now.compiler_enforced => {
                comparison.closed.push(difference(&hole.id))
            }
            _ => comparison.unmeasured.push(difference(&hole.id)),
        }
    }
    let statuses = |report: &Report| {
        let rules = report.rules.iter().filter(|_| old.judges_whole_rules() && new.judges_whole_rules());
        rules.map(|rule| (rule.id.clone(), Some(rule.status.name().to_owned()))).collect()
    };
    comparison.rules = differences(statuses(old), statuses(new));
    let versions =
        |report: &Report| report.checks.iter().map(|check| (check.name.clone(), check.version.clone())).collect();
    comparison.checks = differences(versions(old), versions(new));
    comparison
}

fn by_id(report: &Report) -> HashMap<&str, &MutantRecord> {
    report.mutants.iter().map(|mutant| (mutant.id.as_str(), mutant)).collect()
}

fn is_counted_hole(mutant: &MutantRecord) -> bool {
    mutant.verdict.is_hole() && !mutant.pending
}

fn holes(report: &Report) -> impl Iterator<Item = &MutantRecord> {
    report.mutants.iter().filter(|mutant| is_counted_hole(mutant))
}

fn differences(old: Vec<(String, Option<String>)>, new: Vec<(String, Option<String>)>) -> Vec<Difference> {
    let mut values = std::collections::BTreeMap::<String, [Option<String>; 2]>::new();
    for (side, entries) in [old, new].into_iter().enumerate() {
        entries.into_iter().for_each(|(id, value)| values.entry(id).or_default()[side] = value);
    }
    let changed = values.into_iter().filter(|(_, [before, after])| before != after);
    changed.map(|(id, [before, after])| Difference { id, before, after }).collect()
}

/// One list of a comparison, as every view shows it.
#[derive(serde::Serialize)]
pub struct Section<'c> {
    pub label: &'static str,
    /// Stands for a value that one side lacks.
    pub absent: &'static str,
    pub items: &'c [Difference],
}

impl Comparison {
    pub fn sections(&self) -> [Section<'_>; 5] {
        [
            ("opened", "not run", &self.opened),
            ("closed", "not run", &self.closed),
            ("unmeasured", "not run", &self.unmeasured),
            ("rule", "not run", &self.rules),
            ("checker", "unknown", &self.checks),
        ]
        .map(|(label, absent, items)| Section { label, absent, items })
    }

    pub fn headline(&self, score: Option<f64>) -> String {
        let mut line = format!("{} opened, {} closed", counted(self.opened.len(), "hole"), self.closed.len());
        if !self.unmeasured.is_empty() {
            line += &format!(", {} no longer measured", self.unmeasured.len());
        }
        if let Some((before, after)) = self.score_before.zip(score) {
            line += &format!("; score {}% → {}%", percent(before), percent(after));
        }
        line
    }
}

pub fn render(report: &Report, page: &mut Page) {
    let Some(comparison) = &report.comparison else { return };
    page.heading(&format!("Since {}: {}", comparison.since, comparison.headline(report.summary.score)));
    for (section, style) in comparison.sections().iter().zip([RED.bold(), GREEN, YELLOW, PLAIN, PLAIN]) {
        for item in section.items.iter().take(MOST_LINES) {
            let [before, after] = [&item.before, &item.after].map(|value| value.as_deref().unwrap_or(section.absent));
            let label = format!("  {:<10} ", section.label);
            page.line(&[(style, &label), (BOLD, &item.id), (DIM, &format!("  {before} → {after}"))]);
        }
        if section.items.len() > MOST_LINES {
            page.line(&[(DIM, &format!("  … and {} more in the report", section.items.len() - MOST_LINES))]);
        }
    }
}
