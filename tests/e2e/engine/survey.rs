use super::selection::packages;
use crate::support::Project;
use archmutant::report::map::{CellStatus, Map};

fn read_map(project: &Project) -> Map {
    serde_json::from_str(&project.read(".archmutant/reports/map.json")).unwrap()
}

/// The project of `packages`, with a profile that detects its check in place of a configuration.
fn undescribed(candidates: &str) -> Project {
    let project = packages("");
    let profile = format!(
        "batch = true\n[output]\nfinding = ['^app/']\n[[detect]]\nfiles = [\"check.sh\"]\nrun = {candidates}\n"
    );
    project.remove("archmutant.toml").write(".archmutant/profiles/script.toml", profile);
    project
}

#[test]
fn map_exposes_a_module_that_the_check_forgot() {
    let project = packages("");
    project
        .write("check.sh", r"! { grep -rn 'app\.[bc]' app/a; grep -rn 'app\.c' app/b; } | grep .")
        .write("app/b/uses.py", "import app.a\n");
    project.archmutant(&["map"]).exits(0).says("No test guards what these use: c");
    let map = read_map(&project);
    let cells: Vec<_> = map.cells.iter().map(|cell| (&cell.from[4..], &cell.to[4..], cell.status, cell.used)).collect();
    let (blocked, open) = (CellStatus::Blocked, CellStatus::Open);
    let expected = [
        ("a", "b", blocked, false),
        ("a", "c", blocked, false),
        ("b", "a", open, true),
        ("b", "c", blocked, false),
        ("c", "a", open, false),
        ("c", "b", open, false),
    ];
    assert_eq!(cells, expected);
    assert!(project.read(".archmutant/reports/map.html").contains("open and unused"));
}

#[test]
fn map_of_25_folders_fits_80_columns_and_costs_about_a_run_for_each() {
    let project = packages("");
    for number in 0..25 {
        project.write(&format!("app/modules/module_number_{number}/__init__.py"), "");
    }
    project.write("check.sh", r"! grep -rn 'import.*module_number_1\|module_number_1.*import' app/modules | grep -v '^app/modules/module_number_1'");
    project.replace("check.sh", "! grep", "! grep --include=*.py");
    let run = project.archmutant(&["map", "--folders", "app/modules/*"]);
    assert!(
        run.exits(0)
            .stdout
            .lines()
            .filter(|line| line.contains("module_number") && line.contains('○'))
            .all(|line| line.chars().count() <= 80)
    );
    let map = read_map(&project);
    assert_eq!(map.cells.len(), 600);
    assert!(map.check_runs <= 35, "{}", map.check_runs);
}

#[test]
fn init_keeps_the_first_command_that_passes_and_drafts_rules_that_run() {
    let project = undescribed("[\"false\", \"sh check.sh\"]");
    project.write("app/domain/__init__.py", "").write("app/infrastructure/__init__.py", "");
    project.archmutant(&["init"]).exits(0).says("1 rule enforced today").says("no test enforces");
    let config = project.read("archmutant.toml");
    assert!(
        config.contains("run = \"sh check.sh\"") && config.contains("\nfrom = [\"a\"]\nforbid = [\"b\", \"c\"]\n"),
        "{config}"
    );
    assert!(config.contains("# from = [\"domain\"]\n# forbid = [\"infrastructure\"]\n"), "{config}");
    assert_eq!(project.archmutant(&["run"]).exits(1).status("a-boundary").name(), "leaky");

    project.archmutant(&["init"]).exits(2).says("already exists");
    assert_eq!(project.read("archmutant.toml"), config);
    let uncommented: Vec<&str> = config
        .lines()
        .map(|line| {
            line.strip_prefix("# ").filter(|rest| rest.contains(" = ") || rest.starts_with('[')).unwrap_or(line)
        })
        .collect();
    assert_eq!(
        project.write("archmutant.toml", uncommented.join("\n")).archmutant(&["run"]).status("no-cycles").name(),
        "open"
    );
}

#[test]
fn init_looks_inside_a_layer_that_holds_layers_and_still_knows_it_for_one() {
    let project = undescribed("[\"sh check.sh\"]");
    project.remove("app").write("check.sh", r"! grep -rn 'import app\.application\.service' app/adapter");
    for package in ["", "adapter", "application", "application/port", "application/service"] {
        project.write(&format!("app/{package}/__init__.py"), "");
    }
    let run = project.archmutant(&["init"]);
    run.exits(0).says("adapter-not-to-service").says("core-ignores-adapters");
}

#[test]
fn init_says_what_it_tried_and_what_to_write() {
    let project = undescribed("[\"echo broken; false\"]");
    project.archmutant(&["init"]).exits(3).says("$ echo broken; false").says("| broken").says("[[check]]");
    project.remove(".archmutant").archmutant(&["init"]).exits(2).says("looked for: archunit").says("[[check]]");
    assert!(!project.path("archmutant.toml").exists());
}
