//! What it takes to run a command that is not trusted beside the trials.

use super::Lab;
use crate::project::globs::Globs;
use crate::scratch::area::Area;
use crate::scratch::workspace::Workspace;
use std::io;
use std::path::PathBuf;

impl Lab<'_> {
    /// A copy of the project that shares no folder with those that judge. It lasts as long as its area.
    pub fn spare_copy(&self) -> io::Result<(Area, Workspace)> {
        let area = Area::create(&self.source)?;
        let workspace = Workspace::create(&area, 1)?;
        workspace.relocate(&Globs::union(self.checks.iter().map(|check| &check.profile.relocate)))?;
        Ok((area, workspace))
    }

    /// The folders from which the copies are restored before each trial, and the helper scripts.
    pub fn originals(&self) -> Vec<PathBuf> {
        let workers = self.idle.lock().expect("not poisoned");
        let originals = workers.iter().flat_map(|worker| worker.workspace.originals());
        originals.chain([self.area.folder().join("support")]).collect()
    }
}
