//! What the tests share.

pub mod audits;
pub mod project;
pub mod recorded;
pub mod tools;

pub use project::{Project, Run};

use std::path::{Path, PathBuf};

/// A path in this repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
