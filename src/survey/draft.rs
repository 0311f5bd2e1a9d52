//! Drafts `archmutant.toml` from what a survey found.

use super::fold::{Pairs, Shape, fold};
use super::grid::{Grid, is_about_cycles};
use super::presets::{self, Preset, Presets};
use crate::catalog::{self, lang};
use crate::domain::path;
use crate::domain::verdict::{Judgement, Verdict};
use crate::plan::Project;
use crate::project::config::VERSION;
use crate::project::toml_file::InputError;
use crate::project::{OWN_FOLDER, library};
use std::collections::{BTreeMap, BTreeSet};
use toml::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// The checks or the compiler were seen to enforce it.
    Enforced,
    /// Stored mutants or accepted holes refer to it.
    Referred,
    /// The folders' names suggest it, but nothing enforces it. It is written as a comment.
    Suggested,
}

pub struct DraftRule {
    pub id: String,
    pub intent: String,
    pub basis: Basis,
    keys: Vec<(&'static str, Value)>,
}

struct Drafter<'a> {
    project: &'a Project,
    grid: &'a Grid,
    presets: &'a Presets,
    rules: Vec<DraftRule>,
}

pub fn rules(project: &Project, grid: &Grid) -> Result<Vec<DraftRule>, InputError> {
    let presets = Presets::built_in()?;
    let mut drafter = Drafter { project, grid, presets: &presets, rules: Vec::new() };
    let mut covered = drafter.add_blocked();
    for preset in &presets.0 {
        drafter.add_preset(preset, &mut covered);
    }
    drafter.add_referred()?;
    drafter.rules.sort_by_key(|rule| rule.basis);
    Ok(drafter.rules)
}

pub fn text(check_tables: &str, rules: &[DraftRule]) -> String {
    let mut text = format!(
        "# `archmutant run` breaks each rule below in a scratch copy, and reports what the checks catch.\n\
         version = {VERSION}\n\
         catalog = {} # forms added later run as pending, so that an upgrade can't turn CI red\n{check_tables}",
        catalog::VERSION
    );
    for group in rules.chunk_by(|one, other| one.basis == other.basis) {
        let (comment, prefix) = match group[0].basis {
            Basis::Enforced => ("What is enforced today. Correct it to what the team intends.", ""),
            Basis::Referred => ("Rules that the files in .archmutant/ refer to.", ""),
            Basis::Suggested => {
                ("The folder names suggest these, but no test enforces them. Uncomment what the team intends.", "# ")
            }
        };
        text.push_str(&format!("\n# {comment}\n"));
        for rule in group {
            let head = [("id", Value::from(&*rule.id)), ("intent", Value::from(&*rule.intent))];
            text.push_str(&format!("\n{prefix}[[rule]]\n"));
            text.extend(head.iter().chain(&rule.keys).map(|(key, value)| format!("{prefix}{key} = {value}\n")));
        }
    }
    text
}

