//! What the agent is told: the task, and what has come of its answers so far.

use super::feedback::clipped;
use super::material::{self, Quoted};
use super::reply::fenced;
use super::{Attempt, Screen};
use crate::catalog::pairs::Target;
use crate::domain::mutant::{Mutant, Origin};
use crate::project::recipe::{Recipe, Step};
use crate::report::model::Report;
use crate::report::page::first_few;
use std::collections::{BTreeMap, VecDeque};

const MOST_LISTED: usize = 40;
const MOST_PLACES: usize = 12;
const DIFF_LINES: usize = 16;
/// Older rounds make way, so that the prompt stops growing.
const ROUNDS_BYTES: usize = 24_000;

const FORMAT: &str = "\
Give each candidate as one fenced `toml` block. Nothing else in your reply is read, and files that you edit are \
thrown away. The keys are `rule`, `description` (one sentence), and any number of these tables:

- `[[add]]` with `path` and `content`: a new file.
- `[[edit]]` with `path`, `find` and `replace`: `find` must occur exactly once in that file.
- `[[append]]` with `path` and `content`: lines for the end of an existing file.

Paths start at the project's folder. Each candidate is applied alone to the unchanged project, so it must bring all \
that it needs. It must compile, and may not touch the checks, their configuration or the build files.";

pub struct Prompt {
    sections: Vec<String>,
    rounds: VecDeque<String>,
    task: String,
}

impl Prompt {
    /// `last` is the last run's report, which knows the verdicts of what has been tried.
    pub fn new(screen: &Screen, last: Option<&Report>) -> Self {
        let Screen { project, rule, most, .. } = screen;
        let pairs = || project.pairs.iter().filter(|pair| pair.rule == rule.id);
        let forbidden = pairs().map(|pair| match (&pair.to, pair.from.path(), pair.to_name()) {
            (Target::Cycle(_), from, to) if from == to => format!("- The folders in `{to}` must not form a cycle."),
            (Target::Cycle(_), from, to) => format!("- `{from}` and `{to}` must not form a cycle."),
            (_, from, to) => format!("- `{from}` must not use `{to}`."),
        });
        let mut places = material::places(pairs());
        places.truncate(MOST_PLACES);
        let files = places
            .iter()
            .map(|place| format!("- In `{}`: {}", place.path(), first_few(&place.files(&project.tree), 8)));
        let checks = rule.checks.iter().map(|check| &project.checks[*check]);
        let tests = Vec::from_iter(rule.tests.iter().map(|test| format!("`{}`", test.text)));
        let sections = [
            "You are testing whether a project's architecture checks enforce one of its rules.".to_owned(),
            format!("## The rule `{}`\n\n{}", rule.id, rule.intent),
            listed(forbidden),
            section(
                "The checks",
                listed(checks.map(|check| format!("- {} ({}): {}", check.name, check.profile.title, check.run))),
            ),
            if tests.is_empty() { String::new() } else { format!("The tests meant to catch it: {}", tests.join(", ")) },
            quoted(material::configuration(project, rule)),
            section("The code", [listed(files), quoted(material::sources(project, &places))].join("\n\n")),
            section("Tried already: don't repeat these", tried(screen, last)),
            section("The format", format!("{FORMAT}\n\n{}", example(screen))),
        ];
        let task = format!(
            "## Your task\n\nPropose up to {most} new changes that truly break the rule's intent, that compile, and that \
             the checks let through. Each should use a different idea, and look like code that a developer might \
             write. Reply with one fenced `toml` block for each, starting with `rule = {}`.\n",
            toml::Value::from(rule.id.as_str())
        );
        Self { sections: sections.into_iter().filter(|text| !text.is_empty()).collect(), rounds: VecDeque::new(), task }
    }

    pub fn text(&self) -> String {
        let parts = self.sections.iter().chain(&self.rounds).chain([&self.task]);
        Vec::from_iter(parts.map(String::as_str)).join("\n\n")
    }

