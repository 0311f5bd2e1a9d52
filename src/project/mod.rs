pub mod globs;
pub mod library;
pub mod pattern;
pub mod toml_file;
pub mod tree;
