//! `archmutant freeze`: stores a change as a mutant.

use super::exit::{Exit, Problem};
use super::location::Location;
use super::output;
use crate::domain::change::Change;
use crate::domain::mutant::{Mutant, Origin};
use crate::domain::path;
use crate::plan::Project;
use crate::plan::selection::Selection;
use crate::project::recipe::{self, Recipe};
use crate::project::toml_file::InputError;
use crate::project::uncommitted;
use crate::report::page::{BOLD, DIM, PLAIN, first_few};
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only the changes in these files and folders of the project
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The rule that the change breaks
    #[arg(long, value_name = "ID", required_unless_present = "mutant")]
    rule: Option<String>,
    /// The new mutant's id, and the name of its file
    #[arg(long)]
    id: String,
    /// What the mutant does, in a sentence
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// Freeze this unified diff instead; - reads it from standard input
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// Freeze this generated mutant instead, to edit it
    #[arg(long, value_name = "ID", conflicts_with_all = ["patch", "paths"])]
    mutant: Option<String>,
    /// A model wrote the change: store it as pending, with origin = "llm"
    #[arg(long)]
    llm: bool,
}

pub fn freeze(folder: Option<&Path>, arguments: &Arguments) -> Result<Exit, Problem> {
    let location = Location::new(folder, None, None)?;
    let project = Project::load(&location.project)?;
    let mut source = match &arguments.mutant {
        Some(id) => generated(&project, id)?,
        None => {
            let change = persons_change(&location.project, arguments)?;
            let description = format!("Changes {}.", first_few(&Vec::from_iter(change.paths()), 3));
            Mutant { change, description, ..Mutant::default() }
        }
    };
    if let Some(rule) = &arguments.rule {
        source.rule = project.rule(rule)?.id.clone();
    }
    let recipe = Recipe {
        rule: source.rule,
        description: arguments.description.clone().unwrap_or(source.description),
        origin: if arguments.llm { Origin::Llm } else { source.origin },
        pending: arguments.llm,
        ..Recipe::default()
    };
    let frozen = project.freeze(&arguments.id, recipe, &source.change)?;
    recipe::store(&location.project, &frozen.file)?;

    let mut page = output::page();
    page.diff("", &frozen.replayed.change.diff());
    page.gap();
    let proviso = if frozen.is_exact { "" } else { ", line endings apart" };
    page.line(&[
        (PLAIN, "Stored "),
        (BOLD, &frozen.file.name),
        (PLAIN, &format!(". It replays to the same bytes{proviso}.")),
    ]);
    let is_applied = arguments.patch.is_none() && arguments.mutant.is_none();
    let first = if is_applied { "undo the change, which is still in your tree, and then " } else { "" };
    page.line(&[
        (DIM, "Next: "),
        (PLAIN, &format!("{first}`{} run --mutant {}`", location.reach().command, arguments.id)),
    ]);
    output::to_stdout(&page)?;
    Ok(Exit::Clean)
}

fn generated(project: &Project, id: &str) -> Result<Mutant, InputError> {
    let catalog = project.catalog()?;
    let selected = Selection { mutants: vec![id.to_owned()], ..Selection::default() }.apply(project, &catalog)?;
    match &selected.campaign.mutants[..] {
        [mutant] if mutant.generated.is_some() => Ok(Mutant::clone(mutant)),
        [mutant] => Err(InputError::new(format!("`{}` is stored already", mutant.id)).help("copy its file")),
        several => {
            let ids: Vec<&String> = several.iter().map(|mutant| &mutant.id).collect();
            Err(InputError::new(format!("`{id}` picks more than one mutant"))
                .help(format!("choose from {}", first_few(&ids, 3))))
        }
    }
}

fn persons_change(project: &Path, arguments: &Arguments) -> Result<Change, InputError> {
    let inside = |typed: &PathBuf| {
        // As a shell completes it, from where the user stands; or else from the project.
        let real = typed.canonicalize().ok().filter(|real| real.starts_with(project) && *real != project);
        let relative = real.as_deref().and_then(|real| real.strip_prefix(project).ok()).unwrap_or(typed);
        path::normalize(&relative.to_string_lossy())
            .map_err(|why| InputError::new(format!("`{}` is not inside the project: {why}", typed.display())))
    };
    let chosen = arguments.paths.iter().map(inside).collect::<Result<Vec<_>, _>>()?;
    let change = match &arguments.patch {
        Some(patch) => uncommitted::in_patch(project, input(patch)?, &chosen)?,
        None => uncommitted::in_working_tree(project, &chosen)?,
    };
    match change.files.is_empty() {
        true => {
            Err(InputError::new("there is no change to freeze")
                .help("first write the violation, and leave it uncommitted"))
        }
        false => Ok(change),
    }
}

/// A file that the user names, where `-` is standard input.
pub fn input(file: &Path) -> Result<Box<dyn Read>, InputError> {
    if file == Path::new("-") {
        return Ok(Box::new(std::io::stdin()));
    }
    let unreadable = |error| InputError::new(format!("can't be read: {error}")).at(file.display());
    Ok(Box::new(std::fs::File::open(file).map_err(unreadable)?))
}
