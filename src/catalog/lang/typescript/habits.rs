//! How the files near a folder write their imports, which no configuration file tells.

use super::EXTENSIONS;
use crate::domain::path;
use crate::project::tree::Tree;
use regex::Regex;
use std::sync::LazyLock;

const FILES_SAMPLED: usize = 30;

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\b(from|import|require)\s*\(?\s*(["'])([^"'\s]+)["']\)?(;|\r?\n)?"#).expect("valid regex")
});

pub struct Import {
    pub specifier: String,
    required: bool,
    single_quotes: bool,
    /// `None` in the middle of a statement.
    semicolon: Option<bool>,
}

pub fn imports_in(text: &str) -> Vec<Import> {
    let import = |found: regex::Captures| Import {
        specifier: found[3].to_owned(),
        required: &found[1] == "require",
        single_quotes: &found[2] == "'",
        semicolon: found.get(4).map(|end| end.as_str() == ";"),
    };
    IMPORT.captures_iter(text).map(import).collect()
}

/// Each is what most imports do, or `None` where there are none to go by.
#[derive(Debug, Default)]
pub struct Habits {
    pub requires: Option<bool>,
    /// Relative specifiers end in an extension...
    pub extensions: Option<bool>,
    /// ...and that is TypeScript's own.
    pub source_extensions: Option<bool>,
    single_quotes: Option<bool>,
    semicolons: Option<bool>,
}

impl Habits {
    pub fn near(tree: &Tree, folder: &str) -> Self {
        let sample = |above: &str| -> Vec<Import> {
            let is_source = |file: &&String| super::is_source(file) && !path::file_name(file).starts_with('.');
            let files = tree.files_below(above).iter().filter(is_source).take(FILES_SAMPLED);
            files.filter_map(|file| tree.read(file)).flat_map(|text| imports_in(&text)).collect()
        };
        let imports = path::ancestors(folder).map(sample).find(|found| !found.is_empty()).unwrap_or_default();
        let relative = imports.iter().filter(|import| import.specifier.starts_with('.'));
        let endings: Vec<&str> = relative.map(|import| path::extension(&import.specifier)).collect();
        let code_endings = endings.iter().filter(|ending| EXTENSIONS.contains(ending));
        Self {
            requires: mostly(imports.iter().map(|import| import.required)),
            extensions: mostly(endings.iter().map(|ending| EXTENSIONS.contains(ending))),
            source_extensions: mostly(code_endings.map(|ending| super::is_typed(ending))),
            single_quotes: mostly(imports.iter().map(|import| import.single_quotes)),
            semicolons: mostly(imports.iter().filter_map(|import| import.semicolon)),
        }
    }

    /// Forms are written with double quotes and semicolons.
    pub fn restyle(&self, mut code: String) -> String {
        if self.single_quotes == Some(true) && !code.contains('\'') {
            code = code.replace('"', "'");
        }
        if self.semicolons == Some(false) {
            code = code.replace(";\n", "\n");
        }
        code
    }
}

fn mostly(votes: impl Iterator<Item = bool>) -> Option<bool> {
    votes.map(|vote| if vote { 1 } else { -1 }).reduce(|sum, vote| sum + vote).map(|sum: i32| sum > 0)
}
