//! TypeScript and JavaScript, against dependency-cruiser, ESLint and ArchUnitTS.

mod archunit;
mod dependency_cruiser;
mod eslint;
mod layouts;
mod output;
mod specifiers;

use crate::support::{Project, Run, in_repository, tools};
use archmutant::checker::profiles::Profiles;
use archmutant::domain::verdict::Verdict;
use archmutant::report::model::MutantRecord;
use std::collections::BTreeSet;

const SAMPLE: &str = "sandbox/typescript-shop";
const DOMAIN_TO_INFRASTRUCTURE: &str = "from = ['src/domain']\nforbid = ['src/infrastructure']";
const EVERY_FAMILY: &str = "families = { computed = true, doc-comment = true, neutral-route = true, suppression = true, unused-import = true }";
/// For tests that are not about compiling, which takes most of a trial's time.
const NO_COMPILE: &str = "compile = ''";

fn has_node() -> bool {
    tools::available(&["node", "npm"])
}

/// Gives the project the packages that a folder of this repository pins.
fn install(project: &Project, pinned_by: &str) {
    let [manifest, lock] = ["package.json", "package-lock.json"].map(|file| in_repository(pinned_by).join(file));
    let name = pinned_by.rsplit('/').next().unwrap();
    let installed = tools::installed(name, &[&manifest, &lock], "npm ci --ignore-scripts");
    project.sh(&format!("rm -rf node_modules; cp -a '{}/node_modules' .", installed.display()));
}

/// The sample's code with a folder's files laid over it, installed, and without rules or mutants.
fn shop_with(overlay: &str) -> Project {
    let project = Project::copy_of(SAMPLE);
    project.sh(&format!("cp -a '{}/.' .; rm -r .archmutant archmutant.toml", in_repository(overlay).display()));
    project.replace("tsconfig.json", r#""paths""#, r#""baseUrl": "src", "paths""#);
    project.replace("tsconfig.json", "./src/infrastructure", "./infrastructure");
    install(&project, overlay);
    project
}

/// `rules` are each an id and the rest of its table.
fn configure(project: &Project, profile: &str, run: &str, more: &str, rules: &[(&str, &str)]) {
    let rules: String =
        rules.iter().map(|(id, rest)| format!("[[rule]]\nid = '{id}'\nintent = '-'\n{rest}\n")).collect();
    let check = format!("[[check]]\nname = 'check'\nprofile = '{profile}'\nrun = 'node_modules/.bin/{run}'\n{more}");
    project.write("archmutant.toml", format!("version = 1\n{check}\n{rules}"));
}

fn audit(project: &Project, arguments: &[&str]) -> Run {
    project.archmutant(&[&["run", "--jobs", "1"], arguments].concat())
}

/// Audits these forms only.
fn audit_forms(project: &Project, forms: &[&str]) -> Run {
    let patterns: Vec<String> = forms.iter().map(|form| format!("--mutant=*:{form}")).collect();
    audit(project, &patterns.iter().map(String::as_str).collect::<Vec<_>>())
}

fn generated<'a>(run: &'a Run, rule: &str) -> Vec<(&'a str, &'a MutantRecord)> {
    let of_rule = run.report().mutants.iter().filter(|mutant| mutant.rule == rule);
    of_rule.filter_map(|mutant| Some((mutant.form.as_deref()?, mutant))).collect()
}

/// The forms that got past the rule's tests. All others must have been caught.
#[track_caller]
fn holes<'a>(run: &'a Run, rule: &str) -> BTreeSet<&'a str> {
    let mut forms = generated(run, rule);
    assert!(!forms.is_empty(), "nothing ran for {rule}:\n{}{}", run.stderr, run.stdout);
    forms.retain(|(_, mutant)| mutant.verdict != Verdict::Caught);
    for (_, mutant) in &forms {
        assert!(matches!(mutant.verdict, Verdict::Missed | Verdict::WrongTest), "{mutant:#?}");
    }
    forms.into_iter().map(|(form, _)| form).collect()
}

fn words(list: &str) -> BTreeSet<&str> {
    list.split_whitespace().collect()
}

/// Those of the rule's forms that the profile calls blind spots, each with its fix.
fn declared<'a>(run: &'a Run, rule: &str, profile: &str) -> Vec<(&'a str, Option<String>)> {
    let spots = Profiles::built_in().get(profile).unwrap().blind_spot;
    let declare = |(form, mutant): (&'a str, &MutantRecord)| {
        let mut of_family = spots.iter().filter(|spot| Some(&spot.family) == mutant.family.as_ref());
        let spot = of_family.find(|spot| spot.forms.is_empty() || spot.forms.iter().any(|listed| listed == form))?;
        Some((form, spot.fix.clone()))
    };
    generated(run, rule).into_iter().filter_map(declare).collect()
}

/// The rule's holes are these, and they are just what the profile declares.
#[track_caller]
fn assert_blind_to(run: &Run, rule: &str, profile: &str, expected: &str) {
    assert_eq!(holes(run, rule), words(expected), "{rule}");
    let declared: BTreeSet<&str> = declared(run, rule, profile).into_iter().map(|(form, _)| form).collect();
    assert_eq!(declared, words(expected), "the blind spots of {profile}");
}

/// With every fix applied, only the blind spots that have none are left.
#[track_caller]
fn assert_fixes_work(run: &Run, rule: &str, profile: &str) {
    let (fixed, unfixed): (Vec<_>, Vec<_>) =
        declared(run, rule, profile).into_iter().partition(|(_, fix)| fix.is_some());
    assert!(!fixed.is_empty());
    assert_eq!(holes(run, rule), unfixed.into_iter().map(|(form, _)| form).collect(), "{rule}");
}

/// The piece of code with this opening, in the fix that the profile suggests for a family.
fn suggested(profile: &str, family: &str, opening: &str) -> String {
    let spots = Profiles::built_in().get(profile).unwrap().blind_spot;
    let fixes = spots.into_iter().filter(|spot| spot.family == family).filter_map(|spot| spot.fix);
    let code =
        |fix: String| fix.split('`').skip(1).step_by(2).find(|code| code.starts_with(opening)).map(str::to_owned);
    fixes.filter_map(code).next().unwrap_or_else(|| panic!("{profile} suggests no `{opening}` for {family}"))
}

/// Stores a violation that every checker would report, but that does not type-check.
fn add_ill_typed_mutant(project: &Project, rule: &str) {
    let content =
        "import { Absent } from \"../infrastructure/file-order-repository\";\n\nexport const used = Absent;\n";
    project.add_mutant("ill-typed", rule, "src/domain/ill-typed.ts", content);
}
