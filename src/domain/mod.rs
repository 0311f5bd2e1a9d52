//! Plain data that every other layer shares. No I/O.

pub mod base;
pub mod change;
pub mod coverage;
pub mod finding;
pub mod mutant;
pub mod names;
pub mod path;
pub mod rule;
pub mod text;
pub mod trial;
pub mod verdict;
