//! Rust's checkers and forms.

mod cargo_deny;
mod cargo_test;
mod clippy;
mod language;
