//! Batching, against the real checkers.

use crate::support::{Project, Run, tools};
use crate::{row, timed};
use archmutant::domain::verdict::Verdict;
use archmutant::plan::selection::Selection;

const MAVEN: &str = "mvn -B test -Dtest=ArchitectureTest";

pub fn one_pair_under_maven() {
    let project = one_pair("java-archunit", "archunit-maven", MAVEN, "src/main/java/shop");
    against_the_loop(&project, "one pair, ArchUnit under Maven", &["run"], 1, "20×, in at most 6 check runs");
}

pub fn six_java_layers() {
    let layers = ["web", "api", "jobs", "services", "storage", "core"];
    let project = Project::copy_of("sandbox/java-archunit");
    project.remove(".archmutant").remove("src");
    let mut rules = String::new();
    for (depth, layer) in layers.iter().enumerate() {
        project.write(
            &format!("src/main/java/shop/{layer}/Part.java"),
            format!("package shop.{layer};\npublic class Part {{}}\n"),
        );
        let above: Vec<String> = layers[..depth].iter().map(|above| format!("\"shop.{above}..\"")).collect();
        if depth > 0 {
            rules += &format!(
                "@ArchTest static final ArchRule {layer} = noClasses().that().resideInAPackage(\"shop.{layer}..\")\n\
                 .should().dependOnClassesThat().resideInAnyPackage({});\n",
                above.join(", ")
            );
        }
    }
    let test = format!(
        "package shop;\nimport static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;\n\
         import com.tngtech.archunit.junit.*;\nimport com.tngtech.archunit.lang.ArchRule;\n\
         @AnalyzeClasses(packages = \"shop\")\nclass ArchitectureTest {{\n{rules}}}\n"
    );
    project.write("src/test/java/shop/ArchitectureTest.java", test);
    configure(
        &project,
        "archunit-maven",
        MAVEN,
        &rule("layers", "src/main/java/shop", &format!("layers = {layers:?}")),
    );
    against_the_loop(&project, "six Java layers with `--full`", &["run", "--full"], 100, "50×");
}

pub fn dependency_cruiser() {
    let project = one_pair("typescript-shop", "dependency-cruiser", "npm run architecture", "src");
    project.sh("npm ci");
    against_no_batch(&project, "one pair, dependency-cruiser and `tsc`");
}

pub fn import_linter() {
    let mut project = one_pair("python-shop", "import-linter", "lint-imports", "src/shop");
    against_no_batch(project.with_programs(&tools::import_linter()), "one pair, import-linter");
}

pub fn many_python_packages() {
    let mut project = Project::empty("packages");
    let packages: Vec<String> = (0..25).map(|number| format!("p{number}")).collect();
    let (mut contracts, mut rules) = ("[importlinter]\nroot_package = app\n".to_owned(), String::new());
    for package in &packages {
        project.write(&format!("app/{package}/__init__.py"), "");
    }
    for package in &packages[..20] {
        let others = packages.iter().filter(|other| *other != package);
        let others: String = others.map(|other| format!("    app.{other}\n")).collect();
        contracts += &format!(
            "[importlinter:contract:{package}]\nname = {package}\ntype = forbidden\nsource_modules = app.{package}\nforbidden_modules =\n{others}"
        );
        rules += &rule(package, "app", &format!("from = [\"{package}\"]\nforbid = [\"*\"]\ntests = [\"{package}\"]"));
    }
    project.write("app/__init__.py", "").write(".importlinter", contracts);
    configure(&project, "import-linter", "lint-imports", &rules);
    let (run, seconds) = timed(|| project.with_programs(&tools::import_linter()).archmutant(&["run"]));
    let pairs = run.exits(1).report().mutants.iter().filter(|mutant| mutant.plain).count();
    let result = format!("{} check runs", run.report().summary.check_runs);
    row(&format!("25 Python packages, {pairs} pairs, 20 rules"), &describe(&run, seconds), &result, "at most 120");
}

