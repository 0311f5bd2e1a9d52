//! What the page and the summary both say first: which rules can't be trusted, and what to do.

use super::compare::Section;
use super::holes::{self, HoleGroup, Standing};
use super::model::{CauseKind, MutantRecord, Report, RuleRecord, RuleStatus};
use super::page::first_few;
use super::terminal::{closing_line, pair, percent};
use crate::domain::text::{counted, shell_word};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

#[derive(Serialize)]
pub struct Overview<'r> {
    pub report: &'r Report,
    headline: String,
    /// The terminal's last line, with every count.
    closing_line: String,
    percent: Option<u32>,
    /// Why the report does not speak for the whole project.
    caveat: Option<String>,
    /// The least trustworthy first.
    pub rules: Vec<RuleView<'r>>,
    pub groups: Vec<GroupView<'r>>,
    unmeasured: Vec<&'r MutantRecord>,
    comparison: Option<(String, [Section<'r>; 5])>,
}

#[derive(Serialize)]
pub struct RuleView<'r> {
    #[serde(flatten)]
    pub rule: &'r RuleRecord,
    scored: usize,
    advice: Option<Advice>,
}

#[derive(Serialize)]
pub struct Advice {
    pub problem: String,
    pub action: String,
}

#[derive(Serialize)]
pub struct GroupView<'r> {
    standing: Standing,
    label: &'static str,
    title: &'r str,
    /// The rules, pairs or forms concerned.
    scope: String,
    size: usize,
    why: Option<&'r str>,
    fix: Option<&'r str>,
    example: &'r MutantRecord,
    command: String,
    #[serde(skip)]
    pub mutants: Vec<&'r MutantRecord>,
}

impl<'r> Overview<'r> {
    pub fn of(report: &'r Report) -> Self {
        let by_rule = by_rule(report);
        let view = |rule: &'r RuleRecord| {
            let advice = advice(report, rule, by_rule.get(rule.id.as_str()).map_or(&[], Vec::as_slice));
            RuleView { rule, scored: rule.caught + rule.holes + rule.untried, advice }
        };
        // Where only some mutants ran, a rule without any has not been looked at.
        let is_shown = |rule: &&RuleRecord| report.judges_whole_rules() || by_rule.contains_key(rule.id.as_str());
        let mut rules: Vec<RuleView> = report.rules.iter().filter(is_shown).map(view).collect();
        rules.sort_by_key(|view| view.rule.status);
        let comparison = report.comparison.as_ref();
        Self {
            report,
            headline: headline(report, &rules),
            closing_line: closing_line(report),
            percent: report.summary.score.map(percent),
            caveat: caveat(report),
            rules,
            groups: holes::groups(report).into_iter().map(|group| group_view(report, group)).collect(),
            unmeasured: report.mutants.iter().filter(|mutant| mutant.is_unmeasured()).collect(),
            comparison: comparison.map(|changes| (changes.headline(report.summary.score), changes.sections())),
        }
    }
}

pub fn by_rule(report: &Report) -> HashMap<&str, Vec<&MutantRecord>> {
    let mut by_rule: HashMap<&str, Vec<&MutantRecord>> = HashMap::new();
    for mutant in &report.mutants {
        by_rule.entry(&mutant.rule).or_default().push(mutant);
    }
    by_rule
}

/// The command that judges this mutant again, in the project's folder.
pub fn rerun(report: &Report, mutant: &MutantRecord) -> String {
    let base = report.base.as_ref().map(|base| format!(" --base {}", shell_word(&base.commit))).unwrap_or_default();
    format!("archmutant run --mutant {}{base}", shell_word(&mutant.id))
}

/// One mutant in plain text, for formats that have only a message.
pub fn story(report: &Report, mutant: &MutantRecord) -> String {
    let cause = mutant.cause.as_ref();
    let notes = [
        ("Reason", mutant.reason.as_ref()),
        ("Why", cause.map(|cause| &cause.why)),
        ("Fix", cause.and_then(|cause| cause.fix.as_ref())),
        ("Accepted", mutant.accepted.as_ref()),
        ("Reproduce", Some(&rerun(report, mutant))),
    ]
    .map(|(label, text)| text.map(|text| format!("\n{label}: {}", text.trim())).unwrap_or_default());
    format!("{}{}", mutant.description.trim(), notes.concat())
}

pub fn caveat(report: &Report) -> Option<String> {
    Some(match (&report.failure, &report.partial) {
        (Some(failure), _) => format!("The run stopped: {}", failure.message),
        _ if !report.complete => "The run was interrupted. The verdicts that it reached still stand.".to_owned(),
        (None, partial) => format!("This run took only a part of the mutants: `{}`", partial.as_ref()?),
    })
}

