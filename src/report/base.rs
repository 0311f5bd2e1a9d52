//! For the terminal: how the judge differs from the revision whose rules were used.

use super::page::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW};
use crate::domain::base::{Base, FileState};

pub fn render(base: &Base, page: &mut Page) {
    let Base { revision, commit, changed_checks, changed_files } = base;
    page.heading(&format!("Judged with the rules, mutants and accepted holes of {revision} ({commit:.10})"));
    if changed_checks.is_empty() && changed_files.is_empty() {
        page.line(&[(DIM, "  No check and no protected file has changed.")]);
    }
    for changed in changed_checks {
        page.paragraph("  ", YELLOW.bold(), &changed.message);
        for (sign, style, text) in [("    - ", RED, &changed.before), ("    + ", GREEN, &changed.after)] {
            text.iter().flat_map(|text| text.lines()).for_each(|line| page.line(&[(style, sign), (style, line)]));
        }
    }
    if !changed_files.is_empty() {
        page.line(&[(BOLD, "  These protected files differ, and need a review of their own:")]);
    }
    for file in changed_files {
        let state = match file.change {
            FileState::Added => "added",
            FileState::Modified => "modified",
            FileState::Deleted => "deleted",
        };
        page.line(&[(YELLOW, &format!("    {state:<9}")), (PLAIN, &file.path)]);
    }
    page.gap();
}