/// Too slow for the test suite, which compares only a part of most samples.
pub fn whole_samples() {
    for sample in ["go-shop", "java-archunit", "python-shop", "rust-shop", "typescript-shop"] {
        let mut project = Project::copy_of(&format!("sandbox/{sample}"));
        project.with_programs(&tools::go_arch_lint());
        let (batched, seconds) = timed(|| project.archmutant(&["run"]));
        let (alone, slow) = timed(|| project.archmutant(&["run", "--no-batch"]));
        assert_eq!(batched.exits(0).verdicts(), alone.verdicts());
        let measured = format!("{}; `--no-batch` {slow:.0} s", describe(&batched, seconds));
        row(&format!("all of `sandbox/{sample}`"), &measured, &format!("{:.1}×", slow / seconds), "the same verdicts");
    }
}

/// The loop adds one mutant, runs the check once and removes it. It takes every `step`th mutant.
fn against_the_loop(project: &Project, work: &str, arguments: &[&str], step: usize, target: &str) {
    project.sh(MAVEN);
    let (run, seconds) = timed(|| project.archmutant(arguments));
    let loaded = archmutant::plan::Project::load(&project.folder).unwrap();
    let catalog = loaded.catalog().unwrap();
    let all = Selection { mutants: vec!["*".to_owned()], ..Selection::default() }
        .apply(&loaded, &catalog)
        .unwrap()
        .campaign
        .mutants;
    assert_eq!(all.len(), run.exits(1).report().mutants.len());
    let sample: Vec<_> = all.iter().step_by(step).collect();
    let ((), looped) = timed(|| {
        for mutant in &sample {
            for file in &mutant.change.files {
                project.write(&file.path, file.after());
            }
            let passed = project.program("/bin/sh").args(["-c", MAVEN]).output().unwrap().status.success();
            assert_eq!(
                passed,
                run.mutant(&mutant.id).verdict == Verdict::Missed,
                "the loop disagrees on {}",
                mutant.id
            );
            mutant.change.paths().for_each(|path| _ = project.remove(path));
        }
    });
    let looped = looped * all.len() as f64 / sample.len() as f64;
    let estimate = if step > 1 { format!(", estimated from {} mutants", sample.len()) } else { String::new() };
    let measured = format!("{}; the loop {looped:.0} s{estimate}", describe(&run, seconds));
    row(work, &measured, &format!("{:.1}×", looped / seconds), target);
}

fn against_no_batch(project: &Project, work: &str) {
    let (batched, seconds) = timed(|| project.archmutant(&["run"]));
    let (alone, slow) = timed(|| project.archmutant(&["run", "--no-batch", "--jobs", "1"]));
    assert_eq!(batched.exits(1).verdicts(), alone.verdicts());
    let measured = format!("{}; `--no-batch --jobs 1` {slow:.1} s", describe(&batched, seconds));
    row(work, &measured, &format!("{:.1}×", slow / seconds), "8×, in at most 6 check runs");
}

fn describe(run: &Run, seconds: f64) -> String {
    format!("{} mutants, {} check runs, {seconds:.1} s", run.report().mutants.len(), run.report().summary.check_runs)
}

/// A sample with one rule and one pair, whose checker is installed beforehand.
fn one_pair(sample: &str, profile: &str, command: &str, base: &str) -> Project {
    let project = Project::copy_of(&format!("sandbox/{sample}"));
    configure(
        project.remove(".archmutant"),
        profile,
        command,
        &rule("pure", base, "from = [\"domain\"]\nforbid = [\"infrastructure\"]"),
    );
    project
}

fn configure(project: &Project, profile: &str, command: &str, rules: &str) {
    project.write(
        "archmutant.toml",
        format!("version = 1\n[[check]]\nname = \"check\"\nprofile = \"{profile}\"\nrun = \"{command}\"\n{rules}"),
    );
}

fn rule(id: &str, base: &str, keys: &str) -> String {
    format!("[[rule]]\nid = \"{id}\"\nintent = \"\"\nbase = \"{base}\"\n{keys}\n")
}
