//! Finds out what a project's checks forbid, without any rules: the work of `map` and `init`.

pub mod detect;
pub mod draft;
mod fold;
pub mod folders;
pub mod grid;
mod presets;
mod roles;
pub mod search;
