//! The checkers and commands that `init` would try first, found without running anything.

use crate::support::Project;
use archmutant::survey::search::detect;

fn detected(project: &Project) -> Vec<String> {
    let checkers = detect(&project.folder).unwrap();
    checkers.iter().map(|checker| format!("{}: {}", checker.profile, checker.candidates[0].run)).collect()
}

#[test]
fn every_fixture_is_recognised() {
    let tests = "architecture/rules.test.cjs architecture/rules.test.ts";
    let expected = [
        ("go-depguard", "golangci-lint: golangci-lint run --uniq-by-line=false --max-same-issues=0"),
        ("java-modulith", "spring-modulith: mvn -B test -Dtest=ModularityTest"),
        ("python-checkers", "pytest: pytest tests/test_archon.py tests/test_pytestarch.py; tach: tach check"),
        (
            "rust-workspace",
            "cargo-deny: cargo deny check bans; clippy: cargo clippy --workspace --all-targets -- -D warnings",
        ),
        (
            "typescript-archunit",
            &format!("archunit-jest: npx --no -- jest {tests}; archunit-vitest: npx --no -- vitest run {tests}"),
        ),
        ("typescript-eslint", "eslint-import: npm run lint"),
        ("typescript-npm-workspace", "dependency-cruiser: npm run architecture"),
    ];
    for (fixture, commands) in expected {
        assert_eq!(detected(&Project::copy_of(&format!("tests/fixtures/{fixture}"))).join("; "), commands);
    }
}

#[test]
fn gradle_tasks_are_named_in_full_and_the_wrapper_comes_first() {
    let project = Project::empty("gradle");
    let test = "import com.tngtech.archunit.junit.ArchTest; class Any { @ArchTest Object rule; }";
    project.write("settings.gradle", "").write("gradlew", "");
    project.write("src/test/java/RootTest.java", test).write("shop/core/src/test/java/shop/CoreTest.java", test);
    assert_eq!(
        detected(&project),
        ["archunit-gradle: ./gradlew :shop:core:test --tests CoreTest :test --tests RootTest"]
    );
}
