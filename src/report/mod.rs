//! `report.json`, and the views that are rendered from it alone.

mod cause;
pub mod folder;
pub mod holes;
pub mod map;
pub mod model;
pub mod page;
pub mod record;
mod score;
pub mod template;
pub mod terminal;

use folder::OutFolder;
use model::Report;
use std::io;

pub const REPORT_FILE: &str = "report.json";

/// The files that a run writes beside its logs.
pub const FILES: &[&str] = &[REPORT_FILE];

pub fn write(report: &Report, out: &OutFolder) -> io::Result<()> {
    out.write_json(REPORT_FILE, report)
}
