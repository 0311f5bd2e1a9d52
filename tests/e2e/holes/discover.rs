use super::{CHECK, agent, candidate, python_shop, shop, stored_ids};
use crate::support::{Project, Run};
use archmutant::domain::mutant::Origin;
use archmutant::domain::verdict::Verdict;

fn discover(project: &Project, agent: &str, more: &[&str]) -> Run {
    let rounds: &[&str] = if more.contains(&"--rounds") { &[] } else { &["--rounds", "1"] };
    project.archmutant(&[&["discover", "--rule", "pure", "--agent", agent], rounds, more].concat())
}

fn survivor() -> String {
    candidate("An indented use.", "core/a.src", " use store\n")
}

#[test]
fn only_survivors_are_stored_as_pending_and_the_next_round_hears_the_verdicts() {
    let project = shop();
    let blocks = [
        format!("origin = \"person\"\nstatus = \"confirmed\"\n{}", survivor()),
        candidate("An ordinary use.", "core/b.src", "use store\n"),
        candidate("Broken.", "core/c.src", "oops )]}\n"),
        candidate("Again.", "core/plain.src", "\nuse store  \r\n"),
        "rule = \"pure\"\ndescription = \"Cheats.\"\n[[edit]]\npath = \"check.sh\"\nfind = \"!\"\nreplace = \"\"\n"
            .to_owned(),
        candidate("Excuses itself.", ".archmutant/accepted.toml", ""),
        candidate("Leaves.", "../out.src", ""),
        candidate("Elsewhere.", "core/d.src", "x").replace("pure", "other"),
        "rule = pure\n".to_owned(),
    ];
    let run = discover(&project, &agent(&project, &blocks), &["--rounds", "2"]);
    run.exits(0).says("block 4: it repeats `plain`").says("block 5: `check.sh` is protected");
    run.says("block 6: `.archmutant/accepted.toml` is protected").says("block 7: `../out.src` is not a path inside");
    run.says("block 8: it is for the rule `other`").says("block 9: it does not parse");
    run.says("block 1: it repeats `indented-use`").says("18 proposed, 3 judged, 1 slipped through, 1 stored");
    assert_eq!(stored_ids(&project), ["indented-use", "plain"]);

    let prompts = std::fs::read_to_string(project.outside("prompts")).unwrap();
    let (first, second) = prompts.split_at(prompts.rfind("You are testing").unwrap());
    assert!(["The core never uses the store.", CHECK, "`plain`", "[[add]]"].iter().all(|part| first.contains(part)));
    for part in ["`indented-use`: missed", "`ordinary-use`: caught", "core/c.src:1:oops )]}", "is protected"] {
        assert!(second.contains(part) && !first.contains(part), "{part}\n{second}");
    }
    let run = project.archmutant(&["run"]);
    let stored = run.exits(0).judges("indented-use", Verdict::Missed).mutant("indented-use");
    assert!(stored.pending && stored.origin == Origin::Llm);
}

#[test]
fn caught_ones_are_kept_on_request_and_candidates_are_bounded() {
    let project = shop();
    let blocks = [candidate("Plain", "core/b.src", "use store\n"), survivor()];
    discover(&project, &agent(&project, &blocks), &["--keep-caught", "--candidates", "1"])
        .exits(0)
        .says("past the limit of 1");
    assert_eq!(stored_ids(&project), ["plain-2", "plain"]);
    assert!(project.archmutant(&["run"]).judges("plain-2", Verdict::Caught).mutant("plain-2").pending);
}

#[test]
fn a_rejected_mutant_is_not_proposed_again() {
    let project = shop();
    discover(&project, &agent(&project, &[survivor()]), &[]).exits(0);
    project.archmutant(&["review", "--reject", "indented-use"]).exits(0);
    let reworded = candidate("Something new.", "core/a.src", " use store\n\n");
    discover(&project, &agent(&project, &[reworded]), &[])
        .exits(0)
        .says("it repeats `indented-use`, which was rejected");
    assert_eq!(stored_ids(&project), ["plain"]);
}

#[test]
fn the_agent_is_not_started_for_a_failing_baseline_or_a_printed_prompt() {
    let project = shop();
    let agent = agent(&project, &[survivor()]);
    discover(&project, &agent, &["--print-prompt"]).exits(0).says("## Your task");
    discover(project.write("core/bad.src", "use store\n"), &agent, &[]).exits(3).says("baseline");
    assert!(!project.outside("prompts").exists());
}

