//! Tries the plain violation between every two folders.

use super::folders::{self, Folder};
use super::presets::Presets;
use crate::audit::Observer;
use crate::audit::campaign::Campaign;
use crate::catalog::Catalog;
use crate::catalog::pairs::{Pair, Target};
use crate::domain::finding::Test;
use crate::domain::path;
use crate::domain::rule::Rule;
use crate::domain::trial::Halt;
use crate::domain::verdict::{Judgement, Verdict};
use crate::lab::LogStore;
use crate::plan::Project;
use crate::plan::execution::{Execution, Manner};
use crate::project::toml_file::InputError;
use crate::report::map::{Cell, CellStatus, Map, VERSION};
use crate::report::record::Recorder;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// How the trials are run, and who hears of them.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub manner: Manner,
    pub logs: &'a dyn LogStore,
    pub observer: &'a dyn Observer,
}

pub struct Grid {
    pub map: Map,
    /// By `from` and `to`. A plain cycle among the folders, if one was asked for, has the same place for both.
    pub judgements: BTreeMap<(String, String), Judgement>,
}

/// A test with such a name blocks a pair only because the opposite import exists.
pub fn is_about_cycles(test: &str) -> bool {
    ["cycl", "circular"].iter().any(|word| test.to_lowercase().contains(word))
}

pub fn survey(project: &Project, folders: &[Folder], with_cycle: bool, means: Means) -> Result<Grid, InputError> {
    let presets = Presets::built_in()?;
    let mut pairs = Vec::new();
    for (row, from) in (1..).zip(folders) {
        let apart = |to: &&Folder| to.language == from.language && path::below(&from.path, &to.path).is_none();
        pairs.extend(folders.iter().filter(apart).map(|to| pair(row, from, Target::Place(to.place()))));
    }
    let cells = pairs.len();
    let top = folders::top(folders.iter().filter(|folder| !presets.is_tests(&folder.path)));
    pairs.extend(top.filter(|_| with_cycle).map(|top| pair(0, &top, Target::Cycle(top.place()))));
    let catalog = Catalog::open(&project.tree, project.tree.folder(), &pairs, None)?;
    let plains: Vec<_> = pairs.iter().map(|pair| catalog.plain(pair).map(Arc::new)).collect();
    let rule = |id: &String| Rule { id: id.clone(), checks: (0..project.checks.len()).collect(), ..Rule::default() };
    let rules: Vec<Rule> = pairs.iter().map(|pair| &pair.rule).collect::<BTreeSet<_>>().into_iter().map(rule).collect();
    let campaign = Campaign { mutants: plains.iter().flatten().cloned().collect(), ..Campaign::default() };
    let execution = project.execute(&rules, &campaign, means.manner, means.logs, means.observer);

    let judged: HashMap<&str, &Judgement> =
        execution.results.judged.iter().map(|(mutant, judged)| (&*mutant.id, judged)).collect();
    let recorder = Recorder::new(project, &execution);
    let used = imports(project, &catalog, folders);
    let mut grid = Grid { map: outline(project, &execution, &recorder, folders), judgements: BTreeMap::new() };
    for (position, (pair, plain)) in pairs.iter().zip(&plains).enumerate() {
        let ends = (pair.from.path(), pair.to_name());
        let judgement = match plain {
            Ok(plain) => judged.get(&*plain.id).copied().cloned(),
            Err(left_out) => {
                Some(Judgement::inconclusive(format!("no such import can be written: {}", left_out.why), None))
            }
        };
        let Some(judgement) = judgement else { continue };
        if position < cells {
            grid.map.cells.push(cell(&ends, &judgement, used.contains(&ends), &recorder));
        }
        grid.judgements.insert(ends, judgement);
    }
    if grid.map.complete {
        let tripped: Vec<&Test> = grid.judgements.values().flat_map(|judgement| &judgement.tripped).collect();
        let failed = recorder.test_names(tripped);
        let tests = grid.map.checks.iter().flat_map(|check| &check.tests);
        grid.map.tests_never_failed = tests.filter(|test| !failed.contains(test)).cloned().collect();
        grid.map.unguarded = folders
            .iter()
            .map(|folder| folder.path.clone())
            .filter(|folder| is_unguarded(&grid.map, folder, &presets))
            .collect();
    }
    Ok(grid)
}

/// Each source is a rule of its own, so that what is learnt about one doesn't slow the others.
fn pair(row: usize, from: &Folder, to: Target) -> Pair {
    let (rule, place) = (format!("row-{row}"), from.place());
    Pair { rule, language: from.language, from: place, to, base: String::new(), families: BTreeMap::new() }
}

fn outline(project: &Project, execution: &Execution, recorder: &Recorder, folders: &[Folder]) -> Map {
    let halt = &execution.results.halt;
    Map {
        version: VERSION,
        project: project.name(),
        complete: halt.is_none(),
        interrupted: *halt == Some(Halt::Interrupted),
        failure: halt.as_ref().and_then(Halt::failure).cloned(),
        check_runs: execution.trials.iter().map(|trial| trial.check_runs()).sum(),
        seconds: execution.duration.as_millis() as f64 / 1000.0,
        checks: (0..project.checks.len()).map(|position| recorder.check(position)).collect(),
        folders: folders.iter().map(|folder| folder.path.clone()).collect(),
        ..Map::default()
    }
}

fn cell((from, to): &(String, String), judgement: &Judgement, used: bool, recorder: &Recorder) -> Cell {
    Cell {
        from: from.clone(),
        to: to.clone(),
        used,
        by: recorder.test_names(&judgement.caught_by),
        status: match judgement.verdict {
            Verdict::Caught => CellStatus::Blocked,
            Verdict::Missed | Verdict::WrongTest => CellStatus::Open,
            Verdict::CompileFailed => CellStatus::CompileFailed,
            Verdict::Stale | Verdict::Inconclusive => CellStatus::Inconclusive,
        },
        reason: judgement.reason.clone(),
        evidence: judgement.evidence.clone(),
    }
}

/// Rules on cycles and on test code hold for every folder, so they don't show that this one was thought of.
fn is_unguarded(map: &Map, folder: &str, presets: &Presets) -> bool {
    let row = || map.cells.iter().filter(|cell| cell.from == folder && !presets.is_tests(&cell.to));
    let is_guard =
        |cell: &Cell| cell.status == CellStatus::Inconclusive || !cell.by.iter().all(|test| is_about_cycles(test));
    !presets.is_tests(folder) && row().any(|cell| cell.status == CellStatus::Open) && !row().any(is_guard)
}

/// The pairs for which the code already seems to have an import.
fn imports(project: &Project, catalog: &Catalog, folders: &[Folder]) -> BTreeSet<(String, String)> {
    let holder = |path: &str| {
        folders.iter().filter(|folder| path::below(path, &folder.path).is_some()).max_by_key(|folder| folder.path.len())
    };
    let mut used = BTreeSet::new();
    for file in project.tree.files() {
        let is_source =
            |folder: &&Folder| crate::catalog::lang::of_file(file).is_some_and(|found| found.name == folder.language);
        let Some(from) = holder(file).filter(is_source) else { continue };
        let Some(language) = catalog.language(from.language) else { continue };
        let imported = language.imports(file, &project.tree.read(file).unwrap_or_default());
        used.extend(imported.iter().filter_map(|path| holder(path)).map(|to| (from.path.clone(), to.path.clone())));
    }
    used
}
