//! Finds profiles by name. The user's own replace built-in ones of the same name.

use super::profile::Profile;
use crate::domain::text::suggestion;
use crate::project::toml_file::{InputError, TomlFile};
use crate::project::{PROFILES_FOLDER, library};
use std::collections::BTreeMap;
use std::path::Path;
use toml::{Table, Value};

pub const GENERIC: &str = "generic";

pub struct Profiles {
    /// For each name, the built-in file and then the user's.
    files: BTreeMap<String, Vec<TomlFile>>,
}

impl Profiles {
    pub fn built_in() -> Self {
        let entries = library::built_in::<library::Rules>("checkers");
        Self { files: entries.into_iter().map(|(name, file)| (name, vec![file])).collect() }
    }

    /// With those under `folder`, which holds `.archmutant/`.
    pub fn load(folder: &Path) -> Result<Self, InputError> {
        let mut profiles = Self::built_in();
        for (name, file) in library::users(folder, PROFILES_FOLDER)? {
            // Merging loses the lines, so each file must first be right by itself.
            file.parse::<Profile>()?;
            profiles.files.entry(name).or_default().push(file);
        }
        Ok(profiles)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|name| !name.starts_with('_'))
    }

    pub fn get(&self, name: &str) -> Result<Profile, InputError> {
        let merged = self.merged(name, &mut Vec::new())?;
        let mut profile: Profile =
            merged.try_into().map_err(|error| InputError::new(format!("profile `{name}`: {error}")))?;
        if profile.title.is_empty() {
            profile.title = name.to_owned();
        }
        Ok(profile)
    }

    /// `used` keeps a file from extending itself, so a user's may extend the one it replaces.
    fn merged(&self, name: &str, used: &mut Vec<String>) -> Result<Table, InputError> {
        let unknown = || InputError::new(format!("unknown profile `{name}`")).help(suggestion(name, self.names()));
        let file = self.files.get(name).ok_or_else(unknown)?.iter().rev().find(|file| !used.contains(&file.name));
        let file = file.ok_or_else(|| InputError::new(format!("profile `{name}` extends itself")))?;
        used.push(file.name.clone());
        let mut table: Table = file.parse()?;
        if let Some(Value::String(base)) = table.remove("extends") {
            let located = |error: InputError| if error.location.is_some() { error } else { error.at(&file.name) };
            inherit(&mut table, self.merged(&base, used).map_err(located)?);
        }
        Ok(table)
    }
}

fn inherit(own: &mut Table, base: Table) {
    for (key, inherited) in base {
        match (own.get_mut(&key), inherited) {
            (Some(Value::Table(own)), Value::Table(inherited)) => inherit(own, inherited),
            (Some(Value::Array(own)), Value::Array(inherited)) => own.extend(inherited),
            (Some(_), _) => {}
            (None, inherited) => drop(own.insert(key, inherited)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Profiles;

    #[test]
    fn every_built_in_profile_loads() {
        let profiles = Profiles::built_in();
        for name in profiles.names() {
            profiles.get(name).unwrap_or_else(|error| panic!("{error}"));
        }
    }
}
