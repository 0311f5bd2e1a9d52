//! A command's output as it stands in the log, with the text of its JUnit reports appended.

use crate::domain::finding::Evidence;
use junit_parser::{TestCase, TestStatus, TestSuite};
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

const MAX_QUOTE_CHARS: usize = 600;

#[derive(Debug, Default)]
pub struct Transcript {
    text: String,
    /// Where the command's own output ends.
    output_end: usize,
    line_starts: Vec<usize>,
    pub(super) cases: Vec<Case>,
    pub(super) unreadable_report: Option<String>,
    log: String,
    lines_before: usize,
}

#[derive(Debug)]
pub(super) struct Case {
    pub name: String,
    pub suite: Option<String>,
    pub status: Status,
    /// The line that announces it, and its message.
    pub at: usize,
    pub message: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Passed,
    Skipped,
    Failed,
    /// It threw something other than an assertion's error.
    Crashed,
}

impl Transcript {
    /// `lines_before` is how many lines precede it in `log`.
    pub fn new(output: &str, log: &str, lines_before: usize) -> Self {
        let mut transcript = Self { log: log.to_owned(), lines_before, ..Self::default() };
        transcript.push(output);
        transcript.output_end = transcript.text.len();
        transcript
    }

    pub fn add_report(&mut self, path: &str, xml: impl std::io::BufRead) {
        self.push(&format!("--- JUnit report {path}"));
        match junit_parser::from_reader(xml) {
            Ok(report) => report.suites.iter().for_each(|suite| self.add_suite(suite)),
            Err(error) => self.unreadable_report = Some(format!("the JUnit report {path} can't be read: {error}")),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn output(&self) -> &str {
        &self.text[..self.output_end]
    }

    /// The line that holds the byte at `offset`.
    pub fn evidence(&self, offset: usize) -> Evidence {
        let line = self.line_starts.partition_point(|start| *start <= offset).max(1);
        let quote = self.text[self.lines(offset..offset)].trim().chars().take(MAX_QUOTE_CHARS).collect();
        Evidence { log: self.log.clone(), line: self.lines_before + line, quote }
    }

    /// The last line of output that says something.
    pub fn closing_evidence(&self) -> Option<Evidence> {
        self.output().rfind(char::is_alphanumeric).map(|offset| self.evidence(offset))
    }

    /// The whole lines that `range` touches, without the last line break.
    pub(super) fn lines(&self, range: Range<usize>) -> Range<usize> {
        let inner = &self.text[range.clone()];
        let from = range.end - inner.trim_start_matches('\n').len();
        let to = (range.start + inner.trim_end_matches('\n').len()).max(from);
        let start = self.text[..from].rfind('\n').map_or(0, |at| at + 1);
        start..self.text[to..].find('\n').map_or(self.text.len(), |at| to + at)
    }

    fn add_suite(&mut self, suite: &TestSuite) {
        suite.cases.iter().for_each(|case| self.add_case(case));
        suite.suites.iter().for_each(|nested| self.add_suite(nested));
    }

    fn add_case(&mut self, case: &TestCase) {
        let (status, message, text) = match &case.status {
            TestStatus::Success => (Status::Passed, "", ""),
            TestStatus::Skipped(_) => (Status::Skipped, "", ""),
            TestStatus::Error(error) => (Status::Crashed, &*error.message, &*error.text),
            TestStatus::Failure(failure) => {
                let crashed = [&failure.failure_type, &failure.message].into_iter().any(|text| is_exception(text));
                (if crashed { Status::Crashed } else { Status::Failed }, &*failure.message, &*failure.text)
            }
        };
        let suite = case.classname.clone().filter(|suite| !suite.is_empty());
        let at = self.text.len();
        self.push(&format!("{status:?}: {} {}", suite.as_deref().unwrap_or_default(), case.original_name));
        let start = self.text.len();
        // Most reporters repeat the message in the text, and some add a line to a shortened one.
        message.lines().filter(|line| !text.contains(line.trim())).for_each(|line| self.push(line));
        self.push(text);
        self.cases.push(Case { name: case.original_name.clone(), suite, status, at, message: start..self.text.len() });
    }

    fn push(&mut self, text: &str) {
        static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([0-9A-B])").expect("valid regex")
        });
        for line in ESCAPE.replace_all(text, "").lines().flat_map(|line| line.trim_end_matches('\r').split('\r')) {
            self.line_starts.push(self.text.len());
            self.text.extend([line, "\n"]);
        }
    }
}

/// Some reporters file every exception under `<failure>`.
fn is_exception(type_or_message: &str) -> bool {
    let name = type_or_message.split([':', ' ', '\n']).next().unwrap_or_default();
    let is_thrown = name.strip_suffix("Exception").or(name.strip_suffix("Error")).is_some_and(|kind| !kind.is_empty());
    is_thrown && !["Assert", "Expect", "Fail", "Violation", "Comparison"].iter().any(|word| name.contains(word))
}
