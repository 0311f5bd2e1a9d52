//! Remembers which changes a `compile` has accepted in this audit.

use crate::domain::change::Change;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;

/// By the hash of the command and the change, since the changes themselves would double the memory.
#[derive(Default)]
pub(super) struct Builds {
    hasher: RandomState,
    logs: Mutex<HashMap<u64, String>>,
}

impl Builds {
    pub fn remember(&self, command: &str, changes: &[(&str, &Change)], log: &str) {
        let built = changes.iter().map(|(_, change)| (self.hasher.hash_one((command, change)), log.to_owned()));
        self.logs.lock().expect("not poisoned").extend(built);
    }

    /// The logs that show all of these to compile.
    pub fn proof(&self, command: &str, changes: &[(&str, &Change)]) -> Option<Vec<String>> {
        let logs = self.logs.lock().expect("not poisoned");
        let log_of = |(_, change): &(&str, &Change)| logs.get(&self.hasher.hash_one((command, change))).cloned();
        let mut proof = changes.iter().map(log_of).collect::<Option<Vec<_>>>()?;
        proof.sort();
        proof.dedup();
        Some(proof).filter(|proof| !proof.is_empty())
    }
}
