//! The user's files.

pub mod accepted;
pub mod config;
pub mod globs;
pub mod library;
pub mod pattern;
pub mod protection;
pub mod stored;
pub mod toml_file;
pub mod tree;

pub const CONFIG_FILE: &str = "archmutant.toml";
pub const OWN_FOLDER: &str = ".archmutant";
pub const ACCEPTED_FILE: &str = ".archmutant/accepted.toml";
pub const MUTANTS_FOLDER: &str = ".archmutant/mutants";
pub const PROFILES_FOLDER: &str = ".archmutant/profiles";
pub const FORMS_FOLDER: &str = ".archmutant/forms";
pub const REPORTS_FOLDER: &str = ".archmutant/reports";
