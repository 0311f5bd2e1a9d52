//! Profiles, forms and presets: the built-in files and the user's own, read alike.

use super::toml_file::{InputError, TomlFile};
use crate::domain::path;
use rust_embed::Embed;
use std::path::Path;

pub const MAX_FILES: usize = 20_000;

#[derive(Embed)]
#[folder = "rules"]
pub struct Rules;

#[derive(Embed)]
#[folder = "mutants"]
pub struct Forms;

/// A TOML file, under its path in its folder without the extension.
pub type Entry = (String, TomlFile);

pub fn built_in<Shelf: Embed>(folder: &str) -> Vec<Entry> {
    let read = |name: &str| {
        let key = path::below(name, folder)?.strip_suffix(".toml")?;
        let text = String::from_utf8_lossy(&Shelf::get(name)?.data).into_owned();
        Some((key.to_owned(), TomlFile::new(format!("built-in {name}"), &text)))
    };
    let mut entries: Vec<Entry> = Shelf::iter().filter_map(|name| read(&name)).collect();
    entries.sort_by(|one, other| one.0.cmp(&other.0));
    entries
}

/// The TOML files in and below a folder of the project. Hidden ones are editors' leftovers.
pub fn users(project: &Path, folder: &str) -> Result<Vec<Entry>, InputError> {
    let top = project.join(folder);
    if !top.exists() {
        return Ok(Vec::new());
    }
    let mut names = Vec::new();
    for entry in ignore::WalkBuilder::new(&top).standard_filters(false).hidden(true).follow_links(true).build() {
        let entry = entry.map_err(|error| InputError::new(error).at(folder))?;
        if entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            names.push(entry.path().strip_prefix(&top).unwrap_or(entry.path()).to_string_lossy().into_owned());
        }
        if names.len() > MAX_FILES {
            return Err(InputError::new(format!("holds more than the limit of {MAX_FILES} files")).at(folder));
        }
    }
    names.sort();
    let read = |name: String| {
        let file = TomlFile::read(&top.join(&name), &path::join(folder, &name))?;
        Ok((path::join(path::parent(&name), path::stem(&name)), file))
    };
    names.into_iter().map(read).collect()
}