fn headline(report: &Report, rules: &[RuleView]) -> String {
    let is_trusted = |view: &&RuleView| matches!(view.rule.status, RuleStatus::Enforced | RuleStatus::CompilerEnforced);
    let doubtful = rules.len() - rules.iter().filter(is_trusted).count();
    let all = counted(rules.len(), "rule");
    match doubtful {
        _ if !report.complete => "The audit did not finish".to_owned(),
        0 if !report.is_all_measured() => "No hole was found, but not all was measured".to_owned(),
        0 if !report.judges_whole_rules() => "No hole among the mutants that ran".to_owned(),
        0 if rules.len() == 1 => "The rule is enforced".to_owned(),
        0 => format!("All {all} are enforced"),
        _ if !report.has_new_hole() && report.is_all_measured() && report.summary.accepted > 0 => {
            format!("No new hole; {doubtful} of {all} with accepted ones")
        }
        _ => format!("{doubtful} of {all} can’t be trusted"),
    }
}

/// The one step that does most for a rule.
fn advice(report: &Report, rule: &RuleRecord, mutants: &[&MutantRecord]) -> Option<Advice> {
    let advise = |problem: String, action: &str| Some(Advice { problem, action: action.trim().to_owned() });
    let holes: Vec<&MutantRecord> = mutants.iter().copied().filter(|mutant| mutant.is_new_hole()).collect();
    let open: Vec<String> = holes.iter().filter(|hole| hole.plain).map(|hole| pair(hole)).collect();
    let fix = |hole: &'_ MutantRecord| hole.cause.as_ref()?.fix.clone();
    if let Some(plain) = holes.iter().find(|hole| hole.plain) {
        let problem = format!("Even the ordinary violation gets through: {}.", first_few(&open, 3));
        return advise(problem, &fix(plain).unwrap_or("Add a test that forbids it.".to_owned()));
    }
    if !holes.is_empty() {
        let mut fixes: BTreeMap<String, usize> = BTreeMap::new();
        holes.iter().filter_map(|hole| fix(hole)).for_each(|fix| *fixes.entry(fix).or_default() += 1);
        let mut kinds: Vec<&str> = holes.iter().map(|hole| hole.family.as_ref().unwrap_or(&hole.id).as_str()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let problem = format!("{}: {}.", counted(holes.len(), "new hole"), first_few(&kinds, 4));
        return match fixes.into_iter().max_by_key(|(_, count)| *count) {
            Some((fix, count)) if count < holes.len() => {
                advise(problem, &format!("For {count} of them: {}", fix.trim()))
            }
            Some((fix, _)) => advise(problem, &fix),
            None => advise(problem, "Extend the check, or accept what you can live with: `archmutant review`."),
        };
    }
    if let Some(unmeasured) = mutants.iter().find(|mutant| mutant.is_unmeasured()) {
        let problem = format!("`{}` is {}.", unmeasured.id, unmeasured.verdict.name());
        return advise(problem, unmeasured.reason.as_deref().unwrap_or("Mend the mutant, or delete it."));
    }
    match rule.status {
        RuleStatus::Unproven if report.complete && report.judges_whole_rules() => advise(
            "Nothing was scored.".to_owned(),
            "Give it a mutant that compiles: state its `from` and `forbid`, or store one.",
        ),
        _ if rule.holes > 0 => advise(format!("{}.", counted(rule.holes, "accepted hole")), ""),
        _ => None,
    }
}

fn group_view<'r>(report: &Report, group: HoleGroup<'r>) -> GroupView<'r> {
    let example = group.first();
    let rules = first_few(&group.distinct(|mutant| Some(&mutant.rule)), 3);
    let forms = first_few(&group.distinct(|mutant| mutant.form.as_ref()), 8);
    let family = example.family.as_deref().unwrap_or_default();
    let (label, title, scope) = match group.cause.map(|cause| cause.kind) {
        None => (example.verdict.name(), &*example.id, format!("{rules}: {}", example.description.trim())),
        Some(CauseKind::Open) => {
            ("open", &*example.rule, first_few(&group.mutants.iter().map(|hole| pair(hole)).collect::<Vec<_>>(), 8))
        }
        Some(CauseKind::Config) => ("config", &*example.rule, forms),
        Some(CauseKind::BlindSpot) => ("blind spot", family, format!("{rules}: {forms}")),
        Some(CauseKind::Unknown) => ("missed", family, format!("{rules}: {forms}")),
    };
    GroupView {
        standing: group.standing,
        label,
        title,
        scope,
        size: group.mutants.len(),
        why: group.why(),
        fix: group.cause.and_then(|cause| cause.fix.as_deref()),
        example,
        command: rerun(report, example),
        mutants: group.mutants,
    }
}
