//! One trial's log, which its evidence cites.

use crate::domain::finding::Evidence;
use std::io;

/// Where logs go.
pub trait LogStore: Sync {
    /// The name of a new log.
    fn reserve(&self) -> io::Result<String>;
    fn store(&self, name: &str, text: &str) -> io::Result<()>;
}

pub(super) struct Log {
    pub name: String,
    pub text: String,
    pub lines: usize,
}

impl Log {
    /// Returns the last line added, as evidence.
    pub fn add(&mut self, text: &str) -> Evidence {
        for line in text.lines() {
            self.text.extend([line, "\n"]);
            self.lines += 1;
        }
        Evidence {
            log: self.name.clone(),
            line: self.lines,
            quote: text.lines().next_back().unwrap_or_default().to_owned(),
        }
    }
}
