//! A report for the terminal: holes first, then what was not measured, the rules, and what to do next.

use super::holes::{self, HoleGroup, Standing};
use super::model::{CauseKind, MutantRecord, Report, RuleStatus};
use super::page::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW, first_few};
use crate::domain::path;
use crate::domain::text::{counted, shell_word};
use crate::domain::trial::Failure;
use crate::domain::verdict::Verdict;
use anstyle::Style;
use std::collections::BTreeMap;

const MOST_GROUPS: usize = 30;

/// How the reader reaches things from where they stand.
pub struct Reach<'a> {
    /// The start of a command for this project, such as `archmutant -C shop`.
    pub command: &'a str,
    /// What `show` needs to find this report: empty, or ` --out DIR`.
    pub out_option: &'a str,
    /// The folder of the report and its logs.
    pub folder: &'a str,
}

pub fn render(report: &Report, reach: &Reach, page: &mut Page) {
    let groups = holes::groups(report);
    for (standing, title) in [
        (Standing::New, "Holes"),
        (Standing::Pending, "Pending holes (not scored)"),
        (Standing::Accepted, "Accepted holes"),
    ] {
        let own: Vec<&HoleGroup> = groups.iter().filter(|group| group.standing == standing).collect();
        if !own.is_empty() {
            page.heading(title);
        }
        for alike in own[..own.len().min(MOST_GROUPS)].chunk_by(|one, other| one.fix() == other.fix()) {
            alike.iter().for_each(|group| hole_group(group, page));
            if let Some(fix) = alike[0].fix().filter(|_| standing != Standing::Accepted) {
                let label =
                    if alike.len() > 1 { format!("  fix for these {}: ", alike.len()) } else { "    fix: ".into() };
                page.paragraph(&label, PLAIN, fix);
            }
        }
        if own.len() > MOST_GROUPS {
            page.line(&[(DIM, &format!("  … and {} more in the report", own.len() - MOST_GROUPS))]);
        }
    }
    unscored(report, "Does not compile (never a catch)", |verdict| verdict == Verdict::CompileFailed, reach, page);
    unscored(report, "Not measured", |verdict| matches!(verdict, Verdict::Stale | Verdict::Inconclusive), reach, page);
    if !report.mutants.is_empty() || report.complete {
        rules(report, page);
        notes(report, page);
    }
    report.base.iter().for_each(|base| super::base::render(base, page));
    super::compare::render(report, page);
    page.gap();
    page.line(&[(DIM, "Report: "), (PLAIN, &path::join(reach.folder, super::PAGE_FILE))]);
    page.line(&[(BOLD, &closing_line(report))]);
    if let Some(step) = next_step(report, &groups, reach) {
        page.line(&[(DIM, "Next: "), (PLAIN, &step)]);
    }
}

pub fn failure(failure: &Failure, folder: &str, page: &mut Page) {
    page.line(&[(RED.bold(), "error: "), (PLAIN, &failure.message)]);
    for line in failure.command.iter().flat_map(|command| command.lines()) {
        page.line(&[(DIM, "  $ "), (BOLD, line)]);
    }
    for line in failure.output.iter().flat_map(|output| output.lines()) {
        page.line(&[(DIM, "  | "), (PLAIN, line)]);
    }
    if let Some(log) = &failure.log {
        page.line(&[(DIM, &format!("  The whole output is in {}", path::join(folder, log)))]);
    }
}

pub fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Caught => GREEN,
        Verdict::Missed | Verdict::WrongTest => RED,
        Verdict::CompileFailed | Verdict::Stale | Verdict::Inconclusive => YELLOW,
    }
}

