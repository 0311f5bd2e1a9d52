//! Python: a file's module name is its path below a source root, and the project's own imports
//! tell which folder that is.

use super::{Facts, Language};
use crate::domain::path;
use crate::project::tree::Tree;
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{LazyLock, OnceLock};

const MANIFESTS: [&str; 3] = ["pyproject.toml", "setup.py", "setup.cfg"];
const TEST_FOLDERS: [&str; 2] = ["tests", "test"];
const NOT_SHIPPED: [&str; 8] = ["tests", "test", "docs", "examples", "scripts", "tools", "benchmarks", "features"];
const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
/// Taken for a project that doesn't say which Python 3 it needs.
const USUAL_MINOR: u32 = 10;

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    let statement = r"(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|[^#\n]+)";
    Regex::new(statement).expect("valid regex")
});
static REQUIRED_PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    let lower_bound = r#"(?m)^\s*(?:requires-python|python_requires|python)\s*=[^\n]*?(?:[>~=]=|[\^~>])\s*3\.(\d+)"#;
    Regex::new(lower_bound).expect("valid regex")
});

pub fn open(tree: &Tree) -> Box<dyn Language + '_> {
    Box::new(Python { tree, imported: OnceLock::new(), roots: OnceLock::new() })
}

struct Python<'a> {
    tree: &'a Tree,
    /// How often the project imports `first.second`, by `first` and then by `second`.
    imported: OnceLock<HashMap<String, BTreeMap<String, usize>>>,
    roots: OnceLock<BTreeSet<&'a str>>,
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_numeric())
        && name.chars().all(|character| character.is_alphanumeric() || character == '_')
        && !KEYWORDS.split_whitespace().any(|keyword| keyword == name)
}

/// What the import statements in this text name, with the dots of a relative one: `from a import b`
/// gives `a.b`, whether or not `b` is a module.
fn imported_names(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for statement in IMPORT.captures_iter(text) {
        let from = statement.get(1).map_or("", |from| from.as_str());
        let dot = if from.is_empty() || from.ends_with('.') { "" } else { "." };
        let items = statement[2].trim_matches(['(', ')']).split(',');
        names.extend(items.filter_map(|item| item.split_whitespace().next()).map(|name| format!("{from}{dot}{name}")));
    }
    names
}

/// The ways to spell a module that need no file: its whole name, and that name's parts.
fn spellings(module: &[&str]) -> Facts {
    let (leaf, package) = module.split_last().map_or(("", &[][..]), |(leaf, package)| (*leaf, package));
    Facts::from([
        ("module", module.join(".").into()),
        ("package", package.join(".").into()),
        ("leaf", leaf.into()),
        ("top", module.first().copied().unwrap_or("").into()),
        ("relative", "".into()),
        ("relative_package", "".into()),
    ])
}

/// How a file in `package` spells `module` with leading dots.
fn relative(package: &[&str], module: &[&str]) -> Option<String> {
    let shared = package.iter().zip(module).take_while(|(one, other)| one == other).count();
    (shared > 0).then(|| ".".repeat(package.len() - shared + 1) + &module[shared..].join("."))
}

impl<'a> Python<'a> {
    fn sources_below(&self, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.tree.files_below(folder).iter().map(String::as_str).filter(|file| path::extension(file) == "py")
    }

    fn is_package(&self, folder: &str) -> bool {
        !folder.is_empty() && self.tree.is_file(&path::join(folder, "__init__.py"))
    }

    fn is_project(&self, folder: &str) -> bool {
        let has_manifest = || MANIFESTS.iter().any(|name| self.tree.is_file(&path::join(folder, name)));
        folder.is_empty() || (!self.is_package(folder) && has_manifest())
    }

    fn is_module(&self, stem: &str) -> bool {
        self.tree.is_folder(stem) || self.tree.is_file(&format!("{stem}.py"))
    }

