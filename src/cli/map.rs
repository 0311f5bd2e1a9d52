//! `archmutant map`: what the checks really forbid.

use super::exit::{Exit, Problem};
use super::location::Location;
use super::output;
use super::progress::Progress;
use super::run::Work;
use crate::domain::path;
use crate::domain::trial::Failure;
use crate::plan::{self, Project};
use crate::project::CONFIG_FILE;
use crate::report::folder::{Job, OutFolder};
use crate::report::map::{MAP_FILE, Map, PICTURE_FILE};
use crate::report::page::{DIM, PLAIN};
use crate::report::terminal;
use crate::scratch::interrupt;
use crate::survey::folders::{self, Choice};
use crate::survey::grid::{self, Grid, Means};
use crate::survey::search::{self, CHECK_BY_HAND};
use std::path::{Path, PathBuf};

const JOB: Job = Job { name: "map", logs: "map-logs", files: &[MAP_FILE, PICTURE_FILE] };

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder
    #[arg(value_name = "DIR")]
    project: Option<PathBuf>,
    /// The folders to compare [default: the top packages or workspace members, and the tests]
    #[arg(long, value_name = "GLOB", num_args = 1..)]
    pub folders: Vec<String>,
    #[command(flatten)]
    pub work: Work,
}

impl Arguments {
    pub fn location(&self, folder: Option<&Path>) -> Result<Location, Problem> {
        Ok(Location::new(folder, self.project.as_deref(), self.work.out.as_deref())?)
    }

    pub fn choice<'a>(&'a self, default: Choice<'a>) -> Choice<'a> {
        if self.folders.is_empty() { default } else { Choice::Globs(&self.folders) }
    }
}

pub fn map(folder: Option<&Path>, arguments: &Arguments) -> Result<Exit, Problem> {
    let location = arguments.location(folder)?;
    let choice = arguments.choice(Choice::Components);
    let map = if location.project.join(CONFIG_FILE).exists() {
        let project =
            Project::with_checks_only(&location.project, plan::read_config(&location.project)?, &location.project)?;
        let folders = folders::choose(&project, choice)?;
        let out = open_out(&location)?;
        let means = Means { manner: arguments.work.manner(), logs: &out, observer: &Progress::start() };
        let map = grid::survey(&project, &folders, false, means)?.map;
        write(&map, &out)?;
        map
    } else {
        let Some((_, _, grid)) = survey_detected(&location, arguments, choice, false)? else {
            return Ok(Exit::NotAllMeasured);
        };
        grid.map
    };
    let exit = present(&map, &location)?;
    if !map.cells.is_empty() {
        let mut page = output::page();
        let picture = path::join(location.reach().folder, PICTURE_FILE);
        page.line(&[
            (DIM, "Next: "),
            (PLAIN, &format!("nothing needs or guards the ○ cells; {picture} names the test behind each ■")),
        ]);
        output::to_stdout(&page)?;
    }
    Ok(exit)
}

/// Detects the checks and surveys with them. `None`, with the reasons printed, if no baseline passes.
pub fn survey_detected(
    location: &Location,
    arguments: &Arguments,
    choice: Choice,
    for_draft: bool,
) -> Result<Option<(String, Project, Grid)>, Problem> {
    let detected = search::detect(&location.project)?;
    let out = open_out(location)?;
    let search = {
        let means = Means { manner: arguments.work.manner(), logs: &out, observer: &Progress::start() };
        search::search(&location.project, detected, choice, for_draft, means)?
    };
    search.given_up.iter().for_each(|failure| print_failure(failure, location));
    match &search.found {
        Some((_, _, grid)) => write(&grid.map, &out)?,
        None => format!(
            "No command that was tried passes on the project as it is. Mend that and try again, or {CHECK_BY_HAND}"
        )
        .lines()
        .for_each(output::remark),
    }
    Ok(search.found)
}

pub fn present(map: &Map, location: &Location) -> Result<Exit, Problem> {
    map.failure.iter().for_each(|failure| print_failure(failure, location));
    if !map.cells.is_empty() {
        let mut page = output::page();
        map.draw(location.reach().folder, &mut page);
        output::to_stdout(&page)?;
    }
    Ok(match map {
        _ if map.interrupted => Exit::Interrupted,
        _ if map.is_all_measured() => Exit::Clean,
        _ => Exit::NotAllMeasured,
    })
}

fn open_out(location: &Location) -> Result<OutFolder, Problem> {
    interrupt::listen()?;
    location.open_out(JOB)
}

fn write(map: &Map, out: &OutFolder) -> std::io::Result<()> {
    out.write_json(MAP_FILE, map)?;
    out.write(PICTURE_FILE, &map.picture()?)
}

fn print_failure(failure: &Failure, location: &Location) {
    let mut page = output::page();
    terminal::failure(failure, location.reach().folder, &mut page);
    page.gap();
    output::to_stderr(&page);
}
