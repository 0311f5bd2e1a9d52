//! One worker's copy of the project.

use super::area::Area;
use super::command::Environment;
use super::copy::{Choice, copy_file, copy_tree};
use super::environment::Relocation;
use super::snapshot::Snapshot;
use super::{about, git};
use crate::domain::change::{Action, Change, appended};
use crate::project::globs::Globs;
use crate::project::protection::real_path;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub struct Workspace {
    top: PathBuf,
    /// Below `top`.
    project: PathBuf,
    repositories: Vec<PathBuf>,
    frozen: PathBuf,
    /// Beside `top`, and never reset.
    side: PathBuf,
    /// The files whose clean state is in `side` rather than in the frozen copy.
    saved: HashSet<PathBuf>,
    snapshot: Snapshot,
    relocation: Relocation,
}

impl Workspace {
    pub fn create(area: &Area, number: usize) -> io::Result<Self> {
        let top = area.folder().join(format!("copy{number}"));
        let side = area.folder().join(format!("side{number}"));
        copy_tree(&area.frozen(), &top, &|_, _| Choice::Take)?;
        about(&side, fs::create_dir_all(side.join("scratch")))?;
        let workspace = Self {
            project: area.project.clone(),
            repositories: area.repositories.clone(),
            frozen: area.frozen(),
            saved: HashSet::new(),
            snapshot: Snapshot::take(&top)?,
            relocation: Relocation::new(&area.original, &top.join(&area.root)),
            side,
            top,
        };
        workspace.await_tick()?;
        Ok(workspace)
    }

    /// The project's folder in this copy.
    pub fn folder(&self) -> PathBuf {
        self.top.join(&self.project)
    }

    /// A folder beside the copy that lasts for the run.
    pub fn scratch(&self) -> PathBuf {
        self.side.join("scratch")
    }

    /// The folders that `reset` restores files from.
    pub fn originals(&self) -> [PathBuf; 2] {
        [self.frozen.clone(), self.side.join("saved")]
    }

    pub fn environment(&self) -> Environment {
        let mut env = self.relocation.environment();
        env.insert("PWD".into(), self.folder().into());
        env.insert("GIT_CEILING_DIRECTORIES".into(), self.top.clone().into());
        env
    }

    /// The files of its clean state, relative to the project where they lie inside it.
    pub fn files(&self) -> Vec<String> {
        self.project_paths(self.snapshot.files())
    }

    /// The files written since the last reset, likewise.
    pub fn written(&self) -> io::Result<Vec<String>> {
        Ok(self.project_paths(self.snapshot.written()?))
    }

    /// Replaces the original's path with this copy's in the text files that match.
    pub fn relocate(&self, globs: &Globs) -> io::Result<()> {
        for path in self.files().iter().filter(|path| globs.matches(path)).map(|path| self.folder().join(path)) {
            let is_small = path.metadata()?.len() < 1 << 20;
            let Some(text) = is_small.then(|| fs::read(&path)).transpose()?.filter(|text| !text.contains(&0)) else {
                continue;
            };
            let relocated = self.relocation.text(&text);
            if relocated != text {
                overwrite(&path, &relocated)?;
            }
        }
        Ok(())
    }

    /// Makes the present state the one that `reset` returns to.
    pub fn settle(&mut self) -> io::Result<()> {
        for path in self.snapshot.written()? {
            let saved = self.side.join("saved").join(&path);
            about(&saved, fs::create_dir_all(saved.parent().unwrap_or(&self.side)))?;
            if !self.saved.insert(path.clone()) {
                fs::remove_file(&saved)?;
            }
            copy_file(&self.top.join(&path), &saved)?;
        }
        self.snapshot = Snapshot::take(&self.top)?;
        self.await_tick()
    }

    pub fn reset(&mut self) -> io::Result<()> {
        let saved = self.side.join("saved");
        self.snapshot.restore(&|path| if self.saved.contains(path) { &saved } else { &self.frozen }.join(path))?;
        self.await_tick()
    }

    /// The inner error says why a change doesn't apply to this copy.
    pub fn inject<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> io::Result<Result<(), String>> {
        let folder = self.folder();
        let mut touched = Vec::new();
        for file in changes.into_iter().flat_map(|change| &change.files) {
            let path = match real_path(&folder, &file.path) {
                Ok(real) => folder.join(real),
                Err(why) => return Ok(Err(format!("{} is outside the copy: {why}", file.path))),
            };
            let present = fs::read(&path).ok();
            let content = match (&file.action, present) {
                (Action::Add(_), Some(_)) => return Ok(Err(format!("{} already exists in the copy", file.path))),
                (Action::Add(_), None) => file.after(),
                (Action::Append { lines, .. }, Some(present)) => appended(&present, lines),
                (Action::Rewrite { before, after }, Some(present)) if *before == present => after.clone(),
                _ => return Ok(Err(format!("{} is not the same in the copy: see `exclude` and `setup`", file.path))),
            };
            let written =
                fs::create_dir_all(path.parent().unwrap_or(&folder)).and_then(|()| overwrite(&path, &content));
            match written {
                Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return Ok(Err(error.to_string())),
                written => written?,
            }
            touched.push(path);
        }
        self.stage(&touched).map(Ok)
    }

    fn stage(&self, touched: &[PathBuf]) -> io::Result<()> {
        let tops: Vec<PathBuf> = self.repositories.iter().map(|repository| self.top.join(repository)).collect();
        let innermost = |path: &Path| tops.iter().filter(|top| path.starts_with(top)).max();
        for top in &tops {
            let own = touched.iter().filter(|path| innermost(path) == Some(top));
            let paths: Vec<&Path> = own.filter_map(|path| path.strip_prefix(top).ok()).collect();
            if !paths.is_empty() {
                git::stage(top, &paths).map_err(|error| io::Error::other(format!("git: {}", error.message())))?;
            }
        }
        Ok(())
    }

    fn project_paths(&self, paths: Vec<PathBuf>) -> Vec<String> {
        let project = self.project.to_string_lossy();
        let outside_git = paths.iter().filter(|path| !path.iter().any(|part| part == ".git"));
        let spell = |path: &PathBuf| match path.strip_prefix(&self.project) {
            Ok(inside) => inside.to_string_lossy().into_owned(),
            Err(_) => crate::domain::path::relative(&project, &path.to_string_lossy()),
        };
        outside_git.map(spell).collect()
    }

    /// File times advance in ticks. A write in the same tick as the snapshot's could go unseen.
    fn await_tick(&self) -> io::Result<()> {
        let now = || {
            let mut clock = File::create(self.side.join("clock"))?;
            clock.write_all(b"tick")?;
            clock.metadata().map(|found| (found.ctime(), found.ctime_nsec()))
        };
        let start = now()?;
        while now()? == start {
            std::thread::sleep(Duration::from_micros(500));
        }
        Ok(())
    }
}

/// Writes a new file in its place, so that a hard link is never written through.
fn overwrite(path: &Path, content: &[u8]) -> io::Result<()> {
    let write = || {
        let Ok(old) = path.metadata() else { return fs::write(path, content) };
        fs::remove_file(path)?;
        let mut file = File::create_new(path)?;
        file.write_all(content)?;
        file.set_permissions(fs::Permissions::from_mode(old.mode()))?;
        // Some caches compare whole seconds, so the time must differ by more than one.
        file.set_modified(SystemTime::now().max(old.modified()? + Duration::from_secs(2)))
    };
    about(path, write())
}