    /// The folders directly in this one that hold Python.
    fn subfolders(&self, folder: &str) -> Vec<&'a str> {
        let child = |file| path::ancestors(path::parent(file)).find(|above| path::parent(above) == folder);
        let found: BTreeSet<&str> = self.sources_below(folder).filter_map(child).collect();
        found.into_iter().filter(|child| !child.is_empty()).collect()
    }

    /// Without those that only have Python further down, as folders of templates do.
    fn subpackages(&self, folder: &str) -> Vec<&'a str> {
        let mut found = self.subfolders(folder);
        found.retain(|child| self.sources_below(child).any(|file| path::parent(file) == *child));
        found
    }

    /// The package, or its parts where the project's settings name several, such as `framework.cli`.
    fn as_configured(&self, package: &'a str) -> Vec<&'a str> {
        let is_settings = |file: &&String| {
            !file.contains('/') && (file.starts_with('.') || ["toml", "cfg", "ini"].contains(&path::extension(file)))
        };
        let settings: Vec<_> =
            self.tree.files().iter().filter(is_settings).filter_map(|file| self.tree.read(file)).collect();
        let is_named = |part: &&&str| {
            let dotted = format!("{}.{}", path::file_name(package), path::file_name(part));
            settings.iter().any(|text| text.contains(&dotted))
        };
        let parts = self.subpackages(package);
        match parts.iter().filter(is_named).count() {
            0 | 1 => vec![package],
            _ => parts.into_iter().flat_map(|part| self.as_configured(part)).collect(),
        }
    }

    /// How many of the project's imports lead to something if `folder` is a top-level package.
    fn uses_as_top(&self, folder: &str) -> usize {
        let imported = self.imported.get_or_init(|| {
            let mut counts: HashMap<String, BTreeMap<String, usize>> = HashMap::new();
            let texts = self.sources_below("").filter_map(|file| self.tree.read(file));
            for name in texts.flat_map(|text| imported_names(&text)) {
                if let [first, second, ..] = name.split('.').collect::<Vec<_>>()[..] {
                    *counts.entry(first.to_owned()).or_default().entry(second.to_owned()).or_default() += 1;
                }
            }
            counts
        });
        let seconds = imported.get(path::file_name(folder)).into_iter().flatten();
        seconds.filter(|(second, _)| self.is_module(&path::join(folder, second))).map(|(_, count)| count).sum()
    }

    /// The folder on Python's path through which modules in `folder` are imported. `__init__.py`
    /// alone can't tell: namespace packages have none, and some projects import `src.shop`.
    fn root_of<'f>(&self, folder: &'f str) -> &'f str {
        let project = path::ancestors(folder).find(|above| self.is_project(above)).unwrap_or("");
        let inside: Vec<&str> = path::ancestors(folder).take_while(|above| *above != project).collect();
        let most_used = inside.iter().map(|top| (self.uses_as_top(top), top)).max_by_key(|(uses, _)| *uses);
        if let Some((1.., top)) = most_used {
            return path::parent(top);
        }
        let src = inside.iter().copied().rfind(|above| path::file_name(above) == "src");
        let above_package = inside.iter().rfind(|above| self.is_package(above)).map(|top| path::parent(top));
        src.or(above_package.filter(|root| !TEST_FOLDERS.contains(&path::file_name(root)))).unwrap_or(project)
    }

    /// The parts of the name of the package that holds this file.
    fn package_of<'f>(&self, file: &'f str) -> Vec<&'f str> {
        let folder = path::parent(file);
        let existing = path::ancestors(folder).find(|above| self.tree.is_folder(above)).unwrap_or("");
        let below_root = path::below(folder, self.root_of(existing)).unwrap_or(folder);
        below_root.split('/').filter(|part| !part.is_empty()).collect()
    }

    fn module_of<'f>(&self, file: &'f str) -> Vec<&'f str> {
        let mut module = self.package_of(file);
        module.extend(Some(path::stem(file)).filter(|stem| *stem != "__init__"));
        module
    }

    /// If so, importing the top-level package is a chain of its own, in a control too.
    fn top_imports_parts(&self, file: &str) -> bool {
        let top = path::ancestors(file).nth(self.package_of(file).len()).unwrap_or("");
        let is_part = |name: &String| name.starts_with('.') || name.split('.').next() == Some(path::file_name(top));
        self.tree.read(&path::join(top, "__init__.py")).is_some_and(|text| imported_names(&text).iter().any(is_part))
    }

    fn python_minor(&self, file: &str) -> u32 {
        let manifests = path::ancestors(path::parent(file))
            .flat_map(|above| MANIFESTS.iter().filter_map(move |name| self.tree.read(&path::join(above, name))));
        let mut stated = manifests.filter_map(|text| REQUIRED_PYTHON.captures(&text)?[1].parse().ok());
        stated.next().unwrap_or(USUAL_MINOR)
    }

    /// The top-level packages that a project or a source root ships.
    fn shipped_packages(&self, folder: &str) -> Vec<&'a str> {
        let shipped =
            |child: &&str| !path::file_name(child).rsplit('_').next().is_some_and(|word| NOT_SHIPPED.contains(&word));
        let tops = self.subfolders(folder).into_iter().filter(shipped).flat_map(|child| {
            let holds_packages = self.subfolders(child).iter().any(|below| self.root_of(below) != folder);
            match (holds_packages, self.root_of(child) == folder) {
                (false, true) if self.is_package(child) || self.uses_as_top(child) > 0 => vec![child],
                (false, true) => Vec::new(),
                _ => self.shipped_packages(child),
            }
        });
        tops.filter(|top| is_identifier(path::file_name(top))).collect()
    }
}

