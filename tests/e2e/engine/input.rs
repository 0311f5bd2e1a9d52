use super::{GREP, append, furnish, shop, store_edit};
use crate::support::Project;
use archmutant::domain::verdict::Verdict::Caught;

const CONFIG: &str = "archmutant.toml";
const LEAK: &str = ".archmutant/mutants/leak.toml";

#[track_caller]
fn assert_refused(project: &Project, words: &[&str]) {
    let run = project.archmutant(&["run"]);
    words.iter().fold(run.exits(2), |run, words| run.says(words));
    assert!(!project.path(".archmutant/reports").exists(), "something was run");
}

#[test]
fn a_mistake_is_named_with_its_file_its_line_and_the_fix() {
    let mistakes = [
        (CONFIG, "run = \"sh check.sh\"", "run = \"sh check.sh", "archmutant.toml:5", "correct this line"),
        (CONFIG, "intent", "intnet", "archmutant.toml:10: unknown key `intnet`", "did you mean `intent`?"),
        (CONFIG, "version = 1", "version = 2", "archmutant.toml:1", "upgrade archmutant"),
        (CONFIG, "\"arch\"", "“arch”", "archmutant.toml:4", "curly quotes"),
        (CONFIG, "[[rule]]", "[rule]", "archmutant.toml:8", "double brackets"),
        (CONFIG, "name", "profile = \"genric\"\nname", "archmutant.toml:4", "did you mean `generic`?"),
        (CONFIG, "name", "violation = '('\nname", "archmutant.toml:4", "unclosed group"),
        (CONFIG, "name", "timeout = -1\nname", "archmutant.toml:4", "above 0"),
        (CONFIG, "id =", "checks = [\"ark\"]\nid =", "archmutant.toml:9", "did you mean `arch`?"),
        (
            CONFIG,
            "id =",
            "from = [\"domian\"]\nforbid = [\"infra\"]\nid =",
            "archmutant.toml:9",
            "did you mean `domain`?",
        ),
        (CONFIG, "id =", "forbid = [\"infra\"]\nid =", "archmutant.toml:10", "add `from"),
        (
            CONFIG,
            "[[rule]]",
            "[[rule]]\nid = \"pure\"\nintent = \"\"\n[[rule]]",
            "archmutant.toml:12: duplicate rule",
            "line 9",
        ),
        (LEAK, "\"pure\"", "\"puer\"", "leak.toml:1: unknown rule", "did you mean `pure`?"),
        (LEAK, "domain/leak", "domain\\leak", "leak.toml:5", "backslash"),
    ];
    for (file, right, wrong, place, fix) in mistakes {
        assert_refused(shop(GREP, "").replace(file, right, wrong), &[place, fix]);
    }
}

#[test]
fn a_mutant_needs_a_change_and_an_id_of_its_own() {
    assert_refused(
        shop(GREP, "").write(LEAK, "rule = \"pure\"\ndescription = \"\"\n"),
        &["leak.toml:1", "changes nothing"],
    );
    let project = shop(GREP, "");
    store_edit(&project, "same", "domain/order.txt", "total", "total");
    assert_refused(&project, &["same.toml:6", "changes nothing"]);
    assert_refused(shop(GREP, "").add_mutant("old/leak", "pure", "a.txt", "x"), &["duplicate mutant `leak`"]);
}

#[test]
fn a_path_may_not_leave_the_project() {
    for path in ["../x", "domain/../../x", "..\\x", "/tmp/x", "C:\\x", "out/x", "file", "dangling"] {
        let project = shop(GREP, "");
        project.sh("touch ../file; ln -s .. out; ln -s ../file file; ln -s ../nothing dangling");
        assert_refused(
            project.add_mutant("leak", "pure", path, "x"),
            &["leak.toml:5", "not a path inside the project"],
        );
    }
}

#[test]
fn a_protected_file_is_protected_however_it_is_spelt() {
    let spellings = [
        "tests/a.txt",
        "./tests//a.txt",
        "tests\\a.txt",
        "TESTS/a.txt",
        "alias/a.txt",
        "check.sh",
        "archmutant.toml",
        ".git/hooks/x",
        "sub/.git/config",
        ".archmutant/accepted.toml",
        "shared/rules.yml",
    ];
    for path in spellings {
        let project = shop(GREP, "");
        project.replace(CONFIG, "version = 1", "version = 1\nprotect = [\"tests\", \"rules.yml\"]");
        project
            .write("tests/b.txt", "")
            .write("shared/rules.yml", "")
            .sh("ln -s tests alias; ln -s shared/rules.yml rules.yml");
        assert_refused(project.add_mutant("leak", "pure", path, "x"), &["leak.toml:5", "is protected"]);
    }
}

#[test]
fn files_as_people_save_them_just_work() {
    let project = Project::empty("Zoë's \"new\" $hop");
    furnish(&project, GREP, "");
    project.write("domain/order.txt", b"caf\xe9\r\ntotal\r\nlast\r\n");
    project.add_mutant("accent", "pure", "domain\\mes reçus\\l'été.txt", "import infra\n");
    store_edit(&project, "edit", "domain\\order.txt", "total\nlast", "total\nimport infra\nlast");
    for file in [CONFIG, LEAK, ".archmutant/mutants/edit.toml"] {
        project.write(file, format!("\u{feff}{}", project.read(file).replace('\n', "\r\n")));
    }
    project
        .write(".archmutant/mutants/.#leak.toml", "an editor's lock")
        .write(".archmutant/mutants/README.md", "notes");
    project.archmutant(&["run"]).exits(0).judges("leak", Caught).judges("accent", Caught).judges("edit", Caught);
}

#[test]
fn a_file_in_another_encoding_is_named() {
    let project = shop(GREP, "");
    let utf16: Vec<u8> =
        format!("\u{feff}{}", project.read(CONFIG)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_refused(project.write(CONFIG, utf16), &["archmutant.toml:1", "save the file as UTF-8"]);
}

#[test]
fn input_past_a_limit_is_refused() {
    let project = shop(GREP, "");
    project.sh("truncate -s 5G .archmutant/mutants/huge.toml");
    assert_refused(&project, &["huge.toml", "limit of 4 MiB"]);
    project.sh("rm .archmutant/mutants/huge.toml; mkfifo .archmutant/mutants/pipe.toml");
    assert_refused(&project, &["pipe.toml", "not a regular file"]);

    let project = shop(GREP, "");
    for number in 0..230 {
        project.write(&format!("many/p{number}/a.py"), "");
    }
    append(&project, CONFIG, "independent = [\"many/*\"]\n");
    assert_refused(&project, &["limit of 50000 pairs"]);
}
