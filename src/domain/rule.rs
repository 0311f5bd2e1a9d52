//! What a team intends.

use super::finding::Test;
use super::text::wildcard;
use regex::Regex;

#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub id: String,
    pub intent: String,
    /// Its line in `archmutant.toml`.
    pub line: usize,
    /// The tests meant to catch it. Without any, all count but the incidental ones.
    pub tests: Vec<TestPattern>,
    /// Positions in the configuration.
    pub checks: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct TestPattern {
    pub text: String,
    regex: Regex,
}

impl TestPattern {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), regex: wildcard(text) }
    }

    pub fn matches(&self, test: &Test) -> bool {
        self.regex.is_match(&test.name) || test.spellings().iter().any(|spelling| self.regex.is_match(spelling))
    }
}

impl Rule {
    /// Whether the test is meant for this rule.
    pub fn means(&self, test: &Test) -> bool {
        match self.tests.is_empty() {
            true => !test.incidental,
            false => self.tests.iter().any(|pattern| pattern.matches(test)),
        }
    }
}
