use super::{GREP, on_leak, shop};
use crate::support::Project;
use archmutant::domain::verdict::Verdict::{Caught, Inconclusive};
use rustix::process::{Pid, Signal, kill_process};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

/// Hangs with a grandchild that ignores SIGTERM, after noting that one's pid and the copy's folder.
const STUBBORN: &str =
    r#"trap '' TERM; sh -c 'echo "$$ $PWD" > "$NOTE.tmp"; mv "$NOTE.tmp" "$NOTE"; exec sleep 600' & wait"#;

fn stubborn_shop(keys: &str) -> Project {
    let mut project = shop(&format!("{}{GREP}", on_leak(STUBBORN)), keys);
    let note = project.outside("note");
    project.env("NOTE", note).add_mutant("first", "pure", "domain/first.txt", "import infra\n");
    project
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let came = (0..6000).any(|_| {
        holds() || {
            std::thread::sleep(Duration::from_millis(10));
            false
        }
    });
    assert!(came, "waited in vain until {what}");
}

fn assert_all_is_gone(project: &Project) {
    let note = std::fs::read_to_string(project.outside("note")).unwrap();
    let (pid, copy) = note.trim().split_once(' ').unwrap();
    // A container's first process may never reap an orphan.
    let state = || std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    wait_until("the grandchild ends", || state().is_empty() || state().contains(") Z "));
    assert!(!Path::new(copy).parent().unwrap().parent().unwrap().exists(), "the copies are left");
}

#[test]
fn a_time_out_ends_the_whole_group() {
    let project = stubborn_shop("timeout = 2");
    project.archmutant(&["run"]).exits(3).judges("leak", Inconclusive).judges("first", Caught);
    assert_all_is_gone(&project);
}

#[test]
fn a_signal_ends_the_whole_group_and_keeps_the_verdicts_so_far() {
    for signal in [Signal::INT, Signal::TERM] {
        let project = stubborn_shop("");
        let child =
            project.command(&["run", "--jobs", "1"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("the check hangs", || project.outside("note").exists());
        kill_process(Pid::from_child(&child), signal).unwrap();
        let run = project.finished(child.wait_with_output().unwrap());
        run.exits(130).judges("first", Caught).says("incomplete");
        assert!(!run.report().complete);
        assert_eq!(run.report().mutants.len(), 1);
        assert_all_is_gone(&project);
    }
}

#[test]
fn a_process_left_in_the_background_neither_holds_up_the_run_nor_survives_it() {
    let mut project = shop(&format!(r#"sleep 600 & echo "$! $PWD" > "$NOTE"; {GREP}"#), "timeout = 60");
    let note = project.outside("note");
    project.env("NOTE", note).archmutant(&["run"]).exits(0);
    assert_all_is_gone(&project);
}

#[test]
fn a_flood_of_output_costs_neither_memory_nor_disk() {
    let flood =
        "yes 'progress line of no interest' | head -c 1000000000; echo; grep VmHWM /proc/$ARCHMUTANT_PID/status";
    let project = shop(&format!("{}{GREP}", on_leak(flood)), "timeout = 600");
    let script = format!("ARCHMUTANT_PID=$$ exec '{}' run", env!("CARGO_BIN_EXE_archmutant"));
    let run = project.finished(project.program("/bin/sh").args(["-c", &script]).output().unwrap());
    let log = project.read(&format!(".archmutant/reports/{}", run.exits(0).mutant("leak").evidence[0].log));
    assert!(log.len() < 5 << 20 && log.contains("[archmutant left out"));
    let peak_kb: usize = log.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
    assert!(peak_kb < 200_000, "{peak_kb} kB");
}
