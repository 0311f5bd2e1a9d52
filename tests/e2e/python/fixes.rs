//! Each fix that a profile suggests closes its blind spot.

use super::*;
use archmutant::checker::profiles::Profiles;

/// What the profile's fix for this family has between its first backticks.
fn suggested(profile: &str, family: &str) -> String {
    let spots = Profiles::built_in().get(profile).unwrap().blind_spot;
    let fix = spots.into_iter().filter(|spot| spot.family == family).find_map(|spot| spot.fix).unwrap();
    fix.split('`').nth(1).unwrap().to_owned()
}

/// No hole is left for which the profile has a fix, and these forms were among those tried.
#[track_caller]
fn assert_closed(run: &Run, forms: &str) {
    for form in words(forms) {
        run.judges(&format!("rule:domain:infrastructure:{form}"), Verdict::Caught);
    }
    let with_fix =
        run.report().mutants.iter().find(|mutant| mutant.cause.as_ref().is_some_and(|cause| cause.fix.is_some()));
    assert!(with_fix.is_none(), "{with_fix:#?}");
}

#[test]
fn tach() {
    let Some(project) = shop() else { return };
    let families = ["type-only", "run-time-only", "dynamic", "attribute", "indirect"];
    let settings: BTreeSet<String> = families.map(|family| suggested("tach", family) + "\n").into();
    project.write("tach.toml", String::from_iter(settings) + &project.read("tach.toml"));
    configure(&project, TACH, &format!("{DOMAIN_IS_PURE}families = {{ indirect = true }}"));
    assert_closed(
        &project.archmutant(&["run"]),
        "type-checking type-checking-qualified type-checking-else import-module dunder-import resolve-name \
         sys-modules string-annotation through-re-export through-chain through-parent-init",
    );
}

#[test]
fn import_linter() {
    let Some(project) = shop() else { return };
    let contract = format!(
        "[importlinter]\nroot_package = shop\n\n[importlinter:contract:storage]\nname = Storage\ntype = {}\n\
         protected_modules = shop.infrastructure\nallowed_importers = shop.application\n",
        suggested("import-linter", "indirect")
    );
    project.write(".importlinter", contract);
    let command = suggested("import-linter", "no-init").replace("PACKAGE", "src/shop") + " && lint-imports";
    configure(&project, ("import-linter", &command), &format!("{DOMAIN_IS_PURE}families = {{ indirect = true }}"));
    assert_closed(&project.archmutant(&["run"]), "source-without-init target-without-init through-parent-init");
}
