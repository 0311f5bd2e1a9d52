use super::*;

fn project(files: &[(&str, &str)]) -> (tempfile::TempDir, Tree) {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let tree = Tree::new(folder.path());
    (folder, tree)
}

fn bank() -> (tempfile::TempDir, Tree) {
    project(&[
        ("app/src/main/java/com/bank/web/Api.java", "package com.bank.web;\nimport org.slf4j.Logger;\nclass Api {}"),
        ("app/src/main/java/db/migration/V1.java", "package db.migration;\nclass V1 {}"),
        ("app/src/test/java/com/bank/ApiTest.java", "package com.bank;\nclass ApiTest {}"),
        (
            "core/src/main/java/com/bank/domain/model/Account.java",
            "/* Copyright Bank */\r\npackage com.bank.domain.model;\r\npublic final class Account {\r\n\tint cents;\r\n}",
        ),
        ("core/src/main/java/com/bank/usecase/Pay.java", "package com.bank.usecase;\nclass Pay {}"),
    ])
}

fn fact(facts: Result<Facts, String>, key: &str) -> String {
    facts.unwrap()[key].to_string()
}

#[test]
fn a_new_file_takes_after_its_neighbours() {
    let (_folder, tree) = bank();
    let new = "core/src/main/java/com/bank/domain/deep/New.java";
    assert_eq!(fact(open(&tree).describe(new), "package"), "com.bank.domain.deep");
    assert_eq!(
        open(&tree).restyle(new, "class New {\n  int a;\n}".into()),
        "/* Copyright Bank */\r\nclass New {\n\tint a;\n}"
    );
}

#[test]
fn folders_need_not_spell_the_whole_package() {
    let (_folder, tree) = project(&[("src/domain/Order.java", "package com.acme.domain;\nclass Order {}")]);
    assert_eq!(fact(open(&tree).describe("src/store/New.java"), "package"), "com.acme.store");
    assert!(open(&tree).describe("src/not-a-name/New.java").is_err());
}

#[test]
fn a_module_leads_to_its_root_package_and_a_package_to_itself() {
    let (_folder, tree) = bank();
    let java = open(&tree);
    assert_eq!(java.home("core").unwrap(), "core/src/main/java/com/bank");
    assert_eq!(java.home("app").unwrap(), "app/src/main/java/com/bank/web");
    assert_eq!(java.home("app/src/test").unwrap(), "app/src/test/java/com/bank");
    assert_eq!(java.home("core/src/main/java/com/bank/domain").unwrap(), "core/src/main/java/com/bank/domain");
    assert!(java.home("core/src/main/resources").is_err());
}

#[test]
fn components_are_the_packages_under_the_root_package_of_all_modules() {
    let (_folder, tree) = bank();
    let expected = [
        "app/src/main/java/com/bank/web",
        "core/src/main/java/com/bank/domain",
        "core/src/main/java/com/bank/usecase",
        "app/src/test/java",
    ];
    assert_eq!(open(&tree).components(), expected);
}

#[test]
fn imports_lead_to_other_modules() {
    let (_folder, tree) = bank();
    let text = "import static com.bank.usecase.Pay.Step.now;\nimport com.bank.domain.*;\nimport java.util.List;";
    let expected = ["core/src/main/java/com/bank/usecase/Pay", "core/src/main/java/com/bank/domain"];
    assert_eq!(open(&tree).imports("", text), expected);
}

#[test]
fn an_external_package_is_stood_for_by_one_of_its_classes() {
    let (_folder, tree) = bank();
    let external = |name| open(&tree).refer_external("core/src/main/java/com/bank/usecase/New.java", name);
    assert_eq!(fact(external("org.slf4j.."), "qualified"), "org.slf4j.Logger");
    assert_eq!(fact(external("java.sql"), "qualified"), "java.sql.Connection");
    assert_eq!(fact(external("java.time.Clock"), "name"), "Clock");
    assert!(external("org.hibernate").unwrap_err().contains("name one of its classes"));
}

#[test]
fn only_a_public_class_can_be_used_from_another_package() {
    let (_folder, tree) = bank();
    let refer = |used| open(&tree).refer("app/src/main/java/com/bank/web/New.java", used);
    assert_eq!(fact(refer("core/src/main/java/com/bank/domain/model/Account.java"), "name"), "Account");
    assert!(refer("core/src/main/java/com/bank/usecase/Pay.java").is_err());
}

#[test]
fn the_language_level_is_read_from_the_nearest_build_file_that_states_it() {
    for (name, text, expected) in [
        ("pom.xml", "<maven.compiler.release>21</maven.compiler.release>", 21),
        ("pom.xml", "<!-- <release>21</release> --><maven.compiler.source>1.8</maven.compiler.source>", 8),
        ("pom.xml", "<jdk>17</jdk><release>${jdk}</release>", 17),
        ("pom.xml", "<java.version>21</java.version><release>11</release>", 11),
        ("build.gradle", "sourceCompatibility = JavaVersion.VERSION_11", 11),
        ("build.gradle.kts", "languageVersion = JavaLanguageVersion.of(25)", 25),
        ("build.gradle", "languageVersion = JavaLanguageVersion.of(25)\noptions.release = 17", 17),
        ("pom.xml", "<source>src/generated</source>", 8),
    ] {
        let (_folder, tree) = project(&[(name, text), ("core/pom.xml", "<project/>")]);
        assert_eq!(release::of(&tree, "core/src/main/java"), expected, "{text}");
    }
}

#[test]
fn a_member_goes_at_the_end_of_the_first_type() {
    let rendered = "package a;\n\nimport b.B;\n\n  static void m(B b) {}\n";
    let embed = |existing| source::with_members(existing, rendered);
    assert_eq!(
        embed("package a;\n/** A class {of} é */\n@X({A.class})\nclass A {\n  char c = '}';\n}\nclass Z {}\n").unwrap(),
        "package a;\nimport b.B;\n/** A class {of} é */\n@X({A.class})\nclass A {\n  char c = '}';\n\n  static void m(B b) {}\n}\nclass Z {}\n"
    );
    assert_eq!(
        embed("package a;\nenum A { ON }").unwrap(),
        "package a;\nimport b.B;\nenum A { ON ;\n  static void m(B b) {}\n}"
    );
    assert!(embed("package a;\n@interface A {}").is_err());
}
