//! Decides what a command's ending and output amount to.

use super::check::{Check, fill, group};
use super::profile::ProblemScope;
use super::transcript::{Status, Transcript};
use crate::domain::finding::{Evidence, Format, Reading};
use crate::domain::names::Vocabulary;
use crate::domain::trial::{Ending, Outcome};
use crate::project::pattern::Pattern;
use regex::{Captures, Regex};

/// One finished command, and what is needed to understand it.
pub struct Reader<'a> {
    pub check: &'a Check,
    pub transcript: &'a Transcript,
    pub ending: Ending,
    /// The log's line on how the command ended.
    pub ending_evidence: Evidence,
    /// Those of the project's paths and of the trial's.
    pub vocabularies: Vec<&'a Vocabulary>,
    pub changed: &'a [&'a str],
    /// The project's folder in the copy.
    pub copy: &'a str,
}

type Trouble = (String, Evidence);

impl Reader<'_> {
    /// Reads a `compile`. `None` means that it built. A formatter refuses `garbled` source before
    /// the compiler can, which shows just as well that the build reads it.
    pub fn read_compile(&self, garbled: bool) -> Option<Outcome> {
        if self.ending == Ending::Code(0) {
            return None;
        }
        let cut_short = self.cut_short(false).map(|(reason, evidence)| (format!("`compile` {reason}"), evidence));
        Some(match cut_short.or_else(|| self.problem(|scope| !garbled && scope == Some(ProblemScope::Build))) {
            Some((reason, evidence)) => Outcome::Broken { reason, evidence: Some(evidence) },
            None => self.unbuilt(),
        })
    }

    /// Reads a `run`. Unless it is known to have `compiled`, it may turn out not to have built.
    pub fn read_run(&self, position: usize, compiled: bool) -> Result<Reading, Outcome> {
        let passed = self.ending == Ending::Code(0);
        let mut reading =
            Reading { check: position, passed, evidence: self.ending_evidence.clone(), ..Reading::default() };
        let mut trouble = self.cut_short(self.check.profile.output.exit_counts_findings);
        if let Some((reason, _)) = &mut trouble {
            *reason = format!("the check {reason}");
        } else if !passed {
            trouble = self.problem(|scope| scope == Some(ProblemScope::Build));
            match self.compiler_error().filter(|_| trouble.is_none()) {
                Some(_) if !compiled => return Err(self.unbuilt()),
                Some(evidence) => {
                    trouble = Some(("the check can't parse what `compile` accepted".to_owned(), evidence))
                }
                None => {}
            }
        }
        self.collect(&mut reading);
        if let Some((reason, evidence)) = trouble.or_else(|| self.trouble_in(&reading)) {
            reading.problem = Some(reason);
            reading.evidence = evidence;
        }
        Ok(reading)
    }

    fn trouble_in(&self, reading: &Reading) -> Option<Trouble> {
        let format = &self.check.profile.output;
        let unexplained = !reading.passed && reading.findings.iter().all(|finding| finding.format == Format::Line);
        let applies = |scope| match scope {
            None => true,
            Some(ProblemScope::Failing) => !reading.passed,
            Some(ProblemScope::Unexplained) => unexplained,
            Some(ProblemScope::Incidental) => {
                !unexplained && !reading.passed && reading.findings.iter().all(|finding| finding.test.incidental)
            }
            Some(ProblemScope::Build) => false,
        };
        if let Some(trouble) = self.problem(applies) {
            return Some(trouble);
        }
        let cases = &self.transcript.cases;
        let crashed = cases.iter().find(|case| case.status == Status::Crashed);
        if let Some(case) = crashed.filter(|_| unexplained || reading.ran.is_empty()) {
            let at = if case.message.is_empty() { case.at } else { case.message.start };
            return Some((format!("the test {} crashed", case.name), self.transcript.evidence(at)));
        }
        let shows_none =
            |signs: &[Pattern]| !signs.is_empty() && !signs.iter().any(|sign| sign.is_match(self.transcript.text()));
        let reports = &self.check.profile.junit;
        let reason = match self.ending {
            _ if self.transcript.unreadable_report.is_some() => self.transcript.unreadable_report.clone()?,
            _ if reading.ran.is_empty() && !cases.is_empty() => "no tests ran: all were skipped".to_owned(),
            Ending::Code(1..) if reading.ran.is_empty() && !reports.is_empty() => {
                "no tests ran: the check failed before it wrote a JUnit report".to_owned()
            }
            _ if reading.ran.is_empty() && !reports.is_empty() => {
                let globs = reports.patterns().collect::<Vec<_>>().join(", ");
                format!("no tests ran: the check wrote no JUnit report with a test to {globs}")
            }
            _ if reading.ran.is_empty() && shows_none(&format.passed) => {
                "no tests ran: the output lists none".to_owned()
            }
            _ if shows_none(&format.finished) => {
                format!(
                    "the output has no closing line of {}: it stopped early, or uses another format",
                    self.check.profile.title
                )
            }
            Ending::Code(code)
                if code != 0 && !format.failure_codes.is_empty() && !format.failure_codes.contains(&code) =>
            {
                format!("the check exited with {code}, which is not how it reports a violation")
            }
            _ => return None,
        };
        Some((reason, self.closing_evidence()))
    }

    /// Why the command gave no answer of its own.
    fn cut_short(&self, any_code_is_own: bool) -> Option<Trouble> {
        let reason = match self.ending {
            Ending::TimedOut(limit) => format!("timed out after {:.0?}; if it needs longer, set `timeout`", limit),
            Ending::Signal(signal) => format!("was killed by signal {signal}"),
            Ending::Code(_) if any_code_is_own => return None,
            Ending::Code(126 | 127) => {
                let reason = "needs a program that is missing or can't be run; install it, or do so in `setup`";
                return Some((reason.to_owned(), self.closing_evidence()));
            }
            Ending::Code(code @ 129..=159) => format!("was killed by signal {}", code - 128),
            Ending::Code(_) => return None,
        };
        Some((reason, self.ending_evidence.clone()))
    }

    fn problem(&self, applies: impl Fn(Option<ProblemScope>) -> bool) -> Option<Trouble> {
        let known = self.check.profile.output.problem.iter().filter(|problem| applies(problem.only));
        let is_averted = |unless: &Pattern| unless.is_match(&self.check.run);
        known.filter(|problem| !problem.unless.as_ref().is_some_and(is_averted)).find_map(|problem| {
            let (found, evidence) = self.first_match(&problem.pattern)?;
            Some((fill(&problem.reason, |key| group(&problem.pattern, &found, key)), evidence))
        })
    }

    fn compiler_error(&self) -> Option<Evidence> {
        self.check.profile.output.unbuilt.iter().find_map(|pattern| Some(self.first_match(pattern)?.1))
    }

    fn first_match(&self, pattern: &Regex) -> Option<(Captures<'_>, Evidence)> {
        let text = self.transcript.text();
        pattern.captures_iter(text).find_map(|found| {
            let lines = self.transcript.lines(found.get_match().range());
            let is_finding =
                self.check.violation.as_ref().is_some_and(|violation| violation.is_match(&text[lines.clone()]));
            (!is_finding).then(|| (found, self.transcript.evidence(lines.start)))
        })
    }

    fn unbuilt(&self) -> Outcome {
        let output = self.transcript.output();
        let names_a_change = |line: &&str| {
            !line.to_lowercase().contains("warn")
                && self.changed.iter().any(|path| line.contains(crate::domain::path::file_name(path)))
        };
        let telling = output.lines().find(names_a_change).and_then(|line| output.find(line));
        let evidence = telling.map(|offset| self.transcript.evidence(offset)).or_else(|| self.compiler_error());
        Outcome::Unbuilt {
            output: output.to_lowercase(),
            evidence: evidence.unwrap_or_else(|| self.closing_evidence()),
        }
    }

    fn closing_evidence(&self) -> Evidence {
        self.transcript.closing_evidence().unwrap_or_else(|| self.ending_evidence.clone())
    }
}