fn hole_group(group: &HoleGroup, page: &mut Page) {
    let first = group.first();
    let style = if group.standing == Standing::New { RED.bold() } else { YELLOW };
    let is_accepted = group.standing == Standing::Accepted;
    let forms = group.distinct(|mutant| mutant.form.as_ref());
    let rules = first_few(&group.distinct(|mutant| Some(&mutant.rule)), 2);
    let mut head = |label: &str, subject: &str, detail: &str| {
        page.line(&[(style, &format!("  {label:<10} ")), (BOLD, subject), (DIM, &format!("  {detail}"))]);
    };
    let Some(cause) = group.cause else {
        head(first.verdict.name(), &first.id, &rules);
        page.paragraph("    ", PLAIN, &first.description);
        page.short_diff("    ", &first.diff, if is_accepted { 5 } else { 14 });
        first.reason.iter().for_each(|reason| page.paragraph("    why: ", PLAIN, reason));
        first.accepted.iter().for_each(|reason| page.paragraph("    accepted: ", DIM, reason));
        return;
    };
    match cause.kind {
        CauseKind::Open => {
            head("open", &rules, &counted(group.mutants.len(), "pair"));
            page.paragraph(
                "    ",
                PLAIN,
                &first_few(&group.mutants.iter().map(|mutant| pair(mutant)).collect::<Vec<_>>(), 8),
            );
        }
        CauseKind::Config => {
            head("config", &rules, &counted(forms.len(), "form"));
            page.paragraph("    ", PLAIN, &first_few(&forms, 8));
        }
        CauseKind::BlindSpot | CauseKind::Unknown => {
            let label = if cause.kind == CauseKind::Unknown { "missed" } else { "blind spot" };
            head(
                label,
                first.family.as_deref().unwrap_or_default(),
                &format!("{} in {rules}", counted(forms.len(), "form")),
            );
        }
    }
    if is_accepted {
        return;
    }
    first.excerpt.iter().for_each(|line| page.clipped("    ", GREEN, &format!("+{line}")));
    let why = group.why().unwrap_or_default();
    let outlook = if cause.fix.is_none() && cause.kind == CauseKind::BlindSpot { " No fix is known." } else { "" };
    page.paragraph("    why: ", PLAIN, &format!("{}{outlook}", why.trim()));
}

/// Both places, without the folder that they share.
pub(super) fn pair(mutant: &MutantRecord) -> String {
    let (from, to) = (mutant.from.as_deref().unwrap_or_default(), mutant.to.as_deref().unwrap_or_default());
    if from == to {
        return format!("cycles in {from}");
    }
    let shared = path::common_folder(path::parent(from), path::parent(to));
    format!("{}\u{a0}→\u{a0}{}", path::below(from, shared).unwrap_or(from), path::below(to, shared).unwrap_or(to))
}

/// Mutants with one reason share an entry, so that it is said once.
fn unscored(report: &Report, title: &str, is_listed: impl Fn(Verdict) -> bool, reach: &Reach, page: &mut Page) {
    let mut by_reason: BTreeMap<_, Vec<&MutantRecord>> = BTreeMap::new();
    for mutant in report.mutants.iter().filter(|mutant| is_listed(mutant.verdict)) {
        by_reason
            .entry((!mutant.is_unmeasured(), mutant.verdict, &mutant.reason, &mutant.accepted))
            .or_default()
            .push(mutant);
    }
    if !by_reason.is_empty() {
        page.heading(title);
    }
    for ((is_harmless, verdict, reason, accepted), mutants) in by_reason.into_iter().take(MOST_GROUPS) {
        let ids: Vec<&str> = mutants.iter().map(|mutant| mutant.id.as_str()).collect();
        let style = if is_harmless { DIM } else { YELLOW.bold() };
        page.line(&[(style, &format!("  {:<10} ", verdict.name())), (BOLD, &first_few(&ids, 2))]);
        if let Some(accepted) = accepted {
            page.paragraph("    accepted: ", DIM, accepted);
            continue;
        }
        reason.iter().for_each(|reason| page.paragraph("    ", PLAIN, reason));
        if let Some(evidence) = mutants[0].evidence.first().filter(|_| !mutants[0].compiler_enforced) {
            page.clipped("    | ", DIM, &evidence.quote);
            page.line(&[(DIM, &format!("    {}:{}", path::join(reach.folder, &evidence.log), evidence.line))]);
        }
    }
}

fn rules(report: &Report, page: &mut Page) {
    // A shard lists every rule, so that the merged report does.
    let is_shard = report.partial.as_ref().is_some_and(|partial| partial.shard.is_some());
    let mut rules: Vec<_> =
        report.rules.iter().filter(|rule| !is_shard || report.mutants.iter().any(|own| own.rule == rule.id)).collect();
    rules.sort_by_key(|rule| rule.status);
    let id_width = rules.iter().map(|rule| rule.id.chars().count()).max().unwrap_or(0).min(60);
    let status_width = rules.iter().map(|rule| rule.status.name().len()).max().unwrap_or(0).max(10);
    if !rules.is_empty() {
        page.heading("Rules");
    }
    for rule in rules {
        let total = rule.caught + rule.holes + rule.untried;
        let (style, detail) = match rule.status {
            RuleStatus::CompilerEnforced => (GREEN, "the compiler rejects it".to_owned()),
            RuleStatus::Unproven => (YELLOW, "nothing was scored".to_owned()),
            status => {
                let style = [(RuleStatus::Open, RED), (RuleStatus::Leaky, YELLOW)]
                    .iter()
                    .find(|(known, _)| *known == status)
                    .map(|known| known.1);
                (style.unwrap_or(GREEN), format!("{} of {total} caught", rule.caught))
            }
        };
        let status = format!("  {:<status_width$} ", rule.status.name());
        page.line(&[(style, &status), (PLAIN, &format!("{:<id_width$}", rule.id)), (DIM, &format!("  {detail}"))]);
    }
}

