//! Chooses the folders to compare.

use super::presets::Presets;
use crate::catalog::lang::{self, LANGUAGES};
use crate::catalog::place::Place;
use crate::domain::path;
use crate::plan::Project;
use crate::project::toml_file::InputError;
use crate::project::tree::Tree;
use std::cmp::Reverse;

pub const MAX_FOLDERS: usize = 200;
/// Beyond this many, looking inside modules costs more runs than a first audit should.
const MAX_OPENED: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    /// For a role, it ends in a pattern.
    pub path: String,
    pub language: &'static str,
}

impl Folder {
    pub(super) fn place(&self) -> Place {
        match path::file_name(&self.path) {
            name if name.starts_with("*.") => {
                Place::Pattern { folder: path::parent(&self.path).to_owned(), name: name.to_owned() }
            }
            _ => Place::Folder(self.path.clone()),
        }
    }
}

/// The folder that holds all of these, in the language of the first.
pub(super) fn top<'a>(mut folders: impl Iterator<Item = &'a Folder>) -> Option<Folder> {
    let first = folders.next()?;
    let top = folders.fold(path::parent(&first.path), |top, folder| path::common_folder(top, &folder.path));
    (!top.is_empty()).then(|| Folder { path: top.to_owned(), language: first.language })
}

#[derive(Clone, Copy)]
pub enum Choice<'a> {
    Globs(&'a [String]),
    /// The packages under the root package, or the workspace's members, and the tests.
    Components,
    /// The same, but those that hold modules or layers give way to what they hold, and one test
    /// folder stands for all.
    Layers,
}

pub fn choose(project: &Project, choice: Choice) -> Result<Vec<Folder>, InputError> {
    let tree = &project.tree;
    let mut folders = match choice {
        Choice::Globs(globs) => picked(tree, globs)?,
        Choice::Components => components(project),
        Choice::Layers => {
            let presets = Presets::built_in()?;
            opened(tree, with_one_test_folder(tree, components(project), &presets), &presets)
        }
    };
    folders.sort_by(|one, other| one.path.cmp(&other.path));
    folders.dedup();
    let help = "pick the folders with a glob, as in `archmutant map --folders 'src/modules/*'`";
    match folders.len() {
        0 | 1 => {
            let languages: Vec<&str> = LANGUAGES.iter().map(|language| language.name).collect();
            Err(InputError::new(format!("there are no two folders to compare, in any of: {}", languages.join(", ")))
                .help(help))
        }
        count if count > MAX_FOLDERS => {
            Err(InputError::new(format!("{count} folders are more than the limit of {MAX_FOLDERS}")).help(help))
        }
        _ => Ok(folders),
    }
}

fn picked(tree: &Tree, globs: &[String]) -> Result<Vec<Folder>, InputError> {
    let places = globs.iter().map(|glob| Place::find(tree, glob)).collect::<Result<Vec<_>, _>>()?.concat();
    let folder = |place: Place| match place {
        Place::Folder(path) => Some(Folder { language: lang::of_files(tree.files_below(&path))?.name, path }),
        _ => None,
    };
    Ok(places.into_iter().filter_map(folder).collect())
}

/// In the languages of the project's checkers, or else in its main one.
fn components(project: &Project) -> Vec<Folder> {
    let is_checked =
        |name: &str| project.checks.iter().any(|check| check.profile.languages.iter().any(|known| known == name));
    let mut languages: Vec<_> = LANGUAGES.iter().filter(|language| is_checked(language.name)).collect();
    if languages.is_empty() {
        languages.extend(lang::of_files(project.tree.files()));
    }
    let folders = |language: &lang::Entry| {
        let name = language.name;
        (language.open)(&project.tree).components().into_iter().map(move |path| Folder { path, language: name })
    };
    languages.into_iter().flat_map(folders).collect()
}

/// Most cells of a test folder don't compile, and each of those costs a build.
fn with_one_test_folder(tree: &Tree, folders: Vec<Folder>, presets: &Presets) -> Vec<Folder> {
    let (mut tests, production): (Vec<_>, Vec<_>) = folders.into_iter().partition(|one| presets.is_tests(&one.path));
    tests.sort_by_key(|folder| (folder.language, Reverse(tree.files_below(&folder.path).len())));
    tests.dedup_by_key(|folder| folder.language);
    [production, tests].concat()
}

fn opened(tree: &Tree, mut folders: Vec<Folder>, presets: &Presets) -> Vec<Folder> {
    let all = tree.folders();
    let open = |folder: &Folder| {
        let is_alike =
            |child: &&&str| lang::of_files(tree.files_below(child)).is_some_and(|found| found.name == folder.language);
        let children: Vec<&str> =
            all.iter().filter(|child| path::parent(child) == folder.path).filter(is_alike).copied().collect();
        let holds_layers = children.iter().filter(|child| presets.is_layer(child)).count() > 1;
        let gives_way = !presets.is_tests(&folder.path)
            && (holds_layers || (presets.is_container(&folder.path) && !children.is_empty()));
        match gives_way {
            true => {
                children.into_iter().map(|child| Folder { path: child.to_owned(), language: folder.language }).collect()
            }
            false => vec![folder.clone()],
        }
    };
    loop {
        let deeper: Vec<Folder> = folders.iter().flat_map(open).collect();
        if deeper == folders || deeper.len() > MAX_OPENED {
            return folders;
        }
        folders = deeper;
    }
}
