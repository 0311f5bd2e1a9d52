//! However the project is installed, the check reads the copy and the user's environment stays as it is.

use super::*;
use std::path::Path;

struct Machine {
    project: Project,
    /// Holds the virtual environments that lie outside the project.
    elsewhere: Project,
    checkers: PathBuf,
}

impl Machine {
    /// Of the tools, only uv and Poetry are on `PATH`, and neither may use the network.
    fn new() -> Option<Self> {
        let (checkers, mut project) = (checkers()?, shop_without_checkers());
        let programs = project.outside("programs");
        project.sh(&format!("mkdir {programs:?}; ln -s {checkers:?}/bin/uv {checkers:?}/bin/poetry {programs:?}"));
        let (uv_cache, poetry_cache) = (project.outside("uv"), project.outside("poetry"));
        project.with_programs(&programs).env("UV_CACHE_DIR", uv_cache).env("POETRY_CACHE_DIR", poetry_cache);
        project.env("UV_OFFLINE", "1").env("UV_NO_BUILD_ISOLATION", "1").env("VIRTUAL_ENV", "");
        Some(Self { project, elsewhere: Project::empty("environments"), checkers })
    }

    /// Makes a virtual environment, and installs the project with these arguments.
    fn install(&self, venv: &Path, arguments: &str) {
        let checkers = &self.checkers;
        // It borrows the checkers' packages, which is quicker than installing them again.
        self.project.sh(&format!(
            r#"[ -d {venv:?} ] || uv venv -q --python {checkers:?}/bin/python {venv:?}
            echo {checkers:?}/lib/*/site-packages > "$(echo {venv:?}/lib/*/site-packages)/zz-checkers.pth"
            {{ echo '#!'{venv:?}/bin/python; echo 'from importlinter.cli import lint_imports_command as main; main()'; }} > {venv:?}/bin/lint-imports
            chmod +x {venv:?}/bin/lint-imports
            uv pip install -q --python {venv:?} {arguments}"#
        ));
    }

    fn activate(&mut self, venv: &Path) {
        self.project.with_programs(&venv.join("bin")).env("VIRTUAL_ENV", venv);
    }

    #[track_caller]
    fn catches_with(&self, run: &str) {
        configure(&self.project, ("import-linter", run), DOMAIN_IS_PURE);
        self.catches();
    }

    #[track_caller]
    fn catches(&self) {
        let before = (self.project.state(), self.elsewhere.state());
        self.project.archmutant(&["run", "--mutant", PLAIN, "--jobs", "1"]).exits(0).judges(PLAIN, Verdict::Caught);
        assert!(before == (self.project.state(), self.elsewhere.state()), "the user's files changed");
    }
}

#[test]
fn an_editable_install_outside() {
    let Some(mut machine) = Machine::new() else { return };
    let venv = machine.elsewhere.path("venv");
    machine.install(&venv, "-e .");
    machine.activate(&venv);
    machine.catches_with("lint-imports");
}

#[test]
fn an_installed_wheel() {
    let Some(machine) = Machine::new() else { return };
    let venv = machine.elsewhere.path("venv");
    machine.install(&venv, ".");
    machine.catches_with(&format!("{venv:?}/bin/lint-imports"));
}

#[test]
fn a_venv_in_the_repository() {
    let Some(mut machine) = Machine::new() else { return };
    let venv = machine.project.path(".venv");
    machine.install(&venv, "-e .");
    // The command drops the PYTHONPATH that it is given, so the install itself must lead to the copy.
    machine.catches_with("PYTHONPATH= .venv/bin/lint-imports");
    machine.catches_with("uv run lint-imports");
    machine.catches_with("poetry run lint-imports");
    machine.activate(&venv);
    machine.catches_with("PYTHONPATH= lint-imports");
}

#[test]
fn uv_with_an_environment_outside() {
    let Some(mut machine) = Machine::new() else { return };
    let venv = machine.elsewhere.path("venv");
    machine.install(&venv, "-e .");
    machine.project.sh(&format!("ln -s {venv:?} .venv"));
    machine.catches_with("uv run lint-imports");
    machine.project.remove(".venv");
    machine.project.env("UV_PROJECT_ENVIRONMENT", &venv);
    machine.catches_with("uv run lint-imports");
}

#[test]
fn poetry_with_an_environment_of_its_own_choosing() {
    let Some(mut machine) = Machine::new() else { return };
    machine
        .project
        .env("POETRY_VIRTUALENVS_PATH", &machine.elsewhere.folder)
        .env("POETRY_VIRTUALENVS_OPTIONS_NO_PIP", "true");
    let venv = machine.project.sh("poetry run sh -c 'echo $VIRTUAL_ENV'");
    machine.install(Path::new(venv.trim()), "-e .");
    machine.catches_with("poetry run lint-imports");
}

#[test]
fn a_setup_that_installs_never_installs_into_the_users_environment() {
    let Some(mut machine) = Machine::new() else { return };
    let venv = machine.elsewhere.path("venv");
    machine.install(&venv, "-e .");
    machine.activate(&venv);
    machine.project.sh(&format!("ln -s {venv:?} .venv"));
    configure(&machine.project, IMPORT_LINTER, DOMAIN_IS_PURE);
    // An exact sync of no packages would empty the environment that it works on.
    machine.project.replace("archmutant.toml", "run =", "setup = \"uv sync --active --no-install-project\"\nrun =");
    machine.catches();
}

#[test]
fn pythonpath_naming_the_original() {
    let Some(mut machine) = Machine::new() else { return };
    // A folder of this name is no source root by convention.
    machine.project.sh("mv src code");
    let code = machine.project.path("code");
    machine.project.env("PYTHONPATH", code).with_programs(&machine.checkers.join("bin"));
    configure(&machine.project, IMPORT_LINTER, &DOMAIN_IS_PURE.replace("src", "code"));
    machine.catches();
}

#[test]
fn a_check_that_reads_the_original_is_doubted() {
    let Some(project) = shop() else { return };
    let command = format!("PYTHONPATH={:?} lint-imports", project.path("src"));
    configure(&project, ("import-linter", &command), DOMAIN_IS_PURE);
    assert!(project.archmutant(&["run"]).exits(1).report().coverage.doubt.is_some());
}

#[test]
fn a_stale_cache_is_not_copied() {
    let Some(project) = shop() else { return };
    // The cache remembers a clean file with this time stamp, so here the check passes.
    project.sh("file=src/shop/domain/order.py; PYTHONPATH=src lint-imports; touch -r $file ../then
         echo 'import shop.infrastructure.database' >> $file; touch -r ../then $file; PYTHONPATH=src lint-imports");
    configure(&project, IMPORT_LINTER, DOMAIN_IS_PURE);
    project.archmutant(&["run"]).exits(3).says("baseline");
}

#[test]
fn tach_reads_a_copy_whatever_the_temporary_folder_ignores() {
    let Some(mut project) = shop() else { return };
    let temporary = Project::empty("tmp");
    temporary.write(".gitignore", "*\n").sh("git init -q");
    project.env("TMPDIR", &temporary.folder);
    configure(&project, TACH, DOMAIN_IS_PURE);
    project.archmutant(&["run", "--mutant", PLAIN]).judges(PLAIN, Verdict::Caught);
}
