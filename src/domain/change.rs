//! What a mutant does to a tree.

use similar::TextDiff;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Change {
    pub files: Vec<FileChange>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct FileChange {
    pub path: String,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Action {
    Add(String),
    Rewrite {
        before: Vec<u8>,
        after: Vec<u8>,
    },
    /// Lines that tie a new file into the build. Several mutants may append to one file.
    Append {
        before: Arc<str>,
        lines: String,
    },
}

impl FileChange {
    pub fn add(path: impl Into<String>, content: impl Into<String>) -> Self {
        Self { path: path.into(), action: Action::Add(content.into()) }
    }

    /// The file's bytes after this change alone.
    pub fn after(&self) -> Vec<u8> {
        match &self.action {
            Action::Add(content) => content.clone().into_bytes(),
            Action::Rewrite { after, .. } => after.clone(),
            Action::Append { before, lines } => appended(before.as_bytes(), lines),
        }
    }

    fn diff(&self) -> String {
        let (old_name, before) = match &self.action {
            Action::Add(_) => ("/dev/null".to_owned(), &[][..]),
            Action::Rewrite { before, .. } => (format!("a/{}", self.path), &before[..]),
            Action::Append { before, .. } => (format!("a/{}", self.path), before.as_bytes()),
        };
        let after = self.after();
        let (before, after) = (String::from_utf8_lossy(before), String::from_utf8_lossy(&after));
        let lines = TextDiff::from_lines(&*before, &*after);
        format!("--- {old_name}\n+++ b/{}\n{}", self.path, lines.unified_diff().context_radius(2))
    }
}

impl Change {
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }

    pub fn added_paths(&self) -> impl Iterator<Item = &str> {
        let added = self.files.iter().filter(|file| matches!(file.action, Action::Add(_)));
        added.map(|file| file.path.as_str())
    }

    pub fn diff(&self) -> String {
        self.files.iter().map(FileChange::diff).collect()
    }

    /// The same change, but with a syntax error, in any language, in each of `paths`.
    pub fn garbled(&self, paths: &[&str]) -> Change {
        const GARBAGE: &str = "\n)]} not source code {[(\n";
        let mut garbled = self.clone();
        for file in garbled.files.iter_mut().filter(|file| paths.contains(&file.path.as_str())) {
            match &mut file.action {
                Action::Add(text) | Action::Append { lines: text, .. } => text.push_str(GARBAGE),
                Action::Rewrite { after, .. } => after.extend(GARBAGE.bytes()),
            }
        }
        garbled
    }
}

pub fn appended(before: &[u8], lines: &str) -> Vec<u8> {
    let gap: &[u8] = if before.is_empty() || before.ends_with(b"\n") { b"" } else { b"\n" };
    [before, gap, lines.as_bytes()].concat()
}
