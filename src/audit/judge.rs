//! The verdict that a mutant's findings amount to, whether it ran alone or with others.

use super::baseline::Baseline;
use crate::domain::finding::{Finding, Format, Reading, Test};
use crate::domain::mutant::Mutant;
use crate::domain::rule::Rule;
use crate::domain::verdict::{Judgement, Verdict};
use std::collections::BTreeSet;

const MAX_EVIDENCE: usize = 3;

/// What one check has to say about one mutant.
pub(super) struct Testimony<'r> {
    pub reading: &'r Reading,
    /// Its findings that the baseline lacks.
    pub fresh: Vec<&'r Finding>,
    /// Those of them, in a sound and failing run, that are meant for the rule and that the control lacks.
    pub catches: Vec<&'r Finding>,
    /// Why the control can't say whether they are the mutant's doing.
    pub doubt: Option<Judgement>,
}

pub(super) fn judge(mutant: &Mutant, rule: &Rule, baseline: &Baseline, testimonies: &[Testimony]) -> Judgement {
    let failing = || testimonies.iter().filter(|testimony| !testimony.reading.passed);
    let mut catches: Vec<&Finding> = testimonies.iter().flat_map(|testimony| testimony.catches.clone()).collect();
    let mut judgement = if !catches.is_empty() {
        catches.sort_by_key(|finding| !mutant.is_named_by(finding));
        let catching = testimonies.iter().filter(|testimony| !testimony.catches.is_empty());
        let caught_in = catching.map(|testimony| testimony.reading.check).collect();
        Judgement { caught_by: tests_of(&catches), caught_in, ..citing(Verdict::Caught, None, &catches) }
    } else if let Some(doubt) = testimonies.iter().find_map(|testimony| doubt(mutant, rule, baseline, testimony)) {
        doubt
    } else if failing().next().is_some() {
        let others: Vec<&Finding> = failing().flat_map(|testimony| testimony.fresh.clone()).collect();
        citing(Verdict::WrongTest, Some(format!("the rule's tests pass; only {} fails", listed(&others))), &others)
    } else {
        missed(mutant, testimonies)
    };
    if judgement.verdict != Verdict::Inconclusive {
        judgement.tripped = tests_of(&failing().flat_map(|testimony| testimony.fresh.clone()).collect::<Vec<_>>());
    }
    judgement
}

/// Why this check, which caught nothing, doesn't show a hole either.
fn doubt(mutant: &Mutant, rule: &Rule, baseline: &Baseline, testimony: &Testimony) -> Option<Judgement> {
    let Testimony { reading, fresh, .. } = testimony;
    let about_the_run = |reason: String| Some(Judgement::inconclusive(reason, [reading.evidence.clone()]));
    let about = |findings: &[&Finding], reason: String| Some(citing(Verdict::Inconclusive, Some(reason), findings));
    if let Some(problem) = &reading.problem {
        return about_the_run(problem.clone());
    }
    if testimony.doubt.is_some() {
        return testimony.doubt.clone();
    }
    if let Some(test) = baseline.absent(rule, reading) {
        return about_the_run(format!(
            "the test {} ran in the baseline, but here it was skipped or crashed",
            test.name
        ));
    }
    if reading.passed {
        return None;
    }
    if fresh.is_empty() {
        let hint =
            "if the log shows a violation, tell archmutant how to read it with `profile`, `violation` or `junit`";
        return about_the_run(format!("the check fails, but no new finding explains it; {hint}"));
    }
    let shared: Vec<&Finding> = fresh.iter().copied().filter(|finding| rule.means(&finding.test)).collect();
    let is_silent = |test: &Test| !reading.findings.iter().any(|finding| finding.test == *test);
    let another_passed = baseline
        .tests(reading.check)
        .any(|test| rule.means(test) && is_silent(test) && (reading.counted || reading.has_passed(test)));
    let may_be_unrelated = rule.tests.is_empty() && another_passed;
    if !shared.is_empty() && !may_be_unrelated {
        let hint = match &mutant.generated {
            Some(form) if !form.plain => {
                format!("to leave this form out, give the rule `families = {{ {} = false }}`", form.family)
            }
            _ if rule.tests.is_empty() => {
                "name the rule's `tests`, or for a rule on names set `control = false`".into()
            }
            _ => "it may reject any new file there, whatever that uses".to_owned(),
        };
        return about(
            &shared,
            format!("{} says the same of the control, which has no violation; {hint}", listed(&shared)),
        );
    }
    if fresh.iter().all(|finding| finding.test.anonymous) {
        let hint = "capture `(?<test>...)` in `violation`, or take `tests` out of the rule";
        return about(fresh, format!("the check fails without naming a test; {hint}"));
    }
    None
}

fn missed(mutant: &Mutant, testimonies: &[Testimony]) -> Judgement {
    let said = |testimony: &Testimony| {
        let tolerated = testimony.fresh.iter().find(|finding| finding.format != Format::Line);
        let warning = || testimony.reading.warnings.iter().find(|warning| mutant.is_named_by(warning));
        let (finding, what) =
            tolerated.map(|found| (*found, "reports it")).or_else(|| Some((warning()?, "only warns")))?;
        Some((format!("{} {what}, and the check passes", finding.test.name), finding.evidence.clone()))
    };
    let (reason, remark) = testimonies.iter().find_map(said).unzip();
    let endings = testimonies.iter().map(|testimony| testimony.reading.evidence.clone());
    Judgement::new(Verdict::Missed, reason, remark.into_iter().chain(endings))
}

fn citing(verdict: Verdict, reason: Option<String>, findings: &[&Finding]) -> Judgement {
    let mut cited = BTreeSet::new();
    let one_for_each_test = findings.iter().filter(|finding| cited.insert(&finding.test));
    Judgement::new(verdict, reason, one_for_each_test.take(MAX_EVIDENCE).map(|finding| finding.evidence.clone()))
}

fn tests_of(findings: &[&Finding]) -> Vec<Test> {
    findings.iter().map(|finding| &finding.test).collect::<BTreeSet<_>>().into_iter().cloned().collect()
}

fn listed(findings: &[&Finding]) -> String {
    tests_of(findings).iter().map(|test| format!("`{}`", test.name)).collect::<Vec<_>>().join(", ")
}