    pub(super) fn add_round(&mut self, round: usize, attempts: &[Attempt]) {
        let describe = |attempt: &Attempt| match attempt {
            Attempt::Dropped { place, why } => format!("- {place} was dropped: {why}"),
            Attempt::Judged(judged) => {
                let verdict = judged.judgement.verdict.name();
                let reason = judged.judgement.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
                let output = if judged.output.is_empty() { String::new() } else { fenced("text", &judged.output) };
                format!("{}\n{output}", known(&judged.mutant, &format!("{verdict}{reason}")))
            }
        };
        let results = match attempts {
            [] => "Your reply held no fenced `toml` block.".to_owned(),
            _ => listed(attempts.iter().map(describe)),
        };
        let legend = "The checks let through what is `missed` or `wrong-test`: that is a success.";
        self.rounds.push_back(format!("## What came of your round {round}\n\n{legend}\n\n{results}"));
        while self.rounds.len() > 1 && self.rounds.iter().map(String::len).sum::<usize>() > ROUNDS_BYTES {
            self.rounds.pop_front();
        }
    }
}

fn tried(screen: &Screen, last: Option<&Report>) -> String {
    let verdict = |mutant: &Mutant| {
        let record = last?.mutants.iter().find(|record| record.id == mutant.id && record.diff == mutant.change.diff());
        Some(record?.verdict.name())
    };
    let stored = screen.project.stored.iter().filter(|mutant| mutant.rule == screen.rule.id);
    let stored = stored.map(|mutant| known(mutant, verdict(mutant).unwrap_or("stored")));
    let rejected = screen.rejected.iter().map(|mutant| known(mutant, "rejected, since it does not break the rule"));
    let generated = screen.generated.iter().filter_map(|mutant| mutant.generated.as_ref());
    let families: BTreeMap<_, _> =
        generated.map(|generated| (&generated.family, generated.family_summary.trim())).collect();
    let families = families.iter().map(|(family, summary)| format!("- The built-in forms `{family}`: {summary}"));
    [listed(families), listed(stored), listed(rejected)].join("\n")
}

fn known(mutant: &Mutant, fate: &str) -> String {
    let diff = mutant.change.diff();
    let changed =
        diff.lines().filter(|line| line.starts_with(['+', '-']) && !line.starts_with("--- ") && line.len() > 1);
    let diff = clipped(&Vec::from_iter(changed.take(DIFF_LINES)));
    format!("- `{}`: {fate}. {}\n{}", mutant.id, clipped(&[&mutant.description]), fenced("diff", &diff))
}

/// A real mutant of this project shows its language's ways too, and can't be proposed: it is known.
fn example(screen: &Screen) -> String {
    let stored = screen.project.stored.iter().map(|mutant| &**mutant);
    let stored = stored.filter(|mutant| mutant.rule == screen.rule.id && mutant.stale.is_none());
    let mut real = screen.generated.iter().chain(stored);
    let real = real.find_map(|mutant| Some((mutant.description.clone(), Step::all_of(&mutant.change).ok()?)));
    let (description, steps) = real.unwrap_or_else(|| {
        let [path, find, replace] = ["an/existing/file", "old text", "new text"].map(str::to_owned);
        ("What it does.".to_owned(), vec![Step::Edit { path, find, replace }])
    });
    let recipe = Recipe { rule: screen.rule.id.clone(), description, origin: Origin::Llm, steps, ..Recipe::default() };
    format!("An example, which is not new:\n\n{}", fenced("toml", &recipe.to_string()))
}

fn quoted(files: Vec<Quoted>) -> String {
    Vec::from_iter(files.iter().map(|(file, text)| format!("`{file}`:\n{}", fenced("text", text)))).join("\n\n")
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let more = items.len().saturating_sub(MOST_LISTED);
    items.truncate(MOST_LISTED);
    items.extend((more > 0).then(|| format!("- and {more} more")));
    items.join("\n")
}

/// Nothing, if it has no text.
fn section(title: &str, text: String) -> String {
    if text.trim().is_empty() { String::new() } else { format!("## {title}\n\n{}", text.trim()) }
}
