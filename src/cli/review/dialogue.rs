//! Walks through the agenda in a terminal. Anywhere else, it only shows it.

use super::{mutants, print_done};
use crate::cli::location::Location;
use crate::cli::output;
use crate::domain::mutant::Mutant;
use crate::domain::text::counted;
use crate::plan::Project;
use crate::report::holes::HoleGroup;
use crate::report::page::{BOLD, DIM, PLAIN, Page, YELLOW, first_few};
use crate::report::terminal::verdict_style;
use crate::review::agenda::{Agenda, Item};
use crate::review::decisions::Decisions;
use std::io::{self, BufRead, IsTerminal, Write};

const MOST_INTENTS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Confirm,
    Reject,
    Accept,
    Retire,
    Prune,
    Diffs,
    Skip,
    Quit,
}

impl Choice {
    /// Its key is in brackets.
    fn label(self) -> &'static str {
        match self {
            Self::Confirm => "[c]onfirm",
            Self::Reject => "[r]eject as no violation",
            Self::Accept => "[a]ccept with a reason",
            Self::Retire => "re[t]ire",
            Self::Prune => "[p]rune",
            Self::Diffs => "all [d]iffs",
            Self::Skip => "[s]kip",
            Self::Quit => "[q]uit",
        }
    }

    fn is_meant_by(self, answer: &str) -> bool {
        self.label().contains(&format!("[{answer}]"))
            || self.label().replace(['[', ']'], "").split(' ').next() == Some(answer)
    }
}

pub(super) fn hold(
    project: &Project,
    agenda: &Agenda,
    decisions: &mut Decisions,
    location: &Location,
) -> io::Result<()> {
    let items = agenda.items();
    let is_attended = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut left = items.len();
    for (number, item) in (1..).zip(&items) {
        let mut page = output::page();
        page.line(&[]);
        describe(item, &format!("[{number}/{}] ", items.len()), project, &mut page);
        output::to_stdout(&page)?;
        match if is_attended { decide(item, agenda, decisions)? } else { Choice::Skip } {
            Choice::Quit => break,
            Choice::Skip => {}
            _ => left -= 1,
        }
        print_done(decisions)?;
    }
    let run = format!("`{} run{}`", location.reach().command, location.reach().out_option);
    let closing = match left {
        _ if items.is_empty() && agenda.report.started_at.is_empty() => {
            format!("Nothing waits for a decision. {run} finds the holes.")
        }
        0 => "Nothing waits for a decision.".to_owned(),
        _ if is_attended => format!("{} left for later.", counted(left, "item")),
        _ => {
            "Nothing was changed. Decide in a terminal, or with --confirm ID, --reject ID, --accept ID --reason TEXT, \
              --retire ID or --prune."
                .to_owned()
        }
    };
    let mut page = output::page();
    items.iter().take(1).for_each(|_| page.line(&[]));
    page.paragraph("", BOLD, &closing);
    output::to_stdout(&page)
}

/// Each decision is written at once, so that Ctrl-C loses none.
fn decide(item: &Item, agenda: &Agenda, decisions: &mut Decisions) -> io::Result<Choice> {
    let subjects = mutants(item);
    let mut choices = match item {
        Item::Holes(_) | Item::Pending(..) => vec![Choice::Reject, Choice::Accept],
        Item::Broken(..) => vec![Choice::Retire, Choice::Accept],
        Item::Unneeded(_) => vec![Choice::Prune],
    };
    if choices[0] == Choice::Reject && subjects[0].pending && subjects[0].file.is_some() {
        choices.insert(0, Choice::Confirm);
    }
    choices.extend((subjects.len() > 1).then_some(Choice::Diffs).into_iter().chain([Choice::Skip, Choice::Quit]));
    let question = format!("{}? ", Vec::from_iter(choices.iter().map(|choice| choice.label())).join(", "));
    loop {
        let Some(answer) = ask(&question)? else { return Ok(Choice::Quit) };
        let Some(&choice) = choices.iter().find(|choice| choice.is_meant_by(&answer.to_lowercase())) else { continue };
        match (choice, item) {
            (Choice::Confirm, _) => decisions.confirm(&subjects[0])?,
            (Choice::Reject, _) => decisions.reject(&subjects, None, Some(&agenda.report))?,
            (Choice::Retire, _) => decisions.retire(&subjects[0])?,
            (Choice::Accept, _) => match ask("Why does the team live with it? (empty: go back) ")? {
                Some(reason) if !reason.is_empty() => decisions.accept(&subjects, &reason, Some(&agenda.report))?,
                _ => continue,
            },
            (Choice::Prune, Item::Unneeded(entries)) => {
                decisions.prune(&Vec::from_iter(entries.iter().map(|entry| entry.0)))?
            }
            (Choice::Diffs, Item::Holes(group)) => {
                let mut page = output::page();
                for record in &group.mutants {
                    page.heading(&record.id);
                    page.diff("  ", &record.diff);
                }
                output::to_stdout(&page)?;
                continue;
            }
            _ => {}
        }
        return Ok(choice);
    }
}

