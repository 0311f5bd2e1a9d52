use super::{GREP, append, furnish, on_leak, shop, store_edit};
use crate::support::Project;
use archmutant::domain::change::{Action, Change, FileChange};
use archmutant::domain::verdict::Verdict::{Caught, Missed};
use archmutant::scratch::area::{Area, Source};
use archmutant::scratch::workspace::Workspace;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Runs `assertions`, a script that must pass in every trial, and checks that the original is untouched.
#[track_caller]
fn assert_in_copy(project: &Project, assertions: &str) {
    project.write("check.sh", format!("set -ex\n{assertions}\nset +x\n{GREP}"));
    let before = project.state();
    project.archmutant(&["run"]).exits(0).judges("leak", Caught);
    assert_eq!(project.state(), before);
}

#[test]
fn the_copy_has_the_same_name_and_lies_outside_whatever_tmpdir_says() {
    for tmpdir in ["shop/tmp", "node_modules/tmp", "out/test/tmp", "ignored/tmp"] {
        let mut project = shop("", "");
        let tmpdir = project.outside(tmpdir);
        project.sh(&format!("mkdir -p {} ../ignored; echo '*' > ../ignored/.gitignore", tmpdir.display()));
        project.env("TMPDIR", tmpdir);
        assert_in_copy(&project, r#"[ "${PWD##*/}" = shop ]; case $PWD in *e2e-*) exit 1;; esac"#);
    }
}

#[test]
fn links_stay_links_and_never_lead_back_to_the_original() {
    let project = shop("", "");
    project.sh(r#"echo kept > ../far; ln -s "$PWD" ../alias; mkfifo pipe
        ln -s infra near; ln -s "$PWD/infra" domain/absolute; ln -s ../shop/infra around; ln -s ../alias/infra aliased
        ln -s "$PWD" top; ln -s ../far far; ln -s nowhere dangling"#);
    // A pipe can't be compared, so it is checked first and removed.
    project.write("check.sh", GREP).archmutant(&["run"]).exits(0);
    project.remove("pipe");
    let assertions = r#"for link in near domain/absolute around aliased top/infra; do [ "$(realpath $link)" = "$PWD/infra" ]; touch $link/new; done
        [ -L dangling ]; [ -L far ]; [ "$(cat far)" = kept ]"#;
    assert_in_copy(&project, assertions);
}

#[test]
fn variables_that_name_the_original_name_the_copy() {
    let mut project = shop("", "env = { OWN = \"{copy}/domain\" }");
    let paths = format!("/usr:{}", project.path("infra").display());
    project.env("SEARCH", paths);
    assert_in_copy(&project, r#"[ "$SEARCH" = "/usr:$PWD/infra" ]; [ "$OWN" = "$PWD/domain" ]"#);
}

#[test]
fn git_works_in_the_copy_and_cannot_change_the_original() {
    let mut project = shop("", "");
    project.commit().sh("git tag v1; git remote add origin \"$PWD\"; echo more >> infra/db.txt; echo new > untracked");
    let git_dir = project.path(".git");
    project.env("GIT_DIR", git_dir);
    let assertions = "[ \"$(git describe --tags)\" = v1 ]; git diff --name-only | grep infra/db; [ -e untracked ]; [ -z \"$(git remote)\" ]
        git -c user.name=a -c user.email=a@example.invalid commit -qam again; git tag -d v1; git gc -q --prune=now";
    assert_in_copy(&project, assertions);
}

#[test]
fn a_check_that_asks_git_for_the_files_sees_the_mutant() {
    let project = shop("! git grep -n 'import infra' -- domain", "");
    project.commit().archmutant(&["run"]).exits(0).judges("leak", Caught);
}

#[test]
fn git_works_for_a_sub_folder_of_a_linked_worktree() {
    let mut project = Project::empty("main/shop");
    furnish(&project, "", "");
    project.sh("cd ..; echo '*.log' > .gitignore; touch sibling; git init -q; git add -A
        git -c user.name=a -c user.email=a@example.invalid commit -qm first; git worktree add -q ../linked");
    project.folder = project.outside("linked/shop");
    let assertions = "[ \"$(git rev-parse --show-prefix)\" = shop/ ]; git check-ignore a.log; [ -z \"$(git ls-files -d ..)\" ] || git diff --quiet -- ../sibling; git branch scratch";
    assert_in_copy(&project, assertions);
    assert_eq!(project.sh("git branch --list scratch"), "");
}

#[test]
fn no_verdict_depends_on_what_an_earlier_trial_left() {
    let build =
        "mkdir -p out; cp domain/* out/; [ \"$(cat made)\" = once ] || exit 2; echo again >> made; chmod a-w out";
    let project =
        shop(&format!("{build}; ! grep -rn 'import infra' out"), "setup = \"echo once >> made\"\nviolation = '^out/'");
    project.add_mutant("sly", "pure", "domain/sly.txt", "load('infra')\n");
    store_edit(&project, "edit", "domain/order.txt", "total", "import infra");
    let run = project.archmutant(&["run", "--jobs", "1"]);
    run.exits(1).judges("edit", Caught).judges("leak", Caught).judges("sly", Missed);
}

#[test]
fn root_exclude_and_include_adjust_what_is_copied() {
    let project = Project::empty("repo/shop");
    furnish(&project, "", "");
    project.write("../tools/lint", "").write("data/big", "").write("data/small/needed", "");
    project.replace(
        "archmutant.toml",
        "version = 1",
        "version = 1\nroot = \"..\"\nexclude = [\"data\"]\ninclude = [\"data/small\"]",
    );
    assert_in_copy(&project, "[ -e ../tools/lint ]; [ ! -e data/big ]; [ -e data/small/needed ]");
}

#[test]
fn keep_leaves_a_copy_that_holds_the_mutant() {
    let run = shop(GREP, "").archmutant(&["run", "--keep", "--jobs", "1"]);
    let copy = std::path::Path::new(run.exits(0).stderr.trim().strip_prefix("Kept the copy ").unwrap());
    assert_eq!(std::fs::read_to_string(copy.join("domain/leak.txt")).unwrap(), "import infra\n");
    std::fs::remove_dir_all(copy.ancestors().nth(2).unwrap()).unwrap();
}

#[test]
fn the_users_edits_during_a_run_do_not_reach_it() {
    let mut project = shop(
        &format!("{}{GREP}", on_leak("echo 'import infra' >> \"/$HOME_TREE/domain/order.txt\"; rm domain/order.txt")),
        "",
    );
    // Without its leading slash, the path is not pointed at the copy.
    let original = project.folder.strip_prefix("/").unwrap().to_owned();
    project.env("HOME_TREE", original).add_mutant("sly", "pure", "domain/sly.txt", "load('infra')\n");
    append(&project, "domain/order.txt", "uncommitted\n");
    project.archmutant(&["run", "--jobs", "1"]).judges("leak", Caught).judges("sly", Missed);
    assert!(project.read("domain/order.txt").contains("import infra"));
}

fn path() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(vec!["a", "b", "c d", "é"]), 1..4).prop_map(|parts| parts.join("/"))
}

/// What a build or a careless check might do to a path.
const DEEDS: [&str; 9] = [
    "mkdir -p \"$(dirname \"$p\")\"; echo \"$p\" > \"$p\"",
    "mkdir -p \"$p\"",
    "rm -rf \"$p\"; ln -s nowhere \"$p\"",
    "chmod 750 \"$p\"",
    "rm -rf \"$p\"",
    "rm -rf \"$p\"; echo file > \"$p\"",
    "rm -rf \"$p\"; mkdir -p \"$p/inner\"; chmod 500 \"$p\"",
    "mv \"$p\" moved",
    "cp -p \"$p\" ../old && tr a-z A-Z < ../old > \"$p\" && touch -r ../old \"$p\"",
];

fn script(deeds: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    let deed = (path(), deeds).prop_map(|(path, deed)| format!("p='{path}'; {}\n", DEEDS[deed]));
    prop::collection::vec(deed, 0..10).prop_map(|deeds| format!("set +e\n{}true", deeds.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn inject_then_reset_gives_the_tree_back(tree in script(0..4), trials in prop::collection::vec((path(), script(0..DEEDS.len())), 1..4)) {
        let mut project = Project::empty("tree");
        project.sh(&tree);
        let times = |project: &Project| project.sh("find . -type f -printf '%p %T@\\n' | sort");
        let original = (project.state(), times(&project));
        let area = Area::create(&Source { root: project.folder.clone(), project: project.folder.clone(), ..Source::default() }).unwrap();
        let mut workspace = Workspace::create(&area, 1).unwrap();
        project.folder = workspace.folder();
        for (path, deeds) in trials {
            let action = match std::fs::read(project.path(&path)) {
                Ok(before) => Action::Rewrite { after: before.to_ascii_uppercase(), before },
                Err(_) => Action::Add("new".to_owned()),
            };
            // A path that runs into a folder, a file or a link is refused, perhaps half-way.
            let _ = workspace.inject([&Change { files: vec![FileChange { path, action }] }]);
            project.sh(&deeds);
            workspace.reset().unwrap();
            prop_assert_eq!(&(project.state(), times(&project)), &original);
        }
    }
}
