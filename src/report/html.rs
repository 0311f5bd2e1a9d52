//! `index.html`: one file that needs no network, and no script but for its filters.

use super::model::{MutantRecord, Report, RuleStatus};
use super::overview::{Overview, rerun};
use super::terminal::percent;
use super::{score, template};
use crate::domain::path;
use crate::domain::verdict::Verdict;
use serde::Serialize;
use std::collections::{BTreeSet, HashMap};
use std::io;

/// Stands for the family of a stored mutant.
const STORED: &str = "(stored)";
/// The rows, and the columns, that a heat map can show to any purpose.
const MOST_LINES: usize = 40;

#[derive(Serialize)]
struct View<'r> {
    overview: &'r Overview<'r>,
    families: BTreeSet<&'r str>,
    grid: HeatMap<'r>,
    pairs: HeatMap<'r>,
    /// The score of each past run.
    trend: Vec<Option<u32>>,
    mutants: Vec<MutantView<'r>>,
}

#[derive(Serialize)]
struct MutantView<'r> {
    /// Its position in the report.
    index: usize,
    family: &'r str,
    /// The words by which the filter knows it.
    standing: String,
    group: Option<usize>,
    command: String,
}

#[derive(Serialize)]
struct HeatMap<'r> {
    /// The folder that the labels leave out.
    shared: &'r str,
    columns: Vec<Label<'r>>,
    rows: Vec<(Label<'r>, Vec<Option<Cell>>)>,
    /// Rows and columns that did not fit. They have the fewest holes.
    left_out: usize,
}

#[derive(Serialize)]
struct Label<'r> {
    key: &'r str,
    text: &'r str,
}

#[derive(Serialize)]
struct Cell {
    status: RuleStatus,
    caught: usize,
    scored: usize,
}

pub fn render(overview: &Overview) -> io::Result<String> {
    let report = overview.report;
    let counted = || report.mutants.iter().filter(|mutant| !mutant.pending);
    let by_family: Vec<_> = counted().map(|mutant| ([mutant.rule.as_str(), family(mutant)], mutant)).collect();
    let by_pair: Vec<_> =
        counted().filter_map(|mutant| Some(([mutant.from.as_deref()?, mutant.to.as_deref()?], mutant))).collect();
    let sources = by_pair.iter().map(|([from, _], _)| path::parent(from));
    let view = View {
        overview,
        families: report.mutants.iter().map(family).collect(),
        grid: heat_map(&by_family, ""),
        pairs: heat_map(&by_pair, sources.reduce(path::common_folder).unwrap_or_default()),
        trend: report.history.iter().map(|run| run.summary.score.map(percent)).collect(),
        mutants: mutants(report, overview),
    };
    template::render("index.html", &view)
}

fn family(mutant: &MutantRecord) -> &str {
    mutant.family.as_deref().unwrap_or(STORED)
}

/// What needs attention comes first.
fn mutants<'r>(report: &'r Report, overview: &Overview) -> Vec<MutantView<'r>> {
    let members = overview.groups.iter().enumerate();
    let groups: HashMap<&str, usize> =
        members.flat_map(|(group, view)| view.mutants.iter().map(move |hole| (hole.id.as_str(), group))).collect();
    let view = |(index, mutant): (usize, &'r MutantRecord)| MutantView {
        index,
        family: family(mutant),
        standing: standing(mutant),
        group: groups.get(mutant.id.as_str()).copied(),
        command: rerun(report, mutant),
    };
    let mut views: Vec<MutantView> = report.mutants.iter().enumerate().map(view).collect();
    views.sort_by_key(|view| {
        let mutant = &report.mutants[view.index];
        (!mutant.is_new_hole(), !mutant.is_unmeasured(), view.group.unwrap_or(usize::MAX), &mutant.id)
    });
    views
}

fn standing(mutant: &MutantRecord) -> String {
    let is_hole = mutant.verdict.is_hole();
    let words = [
        (true, if mutant.pending { "pending" } else { "counted" }),
        (is_hole, "hole"),
        (mutant.is_new_hole(), "new"),
        (is_hole && !mutant.pending && mutant.accepted.is_some(), "accepted"),
    ];
    Vec::from_iter(words.iter().filter(|(applies, _)| *applies).map(|(_, word)| *word)).join(" ")
}

/// Each mutant comes with its row and its column.
fn heat_map<'r>(placed: &[([&'r str; 2], &MutantRecord)], shared: &'r str) -> HeatMap<'r> {
    let mut cells: HashMap<[&str; 2], Vec<&MutantRecord>> = HashMap::new();
    placed.iter().for_each(|(place, mutant)| cells.entry(*place).or_default().push(mutant));
    let mut left_out = 0;
    let [rows, columns] = [0, 1].map(|axis| {
        let mut holes: HashMap<&str, usize> = HashMap::new();
        for (place, mutant) in placed {
            *holes.entry(place[axis]).or_default() += usize::from(mutant.verdict.is_hole());
        }
        let mut keys: Vec<&str> = holes.keys().copied().collect();
        keys.sort_by_key(|key| (std::cmp::Reverse(holes[key]), *key));
        left_out += keys.len().saturating_sub(MOST_LINES);
        keys.truncate(MOST_LINES);
        keys.sort_unstable();
        keys
    });
    let label =
        |key: &'r str| Label { key, text: path::below(key, shared).filter(|rest| !rest.is_empty()).unwrap_or(key) };
    let row =
        |row: &&'r str| (label(row), columns.iter().map(|column| Some(cell(cells.get(&[*row, *column])?))).collect());
    HeatMap {
        shared,
        rows: rows.iter().map(row).collect(),
        columns: columns.iter().copied().map(label).collect(),
        left_out,
    }
}

fn cell(mutants: &[&MutantRecord]) -> Cell {
    let caught = mutants.iter().filter(|mutant| mutant.verdict == Verdict::Caught).count();
    let scored = mutants.iter().filter(|mutant| mutant.verdict.is_scored()).count();
    Cell { status: score::status(mutants, caught, scored - caught), caught, scored }
}