fn notes(report: &Report, page: &mut Page) {
    let coverage = &report.coverage;
    page.gap();
    coverage.doubt.iter().for_each(|doubt| page.paragraph("", YELLOW, doubt));
    if report.complete && report.partial.is_none() && !coverage.tests_never_failed.is_empty() {
        page.paragraph("Never failed: ", PLAIN, &first_few(&coverage.tests_never_failed, 5));
    }
    // Whole pairs and places matter more than single forms.
    let (forms, places): (Vec<_>, Vec<_>) =
        coverage.not_examined.iter().partition(|left| left.what.contains(": form ") || left.what.ends_with(" forms"));
    for left in places.iter().take(3) {
        page.paragraph("Not examined: ", PLAIN, &format!("{}: {}", left.what, left.why));
    }
    let unlisted = forms.len() + places.len().saturating_sub(3);
    if unlisted > 0 {
        page.line(&[(DIM, &format!("The report lists {} as not examined.", counted(unlisted, "further item")))]);
    }
    for entry in report.unneeded_accepted.iter().take(MOST_GROUPS) {
        let state = if entry.caught { "is caught now" } else { "matches nothing" };
        page.paragraph(
            &format!("accepted.toml:{}: ", entry.line),
            PLAIN,
            &format!("{} {state}; remove it", entry.selector),
        );
    }
}

/// Rounded down, so that 100% means no hole.
pub(super) fn percent(score: f64) -> u32 {
    (score * 100.0 + 1e-9) as u32
}

pub fn closing_line(report: &Report) -> String {
    let summary = &report.summary;
    let mut parts = vec![format!("{} caught", summary.caught), format!("{} missed", summary.missed)];
    let others = [
        (summary.wrong_test, "wrong-test"),
        (summary.accepted, "accepted"),
        (summary.untried, "untried"),
        (summary.compile_failed, "compile-failed"),
        (summary.stale, "stale"),
        (summary.inconclusive, "inconclusive"),
        (summary.pending, "pending"),
    ];
    parts.extend(others.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")));
    let state = match &report.partial {
        _ if report.interrupted => "Interrupted, so incomplete. ".to_owned(),
        _ if !report.complete => "Incomplete. ".to_owned(),
        Some(partial) => format!("Partial run ({partial}). "),
        None => String::new(),
    };
    let score = summary.score.map_or("No score".to_owned(), |score| format!("Score {}%", percent(score)));
    format!(
        "{state}{score}: {} ({}, {:.1} s)",
        parts.join(", "),
        counted(summary.check_runs, "check run"),
        report.seconds
    )
}

fn next_step(report: &Report, groups: &[HoleGroup], reach: &Reach) -> Option<String> {
    let Reach { command, out_option, folder } = reach;
    let show = |mutant: &MutantRecord| format!("{command} show {}{out_option}", shell_word(&mutant.id));
    let first_of = |standing| groups.iter().find(|group| group.standing == standing).map(HoleGroup::first);
    Some(if report.failure.is_some() {
        "mend the error above, and run again".to_owned()
    } else if report.interrupted {
        return None;
    } else if let Some(hole) = first_of(Standing::New) {
        format!(
            "fix the check and `{command} run --holes{out_option}`, or accept with `{command} review`; see `{}`",
            show(hole)
        )
    } else if let Some(unmeasured) = report.mutants.iter().find(|mutant| mutant.is_unmeasured()) {
        format!("see why with `{}`", show(unmeasured))
    } else if let Some(rule) = report.unproven_rules().next() {
        format!("give the rule `{rule}` a mutant that compiles: state its `from` and `forbid`, or store one")
    } else if first_of(Standing::Pending).is_some() {
        format!("confirm or reject the pending holes with `{command} review`")
    } else {
        format!("nothing to fix; the record is in {}", path::join(folder, super::REPORT_FILE))
    })
}
