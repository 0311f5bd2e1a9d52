//! Scratch copies: copy, inject, reset, run a command.

pub mod area;
pub mod command;
pub mod copy;
pub mod environment;
pub mod git;
pub mod interrupt;
pub mod snapshot;
pub mod workspace;

use std::io;
use std::path::Path;

/// Adds the path to an error, which the system leaves out.
fn about<T>(path: &Path, result: io::Result<T>) -> io::Result<T> {
    result.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}
