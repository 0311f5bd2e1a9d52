//! A small shop in three layers. `tests/architecture.rs` guards them.

pub mod application;
pub mod domain;
pub mod infrastructure;
pub mod testing;
