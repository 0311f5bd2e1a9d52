//! How a command ends.

use super::output;
use crate::project::toml_file::InputError;
use crate::report::model::Report;
use crate::report::page::{PLAIN, RED};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Clean = 0,
    NewHole = 1,
    BadInput = 2,
    NotAllMeasured = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn of(report: &Report) -> Self {
        match report {
            _ if report.interrupted => Self::Interrupted,
            _ if report.has_new_hole() => Self::NewHole,
            _ if !report.is_all_measured() => Self::NotAllMeasured,
            _ => Self::Clean,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Problem {
    pub fn report(&self) -> Exit {
        let mut page = output::page();
        for (position, line) in self.to_string().lines().enumerate() {
            page.line(&[(RED.bold(), if position == 0 { "error: " } else { "" }), (PLAIN, line)]);
        }
        output::to_stderr(&page);
        match self {
            Self::Input(_) => Exit::BadInput,
            Self::Io(error) if error.kind() == std::io::ErrorKind::Interrupted => Exit::Interrupted,
            Self::Io(_) => Exit::NotAllMeasured,
        }
    }
}
