use super::{GREP, on_leak, shop};
use std::process::Stdio;

#[test]
fn a_failing_baseline_shows_the_command_and_the_end_of_its_output() {
    let run = shop("seq 1000 1100; exit 1", "").archmutant(&["run"]);
    run.exits(3).says("the baseline of the check `arch` fails").says("$ sh check.sh").says("| 1100");
    assert!(!run.stderr.contains("| 1000") && run.report().mutants.is_empty());
    shop("no-such-checker", "").archmutant(&["run"]).exits(3).says("missing");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let noise = r"printf 'bad \033]0;title\007 \033[2J \033c \302\233 \r \b'; exit 1";
    let project = shop(&on_leak(noise), "");
    project.add_mutant("sly\u{1b}c", "pure", "domain/sly.txt", "\u{1b}[2J\u{7}\u{202e}load\r('infra')\n");
    let mut runs =
        vec![project.archmutant(&["run"]), project.archmutant(&["list"]), project.archmutant(&["show", "*"])];
    runs.push(shop(noise, "").archmutant(&["run"]));
    runs.push(project.write(".archmutant/accepted.toml", "\"\\u001bc\" = 1").archmutant(&["run"]));
    for output in runs.iter().map(|run| format!("{}{}", run.stdout, run.stderr)) {
        assert!(output.contains("\\u{1b}"), "{output}");
        assert!(!output.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'), "{output:?}");
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let mut project = shop(GREP, "");
    let is_coloured = |project: &crate::support::Project| project.archmutant(&["run"]).stdout.contains('\u{1b}');
    assert!(!is_coloured(&project));
    assert!(is_coloured(project.env("NO_COLOR", "").env("CLICOLOR_FORCE", "1")));
    assert!(!is_coloured(project.env("NO_COLOR", "1")));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = shop("true", "");
    let mut child = project.command(&["run"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(project.finished(child.wait_with_output().unwrap()).exits(1).stderr, "");
}

#[test]
fn list_and_show_run_nothing_and_show_has_the_last_verdict() {
    let project = shop(GREP, "");
    project.archmutant(&["list"]).exits(0).says("leak A violation.").says("1 mutant for 1 rule");
    project.archmutant(&["show", "leak"]).exits(0).says("+import infra").says("no verdict");
    project.archmutant(&["show", "laek"]).exits(2).says("did you mean `leak`?");
    assert!(!project.path(".archmutant/reports").exists());
    project.archmutant(&["run"]).exits(0);
    project.archmutant(&["show", "leak"]).says("last verdict: caught").says("| domain/leak.txt:1:import infra");
}
