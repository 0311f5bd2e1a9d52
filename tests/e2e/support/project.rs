//! A throw-away project, and what archmutant says about it.

use super::in_repository;
use archmutant::domain::verdict::Verdict;
use archmutant::report::model::{MutantRecord, Report, RuleStatus};
use archmutant::scratch::copy::{Choice, copy_tree};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

pub struct Project {
    home: TempDir,
    pub folder: PathBuf,
    env: Vec<(OsString, OsString)>,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
    /// From the default folder.
    report: Option<Report>,
}

impl Project {
    pub fn empty(name: &str) -> Self {
        let home = tempfile::Builder::new().prefix("e2e-").tempdir().unwrap();
        let folder = home.path().canonicalize().unwrap().join(name);
        fs::create_dir_all(&folder).unwrap();
        Self { home, folder, env: Vec::new() }
    }

    /// A copy of a folder of this repository, such as `sandbox/rust-shop`.
    pub fn copy_of(path: &str) -> Self {
        let original = in_repository(path).canonicalize().unwrap();
        let project = Self::empty(&original.file_name().unwrap().to_string_lossy());
        let fresh = |path: &Path, _| if path.ends_with(".archmutant/reports") { Choice::Leave } else { Choice::Take };
        copy_tree(&original, &project.folder, &fresh).unwrap();
        project
    }

    /// A path beside the project, for what must lie outside it.
    pub fn outside(&self, name: &str) -> PathBuf {
        self.home.path().canonicalize().unwrap().join(name)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.join(path)
    }

    /// Sets a variable for every later command.
    pub fn env(&mut self, name: &str, value: impl AsRef<OsStr>) -> &mut Self {
        self.env.push((name.into(), value.as_ref().into()));
        self
    }

    /// Puts a folder of programs first on `PATH`.
    pub fn with_programs(&mut self, folder: &Path) -> &mut Self {
        let set = self.env.iter().rfind(|(name, _)| name == "PATH").map(|(_, value)| value.clone());
        let rest = set.or_else(|| std::env::var_os("PATH")).unwrap_or_default();
        self.env(
            "PATH",
            std::env::join_paths(std::iter::once(folder.to_owned()).chain(std::env::split_paths(&rest))).unwrap(),
        )
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read(path);
        assert!(text.contains(old), "{path} does not hold {old:?}");
        self.write(path, text.replace(old, new))
    }

    pub fn remove(&self, path: &str) -> &Self {
        archmutant::scratch::copy::remove(&self.path(path)).unwrap();
        self
    }

    /// Stores a mutant that adds one file.
    pub fn add_mutant(&self, id: &str, rule: &str, path: &str, content: &str) -> &Self {
        let [rule, path, content] = [rule, path, content].map(toml::Value::from);
        let text =
            format!("rule = {rule}\ndescription = \"A violation.\"\n\n[[add]]\npath = {path}\ncontent = {content}\n");
        self.write(&format!(".archmutant/mutants/{id}.toml"), text)
    }

    /// Runs a shell command that must succeed, and gives its output.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        let run = Run::of(self.program("/bin/sh").args(["-ec", script]).output().unwrap());
        run.exits(0);
        run.stdout
    }

    /// Makes it a git repository if it isn't one, and commits everything.
    pub fn commit(&self) -> &Self {
        self.sh("git init -q -b main; git add -A; git -c user.name=test -c user.email=test@example.invalid commit -qm state");
        self
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).envs(self.env.iter().cloned()).stdin(Stdio::null());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_archmutant"));
        command.args(arguments);
        command
    }

    pub fn archmutant(&self, arguments: &[&str]) -> Run {
        self.finished(self.command(arguments).output().unwrap())
    }

    /// For a command that the test started itself.
    pub fn finished(&self, output: Output) -> Run {
        Run { report: Report::read(&self.path(".archmutant/reports/report.json")).ok(), ..Run::of(output) }
    }

    /// Every path with its mode and its content or target, but for the reports.
    pub fn state(&self) -> BTreeMap<PathBuf, (u32, Vec<u8>)> {
        let walk = ignore::WalkBuilder::new(&self.folder)
            .standard_filters(false)
            .filter_entry(|entry| !entry.path().ends_with(".archmutant/reports"))
            .build();
        let describe = |path: PathBuf| {
            let link = fs::read_link(&path).map(|target| target.into_os_string().into_encoded_bytes());
            let content = link.or_else(|_| fs::read(&path)).unwrap_or_default();
            let mode = path.symlink_metadata().unwrap().permissions().mode();
            (path.strip_prefix(&self.folder).unwrap().to_owned(), (mode, content))
        };
        walk.map(|entry| entry.unwrap().into_path())
            .filter(|path| !path.ends_with(".archmutant"))
            .map(describe)
            .collect()
    }
}

impl Run {
    fn of(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
            report: None,
        }
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, code, "\n{}{}", self.stderr, self.stdout);
        self
    }

    /// On either stream, however the lines are wrapped.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let all = format!("{}{}", self.stderr, self.stdout);
        assert!(unwrapped(&all).contains(&unwrapped(text)), "{text:?} is not in:\n{all}");
        self
    }

    #[track_caller]
    pub fn report(&self) -> &Report {
        self.report.as_ref().unwrap_or_else(|| panic!("no report:\n{}{}", self.stderr, self.stdout))
    }

    #[track_caller]
    pub fn mutant(&self, id: &str) -> &MutantRecord {
        let found = self.report().mutants.iter().find(|mutant| mutant.id == id);
        found.unwrap_or_else(|| panic!("no verdict for {id}:\n{}{}", self.stderr, self.stdout))
    }

    #[track_caller]
    pub fn judges(&self, id: &str, verdict: Verdict) -> &Self {
        assert_eq!(self.mutant(id).verdict, verdict, "{:#?}", self.mutant(id));
        self
    }

    pub fn verdicts(&self) -> BTreeMap<String, Verdict> {
        self.report().mutants.iter().map(|mutant| (mutant.id.clone(), mutant.verdict)).collect()
    }

    #[track_caller]
    pub fn status(&self, rule: &str) -> RuleStatus {
        self.report().rules.iter().find(|known| known.id == rule).expect("the rule is in the report").status
    }
}
