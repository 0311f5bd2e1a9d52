//! Maps a path to the way a language names and imports it.

mod go;
mod java;
mod python;
mod rust;
mod typescript;

use crate::domain::change::appended;
use crate::domain::path;
use crate::project::tree::Tree;
use std::collections::BTreeMap;

/// What a form's templates may ask about a file.
pub type Facts = BTreeMap<&'static str, minijinja::Value>;

/// An `Err` is one short clause on why the project can't express this; users see it under
/// `not_examined`. Paths are relative to the project, and new files are not on disk.
pub trait Language: Sync {
    /// Where a new file goes, for a place that is this folder. A module's top folder, say, leads
    /// to its root package.
    fn home(&self, folder: &str) -> Result<String, String> {
        Ok(folder.to_owned())
    }

    /// For a language that imports whole folders: the one in or below `folder` that gets a source
    /// file or, given its `user`, a target. `name` is free for a new one.
    fn package(&self, folder: &str, _user: Option<&str>, _name: &str) -> String {
        folder.to_owned()
    }

    /// The extension for a new file in this home.
    fn extension(&self, home: &str) -> String;

    /// The token as the name of a file.
    fn file_name(&self, token: &str) -> String {
        token.to_owned()
    }

    /// A template's `file`: its package, its language level, its module system.
    fn describe(&self, path: &str) -> Result<Facts, String>;

    /// How the file at `user` refers to the one at `used`.
    fn refer(&self, user: &str, used: &str) -> Result<Facts, String>;

    /// How it refers to an entry of `forbid_external`.
    fn refer_external(&self, user: &str, name: &str) -> Result<Facts, String>;

    /// Lines to append, by path, that make these new files part of the build. The path may be one
    /// of the new files.
    fn register(&self, _new_files: &[&str]) -> Result<Vec<(String, String)>, String> {
        Ok(Vec::new())
    }

    /// A rendered template in the style of the files around `path`.
    fn restyle(&self, _path: &str, rendered: String) -> String {
        rendered
    }

    /// An existing file's text with a rendered form put into it.
    fn embed(&self, existing: &str, rendered: &str) -> Result<String, String> {
        Ok(String::from_utf8_lossy(&appended(existing.as_bytes(), rendered)).into_owned())
    }

    /// The project's folders or files that this file seems to import; an extension may be missing.
    /// Advisory: `map` shows it, and no verdict depends on it.
    fn imports(&self, path: &str, text: &str) -> Vec<String>;

    /// The folders that `map` and `init` compare by default: the packages under the root package,
    /// or the workspace's members or modules, and the tests.
    fn components(&self) -> Vec<String>;
}

pub struct Entry {
    /// Its folder under `mutants/`, and the value of a rule's `language`.
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub open: for<'a> fn(&'a Tree) -> Box<dyn Language + 'a>,
}

pub const LANGUAGES: &[Entry] = &[
    Entry { name: "go", extensions: &["go"], open: go::open },
    Entry { name: "java", extensions: &["java"], open: java::open },
    Entry { name: "python", extensions: &["py", "pyi"], open: python::open },
    Entry { name: "rust", extensions: &["rs"], open: rust::open },
    Entry { name: "typescript", extensions: typescript::EXTENSIONS, open: typescript::open },
];

pub fn of_file(file: &str) -> Option<&'static Entry> {
    LANGUAGES.iter().find(|language| language.extensions.contains(&path::extension(file)))
}

/// The language of most of these files.
pub fn of_files<S: AsRef<str>>(files: &[S]) -> Option<&'static Entry> {
    let count = |language: &Entry| {
        files.iter().filter(|file| language.extensions.contains(&path::extension(file.as_ref()))).count()
    };
    LANGUAGES.iter().filter(|language| count(language) > 0).max_by_key(|language| count(language))
}
