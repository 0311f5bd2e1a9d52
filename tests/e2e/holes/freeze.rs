use super::{python_shop, shop, stored_ids};
use crate::support::{Project, Run};
use archmutant::domain::verdict::Verdict;
use std::collections::BTreeMap;

fn freeze(project: &Project, more: &[&str]) -> Run {
    project.archmutant(&[&["freeze", "--rule", "pure", "--id", "new"], more].concat())
}

/// The files that the stored mutant `new` makes of today's tree.
fn replayed(project: &Project) -> BTreeMap<String, Vec<u8>> {
    let loaded = archmutant::plan::Project::load(&project.folder).unwrap();
    let mutant = loaded.stored.iter().find(|mutant| mutant.id == "new").unwrap();
    assert_eq!(mutant.stale, None);
    mutant.change.files.iter().map(|file| (file.path.clone(), file.after())).collect()
}

#[test]
fn the_uncommitted_change_replays_to_the_same_bytes_and_the_tree_is_left_alone() {
    let project = shop();
    project.write("core/windows.src", b"\xef\xbb\xbfone\r\ntwo\r\n").write("core/latin.src", b"caf\xe9\nend\n");
    project.write("core/empty.src", "").write(".gitignore", "*.tmp\n").commit();
    let files: [(&str, &[u8]); 6] = [
        ("core/order.src", b"order {\n  total\n}\nline {\n  total + store\n}\nuse store"),
        ("core/windows.src", b"\xef\xbb\xbfone\r\nuse store\r\ntwo\r\n"),
        ("core/latin.src", b"caf\xe9\nuse store\nend\n"),
        ("core/empty.src", b"use store\n"),
        ("core/new folder/quotes é.src", b"\n''' \"\"\" \\n\r\n"),
        ("core/staged.src", b"staged\n"),
    ];
    for (path, content) in files {
        project.write(path, content);
    }
    project
        .write("core/ignored.tmp", "x")
        .replace("archmutant.toml", "never", "never ever")
        .sh("git add core/staged.src");
    let before = project.state();

    freeze(&project, &[]).exits(0).says("It replays to the same bytes.");

    let mut after = project.state();
    assert!(after.remove(std::path::Path::new(".archmutant/mutants/new.toml")).is_some());
    assert_eq!(after, before);
    assert!(project.read(".archmutant/mutants/new.toml").contains("find = \"\"\"\nline {\n  total\"\"\""));
    project.sh("git reset -q --hard; git clean -qfd core");
    assert_eq!(replayed(&project), files.map(|(path, content)| (path.to_owned(), content.to_vec())).into());
    project.archmutant(&["run"]).exits(0).judges("new", Verdict::Caught);
}

#[test]
fn a_checkout_with_windows_line_endings_gives_an_edit_of_one_line() {
    let project = shop();
    project.commit().sh("git config core.autocrlf true; rm core/order.src; git checkout -q core");
    project.replace("core/order.src", "order {\r\n", "order { store\r\n");
    let wanted = project.read("core/order.src");
    freeze(&project, &[]).exits(0);
    assert!(
        project.read(".archmutant/mutants/new.toml").ends_with("find = \"order {\"\nreplace = \"order { store\"\n")
    );
    project.sh("git checkout -q core");
    assert_eq!(replayed(&project)["core/order.src"], wanted.as_bytes());
}

#[test]
fn what_a_mutant_cannot_do_is_refused_unless_other_paths_are_chosen() {
    for (change, message) in [
        ("rm store/pool.src", "store/pool.src: it was deleted"),
        ("printf 'a\\0' > store/blob", "store/blob: it is not UTF-8 text"),
        ("ln -s pool.src store/link", "store/link: it is a link"),
        ("echo true > check.sh", "`check.sh` is protected"),
    ] {
        let project = shop();
        project.commit().write("core/a.src", "use store\n").sh(change);
        freeze(&project, &[]).exits(2).says(message);
        assert_eq!(stored_ids(&project), ["plain"]);
        freeze(&project, &["./core/"]).exits(0);
        project.remove("core/a.src");
        assert_eq!(Vec::from_iter(replayed(&project).into_keys()), ["core/a.src"]);
    }
}

#[test]
fn bad_usage_stores_nothing() {
    let project = shop();
    freeze(&project, &[]).exits(2).says("is not in a git repository");
    freeze(project.commit(), &[]).exits(2).says("there is no change to freeze");
    let before = project.write("core/a.src", "use store\n").state();
    freeze(&project, &["store"]).exits(2).says("`store` has no change");
    for (rule, id, message) in [
        ("pure", "Plain", "already exists"),
        ("pure", "../up", "can't be a mutant's id"),
        ("pur", "x", "did you mean `pure`"),
    ] {
        project.archmutant(&["freeze", "--rule", rule, "--id", id]).exits(2).says(message);
    }
    assert_eq!(project.state(), before);
}

#[test]
fn a_patch_is_frozen_without_being_applied_even_in_a_folder_of_a_repository() {
    let change =
        "sed -i.bak 's/^line/use store\\\nline/' core/order.src; rm core/*.bak; echo x > core/b.src; git add -N core";
    for diff in ["git diff", "git diff --relative | grep -v '^diff\\|^index\\|^new file' | awk '{ print $0 \"\\r\" }'"]
    {
        let project = shop();
        project.sh(
            "cd ..; git init -q; git add -A; git -c user.name=test -c user.email=test@example.invalid commit -qm state",
        );
        project.sh(&format!("{change}; {diff} > ../change.patch"));
        freeze(&project, &["--patch", "../change.patch"]).exits(2).says("the patch does not apply");
        let wanted = ["core/b.src", "core/order.src"].map(|path| (path.to_owned(), project.read(path).into_bytes()));
        project.sh("git reset -q --hard");
        freeze(&project, &["--patch", "../change.patch"]).exits(0);
        assert_eq!(replayed(&project), wanted.into());
    }
    freeze(&shop(), &["--patch", "check.sh"]).exits(2).says("can't read the patch");
}

#[test]
fn a_generated_mutant_keeps_its_verdict_when_frozen() {
    let project = python_shop();
    project.archmutant(&["freeze", "--mutant", "pure:core:store:*", "--id", "new"]).exits(2).says("more than one");
    project.archmutant(&["freeze", "--mutant", "pure:core:store:plain", "--id", "new"]).exits(0);
    let run = project.archmutant(&["run", "--mutant", "new", "--mutant", "pure:core:store:plain"]);
    run.exits(0).judges("new", Verdict::Caught);
    assert_eq!(run.mutant("new").diff, run.mutant("pure:core:store:plain").diff);
}
