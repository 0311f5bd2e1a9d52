//! Java: a file's package follows from the packages that its neighbours declare.

mod release;
mod source;

use super::{Facts, Language};
use crate::domain::path;
use crate::project::tree::Tree;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

/// Stand-ins for the JDK's packages, which a project that bans them imports nowhere.
const JDK_CLASSES: [&str; 8] = [
    "java.awt.Color",
    "java.io.File",
    "java.net.Socket",
    "java.nio.file.Path",
    "java.sql.Connection",
    "java.util.logging.Logger",
    "javax.sql.DataSource",
    "javax.swing.JButton",
];

pub fn open(tree: &Tree) -> Box<dyn Language + '_> {
    Box::new(Java { tree, roots: OnceLock::new() })
}

struct Java<'a> {
    tree: &'a Tree,
    roots: OnceLock<BTreeSet<&'a str>>,
}

/// An existing source file that declares a package.
struct Neighbour<'a> {
    path: &'a str,
    package: String,
    text: Arc<str>,
}

impl<'a> Java<'a> {
    fn sources(&self, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_class = |file: &&str| path::extension(file) == "java" && !file.ends_with("-info.java");
        self.tree.files_below(folder).iter().map(String::as_str).filter(is_class)
    }

    fn read(&self, path: &'a str) -> Option<Neighbour<'a>> {
        let text = self.tree.read(path)?;
        Some(Neighbour { path, package: source::package(&text)?.to_owned(), text })
    }

    fn nearest(&self, folder: &str) -> Option<Neighbour<'a>> {
        path::ancestors(folder).find_map(|above| {
            let directly_in = self.sources(above).filter(|file| path::parent(file) == above);
            directly_in.chain(self.sources(above)).find_map(|file| self.read(file))
        })
    }

    fn package_of(&self, folder: &str) -> Result<String, String> {
        let no_package = || format!("`{folder}` is not the folder of a Java package");
        let neighbour = self.nearest(folder).ok_or_else(no_package)?;
        let way = path::relative(path::parent(neighbour.path), folder);
        let mut parts: Vec<&str> = neighbour.package.split('.').collect();
        for step in way.split('/').filter(|step| !step.is_empty()) {
            match step {
                ".." if parts.len() > 1 => drop(parts.pop()),
                name if source::is_identifier(name) => parts.push(name),
                _ => return Err(no_package()),
            }
        }
        Ok(parts.join("."))
    }

    /// The folders below which paths spell packages, such as `core/src/main/java`.
    fn roots(&self) -> &BTreeSet<&'a str> {
        self.roots.get_or_init(|| {
            let mut roots = BTreeSet::new();
            for file in self.sources("") {
                if !path::ancestors(file).any(|above| !above.is_empty() && roots.contains(above)) {
                    let root = |found: Neighbour| path::parent(file).strip_suffix(&found.package.replace('.', "/"));
                    roots.extend(self.read(file).and_then(root).map(|root| root.trim_end_matches('/')));
                }
            }
            roots
        })
    }

    /// A class of the package that is likely on the class path of `user`: the nearest that is imported.
    fn class_in(&self, package: &str, user: &str) -> Option<String> {
        let prefix = format!("{package}.");
        let imported_by = |file: &str| {
            let text = self.tree.read(file)?;
            let is_class = |name: &&str| name.starts_with(&prefix) && source::names_a_class(name);
            source::imports(&text).find(is_class).map(str::to_owned)
        };
        let from_jdk = JDK_CLASSES.iter().find(|class| class.starts_with(&prefix)).map(|class| (*class).to_owned());
        from_jdk
            .or_else(|| path::ancestors(path::parent(user)).find_map(|above| self.sources(above).find_map(imported_by)))
    }
}

fn is_test(path: &str) -> bool {
    let folders: Vec<&str> = path.split('/').collect();
    match folders.iter().position(|folder| *folder == "src") {
        Some(src) if folders.get(src + 2) == Some(&"java") => folders[src + 1] != "main",
        _ => matches!(folders[0], "test" | "tests"),
    }
}

