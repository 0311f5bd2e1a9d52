//! What archmutant itself costs, with checks that cost little or a known amount.

use crate::support::Project;
use crate::{median, row, timed};
use archmutant::scratch::area::{Area, Source};
use archmutant::scratch::copy::remove;
use archmutant::scratch::workspace::Workspace;
use std::process::Stdio;

const ROUNDS: usize = 5;

pub fn stored_mutants_alone() {
    let project = Project::empty("alone");
    let check = "awk 'BEGIN { for (i = 0; i < 3e7; i++) sum += i }'; ! grep -rn 'import infra' domain";
    project.write("check.sh", check).write("domain/order.txt", "total\n");
    let config =
        "version = 1\n[[check]]\nname = \"a\"\nrun = \"sh check.sh\"\n[[rule]]\nid = \"pure\"\nintent = \"\"\n";
    project.write("archmutant.toml", config);
    for number in 0..20 {
        let edit =
            format!("[[edit]]\npath = \"domain/order.txt\"\nfind = \"total\"\nreplace = \"import infra{number}\"\n");
        project.write(
            &format!(".archmutant/mutants/m{number}.toml"),
            format!("rule = \"pure\"\ndescription = \"\"\n{edit}"),
        );
    }
    let (run, seconds) = timed(|| project.archmutant(&["run", "--jobs", "2"]));
    assert_eq!(run.exits(0).report().summary.caught, 20);
    let script = "for n in $(seq 20); do echo \"import infra$n\" > domain/order.txt; ! sh check.sh; echo total > domain/order.txt; done";
    let (_, looped) = timed(|| project.sh(script));
    let measured = format!("{seconds:.1} s; the loop {looped:.1} s");
    row("20 stored mutants that run alone, two jobs", &measured, &format!("{:.2}×", looped / seconds), "1.7×");
}

/// 40,000 files of 10 kB in 4,000 folders, like a `node_modules`.
pub fn fill_with_dependencies(project: &Project) {
    for number in 0..40_000 {
        let path = format!("vendor/package{}/part{}/file{number}.txt", number / 100, number / 10 % 10);
        project.write(&path, format!("{number:>9}\n").repeat(1_000));
    }
}

pub fn copy_and_reset() {
    let project = Project::empty("large");
    fill_with_dependencies(&project);
    let source = Source { root: project.folder.clone(), project: project.folder.clone(), ..Source::default() };
    let area = Area::create(&source).unwrap();
    let [mut copies, mut by_cp, mut resets, mut finds] = [const { Vec::new() }; 4];
    for round in 0..ROUNDS {
        project.sh("sync");
        by_cp.push(timed(|| project.sh("cp -a . ../copy")).1);
        project.sh("sync");
        let (mut workspace, seconds) = timed(|| Workspace::create(&area, round).unwrap());
        copies.push(seconds);
        project.sh("sync");
        for _ in 0..ROUNDS {
            for number in 0..20 {
                std::fs::write(workspace.folder().join(format!("vendor/package{number}/new.txt")), "new").unwrap();
            }
            resets.push(timed(|| workspace.reset().unwrap()).1);
            finds.push(timed(|| project.sh("find ../copy > /dev/null")).1);
        }
        remove(&project.outside("copy")).and_then(|()| remove(&workspace.folder())).unwrap();
    }
    let [copy, cp, reset, find] = [copies, by_cp, resets, finds].map(median);
    let measured = format!("{copy:.2} s; `cp -a` {cp:.2} s");
    row("a scratch copy of 40,000 files and 400 MB", &measured, &format!("{:.2} of `cp -a`", copy / cp), "at most 1");
    let measured = format!("{:.0} ms; `find` {:.0} ms", reset * 1e3, find * 1e3);
    row("a reset on that tree", &measured, &format!("{:.2} of `find`", reset / find), "at most 2");
}

/// Python packages that must all keep apart, and `grep` as their check.
pub fn independent_packages(count: usize) -> Project {
    let project = Project::empty("packages");
    for number in 0..count {
        project.write(&format!("app/p{number}/__init__.py"), "");
    }
    let check = r#"! grep -rE --include='*.py' '^(import|from) app\.' app | grep -vE '^app/(p[0-9]+)/.* app\.\1\b'"#;
    let config = "version = 1\n[[check]]\nname = \"a\"\nrun = \"sh check.sh\"\nbatch = true\n\
                  [[rule]]\nid = \"apart\"\nintent = \"\"\nindependent = [\"app/*\"]\n";
    project.write("app/__init__.py", "").write("check.sh", check).write("archmutant.toml", config);
    project
}

pub fn many_mutants() {
    let [small, large] = [6, 17].map(|packages| {
        let project = independent_packages(packages);
        let (peak, seconds) = timed(|| peak_megabytes(&project, &["run", "--full"]));
        let mutants = project.archmutant(&["list"]).report().mutants.len();
        (mutants, seconds, peak)
    });
    let growth = (large.1 / large.0 as f64) / (small.1 / small.0 as f64);
    let measured = format!("{} mutants: {:.1} s; {} mutants: {:.1} s", small.0, small.1, large.0, large.1);
    let result = format!("{} MB; {growth:.2} times the time for each mutant", large.2);
    row("many mutants, with `grep` as the check", &measured, &result, "under 200 MB; linear");
}

fn peak_megabytes(project: &Project, arguments: &[&str]) -> usize {
    let mut child = project.command(arguments).stdout(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok());
        peak = peak.max(kilobytes.unwrap_or(0));
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    peak / 1024
}
