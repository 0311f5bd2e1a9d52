use super::*;
use archmutant::domain::verdict::Verdict::{Caught, CompileFailed, Missed};

/// The project asks for a daemon and for the build cache, and gets neither.
#[test]
fn gradle_gives_the_verdicts_of_maven_and_keeps_nothing() {
    if !tools::available(&["javac", "micromamba"]) {
        return;
    }
    let mut project = Project::copy_of("sandbox/java-archunit");
    let home = tools::installed("gradle-home", &[], "");
    project.with_programs(&tools::from_conda_forge("gradle=9.3.1 --no-deps")).env("GRADLE_USER_HOME", &home);
    for file in std::fs::read_dir(in_repository("tests/fixtures/java-gradle")).unwrap().flatten() {
        std::fs::copy(file.path(), project.folder.join(file.file_name())).unwrap();
    }
    let detected = archmutant::survey::search::detect(&project.remove("pom.xml").folder).unwrap().remove(0);
    project.replace("archmutant.toml", "archunit-maven", &detected.profile);
    project.replace("archmutant.toml", "mvn -B test -Dtest=ArchitectureTest", &detected.candidates[0].run);

    let run = run_only(&project, &["static-call", "inlined-constant", "uses-a-test-class"]);
    run.judges("static-call", Caught).judges("inlined-constant", Missed).judges("uses-a-test-class", CompileFailed);
    assert!(run.mutant("static-call").evidence[0].quote.contains("shop.infrastructure.Pool.available()"));
    assert_eq!(run.report().checks[0].version.as_deref(), Some("1.5.0"));
    assert!(!home.join("caches/build-cache-1").exists(), "the build cache was used");
    let daemons = project.sh("gradle --status");
    assert!(!daemons.contains("IDLE"), "{daemons}");
}
