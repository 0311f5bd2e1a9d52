//! The folder that reports go to, which may also hold the user's own files.
//!
//! A ledger lists what archmutant wrote there. Nothing else is ever deleted or replaced, and a lock
//! on the ledger makes runs take turns.

use crate::domain::path;
use crate::lab::LogStore;
use crate::project::REPORTS_FOLDER;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

/// A command's own files in the folder.
#[derive(Clone, Copy)]
pub struct Job {
    pub name: &'static str,
    pub logs: &'static str,
    pub files: &'static [&'static str],
}

pub struct OutFolder {
    folder: PathBuf,
    job: Job,
    ledger: File,
    next_log: AtomicUsize,
}

impl OutFolder {
    /// `None` while another run holds the folder.
    pub fn try_open(folder: &Path, job: Job) -> io::Result<Option<Self>> {
        fs::create_dir_all(folder)?;
        let ledger = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(folder.join(format!(".archmutant-{}", job.name)))?;
        match ledger.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked?,
        }
        let out = Self { folder: folder.to_owned(), job, ledger, next_log: AtomicUsize::new(1) };
        if out.is_default() && !folder.join(".gitignore").exists() {
            fs::write(folder.join(".gitignore"), "*\n")?;
        }
        Ok(Some(out))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// A file of the user's that stands where this job would write.
    pub fn obstacle(&self) -> io::Result<Option<PathBuf>> {
        let own = self.listed()?;
        let foreign = self.job.files.iter().filter(|name| !self.is_default() && !own.iter().any(|own| own == *name));
        Ok(foreign.map(|name| self.path(name)).find(|path| path.symlink_metadata().is_ok()))
    }

    /// Deletes what the last run wrote, so that none of it can pass for this run's.
    pub fn clear(&self) -> io::Result<()> {
        for name in self
            .listed()?
            .iter()
            .map(String::as_str)
            .chain(self.job.files.iter().copied().filter(|_| self.is_default()))
        {
            match fs::remove_file(self.path(name)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        self.ledger.set_len(0)
    }

    pub fn write_json(&self, name: &str, value: &impl serde::Serialize) -> io::Result<()> {
        self.write_with(name, |file| {
            serde_json::to_writer_pretty(&mut *file, value).map_err(io::Error::from).and_then(|()| writeln!(file))
        })
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.write_with(name, |file| file.write_all(text.as_bytes()))
    }

    fn write_with(&self, name: &str, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        (&self.ledger).write_all(format!("{name}\n").as_bytes())?;
        replace_file(&self.path(name), fill)
    }

    fn is_default(&self) -> bool {
        self.folder.ends_with(REPORTS_FOLDER)
    }

    /// A ledger may come from anywhere, so only names that this job writes are believed.
    fn listed(&self) -> io::Result<Vec<String>> {
        let mut text = String::new();
        File::open(self.path(&format!(".archmutant-{}", self.job.name)))?.read_to_string(&mut text)?;
        let is_log = |name: &str| path::parent(name) == self.job.logs && path::extension(name) == "log";
        Ok(text.lines().filter(|name| self.job.files.contains(name) || is_log(name)).map(str::to_owned).collect())
    }
}

impl LogStore for OutFolder {
    fn reserve(&self) -> io::Result<String> {
        loop {
            let name = format!("{}/{}.log", self.job.logs, self.next_log.fetch_add(1, Ordering::Relaxed));
            if self.path(&name).symlink_metadata().is_err() {
                return Ok(name);
            }
        }
    }

    fn store(&self, name: &str, text: &str) -> io::Result<()> {
        self.write(name, text)
    }
}

/// A reader sees the old file or the new one, never a part.
pub fn replace_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let draft = tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o666)).tempfile_in(folder)?;
        let mut writer = BufWriter::new(draft);
        fill(&mut writer)?;
        writer.into_inner()?.persist(path).map(drop).map_err(io::Error::from)
    };
    write().map_err(|error: io::Error| io::Error::new(error.kind(), format!("can't write {}: {error}", path.display())))
}