/// `None` at the end of the input.
fn ask(question: &str) -> io::Result<Option<String>> {
    write!(io::stdout(), "{question}").and_then(|()| io::stdout().flush())?;
    let mut answer = Vec::new();
    let has_answer = io::stdin().lock().read_until(b'\n', &mut answer)? > 0;
    Ok(has_answer.then(|| String::from_utf8_lossy(&answer).trim().to_owned()))
}

fn describe(item: &Item, place: &str, project: &Project, page: &mut Page) {
    match item {
        Item::Holes(group) => describe_holes(group, place, project, page),
        Item::Pending(mutant, verdict) => {
            let verdict = verdict.map_or("not in the last run", |verdict| verdict.name());
            page.line(&[(DIM, place), (BOLD, &mutant.id), (YELLOW, &format!("  pending, {verdict}"))]);
            describe_stored(mutant, project, page);
        }
        Item::Broken(mutant, why) => {
            page.line(&[(DIM, place), (BOLD, &mutant.id), (YELLOW, &format!("  can't be judged: {why}"))]);
            describe_stored(mutant, project, page);
        }
        Item::Unneeded(entries) => {
            page.line(&[(DIM, place), (BOLD, "Accepted entries that excuse nothing")]);
            for (entry, caught) in entries {
                let state = if *caught { "is caught now" } else { "matches nothing" };
                page.paragraph("  ", PLAIN, &format!("{} {state}", entry.selector()));
            }
        }
    }
    page.gap();
}

fn describe_stored(mutant: &Mutant, project: &Project, page: &mut Page) {
    intent(&mutant.rule, project, page);
    page.paragraph("what:   ", PLAIN, &mutant.description);
    page.gap();
    page.diff("  ", &mutant.change.diff());
}

fn describe_holes(group: &HoleGroup, place: &str, project: &Project, page: &mut Page) {
    let first = group.first();
    let title = match group.distinct(|record| record.family.as_ref()) {
        families if group.mutants.len() > 1 => {
            format!("{}: {}", first_few(&families, 5), counted(group.mutants.len(), "hole"))
        }
        _ => first.id.clone(),
    };
    page.line(&[
        (DIM, place),
        (BOLD, &title),
        (verdict_style(first.verdict), &format!("  {}", first.verdict.name())),
        (YELLOW, if first.pending { ", pending" } else { "" }),
    ]);
    let rules = group.distinct(|record| Some(&record.rule));
    rules.iter().take(MOST_INTENTS).for_each(|rule| intent(rule, project, page));
    if group.mutants.len() > 1 {
        page.paragraph("holes:  ", PLAIN, &first_few(&group.distinct(|record| Some(&record.id)), 6));
    }
    page.paragraph("what:   ", PLAIN, &first.description);
    page.gap();
    page.diff("  ", &first.diff);
    page.gap();
    first.reason.iter().for_each(|reason| page.paragraph("check:  ", PLAIN, reason));
    if let Some(cause) = group.cause {
        page.paragraph("cause:  ", PLAIN, &cause.why);
        page.paragraph("fix:    ", PLAIN, cause.fix.as_deref().unwrap_or("None is known."));
    }
}

fn intent(rule: &str, project: &Project, page: &mut Page) {
    project
        .rule(rule)
        .iter()
        .for_each(|rule| page.paragraph("intent: ", PLAIN, &format!("{} ({})", rule.intent, rule.id)));
}
