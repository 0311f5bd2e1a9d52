//! Turns a command's output into findings, by what a profile knows.

pub mod check;
mod findings;
pub mod profile;
pub mod profiles;
pub mod reading;
pub mod transcript;