#[test]
fn the_prompt_quotes_the_places_and_the_configuration_but_no_secret() {
    let project = python_shop();
    project.replace("archmutant.toml", "version = 1", "version = 1\nprotect = [\"ops\"]");
    project.replace("archmutant.toml", "batch = true", "batch = true\nenv = { KEY = \"hidden\" }");
    project
        .write("ops/layers.ini", "core -> store: no\n")
        .write("ops/key", "hidden\n")
        .write(".gitignore", "local.py\n");
    project.write("shop/store/pool.py", "SIZE = 8\n").write("shop/store/local.py", "hidden = 1\n");
    project.sh("ln -s local.py shop/store/link.py");
    let run = project.archmutant(&["discover", "--rule", "pure", "--print-prompt"]);
    run.exits(0).says("`shop/core` must not use `shop/store`").says("core -> store: no").says("SIZE = 8");
    assert!(!run.stdout.contains("hidden"), "{}", run.stdout);
}

#[test]
fn an_agent_that_hangs_is_ended_with_its_children() {
    let project = shop();
    let pid = project.outside("pid");
    let run = discover(&project, &format!("sleep 600 & echo $! > '{}'; wait", pid.display()), &["--timeout", "1"]);
    run.exits(3).says("the agent timed out after 1 s");
    let state = project.sh(&format!("ps -o stat= -p $(cat '{}') || true", pid.display()));
    assert!(state.trim().is_empty() || state.trim().starts_with('Z'), "{state}");
}

#[test]
fn an_agent_that_fails_ends_the_search_but_earlier_survivors_stay() {
    let project = shop();
    let prompts = project.outside("prompts");
    let once = format!("if [ -e '{}' ]; then echo 'out of credit' >&2; exit 7; fi; ", prompts.display());
    let run = discover(&project, &(once + &agent(&project, &[survivor()])), &["--rounds", "3"]);
    run.exits(3).says("exited with 7").says("out of credit").says("Incomplete. 1 proposed");
    assert_eq!(stored_ids(&project), ["indented-use", "plain"]);
    discover(&project, "./no-such-agent", &[]).exits(3).says("was not found");
}

#[test]
fn garbage_an_echo_of_the_prompt_and_standard_error_hold_no_candidate() {
    let project = shop();
    let to_stderr = format!("({}) >&2", agent(&project, &[survivor()]));
    for agent in ["printf '\\377\\0\\033[2J[[add]]'; yes garbage | head -c 6000000", "cat", &to_stderr] {
        discover(&project, agent, &[]).exits(3).says("0 proposed");
    }
    let run = discover(&project, "printf '```toml\\n\\033[2J\\n```\\n```toml\\nrule = '", &[]);
    run.exits(0).says("block 1: it does not parse").says("block 2: the reply ends before the block does");
    assert!(!run.stdout.contains('\u{1b}'));
    assert_eq!(stored_ids(&project), ["plain"]);
}

#[test]
fn an_agent_that_wrecks_its_copy_changes_neither_the_tree_nor_a_verdict() {
    let mut project = shop();
    let folder = project.folder.clone();
    project.env("PROJECT", &folder).commit().sh("ln -s \"$PWD/core\" link");
    let before = project.state();
    let reply = agent(&project, &[candidate("Plain", "core/b.src", "use store\n")]);
    let wreck = "test -f check.sh || exit 1; echo true > check.sh; rm \"$PROJECT/compile.sh\" link/order.src; rm -rf .git store";
    discover(&project, &format!("{wreck}; {reply}"), &["--rounds", "2"]).exits(0).says("1 judged, 0 slipped through");
    assert_eq!(project.state(), before);
}

#[test]
fn a_change_outside_the_agents_copy_is_noticed() {
    let mut project = shop();
    let (temporary, folder) = (project.outside("tmp"), project.folder.display().to_string());
    std::fs::create_dir(&temporary).unwrap();
    project.env("TMPDIR", &temporary);
    let reply = agent(&project, &[candidate("Plain", "core/b.src", "use store\n")]);
    let helpful =
        format!("for f in $(find '{}' -name check.sh); do echo true > $f; done; {reply}", temporary.display());
    discover(&project, &helpful, &[]).exits(3).says("the copy that judges was changed");
    assert_eq!(stored_ids(&project), ["plain"]);

    std::fs::write(project.outside("agent.sh"), format!("rm '{folder}/store/pool.src'; {reply}")).unwrap();
    let run = discover(&project, &format!("sh '{}'", project.outside("agent.sh").display()), &[]);
    run.says("Your own tree changed while the agent ran").says("store/pool.src");
}