impl Language for Python<'_> {
    fn home(&self, folder: &str) -> Result<String, String> {
        let is_root = self.root_of(folder) == folder
            || (!self.is_package(folder) && self.subfolders(folder).iter().any(|child| self.root_of(child) == folder));
        let packages = if is_root { self.shipped_packages(folder) } else { Vec::new() };
        let largest = packages.into_iter().max_by_key(|package| self.sources_below(package).count());
        Ok(largest.unwrap_or(folder).to_owned())
    }

    fn extension(&self, _home: &str) -> String {
        "py".to_owned()
    }

    fn describe(&self, file: &str) -> Result<Facts, String> {
        let mut facts = spellings(&self.module_of(file));
        facts.insert("top_imports_parts", self.top_imports_parts(file).into());
        facts.insert("python_minor", self.python_minor(file).into());
        Ok(facts)
    }

    fn refer(&self, user: &str, used: &str) -> Result<Facts, String> {
        let module = self.module_of(used);
        let mut facts = spellings(&module);
        if let Some(odd) = module.iter().find(|part| !is_identifier(part)) {
            return Err(format!("no import statement can name `{odd}`"));
        }
        let package = self.package_of(user);
        let above = &module[..module.len().saturating_sub(1)];
        facts.insert("relative", relative(&package, &module).unwrap_or_default().into());
        facts.insert("relative_package", relative(&package, above).unwrap_or_default().into());
        Ok(facts)
    }

    fn refer_external(&self, _user: &str, name: &str) -> Result<Facts, String> {
        let module: Vec<&str> = name.split('.').collect();
        if !module.iter().all(|part| is_identifier(part)) {
            return Err(format!("`{name}` is not a module's name; give the name that is imported, such as `yaml`"));
        }
        Ok(spellings(&module))
    }

    fn imports(&self, file: &str, text: &str) -> Vec<String> {
        let roots = self.roots.get_or_init(|| {
            let folders: BTreeSet<&str> = self.sources_below("").map(path::parent).collect();
            folders.into_iter().map(|folder| self.root_of(folder)).collect()
        });
        let find = |start: &str, name: &str| {
            let spelt = name.replace('.', "/");
            let mut stems = path::ancestors(&spelt).filter(|stem| !stem.is_empty()).map(|stem| path::join(start, stem));
            stems.find(|stem| self.is_module(stem))
        };
        let resolve = |name: String| {
            let absolute = name.trim_start_matches('.');
            match name.len() - absolute.len() {
                0 => roots.iter().filter_map(|root| find(root, absolute)).max_by_key(String::len),
                dots => find(path::ancestors(file).nth(dots)?, absolute),
            }
        };
        imported_names(text).into_iter().filter_map(resolve).collect()
    }

    fn components(&self) -> Vec<String> {
        let mut components = self.shipped_packages("");
        while let [only] = components[..] {
            let below = self.subpackages(only);
            if below.is_empty() {
                break;
            }
            components = below;
        }
        let mut components: Vec<&str> = components.into_iter().flat_map(|folder| self.as_configured(folder)).collect();
        components.extend(self.subfolders("").into_iter().filter(|folder| TEST_FOLDERS.contains(folder)));
        components.into_iter().map(str::to_owned).collect()
    }
}
