//! Where a command works, and where its reports go.

use super::exit::Problem;
use super::output;
use crate::domain::text::shell_word;
use crate::project::REPORTS_FOLDER;
use crate::project::toml_file::InputError;
use crate::report::REPORT_FILE;
use crate::report::folder::{Job, OutFolder};
use crate::report::model::Report;
use crate::report::terminal::Reach;
use crate::scratch::interrupt;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Location {
    /// Canonical.
    pub project: PathBuf,
    pub out: PathBuf,
    command: String,
    out_option: String,
    out_shown: String,
}

impl Location {
    /// `folder` is the value of `-C`, and `argument` lies below it. `out` is relative to the current folder.
    pub fn new(folder: Option<&Path>, argument: Option<&Path>, out: Option<&Path>) -> Result<Self, InputError> {
        let mut typed: PathBuf = folder.into_iter().chain(argument).collect();
        if typed.ends_with(crate::project::CONFIG_FILE) {
            typed.pop();
        }
        let project = Path::new(".").join(&typed).canonicalize().ok().filter(|project| project.is_dir());
        let project = project.ok_or_else(|| InputError::new(format!("there is no folder {}", typed.display())))?;
        let word = |path: &Path| shell_word(&path.to_string_lossy());
        let here = std::env::current_dir().is_ok_and(|here| here == project);
        let command = if here { "archmutant".to_owned() } else { format!("archmutant -C {}", word(&typed)) };
        let out_option = out.map(|out| format!(" --out {}", word(out))).unwrap_or_default();
        let out = out.map_or_else(|| typed.join(REPORTS_FOLDER), Path::to_owned);
        Ok(Self { project, command, out_option, out_shown: out.to_string_lossy().into_owned(), out })
    }

    pub fn reach(&self) -> Reach<'_> {
        Reach { command: &self.command, out_option: &self.out_option, folder: &self.out_shown }
    }

    pub fn last_report(&self) -> Result<Option<Report>, InputError> {
        let path = self.out.join(REPORT_FILE);
        path.exists().then(|| Report::read(&path)).transpose()
    }

    /// Waits its turn, and deletes what the job wrote last time.
    pub fn open_out(&self, job: Job) -> Result<OutFolder, Problem> {
        let out = self.hold_out(job)?;
        out.clear().map_err(|error| self.unusable(error))?;
        Ok(out)
    }

    /// Waits its turn, and deletes nothing.
    pub fn hold_out(&self, job: Job) -> Result<OutFolder, Problem> {
        let mut waited = false;
        let out = loop {
            if let Some(out) = OutFolder::try_open(&self.out, job).map_err(|error| self.unusable(error))? {
                break out;
            }
            if !std::mem::replace(&mut waited, true) {
                output::remark(&format!("Waiting for another run that writes to {}", self.out_shown));
            }
            interrupt::check()?;
            std::thread::sleep(Duration::from_millis(100));
        };
        if let Some(file) = out.obstacle()? {
            let message = format!("{} is in the way, and archmutant did not write it", file.display());
            return Err(InputError::new(message).help("move it, or give `--out` another folder").into());
        }
        Ok(out)
    }

    fn unusable(&self, error: io::Error) -> io::Error {
        io::Error::other(format!("can't write to {}: {error}", self.out_shown))
    }
}
