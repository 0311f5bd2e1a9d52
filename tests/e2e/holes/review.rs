use super::{candidate, python_shop, shop, stored_ids};
use crate::support::{Project, tools};
use archmutant::domain::verdict::Verdict;
use std::io::{Read, Write};
use std::process::Stdio;

const ACCEPTED: &str = ".archmutant/accepted.toml";

fn add_pending(project: &Project, id: &str) {
    let text = candidate("An indented use.", &format!("core/{id}.src"), " use store\n");
    project.write(&format!(".archmutant/mutants/{id}.toml"), format!("# From a model.\nstatus = \"pending\"\n{text}"));
}

/// Runs `review` in a pseudo-terminal, and types each answer once its question has been asked.
fn converse(project: &Project, answers: &[(&str, &str)]) -> String {
    let mut script = project.program("script");
    script.env("ARCHMUTANT", env!("CARGO_BIN_EXE_archmutant")).env("NO_COLOR", "1").env("SHELL", "/bin/sh");
    match cfg!(target_os = "linux") {
        // A test suite that runs in the background inherits an ignored Ctrl-C.
        true => script.args(["-qec", "exec env --default-signal=INT \"$ARCHMUTANT\" review", "/dev/null"]),
        false => script.args(["-q", "/dev/null", env!("CARGO_BIN_EXE_archmutant"), "review"]),
    };
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keys, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut seen = Vec::new();
    for (shown, answer) in answers {
        let start = seen.len();
        while ![&b"[q]uit? "[..], b"go back) "].iter().any(|question| seen[start..].ends_with(question)) {
            let mut byte = [0];
            screen.read_exact(&mut byte).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&seen)));
            seen.extend(byte);
        }
        let page = String::from_utf8_lossy(&seen[start..]);
        assert!(page.contains(shown), "{shown:?} is not in:\n{page}");
        keys.write_all(answer.as_bytes()).unwrap();
    }
    screen.read_to_end(&mut seen).unwrap();
    child.wait().unwrap();
    String::from_utf8_lossy(&seen).into_owned()
}

#[test]
fn every_decision_can_be_made_in_a_terminal() {
    if !tools::available(&["script"]) {
        return;
    }
    let project = shop();
    project.add_mutant("hole", "pure", "core/hole.src", "\tuse store\n").add_mutant(
        "stale",
        "pure",
        "core/order.src",
        "x",
    );
    ["a", "b", "c"].iter().for_each(|id| add_pending(&project, id));
    project.write(ACCEPTED, "[[hole]]\nmutant = \"plain\"\nreason = \"Old.\"\n").archmutant(&["run"]).exits(1);
    add_pending(&project, "d");

    let screen = converse(
        &project,
        &[
            ("The core never uses the store.", "what\n"),
            ("[a]ccept", "a\n"),
            ("Why", "\n"),
            ("[a]ccept", "accept\n"),
            ("Why", "Nobody uses \"tabs\".\n"),
            ("+++ b/core/a.src", "c\n"),
            ("+++ b/core/b.src", "R\n"),
            ("+++ b/core/c.src", "s\n"),
            ("pending, not in the last run", "s\n"),
            ("core/order.src already exists", "t\n"),
            ("mutant = \"plain\" is caught now", "p\n"),
        ],
    );
    assert!(screen.contains("2 items left for later"), "{screen}");
    assert_eq!(stored_ids(&project), ["a", "c", "d", "hole", "plain"]);
    assert_eq!(
        project.read(ACCEPTED),
        "[[hole]]\nrule = \"pure\"\nmutant = \"hole\"\nreason = 'Nobody uses \"tabs\".'\n"
    );

    // Without a new run, what has been decided is not asked again; and Ctrl-C loses no decision.
    converse(&project, &[("[1/3] a", "s\n"), ("[2/3] c", "c\n"), ("[3/3] d", "\u{3}")]);
    converse(&project, &[("[1/3] a", "\u{4}")]);
    let run = project.archmutant(&["run"]);
    let new = run.exits(1).report().mutants.iter().filter(|mutant| mutant.is_new_hole());
    assert_eq!(Vec::from_iter(new.map(|mutant| &mutant.id)), ["a", "c"]);
}

