//! `report.json`, and the views that are rendered from it alone.

mod base;
mod cause;
pub mod compare;
pub mod folder;
pub mod history;
pub mod holes;
mod html;
mod junit;
pub mod logs;
pub mod map;
pub mod markdown;
pub mod merge;
pub mod model;
mod overview;
pub mod page;
pub mod record;
mod sarif;
mod score;
pub mod template;
pub mod terminal;

use folder::OutFolder;
use model::Report;
use overview::Overview;
use std::io;

pub const REPORT_FILE: &str = "report.json";
pub const PAGE_FILE: &str = "index.html";
const SUMMARY_FILE: &str = "summary.md";
const JUNIT_FILE: &str = "junit.xml";
const SARIF_FILE: &str = "report.sarif";

/// The files that a run writes beside its logs.
pub const FILES: &[&str] = &[REPORT_FILE, PAGE_FILE, SUMMARY_FILE, JUNIT_FILE, SARIF_FILE];
/// All but the record itself.
pub const VIEWS: &[&str] = FILES.split_at(1).1;

pub fn write(report: &Report, out: &OutFolder) -> io::Result<()> {
    out.write_json(REPORT_FILE, report)?;
    let overview = Overview::of(report);
    out.write(PAGE_FILE, &html::render(&overview)?)?;
    out.write(SUMMARY_FILE, &markdown::render(&overview)?)?;
    out.write(JUNIT_FILE, &junit::render(report)?)?;
    out.write_json(SARIF_FILE, &sarif::render(report))
}
