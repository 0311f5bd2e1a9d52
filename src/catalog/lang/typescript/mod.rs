//! TypeScript and JavaScript. The facts that forms see are listed in `mutants/typescript/_templates.toml`.

mod habits;
mod package;
mod setting;
mod tsconfig;

use super::{Facts, Language};
use crate::domain::path;
use crate::project::tree::Tree;
use package::Package;
use serde_json::Value;
use setting::Setting;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

pub const EXTENSIONS: &[&str] = &["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"];
const TEST_FOLDERS: [&str; 4] = ["test", "tests", "__tests__", "spec"];
/// The built-in modules that layers are commonly kept from, which also go without `node:`.
const BUILT_IN: [&str; 14] = [
    "child_process",
    "cluster",
    "crypto",
    "dgram",
    "dns",
    "fs",
    "http",
    "http2",
    "https",
    "net",
    "os",
    "path",
    "process",
    "worker_threads",
];

pub fn open(tree: &Tree) -> Box<dyn Language + '_> {
    Box::new(TypeScript { tree, settings: Mutex::default(), members: OnceLock::new() })
}

struct TypeScript<'a> {
    tree: &'a Tree,
    settings: Mutex<HashMap<String, Arc<Setting>>>,
    members: OnceLock<Vec<Package>>,
}

impl TypeScript<'_> {
    /// That of the nearest folder that exists.
    fn setting(&self, path: &str) -> Arc<Setting> {
        let folder = path::ancestors(path).find(|above| self.tree.is_folder(above)).unwrap_or_default();
        let mut settings = self.settings.lock().expect("not poisoned");
        settings.entry(folder.to_owned()).or_insert_with(|| Arc::new(Setting::of(self.tree, folder))).clone()
    }

    fn members(&self) -> &[Package] {
        self.members.get_or_init(|| Package::members(self.tree))
    }

    fn has_sources(&self, folder: &str) -> bool {
        self.tree.files_below(folder).iter().any(|file| is_source(file))
    }

    fn source_root(&self, folder: &str) -> String {
        let src = path::join(folder, "src");
        if Package::is_at(self.tree, folder) && self.has_sources(&src) { src } else { folder.to_owned() }
    }

    /// The other workspace member that holds `used`, if `user` can import it by name.
    fn linked_member(&self, user: &str, used: &str) -> Option<&Package> {
        let (here, there) = (self.setting(user), self.setting(used));
        let member = self.members().iter().find(|member| member.folder == there.package().folder)?;
        let is_linked = here.packages.iter().any(|package| package.links(member));
        (is_linked && member.folder != here.package().folder).then_some(member)
    }

    /// The very file, below its package's name.
    fn through_member(&self, user: &str, used: &str, member: &Package) -> Option<String> {
        let setting = self.setting(user);
        let spelt = setting.spell(user, used);
        let inside = if member.has_exports() && setting.config.reads_package_maps() {
            unmap(&member.mappings("exports"), &[used, &setting.spell_in_full(used)])?
        } else {
            format!("./{}", path::below(&spelt, &member.folder)?)
        };
        Some(format!("{}{}", member.name()?, inside.strip_prefix('.')?))
    }

    /// Whether `used` stands for its whole package: a new file, free of any pattern, at the top.
    fn stands_for(&self, used: &str, member: &Package) -> bool {
        let is_plain_name = path::stem(used).chars().all(|letter| letter.is_ascii_lowercase());
        is_plain_name && !self.tree.is_file(used) && path::parent(used) == self.source_root(&member.folder)
    }
}

