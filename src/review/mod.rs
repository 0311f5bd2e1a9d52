//! What waits for a person's decision, and how a decision is written into the user's files.

pub mod agenda;
pub mod decisions;
mod selectors;
mod toml_text;
