use super::{python_shop, shop};
use crate::support::{Project, Run};
use archmutant::domain::base::FileState;
use archmutant::domain::verdict::Verdict;

const CONFIG: &str = "archmutant.toml";
const MUTANT: &str = ".archmutant/mutants/indented.toml";

/// On `main`, a check that sees an indented use too, and the mutant that proves it.
fn guarded() -> Project {
    let project = shop();
    project.replace("check.sh", "^use", "use").add_mutant("indented", "pure", "core/a.src", " use store\n").commit();
    project
}

fn weaken(project: &Project) -> &Project {
    project.replace("check.sh", "'use", "'^use")
}

fn against_main(project: &Project) -> Run {
    project.archmutant(&["run", "--base", "main"])
}

fn append(project: &Project, path: &str, text: &str) {
    project.write(path, project.read(path) + text);
}

#[test]
fn a_harmless_change_passes_and_lists_nothing() {
    let project = guarded();
    project.sh("git checkout -qb change");
    let run = against_main(project.write("core/new.src", "new\n").commit());
    let base = run.exits(0).says("No check and no protected file has changed").report().base.as_ref().unwrap();
    assert_eq!(base.commit, project.sh("git rev-parse main").trim());
}

#[test]
fn no_edit_of_archmutants_own_files_hides_a_weakened_check() {
    let edits: [(_, fn(&Project)); 12] = [
        (MUTANT, |project| _ = project.remove(MUTANT)),
        (MUTANT, |project| _ = project.remove(".archmutant")),
        (MUTANT, |project| _ = project.replace(MUTANT, "rule =", "status = 'pending'\nrule =")),
        (MUTANT, |project| _ = project.replace(MUTANT, " use", "use")),
        (".archmutant/accepted.toml", |project| {
            project.write(".archmutant/accepted.toml", "[[hole]]\nmutant = 'indented'\nreason = 'Mine.'\n");
        }),
        (".archmutant/profiles/generic.toml", |project| {
            project.write(".archmutant/profiles/generic.toml", "discard = ['core']\nprotect = ['core']\n");
        }),
        (CONFIG, |project| _ = project.replace(CONFIG, "\"pure\"", "'other'")),
        (CONFIG, |project| _ = project.replace(CONFIG, "version = 1", "version = 1\nprotect = ['core']")),
        (CONFIG, |project| _ = project.replace(CONFIG, "version = 1", "version = 1\nexclude = ['check.sh']")),
        (CONFIG, |project| _ = project.replace(CONFIG, "sh compile.sh", "! grep -r ' use' core")),
        (CONFIG, |project| _ = project.replace(CONFIG, "\"layers\"", "'renamed'")),
        (CONFIG, |project| append(project, CONFIG, "tests = ['none']\nchecks = ['layers']\n")),
    ];
    for (file, edit) in edits {
        let project = guarded();
        edit(weaken(&project));
        let run = against_main(&project);
        let base = run.exits(1).judges("indented", Verdict::Missed).says(file).report().base.as_ref().unwrap();
        let state =
            |path: &str| base.changed_files.iter().find(|changed| changed.path == path).map(|found| found.change);
        assert_eq!(state("check.sh"), Some(FileState::Modified));
        assert_eq!(state(file) == Some(FileState::Deleted), !project.path(file).exists());
    }
}

#[test]
fn todays_command_is_run_and_said_to_have_changed() {
    let project = guarded();
    let run = against_main(project.replace(CONFIG, "sh check.sh", "sh check.sh || true"));
    run.exits(1).says("The command of the check `layers` has changed").says("+ sh check.sh || true");

    // A check that only moves still passes.
    project.sh("git checkout -q .; git mv check.sh moved.sh");
    let run = against_main(project.replace(CONFIG, "check.sh", "moved.sh").replace(CONFIG, "layers", "moved"));
    run.exits(0).says("was renamed to `moved`").says("deleted check.sh").says("added moved.sh");
}

#[test]
fn a_deleted_check_catches_nothing_though_its_script_is_still_there() {
    let project = guarded();
    let strict = "\n[[check]]\nname = 'strict'\nrun = 'sh strict.sh'\n";
    append(&project, CONFIG, strict);
    weaken(project.write("strict.sh", project.read("check.sh"))).commit();
    against_main(&project).exits(0);
    let run = against_main(project.replace(CONFIG, strict, ""));
    run.exits(1).judges("indented", Verdict::Missed).says("The check `strict` was removed");

    // The other way round, a new check may close a hole.
    append(project.commit(), CONFIG, strict);
    against_main(&project).exits(0).says("The check `strict` is new");
}

#[test]
fn generated_mutants_are_not_switched_off_by_forms_families_or_ignore_files() {
    let project = python_shop();
    project.write("shop/model/money.py", "CENTS = 100\n").archmutant(&["run"]).exits(1);
    project.archmutant(&["review", "--accept-all", "--reason", "Adoption."]).exits(0);
    project.replace(CONFIG, "[\"core\", \"model\"]", "[\"{core,model}\"]").commit();
    project.replace("check.sh", " shop/model", "").write(".gitignore", "model/\n");
    project.write(".archmutant/forms/python/_templates.toml", "[templates]\npath = '../{{ name }}.py'\n");
    against_main(&project).exits(1).judges("pure:model:store:plain", Verdict::Missed);
}

#[test]
fn a_link_in_the_revision_is_followed_in_the_revision() {
    let project = guarded();
    project.sh("mv .archmutant/mutants shared; ln -s ../shared .archmutant/mutants");
    weaken(project.commit()).remove("shared/indented.toml");
    against_main(&project).exits(1).judges("indented", Verdict::Missed);
}

#[test]
fn a_project_in_a_folder_of_its_repository_is_guarded() {
    let project = guarded();
    project.sh("rm -rf .git; cd ..; git init -qb main; git add -A; git -c user.name=test -c user.email=test@example.invalid commit -qm state");
    let run = against_main(weaken(&project).remove(MUTANT));
    let files = &run.exits(1).report().base.as_ref().unwrap().changed_files;
    assert_eq!(Vec::from_iter(files.iter().map(|file| &file.path)), [MUTANT, "check.sh"]);
}

#[test]
fn a_revision_that_cannot_judge_is_bad_input_and_the_fetch_that_is_named_works() {
    let origin = guarded();
    against_main(&shop()).exits(2).says("is not in a git repository");
    origin.archmutant(&["run", "--base", "main", "--holes"]).exits(2);
    origin.sh("git checkout -qb bare; git rm -q archmutant.toml");
    origin.commit().sh("git checkout -qb change main");
    origin.archmutant(&["run", "--base", "bare"]).exits(2).says("`bare` has no archmutant.toml");
    weaken(&origin).remove(MUTANT).commit();

    for revision in ["origin/main", "main", "HEAD~1", origin.sh("git rev-parse main").trim()] {
        let clone = Project::empty("clone");
        clone.sh(&format!("git clone -q --depth=1 -b change 'file://{}' .", origin.folder.display()));
        let run = clone.archmutant(&["run", "--base", revision]);
        run.exits(2).says("is not in this shallow clone");
        clone.sh(run.stderr.split('`').find(|part| part.starts_with("git fetch")).unwrap());
        clone.archmutant(&["run", "--base", revision]).exits(1);
    }
}