impl Language for TypeScript<'_> {
    fn home(&self, folder: &str) -> Result<String, String> {
        Ok(self.source_root(folder))
    }

    fn extension(&self, home: &str) -> String {
        self.setting(home).extension.to_owned()
    }

    fn describe(&self, path: &str) -> Result<Facts, String> {
        Ok(self.setting(path).describe(path))
    }

    fn refer(&self, user: &str, used: &str) -> Result<Facts, String> {
        if used.contains(['"', '`', '\\']) {
            return Err("its path can't be written in an import".to_owned());
        }
        let setting = self.setting(user);
        let from_here = |used: &str| match path::relative(path::parent(user), used) {
            upward if upward.starts_with("../") => upward,
            downward => format!("./{downward}"),
        };
        let (spelt, in_full) = (setting.spell(user, used), setting.spell_in_full(used));
        let member = self.linked_member(user, used);
        let deep = member.and_then(|member| self.through_member(user, used, member));
        let entry = member.filter(|member| member.has_entry() && self.stands_for(used, member));
        let entry = entry.and_then(Package::name).map(str::to_owned);
        let known = !self.tree.is_file(used) && (deep.is_some() || entry.is_none());
        let named = deep.clone().or(entry.clone());
        let alias = unmap(&setting.config.aliases(), &[&spelt, used]);
        let subpath = unmap(&setting.package().mappings("imports"), &[used, &in_full]);
        let from_base = setting.config.base.as_deref().and_then(|base| path::below(&spelt, base));
        let own_folder = path::file_name(path::parent(user));
        let is_upward = from_here(used).starts_with("../");
        let relative_dynamic = from_here(&setting.spell_dynamic(user, used));
        let specifiers = [
            ("module", Some(named.clone().unwrap_or_else(|| from_here(&spelt)))),
            ("dynamic", Some(named.unwrap_or_else(|| relative_dynamic.clone()))),
            ("relative_dynamic", Some(relative_dynamic)),
            ("relative", Some(from_here(&spelt))),
            ("in_full", Some(from_here(&in_full))),
            ("file", Some(from_here(used))),
            ("folder", Some(from_here(path::parent(used)))),
            ("detour", is_upward.then(|| format!("../{own_folder}/{}", from_here(&spelt)))),
            ("alias", alias),
            ("subpath", subpath.filter(|_| setting.config.reads_package_maps())),
            ("from_base", from_base.map(str::to_owned)),
            ("entry", entry),
            ("deep", deep),
        ];
        let mut facts: Facts = specifiers.into_iter().filter_map(|(name, text)| Some((name, text?.into()))).collect();
        facts.insert("known", known.into());
        facts.insert("same_package", (self.setting(used).package().folder == setting.package().folder).into());
        facts.insert("compiled_together", setting.config.covers(used).into());
        Ok(facts)
    }

    fn refer_external(&self, _user: &str, name: &str) -> Result<Facts, String> {
        if name.contains(|letter: char| letter.is_whitespace() || "\"'`\\*".contains(letter)) {
            return Err(format!("`{name}` is not the name of a module"));
        }
        let mut facts = Facts::from([("module", name.into()), ("dynamic", name.into()), ("known", false.into())]);
        let bare = name.strip_prefix("node:").unwrap_or(name);
        if BUILT_IN.contains(&bare.split('/').next().unwrap_or(bare)) {
            facts.insert("other_prefix", if bare == name { format!("node:{name}") } else { bare.to_owned() }.into());
        }
        if matches!(bare, "fs" | "dns") {
            facts.insert("submodule", format!("{name}/promises").into());
        }
        Ok(facts)
    }

    fn restyle(&self, path: &str, rendered: String) -> String {
        if is_source(path) { self.setting(path).habits.restyle(rendered) } else { rendered }
    }

    fn imports(&self, path: &str, text: &str) -> Vec<String> {
        let setting = self.setting(path);
        let mappings = [setting.config.aliases(), setting.package().mappings("imports")].concat();
        let resolve = |specifier: &str| {
            if specifier.starts_with('.') {
                return path::resolve(path::parent(path), specifier);
            }
            let in_member = |member: &Package| {
                let inside = path::below(specifier, member.name()?)?;
                Some(path::join(&self.source_root(&member.folder), inside.trim_start_matches("src/")))
            };
            let from_base = || {
                let base = setting.config.base.as_deref()?;
                self.tree
                    .is_folder(&path::join(base, specifier.split('/').next()?))
                    .then(|| path::join(base, specifier))
            };
            let mapped = mappings.iter().find_map(|(key, to)| substitute(key, to, specifier));
            mapped.or_else(|| self.members().iter().find_map(in_member)).or_else(from_base)
        };
        let found = habits::imports_in(text).into_iter().filter_map(|import| resolve(&import.specifier));
        found.map(|file| without_extension(&file).to_owned()).collect()
    }

    fn components(&self) -> Vec<String> {
        let members = self.members().iter().map(|member| member.folder.clone());
        let members: Vec<String> = members.filter(|folder| self.has_sources(folder)).collect();
        let is_workspace =
            self.tree.is_file("pnpm-workspace.yaml") || json(self.tree, "package.json")["workspaces"] != Value::Null;
        if is_workspace && !members.is_empty() {
            return members;
        }
        let root = self.source_root("");
        let sources = self.tree.files_below(&root).iter().filter(|file| is_source(file));
        let tops = sources.filter_map(|file| Some(path::join(&root, path::below(file, &root)?.split_once('/')?.0)));
        let tests = TEST_FOLDERS.into_iter().filter(|folder| self.has_sources(folder)).map(str::to_owned);
        tops.chain(tests).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

fn is_source(file: &str) -> bool {
    EXTENSIONS.contains(&path::extension(file))
}

fn is_typed(extension: &str) -> bool {
    matches!(extension, "ts" | "tsx" | "mts" | "cts")
}

fn without_extension(file: &str) -> &str {
    let Some((stem, _)) = file.rsplit_once('.').filter(|_| is_source(file)) else { return file };
    stem.strip_suffix(".d").unwrap_or(stem)
}

/// JSON with comments and trailing commas. A missing or broken file is `null`; the project's own
/// tools will name the fault.
fn json(tree: &Tree, file: &str) -> Value {
    let parse = |text: Arc<str>| {
        jsonc_parser::parse_to_serde_value(text.trim_start_matches('\u{feff}'), &Default::default()).ok()
    };
    tree.read(file).and_then(parse).unwrap_or_default()
}

/// If `text` fits `from`, which may hold one `*`, then `to` with the same in place of its `*`.
fn substitute(from: &str, to: &str, text: &str) -> Option<String> {
    match from.split_once('*') {
        Some((start, end)) => Some(to.replace('*', text.strip_prefix(start)?.strip_suffix(end)?)),
        None => (from == text).then(|| to.to_owned()),
    }
}

/// The specifier that the most specific mapping leads to one of these spellings of a file.
fn unmap(mappings: &[(String, String)], spellings: &[&str]) -> Option<String> {
    let specifier = |(key, to): &(String, String)| {
        Some((to.len(), spellings.iter().find_map(|spelling| substitute(to, key, spelling))?))
    };
    mappings.iter().filter_map(specifier).max().map(|(_, specifier)| specifier)
}
