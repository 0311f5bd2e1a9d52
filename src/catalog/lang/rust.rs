//! Rust: a file is a module of a crate, once its parent declares it.

use super::{Facts, Language};
use crate::domain::path;
use crate::project::tree::Tree;
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Beside `src`, these hold one crate for each file.
const CRATE_FOLDERS: [&str; 4] = ["tests", "examples", "benches", "src/bin"];
/// A lower-case name may be a module, a function or a macro. These are known to be modules of `std`.
const STD_MODULES: [&str; 11] =
    ["collections", "env", "ffi", "fs", "io", "net", "os", "path", "process", "sync", "thread"];

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid regex")
}

pub struct Rust<'a> {
    tree: &'a Tree,
}

pub fn open(tree: &Tree) -> Box<dyn Language + '_> {
    Box::new(Rust { tree })
}

/// A file's place in the build.
struct Module {
    /// The folder with its Cargo.toml.
    package: String,
    /// The crate's first file.
    root: String,
    /// The way from the crate's root to it.
    names: Vec<String>,
}

impl Rust<'_> {
    fn manifest(&self, folder: &str) -> toml::Table {
        let text = self.tree.read(&path::join(folder, "Cargo.toml")).unwrap_or_default();
        text.parse().unwrap_or_default()
    }

    fn setting(&self, folder: &str, table: &str, key: &str) -> Option<String> {
        Some(self.manifest(folder).get(table)?.get(key)?.as_str()?.to_owned())
    }

    fn library(&self, package: &str) -> String {
        let stated = self.setting(package, "lib", "path").and_then(|stated| path::resolve(package, &stated));
        stated.unwrap_or_else(|| path::join(package, "src/lib.rs"))
    }

    /// The folders of the packages in and below this one, without a package's own fixtures.
    fn packages(&self, folder: &str) -> Vec<&str> {
        let manifests = self.tree.files_below(folder).iter().filter(|file| path::file_name(file) == "Cargo.toml");
        let is_fixture =
            |package: &str| path::ancestors(package).skip(1).any(|above| path::file_name(above) == "tests");
        let packages = manifests.map(|file| path::parent(file));
        packages.filter(|package| !is_fixture(package) && self.manifest(package).contains_key("package")).collect()
    }

    fn module(&self, file: &str) -> Result<Module, String> {
        let package = self.tree.folder_with("Cargo.toml", path::parent(file));
        let package = package.ok_or_else(|| format!("no Cargo.toml stands above {file}"))?;
        let found = |root: String, inside: &str| {
            let inside = if root == file { "" } else { inside.trim_end_matches(".rs").trim_end_matches("/mod") };
            let names = inside.split_terminator('/').map(str::to_owned).collect();
            Ok(Module { package: package.to_owned(), root, names })
        };
        for folder in CRATE_FOLDERS.map(|folder| path::join(package, folder)) {
            let Some(inside) = path::below(file, &folder) else { continue };
            let Some((name, inside)) = inside.split_once('/') else { return found(file.to_owned(), "") };
            let root = format!("{folder}/{name}/main.rs");
            return match self.tree.is_file(&root) {
                true => found(root, inside),
                false => Err(format!("{folder}/{name} is no crate of its own")),
            };
        }
        let roots = [self.library(package), path::join(package, "src/main.rs")];
        let holding = roots.iter().filter_map(|root| Some((root, path::below(file, path::parent(root))?)));
        let holding: Vec<_> = holding.filter(|(root, _)| self.tree.is_file(root)).collect();
        let is_its_own = |(root, inside): &&(&String, &str)| {
            let declaration =
                regex(&format!(r"\bmod\s+(r#)?{}\b", regex::escape(inside.split(['/', '.']).next().unwrap_or(""))));
            *root == file || self.tree.read(root).is_some_and(|text| declaration.is_match(&text))
        };
        let (root, inside) =
            holding.iter().find(is_its_own).or(holding.first()).ok_or_else(|| format!("{file} is in no crate"))?;
        found((*root).clone(), inside)
    }

    /// What the crate of `user` calls that of `used`.
    fn crate_name(&self, user: &Module, used: &Module) -> String {
        if user.root == used.root {
            return "crate".to_owned();
        }
        let package = self.setting(&used.package, "package", "name").unwrap_or_default();
        let renaming = |dependencies: &toml::Value| {
            let is_it = |entry: &toml::Value| entry.get("package").and_then(toml::Value::as_str) == Some(&package);
            dependencies.as_table()?.iter().find(|(_, entry)| is_it(entry)).map(|(name, _)| name.clone())
        };
        let renamed = path::ancestors(&user.package).map(|folder| self.manifest(folder)).find_map(|manifest| {
            manifest
                .get("dependencies")
                .and_then(renaming)
                .or_else(|| renaming(manifest.get("workspace")?.get("dependencies")?))
        });
        // Only a library can be used from outside; the compiler will say so of any other crate.
        let name = match used.root == self.library(&used.package) {
            true => renamed.or_else(|| self.setting(&used.package, "lib", "name")).unwrap_or(package),
            false => path::stem(&used.root).to_owned(),
        };
        name.replace('-', "_")
    }

    /// Edition 2015 looks for any path outside `use` in the current module.
    fn is_of_2015(&self, package: &str) -> bool {
        let manifest = self.manifest(package);
        manifest
            .get("package")
            .and_then(|package| package.get("edition"))
            .is_none_or(|edition| edition.as_str() == Some("2015"))
    }

    fn facts(&self, user: &Module, mut names: Vec<String>, kind: &str, tail: &str) -> Facts {
        if names[0] != "crate" && self.is_of_2015(&user.package) {
            names[0].insert_str(0, "::");
        }
        let (leaf, parent) = names.split_last().expect("a path has a root");
        Facts::from([
            ("item", names.join("::").into()),
            ("root", names[0].as_str().into()),
            ("rest", names[1..].join("::").into()),
            ("parent", if parent.is_empty() { leaf.clone() } else { parent.join("::") }.into()),
            ("leaf", leaf.as_str().into()),
            ("kind", kind.into()),
            ("tail", tail.into()),
        ])
    }
}

