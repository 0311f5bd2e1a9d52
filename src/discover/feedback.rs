//! The part of a trial's output that helps a model to do better next time.

use crate::domain::finding::Evidence;
use crate::domain::verdict::Verdict;
use crate::report::folder::OutFolder;
use regex::Regex;
use std::sync::LazyLock;

/// A compiler explains an error around the line that names the file.
const LINES_ABOVE: usize = 2;
const LINES_BELOW: usize = 12;
const LINE_LENGTH: usize = 300;

pub fn output(out: &OutFolder, verdict: Verdict, evidence: &[Evidence]) -> String {
    match (verdict, evidence.first()) {
        (Verdict::CompileFailed | Verdict::Inconclusive, Some(cited)) => {
            let log = std::fs::read_to_string(out.path(&cited.log)).unwrap_or_default();
            let around = log.lines().take(cited.line + LINES_BELOW).skip(cited.line.saturating_sub(LINES_ABOVE + 1));
            clipped(&Vec::from_iter(around.skip_while(|line| line.starts_with(['#', '$']))))
        }
        (Verdict::Missed, _) => String::new(),
        _ => clipped(&Vec::from_iter(evidence.iter().map(|cited| cited.quote.as_str()))),
    }
}

/// Paths start at the copy's top: the rest is noise, and tells an agent where its judge lives.
pub(super) fn clipped(lines: &[&str]) -> String {
    static COPY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:/[^/\s]+)+/archmutant-\w{6}/(?:(?:copy|side)\d+/[^/\n]+/)?").expect("valid regex")
    });
    let clip = |line: &&str| COPY.replace_all(line, "").chars().take(LINE_LENGTH).collect::<String>();
    lines.iter().map(clip).collect::<Vec<_>>().join("\n")
}
