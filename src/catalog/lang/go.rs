//! Go: a folder is a package, imported by its module's path and the way to it.

use super::{Facts, Language};
use crate::domain::path;
use crate::project::tree::Tree;
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, OnceLock};

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid regex")
}

static COMMENT: LazyLock<Regex> = LazyLock::new(|| regex(r"//.*|(?s:/\*.*?\*/)"));
/// Everything up to the end of the package clause's line.
static HEAD: LazyLock<Regex> = LazyLock::new(|| regex(r"^\x{feff}?(?:\s|//.*\n|(?s:/\*.*?\*/))*package\s+(\w+).*\n?"));

pub struct Go<'a> {
    tree: &'a Tree,
    packages: OnceLock<BTreeMap<&'a str, Package>>,
}

struct Package {
    name: String,
    /// The project's folders that it imports, and those that its own tests add.
    imports: BTreeSet<String>,
    test_imports: BTreeSet<String>,
    /// At least every name that it declares at its top level.
    names: BTreeSet<String>,
}

pub fn open(tree: &Tree) -> Box<dyn Language + '_> {
    Box::new(Go { tree, packages: OnceLock::new() })
}

impl<'a> Go<'a> {
    /// By folder, without those that `./...` passes over.
    fn packages(&self) -> &BTreeMap<&'a str, Package> {
        self.packages.get_or_init(|| {
            static IGNORED: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^//(?:go:build| \+build) ignore\b"));
            static DECLARED: LazyLock<Regex> =
                LazyLock::new(|| regex(r"(?m)^(?:func|var|const|type) (?:(\w+)|\(\r?\n((?s:.*?))^\))"));
            static IN_BLOCK: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^\t(\w+)"));
            let is_skipped = |name: &str| name.starts_with(['_', '.']) || ["testdata", "vendor"].contains(&name);
            let is_source = |file: &&String| path::extension(file) == "go" && !file.split('/').any(is_skipped);
            let modules = self.modules();
            let mut packages = BTreeMap::new();
            for file in self.tree.files().iter().filter(is_source) {
                let Some(text) = self.tree.read(file) else { continue };
                let Some(head) = HEAD.captures(&text).filter(|head| !IGNORED.is_match(&head[0])) else { continue };
                let is_test = file.ends_with("_test.go");
                let outside = head[1].strip_suffix("_test").filter(|_| is_test);
                let package = packages.entry(path::parent(file)).or_insert_with(|| Package {
                    name: outside.unwrap_or(&head[1]).to_owned(),
                    imports: BTreeSet::new(),
                    test_imports: BTreeSet::new(),
                    names: BTreeSet::new(),
                });
                if !is_test {
                    package.name = head[1].to_owned();
                }
                if outside.is_none() {
                    let imports = if is_test { &mut package.test_imports } else { &mut package.imports };
                    imports.extend(imported_folders(&text, &modules));
                    for found in DECLARED.captures_iter(&text) {
                        let block = IN_BLOCK.captures_iter(found.get(2).map_or("", |block| block.as_str()));
                        package.names.extend(block.map(|name| name[1].to_owned()));
                        package.names.extend(found.get(1).map(|name| name.as_str().to_owned()));
                    }
                }
            }
            packages
        })
    }

    /// Each module's path and folder, the longest path first.
    fn modules(&self) -> Vec<(String, &'a str)> {
        let manifests = self.tree.files().iter().filter(|file| path::file_name(file) == "go.mod");
        let folders = manifests.map(|file| path::parent(file));
        let mut modules: Vec<_> = folders.filter_map(|folder| Some((self.module_in(folder)?, folder))).collect();
        modules.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        modules
    }

    fn module_in(&self, folder: &str) -> Option<String> {
        static MODULE: LazyLock<Regex> = LazyLock::new(|| regex(r#"(?m)^\W*?module\s+(?:\(\s*)?"?([^\s"]+)"#));
        let manifest = self.tree.read(&path::join(folder, "go.mod"))?;
        Some(MODULE.captures(&COMMENT.replace_all(&manifest, ""))?[1].to_owned())
    }

    fn package_name(&self, folder: &str) -> String {
        let from_folder = || path::file_name(folder).replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        self.packages().get(folder).map_or_else(from_folder, |package| package.name.clone())
    }

    /// Whether a new import of `used` by `user` would compile, as far as the packages' names and imports go.
    fn may_import(&self, user: &str, used: &str) -> bool {
        let mut fences = path::ancestors(used).filter(|folder| path::file_name(folder) == "internal");
        let is_visible = fences.all(|fence| path::below(user, path::parent(fence)).is_some());
        let imports = |folder: &str| self.packages().get(folder).into_iter().flat_map(|package| &package.imports);
        let reached_from = |start: Vec<&'_ String>| {
            let (mut seen, mut next) = (BTreeSet::new(), start.into_iter().cloned().collect::<Vec<_>>());
            while let Some(folder) = next.pop() {
                next.extend(imports(&folder).filter(|folder| !seen.contains(*folder)).cloned());
                seen.insert(folder);
            }
            seen
        };
        // A package's own tests are compiled into it, so they can close a cycle too.
        let below_target = reached_from(vec![&used.to_owned()]);
        let tests = below_target.iter().filter_map(|folder| self.packages().get(folder.as_str()));
        let closes_cycle = below_target.contains(user)
            || reached_from(tests.flat_map(|package| &package.test_imports).collect()).contains(user);
        is_visible && !closes_cycle && self.package_name(used) != "main"
    }

    fn facts(&self, user: &str, import: String, folder: Option<&str>) -> Facts {
        let names = |folder: &str| self.packages().get(folder).into_iter().flat_map(|package| &package.names);
        let own: BTreeSet<&String> = names(path::parent(user)).collect();
        let package = folder.map(|folder| self.package_name(folder)).unwrap_or_default();
        let is_exported_twice = |name: &String| name.starts_with(char::is_uppercase) && own.contains(name);
        Facts::from([
            ("local", (folder == Some(path::parent(user))).into()),
            ("clashes", (own.contains(&package) || package == "int").into()),
            ("overlaps", folder.into_iter().flat_map(names).any(is_exported_twice).into()),
            ("package", package.into()),
            ("import", import.into()),
        ])
    }
}

