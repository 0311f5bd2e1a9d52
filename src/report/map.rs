//! The format of `map.json`, and its views.

use super::model::CheckRecord;
use super::page::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW, first_few};
use crate::catalog::lang::LANGUAGES;
use crate::domain::finding::Evidence;
use crate::domain::path;
use crate::domain::text::counted;
use crate::domain::trial::Failure;
use anstyle::Style;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::{BTreeMap, HashMap};

pub const VERSION: u32 = 1;
pub const MAP_FILE: &str = "map.json";
pub const PICTURE_FILE: &str = "map.html";
const MAX_LABEL: usize = 28;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Map {
    /// The version of this format.
    pub version: u32,
    pub project: String,
    /// `false` if the run was interrupted or failed. The cells that it has still stand.
    pub complete: bool,
    pub interrupted: bool,
    pub failure: Option<Failure>,
    pub check_runs: usize,
    pub seconds: f64,
    pub checks: Vec<CheckRecord>,
    pub folders: Vec<String>,
    pub cells: Vec<Cell>,
    /// Folders from which no test forbids any import, other than of tests or in a cycle.
    pub unguarded: Vec<String>,
    pub tests_never_failed: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Cell {
    pub from: String,
    pub to: String,
    /// The code seems to have such an import already. No status depends on this.
    pub used: bool,
    /// The tests that block it.
    pub by: Vec<String>,
    pub status: CellStatus,
    pub reason: Option<String>,
    pub evidence: Vec<Evidence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CellStatus {
    Blocked,
    Open,
    CompileFailed,
    Inconclusive,
}

/// How a cell is drawn. The symbols differ, so that colour is never the only sign.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Mark {
    pub symbol: &'static str,
    pub meaning: &'static str,
    pub class: &'static str,
    #[serde(skip)]
    style: Style,
}

const BLOCKED: Mark = Mark { symbol: "■", meaning: "blocked", class: "good", style: GREEN };
const UNUSED: Mark = Mark { symbol: "○", meaning: "open and unused", class: "bad", style: RED.bold() };
const USED: Mark = Mark { symbol: "·", meaning: "open and used", class: "quiet", style: PLAIN };
const UNBUILT: Mark = Mark { symbol: "c", meaning: "compile-failed", class: "quiet", style: DIM };
const UNKNOWN: Mark = Mark { symbol: "?", meaning: "inconclusive", class: "warn", style: YELLOW };
pub const MARKS: [Mark; 5] = [BLOCKED, UNUSED, USED, UNBUILT, UNKNOWN];

impl Cell {
    pub fn mark(&self) -> Mark {
        match self.status {
            CellStatus::Blocked => BLOCKED,
            CellStatus::Open if self.used => USED,
            CellStatus::Open => UNUSED,
            CellStatus::CompileFailed => UNBUILT,
            CellStatus::Inconclusive => UNKNOWN,
        }
    }
}

impl Map {
    /// For each folder, its cell towards each folder.
    pub fn rows(&self) -> Vec<Vec<Option<&Cell>>> {
        let cells: HashMap<_, _> = self.cells.iter().map(|cell| ((&cell.from, &cell.to), cell)).collect();
        self.folders
            .iter()
            .map(|from| self.folders.iter().map(|to| cells.get(&(from, to)).copied()).collect())
            .collect()
    }

    /// The shortest end of its path that no other folder has. `java` alone would say nothing of `src/test/java`.
    pub fn label<'f>(&self, folder: &'f str) -> &'f str {
        let ends = folder.rmatch_indices('/').map(|(at, _)| &folder[at + 1..]);
        let is_own = |end: &&str| {
            self.folders.iter().all(|other| other == folder || !format!("/{other}").ends_with(&format!("/{end}")))
        };
        ends.filter(|end| LANGUAGES.iter().all(|language| language.name != *end)).find(is_own).unwrap_or(folder)
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.cells.iter().filter(|cell| cell.mark() == mark).count()
    }

    pub fn is_all_measured(&self) -> bool {
        self.complete && self.count(UNKNOWN) == 0
    }

    /// The heat map, as one HTML page.
    pub fn picture(&self) -> std::io::Result<String> {
        let row = |(folder, cells): (&String, Vec<Option<&Cell>>)| {
            let cells: Vec<_> = cells.into_iter().map(|cell| (cell.map(Cell::mark), cell)).collect();
            json!({ "folder": folder, "label": self.label(folder), "cells": cells })
        };
        let rows: Vec<_> = self.folders.iter().zip(self.rows()).map(row).collect();
        super::template::render(PICTURE_FILE, &json!({ "map": self, "rows": rows, "marks": MARKS }))
    }

    /// `folder` is where the logs lie.
    pub fn draw(&self, folder: &str, page: &mut Page) {
        self.draw_matrix(page);
        page.gap();
        let labels =
            |folders: &[String]| folders.iter().map(|folder| self.label(folder).to_owned()).collect::<Vec<_>>();
        if !self.unguarded.is_empty() {
            page.paragraph("No test guards what these use: ", YELLOW, &first_few(&labels(&self.unguarded), 25));
        }
        if !self.tests_never_failed.is_empty() {
            page.paragraph("Nothing made these tests fail: ", PLAIN, &first_few(&self.tests_never_failed, 10));
        }
        let mut by_reason: BTreeMap<_, Vec<&Cell>> = BTreeMap::new();
        for cell in self.cells.iter().filter(|cell| cell.status == CellStatus::Inconclusive) {
            by_reason.entry(cell.reason.as_deref().unwrap_or_default()).or_default().push(cell);
        }
        for (reason, cells) in by_reason.into_iter().take(5) {
            let log =
                cells[0].evidence.first().map(|cited| format!(" ({}:{})", path::join(folder, &cited.log), cited.line));
            page.paragraph(
                &format!("? {}: ", counted(cells.len(), "cell")),
                PLAIN,
                &format!("{reason}{}", log.unwrap_or_default()),
            );
        }
        page.gap();
        let counts = MARKS
            .iter()
            .filter(|mark| self.count(**mark) > 0)
            .map(|mark| format!("{} {}", self.count(*mark), mark.meaning));
        let state = if self.complete { "" } else { "Incomplete. " };
        let cost = format!("{}, {:.1} s", counted(self.check_runs, "check run"), self.seconds);
        page.line(&[(
            BOLD,
            &format!(
                "{state}{}: {} ({cost})",
                counted(self.cells.len(), "pair"),
                counts.collect::<Vec<_>>().join(", ")
            ),
        )]);
    }

    /// Columns are numbered, and two characters wide, so that 25 folders fit in 80 columns.
    fn draw_matrix(&self, page: &mut Page) {
        let count = self.folders.len();
        let digits = count.to_string().len();
        let longest = self.folders.iter().map(|folder| self.label(folder).chars().count()).max().unwrap_or(0);
        let width = longest.min(MAX_LABEL).min(page.width().saturating_sub(2 * count + digits + 2).max(12));
        page.line(&[(DIM, "May the row's folder import the column's?")]);
        for place in (0..digits).rev() {
            let digit =
                |number: usize| format!(" {}", format!("{number:>digits$}").chars().rev().nth(place).unwrap_or(' '));
            page.line(&[(PLAIN, &" ".repeat(digits + 1 + width)), (DIM, &(1..=count).map(digit).collect::<String>())]);
        }
        for (position, (folder, row)) in self.folders.iter().zip(self.rows()).enumerate() {
            let label: Vec<char> = self.label(folder).chars().collect();
            let label: String = if label.len() > width {
                ['…'].iter().chain(&label[label.len() + 1 - width..]).collect()
            } else {
                label.iter().collect()
            };
            let (number, label) = (format!("{:>digits$} ", position + 1), format!("{label:<width$}"));
            let marks = row.iter().flat_map(|cell| {
                [(PLAIN, " "), cell.map_or((PLAIN, " "), |cell| (cell.mark().style, cell.mark().symbol))]
            });
            page.line(&[(DIM, &*number), (PLAIN, &*label)].into_iter().chain(marks).collect::<Vec<_>>());
        }
        let shown = MARKS.iter().filter(|mark| self.count(**mark) > 0);
        page.gap();
        page.line(
            &shown
                .flat_map(|mark| [(mark.style, mark.symbol), (PLAIN, " "), (DIM, mark.meaning), (PLAIN, "  ")])
                .collect::<Vec<_>>(),
        );
    }
}
