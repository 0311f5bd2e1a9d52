//! `summary.md`: short enough for a pull-request comment, however large the report.

use super::overview::Overview;
use super::template;
use minijinja::value::Serde;
use minijinja::{Value, context};
use std::io;

/// GitHub takes 65,536 characters in a comment. The rest is room for what a workflow adds.
pub const MAX_BYTES: usize = 60_000;

pub fn render(overview: &Overview) -> io::Result<String> {
    let overview = Value::from(Serde(overview));
    let mut most = 16;
    loop {
        let summary = template::render("summary.md", &context! { most, ..overview.clone() })?;
        if summary.len() <= MAX_BYTES || most == 0 {
            return Ok(summary);
        }
        most /= 2;
    }
}
