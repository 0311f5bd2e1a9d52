//! Picks the findings, the warnings and the tests out of a transcript.

use super::reading::Reader;
use super::transcript::{Case, Status};
use crate::domain::finding::{Finding, Format, Reading, Test};
use crate::domain::names;
use crate::project::pattern::Pattern;
use regex::Captures;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// What a group captured, by the offset of each match.
type Headings = BTreeMap<usize, String>;

impl Reader<'_> {
    pub(super) fn collect(&self, reading: &mut Reading) {
        reading.each_test_decides = self.check.profile.output.each_test_decides;
        self.collect_output(reading);
        for case in &self.transcript.cases {
            self.collect_case(case, reading);
        }
        for tests in [&mut reading.ran, &mut reading.failed] {
            tests.sort();
            tests.dedup();
        }
    }

    fn collect_output(&self, reading: &mut Reading) {
        let format = &self.check.profile.output;
        let output = 0..self.transcript.output().len();
        let (tests, files) = (self.captured(&format.test_heading, "test"), self.captured(&format.file_heading, "file"));
        let above = |headings: &Headings, at: usize| headings.range(..=at).next_back().map(|(_, text)| text.clone());
        let build = |(lines, found): &(Range<usize>, Captures)| {
            let named = found.name("test").map(|test| test.as_str().trim().to_owned()).filter(|test| !test.is_empty());
            let test = named
                .or_else(|| above(&tests, lines.start))
                .map_or_else(|| self.anonymous(), |name| self.check.test(name));
            let text = format!("{} {}", above(&files, lines.start).unwrap_or_default(), self.subject(lines, found));
            self.finding(test, &text, Format::Known, lines.clone())
        };
        let warnings = self.matches(&format.warning, output.clone());
        let warned: HashSet<usize> = warnings.iter().flat_map(|(lines, _)| self.line_starts(lines.clone())).collect();
        let findings = self.matches(&format.finding, output.clone());
        reading.findings.extend(findings.iter().filter(|(lines, _)| !warned.contains(&lines.start)).map(build));
        let warnings_fail = format.warnings_fail.iter().any(|pattern| pattern.is_match(self.transcript.output()));
        let warnings_go_to = if warnings_fail { &mut reading.findings } else { &mut reading.warnings };
        warnings_go_to.extend(warnings.iter().map(build));

        let totals = self.captured(&format.total, "count");
        let total: usize = totals.values().filter_map(|count| count.parse::<usize>().ok()).sum();
        reading.counted = !totals.is_empty() && total == reading.findings.len() + reading.warnings.len();

        reading.ran.extend(self.captured(&format.passed, "test").into_values().map(|name| self.check.test(name)));
        for (at, name) in self.captured(&format.failed, "test") {
            let test = self.check.test(&name);
            if !reading.findings.iter().any(|finding| finding.test == test) {
                let start = tests.iter().rfind(|(_, heading)| **heading == name).map(|(start, _)| *start);
                let end = |start: usize| tests.range(start + 1..).next().map_or(output.end, |(next, _)| *next);
                let message = start.map_or(self.transcript.lines(at..at), |start| start..end(start));
                reading.findings.extend(self.read_message(&test, message));
            }
            reading.ran.push(test.clone());
            reading.failed.push(test);
        }
        if format.finding.is_empty() && format.failed.is_empty() && self.check.profile.junit.is_empty() {
            let lines = self.line_starts(output).filter(|start| !warned.contains(start));
            reading.findings.extend(lines.filter_map(|start| self.bare_line(start)));
        }
    }

    fn collect_case(&self, case: &Case, reading: &mut Reading) {
        let test = Test { suite: case.suite.clone(), ..self.check.test(&case.name) };
        let matches = self.matches(&self.check.profile.output.junit_finding, case.message.clone());
        let known = matches
            .iter()
            .map(|(lines, found)| self.finding(test.clone(), self.subject(lines, found), Format::Known, lines.clone()));
        match case.status {
            Status::Skipped => return,
            Status::Crashed if matches.is_empty() => return,
            Status::Passed => {}
            Status::Failed | Status::Crashed => {
                reading.findings.extend(known);
                if matches.is_empty() {
                    let message =
                        if case.message.is_empty() { case.at..case.message.end } else { case.message.clone() };
                    reading.findings.extend(self.read_message(&test, message));
                }
                reading.failed.push(test.clone());
            }
        }
        reading.ran.push(test.clone());
    }

    /// A failed test's message in no known format is one finding, unless the user vouches for its lines.
    fn read_message(&self, test: &Test, message: Range<usize>) -> Vec<Finding> {
        let text = self.transcript.text();
        if self.check.vouched {
            let lines = self.line_starts(message.clone()).map(|start| self.transcript.lines(start..start));
            let each = lines.map(|line| self.finding(test.clone(), &text[line.clone()], Format::Known, line));
            let about_changes: Vec<Finding> = each.filter(|finding| self.is_about_a_change(finding)).collect();
            if !about_changes.is_empty() {
                return about_changes;
            }
        }
        vec![self.finding(test.clone(), &text[message.clone()], Format::Message, message)]
    }

    /// The baseline keeps every line, since any file may be edited later.
    fn bare_line(&self, start: usize) -> Option<Finding> {
        let line = self.transcript.lines(start..start);
        let text = &self.transcript.text()[line.clone()];
        let is_baseline = self.changed.is_empty();
        if !is_baseline && !self.mentions_a_change(text) {
            return None;
        }
        let finding = self.finding(self.anonymous(), text, Format::Line, line);
        (is_baseline || self.is_about_a_change(&finding)).then_some(finding)
    }

    fn finding(&self, test: Test, text: &str, format: Format, lines: Range<usize>) -> Finding {
        let text = text.replace(&format!("{}/", self.copy), "");
        let line = |start: &usize| &self.transcript.text()[self.transcript.lines(*start..*start)];
        let starts: Vec<usize> = self.line_starts(lines.clone()).collect();
        let telling = (starts.len() > 1).then(|| starts.iter().find(|start| self.mentions_a_change(line(start))));
        let quoted = telling.flatten().or_else(|| starts.iter().find(|start| !line(start).trim().is_empty()));
        Finding {
            names: names::find(&text, &self.vocabularies),
            text: text.to_lowercase(),
            format,
            evidence: self.transcript.evidence(*quoted.unwrap_or(&lines.start)),
            test,
        }
    }

    fn mentions_a_change(&self, line: &str) -> bool {
        let stem = |path| crate::domain::path::stem(path);
        self.changed.iter().any(|path| line.contains(stem(path)))
    }

    fn is_about_a_change(&self, finding: &Finding) -> bool {
        let mut mentioned =
            self.changed.iter().filter(|path| finding.text.contains(&crate::domain::path::stem(path).to_lowercase()));
        mentioned.any(|path| names::refers_to(&finding.text, &finding.names, path))
    }

    fn anonymous(&self) -> Test {
        Test { anonymous: true, ..Test::named(&self.check.name) }
    }

    fn subject<'t>(&'t self, lines: &Range<usize>, found: &Captures<'t>) -> &'t str {
        found.name("subject").map_or(&self.transcript.text()[lines.clone()], |subject| subject.as_str())
    }

    /// Each match with its whole lines, in order. A line belongs to the first pattern that matches it.
    fn matches(&self, patterns: &[Pattern], within: Range<usize>) -> Vec<(Range<usize>, Captures<'_>)> {
        let text = &self.transcript.text()[within.clone()];
        let mut by_line: BTreeMap<usize, (usize, Vec<_>)> = BTreeMap::new();
        for (rank, pattern) in patterns.iter().enumerate() {
            for found in pattern.captures_iter(text).filter(|found| !found.get_match().is_empty()) {
                let range = found.get_match().range();
                let lines = self.transcript.lines(within.start + range.start..within.start + range.end);
                let (owner, on_line) = by_line.entry(lines.start).or_insert((rank, Vec::new()));
                // Only a `subject` can tell two findings on one line apart.
                if *owner == rank && (on_line.is_empty() || found.name("subject").is_some()) {
                    on_line.push((lines, found));
                }
            }
        }
        by_line.into_values().flat_map(|(_, on_line)| on_line).collect()
    }

    fn captured(&self, patterns: &[Pattern], group: &str) -> Headings {
        let all = patterns.iter().flat_map(|pattern| pattern.captures_iter(self.transcript.output()));
        all.filter_map(|found| Some((found.get_match().start(), found.name(group)?.as_str().trim().to_owned())))
            .collect()
    }

    fn line_starts(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        self.transcript.text()[range.clone()]
            .split_inclusive('\n')
            .scan(range.start, |next, line| Some(std::mem::replace(next, *next + line.len())))
    }
}