#[test]
fn outside_a_terminal_it_only_shows_and_a_bad_flag_changes_nothing() {
    let project = shop();
    add_pending(&project, "a");
    let before = project.state();
    project.archmutant(&["review"]).exits(0).says("+ use store").says("Nothing was changed");
    for (flags, message) in [
        (&["--accept", "a"][..], "--reason"),
        (&["--accept", "a", "--reason", " "], "the reason is empty"),
        (&["--confirm", "a", "--reject", "plane"], "did you mean `plain`"),
        (&["--confirm", "a", "--reject", "a"], "two decisions"),
        (&["--reject", "p*"], "matches nothing that waits"),
        (&["--prune"], "a complete run"),
        (&["--accept-all", "--reason", "Old."], "a complete run"),
    ] {
        project.archmutant(&[&["review"], flags].concat()).exits(2).says(message);
    }
    assert_eq!(project.state(), before);
}

#[test]
fn comments_and_line_endings_survive_every_edit() {
    let project = shop();
    add_pending(&project, "a");
    add_pending(&project, "b");
    project.add_mutant("kept", "pure", "core/kept.src", " use store\n");
    let kept = "# Kept.\n[[hole]]\nmutant = 'kept'   # odd\nreason = 'Rare.'\n\n";
    let old = format!(
        "\u{feff}# Header.\n[[hole]]\nmutant = 'gone'\nreason = '''\nLong\n'''\n\n{kept}[[hole]]\nmutant = 'plain' # Why?\nreason = 'Old.'\n\n# End."
    );
    project.write(ACCEPTED, old.replace('\n', "\r\n"));
    project.archmutant(&["run"]).exits(0).says("matches nothing").says("is caught now");
    let pending = project.read(".archmutant/mutants/a.toml");

    project.archmutant(&["review", "--prune", "--confirm", "a", "--accept", "b", "--reason", "Rare too."]).exits(0);

    let added = "[[hole]]\nrule = \"pure\"\nmutant = \"b\"\nreason = \"Rare too.\"\n";
    let expected = format!("\u{feff}# Header.\n\n{kept}# Why?\n\n# End.\n\n{added}");
    assert_eq!(project.read(ACCEPTED), expected.replace('\n', "\r\n"));
    assert_eq!(project.read(".archmutant/mutants/a.toml"), pending.replace("status = \"pending\"\n", ""));
    let run = project.archmutant(&["run"]);
    assert!(run.exits(1).mutant("a").is_new_hole() && run.report().unneeded_accepted.is_empty());
    assert_eq!(run.report().summary.accepted, 2);
}

#[test]
fn accepting_all_holes_excuses_nothing_that_is_caught_today() {
    let project = python_shop();
    let first = project.replace("check.sh", " shop/model", "").archmutant(&["run"]);
    first.exits(1).judges("pure:model:store:plain", Verdict::Missed);
    project.archmutant(&["review", "--accept-all", "--reason", "Adoption."]).exits(0);
    assert!(project.read(ACCEPTED).matches("[[hole]]").count() < first.report().summary.missed);
    project.archmutant(&["review"]).says("Nothing waits");
    assert!(project.archmutant(&["run"]).exits(0).report().unneeded_accepted.is_empty());

    let broken = project.write("check.sh", "true").archmutant(&["run", "--mutant", "pure:core:*"]);
    for caught in first.report().mutants.iter().filter(|mutant| mutant.verdict == Verdict::Caught) {
        assert!(broken.mutant(&caught.id).is_new_hole(), "{}", caught.id);
    }
}

#[test]
fn an_entry_for_a_pair_whose_forms_did_not_run_is_not_pruned() {
    let project = python_shop();
    let full = project.archmutant(&["run", "--full"]);
    let holes = full.report().mutants.iter().filter(|mutant| mutant.is_new_hole());
    let flags = Vec::from_iter(holes.flat_map(|hole| ["--accept", &hole.id]));
    project.archmutant(&[&["review", "--reason", "Known."], &flags[..]].concat()).exits(0);
    project.archmutant(&["run"]).exits(0);
    project.archmutant(&["review", "--prune"]).exits(0).says("nothing to change");
}