/// The deepest folder that holds all of the largest group of files that start alike, so that a stray
/// `db/migration` doesn't hide `com/acme/shop`.
fn root_package<'a>(files: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut groups: BTreeMap<&str, (usize, &str)> = BTreeMap::new();
    for folder in files.map(path::parent) {
        let (count, common) = groups.entry(folder.split('/').next().unwrap_or_default()).or_insert((0, folder));
        (*count, *common) = (*count + 1, path::common_folder(common, folder));
    }
    groups.into_values().max_by_key(|(count, common)| (*count, common.matches('/').count())).map(|(_, common)| common)
}

fn class_facts(qualified: &str) -> Facts {
    let (package, name) = qualified.rsplit_once('.').unwrap_or(("", qualified));
    Facts::from([("name", name.into()), ("package", package.into()), ("qualified", qualified.into())])
}

impl Language for Java<'_> {
    fn home(&self, folder: &str) -> Result<String, String> {
        let roots = self.roots().iter().filter(|root| path::below(root, folder).is_some());
        let Some(root) = roots.min_by_key(|root| (is_test(root), root.len())) else {
            return self.package_of(folder).map(|_| folder.to_owned());
        };
        let package = root_package(self.sources(root).filter_map(|file| path::below(file, root)));
        Ok(path::join(root, package.unwrap_or_default()))
    }

    fn extension(&self, _home: &str) -> String {
        "java".to_owned()
    }

    fn file_name(&self, token: &str) -> String {
        let (first, rest) = token.split_at(1);
        first.to_uppercase() + rest
    }

    fn describe(&self, path: &str) -> Result<Facts, String> {
        let folder = path::parent(path);
        Ok(Facts::from([
            ("package", self.package_of(folder)?.into()),
            ("release", release::of(self.tree, folder).into()),
        ]))
    }

    fn restyle(&self, path: &str, rendered: String) -> String {
        let model = self.tree.read(path).or_else(|| Some(self.nearest(path::parent(path))?.text)).unwrap_or_default();
        source::licence_header(&model).to_owned() + &rendered.replace("  ", source::indent(&model))
    }

    fn refer(&self, user: &str, used: &str) -> Result<Facts, String> {
        let name = path::stem(used);
        let is_hidden = self.tree.read(used).is_some_and(|text| !source::declares_public(&text, name));
        if is_hidden && path::parent(user) != path::parent(used) {
            return Err(format!("`{used}` declares no public type"));
        }
        Ok(class_facts(&format!("{}.{name}", self.package_of(path::parent(used))?)))
    }

    fn refer_external(&self, user: &str, name: &str) -> Result<Facts, String> {
        let name = name.trim_end_matches(['.', '*']);
        let class = if source::names_a_class(name) { Some(name.to_owned()) } else { self.class_in(name, user) };
        let unknown = || format!("the project imports nothing from `{name}`; name one of its classes instead");
        class.map(|class| class_facts(&class)).ok_or_else(unknown)
    }

    fn embed(&self, existing: &str, rendered: &str) -> Result<String, String> {
        source::with_members(existing, rendered)
    }

    fn imports(&self, _path: &str, text: &str) -> Vec<String> {
        let in_roots = |name: &str| {
            let relative = name.replace('.', "/");
            self.roots().iter().map(move |root| path::join(root, &relative))
        };
        let exists = |path: &String| self.tree.is_folder(path) || self.tree.is_file(&format!("{path}.java"));
        source::imports(text).flat_map(in_roots).filter(exists).collect()
    }

    fn components(&self) -> Vec<String> {
        let (tests, main): (Vec<&str>, Vec<&str>) = self.roots().iter().partition(|root| is_test(root));
        let packaged = |root: &'_ str| Vec::from_iter(self.sources(root).filter_map(|file| path::below(file, root)));
        let package = root_package(main.iter().flat_map(|root| packaged(root))).unwrap_or_default();
        let mut components = Vec::new();
        for root in &main {
            let top = path::join(root, package);
            let child = |file| Some(path::join(&top, path::below(file, &top)?.split_once('/')?.0));
            let children: BTreeSet<String> = self.sources(&top).filter_map(child).collect();
            if children.is_empty() && self.sources(&top).next().is_some() {
                components.push(top.clone());
            }
            components.extend(children);
        }
        components.extend(tests.into_iter().map(str::to_owned));
        components
    }
}

#[cfg(test)]
mod tests;
