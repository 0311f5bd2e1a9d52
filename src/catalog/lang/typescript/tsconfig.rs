//! The compiler options that apply in a folder.

use super::json;
use crate::domain::path;
use crate::project::tree::Tree;
use serde_json::{Map, Value};

/// Ends a chain of `extends` that loops.
const MAX_DEPTH: usize = 16;

#[derive(Debug, Default)]
pub struct TsConfig {
    options: Map<String, Value>,
    /// `baseUrl`, as a project path.
    pub base: Option<String>,
    /// The folder of the file that declares `paths`.
    paths_folder: String,
    /// The folders that `include` and `exclude` start with.
    included: Option<Vec<String>>,
    excluded: Option<Vec<String>>,
}

impl TsConfig {
    /// From the nearest configuration, or from the one among its `references` that covers the folder.
    pub fn of(tree: &Tree, folder: &str) -> Self {
        let mut candidates = path::ancestors(folder)
            .flat_map(|above| ["tsconfig.json", "jsconfig.json"].map(|name| path::join(above, name)));
        let Some(nearest) = candidates.find(|file| tree.is_file(file)) else { return Self::default() };
        let own = Self::read(tree, &nearest);
        if own.covers(folder) {
            return own;
        }
        let content = json(tree, &nearest);
        let references = content["references"].as_array().into_iter().flatten();
        let locations =
            references.filter_map(|reference| path::resolve(path::parent(&nearest), reference["path"].as_str()?));
        let mut projects = locations.filter_map(|location| Some(Self::read(tree, &config_at(tree, &location)?)));
        projects.find(|project| project.covers(folder)).unwrap_or(own)
    }

    fn read(tree: &Tree, file: &str) -> Self {
        let mut config = Self::default();
        config.load(tree, file, 0);
        config.included.get_or_insert_with(|| vec![path::parent(file).to_owned()]);
        config
    }

    fn load(&mut self, tree: &Tree, file: &str, depth: usize) {
        let (content, folder) = (json(tree, file), path::parent(file));
        for parent in strings(&content["extends"]).filter(|_| depth < MAX_DEPTH) {
            if let Some(parent) = extended(tree, folder, parent) {
                self.load(tree, &parent, depth + 1);
            }
        }
        let listed = |key: &str| {
            let patterns = strings(content.get(key)?);
            let whole_folders =
                patterns.filter(|pattern| key == "include" || !pattern.trim_end_matches(['*', '/']).contains('*'));
            let starts = whole_folders.filter_map(|pattern| path::resolve(folder, pattern.split('*').next()?));
            Some(starts.collect())
        };
        self.included = listed("include").or(self.included.take()).or_else(|| content.get("files").map(|_| Vec::new()));
        self.excluded = listed("exclude").or(self.excluded.take());
        let Some(options) = content["compilerOptions"].as_object() else { return };
        if let Some(base) = options.get("baseUrl") {
            self.base = base.as_str().and_then(|base| path::resolve(folder, base));
        }
        if options.contains_key("paths") {
            self.paths_folder = folder.to_owned();
        }
        self.options.extend(options.clone());
    }

    pub fn exists(&self) -> bool {
        self.included.is_some()
    }

    /// Whether a file here is compiled even if nothing imports it.
    pub fn covers(&self, path: &str) -> bool {
        let is_in =
            |folders: &Option<Vec<String>>| folders.iter().flatten().any(|folder| path::below(path, folder).is_some());
        is_in(&self.included) && !is_in(&self.excluded)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.options.get(name)?.as_bool()
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.flag(name) == Some(true)
    }

    pub fn word(&self, name: &str) -> Option<String> {
        Some(self.options.get(name)?.as_str()?.to_lowercase())
    }

    pub fn module(&self) -> String {
        self.word("module").unwrap_or_else(|| match self.word("target").as_deref() {
            None | Some("es3" | "es5") => "commonjs".to_owned(),
            Some(_) => "es6".to_owned(),
        })
    }

    /// Each file is an ES module or CommonJS, as Node.js decides.
    pub fn follows_node(&self) -> bool {
        self.module().starts_with("node")
    }

    pub fn is_bundled(&self) -> bool {
        self.word("moduleResolution").map_or(self.module() == "preserve", |resolution| resolution == "bundler")
    }

    /// Whether the `imports` and `exports` of a package.json are read.
    pub fn reads_package_maps(&self) -> bool {
        !self.exists() || self.follows_node() || self.is_bundled()
    }

    /// Whether an installed `@types` package is visible without an import.
    pub fn admits_types(&self, package: &str) -> bool {
        self.options.get("types").is_none_or(|types| strings(types).any(|listed| listed == package))
    }

    /// Each entry of `paths`, with its first destination as a project path.
    pub fn aliases(&self) -> Vec<(String, String)> {
        let base = self.base.as_deref().unwrap_or(&self.paths_folder);
        let entries = self.options.get("paths").and_then(Value::as_object).into_iter().flatten();
        entries.filter_map(|(alias, to)| Some((alias.clone(), path::resolve(base, strings(to).next()?)?))).collect()
    }
}

/// A string, or those of an array.
fn strings(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str)
}

fn config_at(tree: &Tree, location: &str) -> Option<String> {
    let spellings = [location.to_owned(), format!("{location}.json"), path::join(location, "tsconfig.json")];
    spellings.into_iter().find(|file| tree.is_file(file))
}

fn extended(tree: &Tree, folder: &str, name: &str) -> Option<String> {
    if name.starts_with('.') {
        return config_at(tree, &path::resolve(folder, name)?);
    }
    path::ancestors(folder).find_map(|above| config_at(tree, &path::join(above, &format!("node_modules/{name}"))))
}
