//! The user's files.

pub mod accepted;
pub mod anchors;
pub mod config;
pub mod globs;
pub mod library;
pub mod pattern;
pub mod protection;
pub mod recipe;
pub mod revision;
pub mod stored;
pub mod toml_file;
pub mod tree;
pub mod uncommitted;

pub const CONFIG_FILE: &str = "archmutant.toml";
pub const OWN_FOLDER: &str = ".archmutant";
pub const ACCEPTED_FILE: &str = ".archmutant/accepted.toml";
pub const MUTANTS_FOLDER: &str = ".archmutant/mutants";
pub const REJECTED_FOLDER: &str = ".archmutant/rejected";
pub const RETIRED_FOLDER: &str = ".archmutant/retired";
pub const PROFILES_FOLDER: &str = ".archmutant/profiles";
pub const FORMS_FOLDER: &str = ".archmutant/forms";
pub const REPORTS_FOLDER: &str = ".archmutant/reports";