impl<'a> Drafter<'a> {
    /// Gives each blocked pair to the test that blocks the most, and folds each test's pairs.
    fn add_blocked(&mut self) -> Pairs<'a> {
        let mut by_test: BTreeMap<_, Pairs> = BTreeMap::new();
        for (pair, judgement) in self.cells() {
            for test in judgement.caught_by.iter().filter(|test| !is_about_cycles(&test.name)) {
                by_test.entry((self.presets.is_tests(pair.1), test)).or_default().insert(pair);
            }
        }
        let mut covered = Pairs::new();
        let next = |covered: &Pairs<'a>| by_test.values().rev().map(|pairs| pairs - covered).max_by_key(Pairs::len);
        while let Some(pairs) = next(&covered).filter(|pairs| !pairs.is_empty()) {
            for shape in fold(&pairs) {
                let is_on_tests = |preset: &&Preset| {
                    matches!(preset.shape, presets::Shape::Tests(_))
                        && shape.pairs().iter().all(|(from, to)| preset.forbids(from, to))
                };
                self.add(&shape, self.presets.0.iter().find(is_on_tests), Basis::Enforced);
            }
            covered.extend(pairs);
        }
        covered
    }

    fn add_preset(&mut self, preset: &Preset, covered: &mut Pairs<'a>) {
        if matches!(preset.shape, presets::Shape::Acyclic) {
            return self.add_cycles(preset);
        }
        // The team plainly doesn't mean to forbid what its code does.
        let used: Pairs =
            self.grid.map.cells.iter().filter(|cell| cell.used).map(|cell| (&*cell.from, &*cell.to)).collect();
        for basis in [Basis::Enforced, Basis::Suggested] {
            let is_due = |pair: &(&str, &str), judgement: &Judgement| {
                // A test on cycles stops blocking a pair as soon as the opposite import goes.
                let own_basis =
                    if judgement.verdict == Verdict::Caught { Some(Basis::Suggested) } else { basis_of(judgement) };
                let is_on_tests = self.presets.is_tests(pair.0) || self.presets.is_tests(pair.1);
                preset.forbids(pair.0, pair.1)
                    && is_on_tests == matches!(preset.shape, presets::Shape::Tests(_))
                    && own_basis == Some(basis)
                    && (judgement.compiler_enforced || !used.contains(pair))
            };
            let due: Pairs =
                self.cells().filter(|(pair, judgement)| is_due(pair, judgement)).map(|(pair, _)| pair).collect();
            let mut shapes = fold(&(&due - covered));
            // With the pairs that are enforced already, a suggestion is often one list of layers.
            let whole =
                fold(&(&due | &covered.iter().copied().filter(|(from, to)| preset.forbids(from, to)).collect()));
            if basis == Basis::Suggested && whole.len() < shapes.len() {
                shapes = whole;
            }
            shapes.iter().for_each(|shape| self.add(shape, Some(preset).filter(|_| shapes.len() == 1), basis));
            covered.extend(due);
        }
    }

    fn add_cycles(&mut self, preset: &Preset) {
        let Some(((place, _), judgement)) = self.grid.judgements.iter().find(|((from, to), _)| from == to) else {
            return;
        };
        if let Some(basis) = basis_of(judgement) {
            let mut keys = vec![("acyclic", Value::from(vec![place.as_str()]))];
            keys.extend(self.guards(&[judgement], true));
            self.push(&preset.id, preset.intent.clone(), basis, keys);
        }
    }

    /// Without them, the files that a project already has would be refused.
    fn add_referred(&mut self) -> Result<(), InputError> {
        let mut referred = BTreeSet::new();
        for (_, file) in library::users(self.project.tree.folder(), OWN_FOLDER)? {
            let table: toml::Table = file.parse()?;
            let holes =
                table.get("hole").and_then(Value::as_array).into_iter().flatten().filter_map(|hole| hole.get("rule"));
            referred.extend(holes.chain(table.get("rule")).filter_map(Value::as_str).map(str::to_owned));
        }
        for id in referred {
            match self.rules.iter_mut().find(|rule| rule.id == id) {
                Some(rule) if rule.basis == Basis::Suggested => rule.id.push_str("-everywhere"),
                Some(_) => continue,
                None => {}
            }
            let intent = format!("{}.", id.replace(['-', '_'], " "));
            self.rules.push(DraftRule { id, intent, basis: Basis::Referred, keys: Vec::new() });
        }
        Ok(())
    }

    fn add(&mut self, shape: &Shape, preset: Option<&Preset>, basis: Basis) {
        let pairs = shape.pairs();
        let mut places = pairs.iter().flat_map(|(from, to)| [*from, *to]);
        let first = path::parent(places.next().unwrap_or_default());
        let base = places.fold(first, |base, place| path::common_folder(base, path::parent(place)));
        let short = |places: &[&str]| {
            places.iter().map(|place| path::below(place, base).unwrap_or(place).to_owned()).collect::<Vec<_>>()
        };
        let label = |place: &str| self.grid.map.label(place).to_owned();
        let labels = |places: &[&str]| Vec::from_iter(places.iter().map(|place| label(place)));
        let mut keys = Vec::from_iter((!base.is_empty()).then(|| ("base", Value::from(base))));
        let (id, intent) = match shape {
            Shape::Layers(layers) => {
                keys.push(("layers", short(layers).into()));
                ("layers".to_owned(), format!("Each layer uses only those after it: {}.", labels(layers).join(", ")))
            }
            Shape::Independent(places) => {
                keys.push(("independent", short(places).into()));
                ("independent".to_owned(), format!("None of these uses another: {}.", spoken(&labels(places), "and")))
            }
            Shape::Forbid { from, forbid } => {
                keys.push(("from", short(from).into()));
                let sources = spoken(&labels(from), "and");
                let id = match forbid[..] {
                    [only] => format!("{}-not-to-{}", word(&label(from[0])), word(&label(only))),
                    _ => format!("{}-boundary", word(&label(from[0]))),
                };
                match self.allow_list(base, from, forbid) {
                    Some(allowed) if allowed.is_empty() => {
                        keys.push(("forbid", vec!["*"].into()));
                        (id, format!("Code in {sources} uses no folder beside it."))
                    }
                    Some(allowed) => {
                        keys.extend([("forbid", vec!["*"].into()), ("allow", short(&allowed).into())]);
                        (id, format!("Code in {sources} uses only {}.", spoken(&labels(&allowed), "and")))
                    }
                    None => {
                        keys.push(("forbid", short(forbid).into()));
                        (id, format!("Code in {sources} never uses {}.", spoken(&labels(forbid), "or")))
                    }
                }
            }
        };
        if basis == Basis::Enforced {
            let judgements: Vec<&Judgement> =
                self.cells().filter(|(pair, _)| pairs.contains(pair)).map(|(_, judged)| judged).collect();
            keys.extend(self.guards(&judgements, false));
        }
        let (id, intent) = preset.map_or((id, intent), |preset| (preset.id.clone(), preset.intent.clone()));
        self.push(&id, intent, basis, keys);
    }

    /// What `*` picks beyond `forbid`, if that is the shorter way to say it.
    fn allow_list(&self, base: &str, from: &[&str], forbid: &[&str]) -> Option<Vec<&'a str>> {
        let tree = &self.project.tree;
        let has_source =
            |folder: &&str| path::parent(folder) == base && lang::of_files(tree.files_below(folder)).is_some();
        let beside: Vec<&str> = tree.folders().into_iter().filter(has_source).collect();
        let allowed: Vec<&str> =
            beside.iter().copied().filter(|folder| !forbid.contains(folder) && from != [*folder]).collect();
        (forbid.iter().all(|folder| beside.contains(folder)) && allowed.len() + 2 < forbid.len()).then_some(allowed)
    }

    /// The `tests` and `checks` that were seen to catch these.
    fn guards(&self, judgements: &[&Judgement], on_cycles: bool) -> Vec<(&'static str, Value)> {
        let tests = || judgements.iter().flat_map(|judgement| &judgement.caught_by);
        let some_fit = tests().any(|test| is_about_cycles(&test.name) == on_cycles);
        let fitting = || tests().filter(|test| !some_fit || is_about_cycles(&test.name) == on_cycles);
        let names: BTreeSet<&str> = fitting().map(|test| test.name.as_str()).collect();
        let checks: BTreeSet<usize> = judgements.iter().flat_map(|judgement| judgement.caught_in.clone()).collect();
        let mut keys = Vec::new();
        if !fitting().all(|test| test.anonymous) {
            keys.push(("tests", Vec::from_iter(names).into()));
        }
        if (1..self.project.checks.len()).contains(&checks.len()) {
            keys.push((
                "checks",
                checks.iter().map(|check| self.project.checks[*check].name.as_str()).collect::<Vec<_>>().into(),
            ));
        }
        keys
    }

    fn push(&mut self, id: &str, intent: String, basis: Basis, keys: Vec<(&'static str, Value)>) {
        let mut ids = std::iter::once(id.to_owned()).chain((2..).map(|number| format!("{id}-{number}")));
        let id = ids.find(|id| !self.rules.iter().any(|rule| rule.id == *id)).expect("there is always another number");
        self.rules.push(DraftRule { id, intent, basis, keys });
    }

    fn cells(&self) -> impl Iterator<Item = ((&'a str, &'a str), &'a Judgement)> + use<'a> {
        let all = self.grid.judgements.iter().map(|((from, to), judgement)| ((from.as_str(), to.as_str()), judgement));
        all.filter(|((from, to), _)| from != to)
    }
}

fn basis_of(judgement: &Judgement) -> Option<Basis> {
    match judgement.verdict {
        verdict if verdict == Verdict::Caught || judgement.compiler_enforced => Some(Basis::Enforced),
        verdict => verdict.is_hole().then_some(Basis::Suggested),
    }
}

/// A place as part of an id: `user/domain` or `*.service.ts` becomes `user-domain` or `service`.
fn word(place: &str) -> String {
    place.strip_prefix("*.").map_or(place, path::stem).replace('/', "-")
}

fn spoken(places: &[String], joint: &str) -> String {
    match places {
        [most @ .., last] if !most.is_empty() => format!("{} {joint} {last}", most.join(", ")),
        _ => places.concat(),
    }
}
