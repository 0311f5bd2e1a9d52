//! What code in one folder may say, and how it spells the way to another file.

use super::habits::Habits;
use super::package::Package;
use super::tsconfig::TsConfig;
use super::{EXTENSIONS, is_source, is_typed, without_extension};
use crate::catalog::lang::Facts;
use crate::domain::path;
use crate::project::tree::Tree;

pub struct Setting {
    pub config: TsConfig,
    /// Nearest first.
    pub packages: Vec<Package>,
    pub habits: Habits,
    /// That of most files in the folder.
    pub extension: &'static str,
    has_node_types: bool,
}

impl Setting {
    pub fn of(tree: &Tree, folder: &str) -> Self {
        let (config, packages) = (TsConfig::of(tree, folder), Package::around(tree, folder));
        let provides_node_types = |package: &Package| {
            package.depends_on("@types/node")
                || tree.is_folder(&path::join(&package.folder, "node_modules/@types/node"))
        };
        let has_node_types = config.admits_types("node") && packages.iter().any(provides_node_types);
        Self {
            config,
            packages,
            habits: Habits::near(tree, folder),
            extension: commonest_extension(tree, folder),
            has_node_types,
        }
    }

    pub fn package(&self) -> &Package {
        &self.packages[0]
    }

    /// Whether a file with this extension runs as an ES module, not as CommonJS.
    fn runs_as_module(&self, extension: &str) -> bool {
        match extension {
            "mts" | "mjs" => true,
            "cts" | "cjs" => false,
            "ts" | "tsx" if self.config.follows_node() => self.package().is_module(),
            "ts" | "tsx" => self.config.module().starts_with("es") || self.config.module() == "preserve",
            _ => self.package().is_module() || self.habits.requires == Some(false),
        }
    }

    /// Whether Node.js itself resolves the file's imports, which then need their extensions.
    fn is_resolved_by_node(&self, extension: &str) -> bool {
        let is_bundled = self.habits.requires == Some(false) && self.habits.extensions == Some(false);
        self.config.follows_node() || !is_typed(extension) && !is_bundled
    }

    pub fn describe(&self, file: &str) -> Facts {
        let (config, extension) = (&self.config, path::extension(file));
        let (typed, module) = (is_typed(extension), config.module());
        let runs_as_module = self.runs_as_module(extension);
        let is_early_module = typed && matches!(&*module, "es6" | "es2015");
        let verbatim = config.is_on("verbatimModuleSyntax");
        let erasable_only = config.is_on("erasableSyntaxOnly");
        let knows_node = self.has_node_types || !typed && !config.is_on("checkJs");
        let keeps_imports = verbatim
            || config.is_on("preserveValueImports")
            || config.word("importsNotUsedAsValues").as_deref() == Some("error");
        let reads_json = config.flag("resolveJsonModule").unwrap_or(config.is_bundled());
        let facts = [
            ("typed", typed),
            ("esm", runs_as_module || typed && !verbatim),
            ("runs_as_module", runs_as_module),
            ("dynamic_import", !is_early_module),
            ("require", knows_node && (!runs_as_module || typed && config.is_bundled())),
            ("create_require", knows_node && runs_as_module && !is_early_module),
            ("import_equals", typed && !erasable_only && !module.starts_with("es")),
            ("enums", typed && !erasable_only),
            ("elides_imports", typed && !keeps_imports),
            ("unused_locals", !config.is_on("noUnusedLocals")),
            ("json", typed && reads_json && !(runs_as_module && config.follows_node())),
            ("jsx", config.word("jsx").is_some()),
            ("among_typed", is_typed(self.extension)),
            ("allows_javascript", config.flag("allowJs").unwrap_or(config.is_on("checkJs"))),
            ("folder_imports", !(runs_as_module && self.is_resolved_by_node(extension))),
            ("module_extensions", config.reads_package_maps()),
        ];
        facts.into_iter().map(|(name, holds)| (name, holds.into())).collect()
    }

    /// `used` with the extension that an import in `user` gives it, which may be none.
    pub fn spell(&self, user: &str, used: &str) -> String {
        let extension = path::extension(user);
        let is_required = self.runs_as_module(extension) && self.is_resolved_by_node(extension);
        let is_optional = matches!(path::extension(used), "ts" | "tsx" | "js" | "jsx");
        if is_optional && !is_required && self.habits.extensions != Some(true) {
            without_extension(used).to_owned()
        } else {
            self.spell_in_full(used)
        }
    }

    /// The same for `import()`, which resolves as an ES module does even in CommonJS.
    pub fn spell_dynamic(&self, user: &str, used: &str) -> String {
        let in_full = self.config.follows_node()
            || !is_typed(path::extension(user)) && !self.runs_as_module(path::extension(user));
        if in_full { self.spell_in_full(used) } else { self.spell(user, used) }
    }

    pub fn spell_in_full(&self, used: &str) -> String {
        match path::extension(used) {
            _ if self.habits.source_extensions == Some(true) => used.to_owned(),
            "tsx" => format!("{}.js", without_extension(used)),
            typed if is_typed(typed) => format!("{}.{}", without_extension(used), typed.replace("ts", "js")),
            _ => used.to_owned(),
        }
    }
}

fn commonest_extension(tree: &Tree, folder: &str) -> &'static str {
    let commonest = |folder: &str| {
        let sources = tree.files_below(folder).iter().filter(|file| is_source(file) && !file.ends_with(".d.ts"));
        let kinds: Vec<&str> = sources.map(|file| path::extension(file).trim_end_matches('x')).collect();
        let count = |kind: &&str| kinds.iter().filter(|other| *other == kind).count();
        EXTENSIONS.iter().copied().rev().filter(|kind| count(kind) > 0).max_by_key(count)
    };
    path::ancestors(folder).find_map(commonest).unwrap_or("ts")
}
