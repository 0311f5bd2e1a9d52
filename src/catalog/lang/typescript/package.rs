//! The package.json that applies in a folder.

use super::json;
use crate::domain::path;
use crate::project::tree::Tree;
use serde_json::Value;

const MANIFEST: &str = "package.json";

#[derive(Debug, Default)]
pub struct Package {
    pub folder: String,
    manifest: Value,
}

impl Package {
    /// The packages around the folder, nearest first. There is always one, if only an empty one.
    pub fn around(tree: &Tree, folder: &str) -> Vec<Self> {
        let folders = path::ancestors(folder).filter(|above| above.is_empty() || Self::is_at(tree, above));
        folders.map(|above| Self::at(tree, above)).collect()
    }

    pub fn is_at(tree: &Tree, folder: &str) -> bool {
        tree.is_file(&path::join(folder, MANIFEST))
    }

    /// The named packages below the project's own.
    pub fn members(tree: &Tree) -> Vec<Self> {
        let manifests = tree.files().iter().filter(|file| *file != MANIFEST && path::file_name(file) == MANIFEST);
        manifests.map(|file| Self::at(tree, path::parent(file))).filter(|member| member.name().is_some()).collect()
    }

    fn at(tree: &Tree, folder: &str) -> Self {
        Self { folder: folder.to_owned(), manifest: json(tree, &path::join(folder, MANIFEST)) }
    }

    pub fn name(&self) -> Option<&str> {
        self.manifest["name"].as_str()
    }

    pub fn is_module(&self) -> bool {
        self.manifest["type"] == "module"
    }

    pub fn has_exports(&self) -> bool {
        !self.manifest["exports"].is_null()
    }

    /// Whether its bare name can be imported.
    pub fn has_entry(&self) -> bool {
        match &self.manifest["exports"] {
            Value::Null => ["main", "types", "module"].iter().any(|key| self.manifest[key].is_string()),
            Value::Object(map) => map.keys().any(|key| key == "." || !key.starts_with('.')),
            _ => true,
        }
    }

    pub fn depends_on(&self, name: &str) -> bool {
        let kinds = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
        kinds.iter().any(|kind| self.manifest[kind].get(name).is_some())
    }

    /// Whether this package's folder gets a link to `member`. npm and Yarn link every member of a
    /// workspace at its root; pnpm only what is declared.
    pub fn links(&self, member: &Self) -> bool {
        member.name().is_some_and(|name| self.depends_on(name))
            || self.manifest.get("workspaces").is_some() && path::below(&member.folder, &self.folder).is_some()
    }

    /// The entries of `imports` or `exports`, each with every destination as a project path.
    pub fn mappings(&self, field: &str) -> Vec<(String, String)> {
        let entries = self.manifest[field].as_object().into_iter().flatten();
        let pairs = entries.flat_map(|(key, to)| destinations(to).into_iter().map(move |to| (key, to)));
        pairs.filter_map(|(key, to)| Some((key.clone(), path::resolve(&self.folder, to)?))).collect()
    }
}

/// The paths under all conditions.
fn destinations(value: &Value) -> Vec<&str> {
    match value {
        Value::String(path) => vec![path],
        Value::Array(all) => all.iter().flat_map(destinations).collect(),
        Value::Object(all) => all.values().flat_map(destinations).collect(),
        _ => Vec::new(),
    }
}