impl Language for Go<'_> {
    /// An existing package where there is one that will do, since checkers may list packages one by one.
    fn package(&self, home: &str, user: Option<&str>, name: &str) -> String {
        let user = user.map(path::parent);
        if let Some(own) = user.filter(|own| path::below(own, home).is_some()) {
            return own.to_owned();
        }
        // A file in a new folder may be imported by the package above it.
        let user =
            user.map(|own| path::ancestors(own).find(|above| self.packages().contains_key(above)).unwrap_or(own));
        let inside = self.packages().keys().filter(|folder| path::below(folder, home).is_some());
        let fitting = inside.filter(|folder| user.is_none_or(|user| self.may_import(user, folder)));
        match fitting.min_by_key(|folder| path::ancestors(folder).count()) {
            Some(folder) => (*folder).to_owned(),
            None if user.is_some() => path::join(home, name),
            None => home.to_owned(),
        }
    }

    fn extension(&self, _home: &str) -> String {
        "go".to_owned()
    }

    fn describe(&self, file: &str) -> Result<Facts, String> {
        let folder = path::parent(file);
        let is_new = !self.packages().contains_key(folder);
        Ok(Facts::from([("package", self.package_name(folder).into()), ("new_package", is_new.into())]))
    }

    fn refer(&self, user: &str, used: &str) -> Result<Facts, String> {
        let folder = path::parent(used);
        if folder == path::parent(user) && self.tree.is_file(used) {
            return Err("files of one package need no import".to_owned());
        }
        let top = self.tree.folder_with("go.mod", folder).ok_or_else(|| format!("no go.mod stands above {used}"))?;
        let module = self.module_in(top).ok_or_else(|| format!("{} names no module", path::join(top, "go.mod")))?;
        Ok(self.facts(user, path::join(&module, path::below(folder, top).unwrap_or_default()), Some(folder)))
    }

    fn refer_external(&self, user: &str, name: &str) -> Result<Facts, String> {
        match name.contains(|c: char| c.is_whitespace() || "\"`\\*".contains(c)) {
            true => Err(format!("`{name}` is not an import path, such as `net/http`")),
            false => Ok(self.facts(user, name.to_owned(), None)),
        }
    }

    /// Imports must precede all other declarations.
    fn embed(&self, existing: &str, rendered: &str) -> Result<String, String> {
        let (head, body) = existing.split_at(HEAD.find(existing).ok_or("the file has no package clause")?.end());
        Ok(match rendered.split_once("\n\n").filter(|(first, _)| first.starts_with("import ")) {
            Some((import, rest)) => format!("{head}\n{import}\n{body}\n{rest}"),
            None => format!("{existing}\n{rendered}"),
        })
    }

    fn imports(&self, _path: &str, text: &str) -> Vec<String> {
        imported_folders(text, &self.modules())
    }

    fn components(&self) -> Vec<String> {
        const HOLDERS: [&str; 3] = ["internal", "pkg", "src"];
        let component = |folder: &'_ str| {
            let top = self.tree.folder_with("go.mod", folder).unwrap_or_default();
            let inside = path::below(folder, top).unwrap_or_default();
            let holders = inside.split('/').take_while(|name| HOLDERS.contains(name)).count();
            path::join(top, &inside.split('/').take(holders + 1).collect::<Vec<_>>().join("/"))
        };
        let all: BTreeSet<String> = self.packages().keys().map(|folder| component(folder)).collect();
        let holds = |outer: &str, inner: &str| outer != inner && path::below(inner, outer).is_some();
        let is_holder = |folder: &str| {
            (self.tree.is_file(&path::join(folder, "go.mod")) || HOLDERS.contains(&path::file_name(folder)))
                && all.iter().any(|other| holds(folder, other))
        };
        let parts = Vec::from_iter(all.iter().filter(|folder| !is_holder(folder)));
        // A module inside a component is that one's test data or example.
        parts
            .iter()
            .filter(|inner| !parts.iter().any(|outer| holds(outer, inner)))
            .map(|part| (*part).clone())
            .collect()
    }
}

fn imported_folders(text: &str, modules: &[(String, &str)]) -> Vec<String> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^import\b\s*(?:\([^)]*\)|.*)"));
    static LITERAL: LazyLock<Regex> = LazyLock::new(|| regex(r#"["`]([^"`]+)["`]"#));
    let folder =
        |import: &str| modules.iter().find_map(|(name, top)| Some(path::join(top, path::below(import, name)?)));
    let code = COMMENT.replace_all(text, "");
    let literals = IMPORT.find_iter(&code).flat_map(|declaration| LITERAL.captures_iter(declaration.as_str()));
    literals.filter_map(|literal| folder(&literal[1])).collect()
}