impl Language for Rust<'_> {
    fn home(&self, folder: &str) -> Result<String, String> {
        let in_a_crate =
            self.module(&path::join(folder, "new.rs")).is_ok() && !self.tree.is_file(&path::join(folder, "Cargo.toml"));
        let shallowest = self
            .packages(folder)
            .into_iter()
            .min_by_key(|package| package.matches('/').count() + usize::from(!package.is_empty()));
        Ok(match shallowest.filter(|_| !in_a_crate) {
            Some(package) => path::parent(&self.library(package)).to_owned(),
            None => folder.to_owned(),
        })
    }

    fn extension(&self, _home: &str) -> String {
        "rs".to_owned()
    }

    fn describe(&self, file: &str) -> Result<Facts, String> {
        let module = self.module(file)?;
        Ok(Facts::from([("module", module.names.last().map_or(path::stem(file), String::as_str).into())]))
    }

    fn refer(&self, user_file: &str, used_file: &str) -> Result<Facts, String> {
        let (user, used) = (self.module(user_file)?, self.module(used_file)?);
        let mut inside: Vec<String> = used.names.iter().map(|name| identifier(name)).collect();
        // A new file defines one type, named after its module.
        let is_new = !self.tree.is_file(used_file);
        if is_new {
            let module = used.names.last().map_or(path::stem(used_file), String::as_str);
            let (first, rest) = module.split_at(module.chars().next().map_or(0, char::len_utf8));
            inside.push(first.to_uppercase() + &rest.to_lowercase());
        }
        let names = [vec![self.crate_name(&user, &used)], inside.clone()].concat();
        let mut facts = self.facts(&user, names, if is_new { "type" } else { "module" }, "");
        facts.insert("file", path::relative(path::parent(user_file), used_file).into());
        let shared = user.names.iter().zip(&used.names).take_while(|(one, other)| one == other).count();
        if user.root == used.root && shared < inside.len() {
            let start = if shared == user.names.len() {
                "self::".to_owned()
            } else {
                "super::".repeat(user.names.len() - shared)
            };
            facts.insert("upward", (start + &inside[shared..].join("::")).into());
        }
        Ok(facts)
    }

    /// A crate, `a::module::*`, `a::Type`, `a::Type<u8>`, or a call such as `a::Type::new()` or `a::log!("")`.
    fn refer_external(&self, user: &str, name: &str) -> Result<Facts, String> {
        static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
            regex(r"^(?:::)?([\w-]+(?:::[a-z_]\w*)*(?:::[A-Z]\w*)?)(::\*|<.+>|(?:::\w+|::<.+>)*!?\(.*\))?$")
        });
        let ambiguous = || {
            let stem = name.trim_end_matches('!');
            format!(
                "`{name}` must be written as Rust uses it: a call as `{stem}(...)` with its arguments, a macro as `{stem}!(...)`, a module as `{stem}::*`"
            )
        };
        let entry = ENTRY.captures(name).ok_or_else(ambiguous)?;
        let names: Vec<String> = entry[1].split("::").map(|name| name.replace('-', "_")).collect();
        let is_module = match &names[..] {
            [krate, module] => krate == "std" && STD_MODULES.contains(&module.as_str()),
            other => other.len() == 1,
        };
        let (kind, tail) = match entry.get(2).map_or("", |tail| tail.as_str()) {
            "::*" => ("module", ""),
            "" if is_module => ("module", ""),
            tail if tail.ends_with(')') => ("call", tail),
            tail if names.last().is_some_and(|leaf| leaf.starts_with(char::is_uppercase)) => ("type", tail),
            _ => return Err(ambiguous()),
        };
        Ok(self.facts(&self.module(user)?, names, kind, tail))
    }

    fn register(&self, new_files: &[&str]) -> Result<Vec<(String, String)>, String> {
        let mut lines = Vec::new();
        for file in new_files.iter().filter(|file| path::extension(file) == "rs") {
            let module = self.module(file)?;
            let Some((name, above)) = module.names.split_last() else { continue };
            let folder = path::join(path::parent(&module.root), &above.join("/"));
            let parents = if above.is_empty() {
                vec![module.root]
            } else {
                vec![format!("{folder}/mod.rs"), format!("{folder}.rs")]
            };
            let parent =
                parents.into_iter().find(|parent| self.tree.is_file(parent) || new_files.contains(&parent.as_str()));
            let parent = parent.ok_or_else(|| format!("{folder} has no module file to declare a new module in"))?;
            // The crate may deny these lints. After a blank line, rustfmt doesn't sort it among the others.
            lines.push((parent, format!("\n#[allow(unused, missing_docs, missing_debug_implementations, unreachable_pub)]\npub mod {name};\n")));
        }
        Ok(lines)
    }

    /// Above the unit tests, where many scanners stop reading.
    fn embed(&self, existing: &str, rendered: &str) -> Result<String, String> {
        static TESTS: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)(?:^(?:///|#\[).*\n)*^#\[cfg\(test\)\]\s*mod\b"));
        Ok(match TESTS.find(existing) {
            Some(tests) => format!("{}{rendered}\n{}", &existing[..tests.start()], &existing[tests.start()..]),
            None => format!("{existing}\n{rendered}"),
        })
    }

    fn imports(&self, file: &str, text: &str) -> Vec<String> {
        static PATH: LazyLock<Regex> = LazyLock::new(|| regex(r"\b((?:\w+::)+)(\{[^;]*|\w+)"));
        static WORD: LazyLock<Regex> = LazyLock::new(|| regex(r"[{,]\s*(\w+)|^(\w+)"));
        let Ok(own) = self.module(file) else { return Vec::new() };
        let library = |package: &str| {
            let used = Module { package: package.to_owned(), root: self.library(package), names: Vec::new() };
            (self.crate_name(&own, &used), path::parent(&used.root).to_owned())
        };
        let mut crates: Vec<(String, String)> = self.packages("").into_iter().map(library).collect();
        crates.push(("crate".to_owned(), path::parent(&own.root).to_owned()));
        crates.push(("super".to_owned(), path::join(path::parent(&own.root), &own.names.join("/"))));
        let mut found = BTreeSet::new();
        for written in PATH.captures_iter(text) {
            let first = written[1].split("::").next().unwrap_or_default();
            let Some((_, start)) = crates.iter().find(|(name, _)| name == first) else { continue };
            let way = written[1]
                .split("::")
                .skip(usize::from(first != "super"))
                .map(|name| if name == "super" { ".." } else { name });
            let way = way.collect::<Vec<_>>().join("/");
            for last in WORD.captures_iter(&written[2]).filter_map(|word| word.iter().skip(1).flatten().next()) {
                let whole = path::resolve(start, &path::join(&way, last.as_str())).unwrap_or_default();
                let exists = |module: &&str| self.tree.is_folder(module) || self.tree.is_file(&format!("{module}.rs"));
                found.extend(path::ancestors(&whole).find(exists).map(str::to_owned));
            }
        }
        found.into_iter().collect()
    }

    fn components(&self) -> Vec<String> {
        let packages = self.packages("");
        let members = self.manifest("").get("workspace").is_some_and(|workspace| workspace.get("members").is_some());
        if packages.len() > 1 && (members || !packages.contains(&"")) {
            let place = |package: &&str| if package.is_empty() { "src" } else { package }.to_owned();
            return packages.iter().map(place).collect();
        }
        let source = self.home("").unwrap_or_default();
        let is_module = |folder: &&str| {
            [format!("{folder}/mod.rs"), format!("{folder}.rs")].iter().any(|file| self.tree.is_file(file))
        };
        let folders = self.tree.folders().into_iter().filter(|folder| path::parent(folder) == source);
        folders.filter(is_module).map(str::to_owned).collect()
    }
}

/// A module's name as code must spell it.
fn identifier(name: &str) -> String {
    const KEYWORDS: [&str; 16] = [
        "async", "box", "const", "enum", "fn", "gen", "impl", "loop", "macro", "match", "move", "ref", "static",
        "struct", "trait", "type",
    ];
    if KEYWORDS.contains(&name) || name == "use" { format!("r#{name}") } else { name.to_owned() }
}
