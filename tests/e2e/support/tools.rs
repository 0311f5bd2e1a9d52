//! Toolchains, and the pinned checkers that the tests install for themselves.

use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Whether all of these programs are on `PATH`. If not, the test should return: it is reported as
/// skipped here, or fails when `CI=true`.
#[must_use]
pub fn available(programs: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let Some(missing) =
        programs.iter().find(|program| !std::env::split_paths(&path).any(|folder| folder.join(program).is_file()))
    else {
        return true;
    };
    assert!(
        !std::env::var("CI").is_ok_and(|ci| ci == "true"),
        "`{missing}` is not installed, and CI may not skip a test"
    );
    // Straight to the stream, since the test harness hides what a passing test prints.
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    std::io::stderr().write_all(format!("SKIPPED {test}: `{missing}` is not installed\n").as_bytes()).unwrap();
    false
}

/// A folder in which `script` has run once, with `inputs` (such as a lock file) copied into it first.
/// It is made again when either changes.
pub fn installed(name: &str, inputs: &[&Path], script: &str) -> PathBuf {
    let cache = std::env::var_os("ARCHMUTANT_TEST_TOOLS")
        .map_or_else(|| Path::new(env!("CARGO_TARGET_TMPDIR")).join("tools"), PathBuf::from);
    let hash =
        inputs.iter().fold(Sha256::new_with_prefix(script), |hash, input| hash.chain_update(fs::read(input).unwrap()));
    let key: String = hash.finalize().iter().take(6).map(|byte| format!("{byte:02x}")).collect();
    let folder = cache.join(format!("{name}-{key}"));
    fs::create_dir_all(&cache).unwrap();
    let mut marker = File::options().append(true).create(true).open(cache.join(format!("{name}-{key}.done"))).unwrap();
    marker.lock().unwrap();
    if marker.metadata().unwrap().len() == 0 || !folder.exists() {
        let _ = archmutant::scratch::copy::remove(&folder);
        fs::create_dir_all(&folder).unwrap();
        for input in inputs {
            fs::copy(input, folder.join(input.file_name().unwrap())).unwrap();
        }
        let output = Command::new("/bin/sh")
            .args(["-ec", &format!("exec 2>&1\n{script}")])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "can't install {name}:\n{}", String::from_utf8_lossy(&output.stdout));
        marker.write_all(b"done").unwrap();
    }
    folder
}

/// The `bin` folder of a pinned conda-forge package, such as `gradle=8.14`. It needs `micromamba`.
pub fn from_conda_forge(package: &str) -> PathBuf {
    let name = package.split('=').next().unwrap();
    installed(name, &[], &format!("micromamba create -q -y -p \"$PWD/env\" -c conda-forge {package}")).join("env/bin")
}

/// The folder that holds `go-arch-lint`.
pub fn go_arch_lint() -> PathBuf {
    installed("go-arch-lint", &[], "GOBIN=$PWD go install github.com/fe3dback/go-arch-lint@v1.13.0")
}

/// The folder that holds the Python sample's `lint-imports`.
pub fn import_linter() -> PathBuf {
    let pins = super::in_repository("sandbox/python-shop/requirements-dev.txt");
    let script = "python3 -m venv env; env/bin/pip install -q -r requirements-dev.txt";
    installed("import-linter", &[&pins], script).join("env/bin")
}
