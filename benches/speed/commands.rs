//! Every command, on a small and on a large project, with `grep` as the check.

use crate::own_cost::{fill_with_dependencies, independent_packages};
use crate::timed;

const CANDIDATE: &str =
    "rule = \"apart\"\ndescription = \"\"\n[[add]]\npath = \"app/p0/new.py\"\ncontent = \"load('app.p1')\"\n";
const PROFILE: &str =
    "batch = true\n[output]\nfinding = ['^app/']\n[[detect]]\nfiles = [\"check.sh\"]\nrun = [\"sh check.sh\"]\n";

/// In an order in which each finds what it needs.
const COMMANDS: [&[&str]; 10] = [
    &["list"],
    &["run"],
    &["show", "apart:app/p0:app/p1:plain"],
    &["report", ".archmutant/reports/report.json"],
    &["try", "../candidate.toml"],
    &["discover", "--rule", "apart", "--agent", "cat \"$REPLY_FILE\"", "--rounds", "1"],
    &["freeze", "--rule", "apart", "--id", "frozen"],
    &["review", "--accept", "apart:app/p0:app/p1:in-function", "--reason", "Known."],
    &["map"],
    &["init"],
];

pub fn every_command() {
    let [small, large] = [3, 25].map(|packages| {
        let mut project = independent_packages(packages);
        if packages > 3 {
            fill_with_dependencies(&project);
        }
        project.write("../candidate.toml", CANDIDATE).write("../reply.md", format!("```toml\n{CANDIDATE}```\n"));
        project.write(".archmutant/profiles/script.toml", PROFILE).write(".gitignore", "vendor\n").commit();
        let reply = project.outside("reply.md");
        project.env("REPLY_FILE", reply).write("app/p0/uncommitted.py", "load('app.p2')\n");
        COMMANDS.map(|arguments| {
            if arguments == ["init"] {
                project.remove("archmutant.toml");
            }
            let (run, seconds) = timed(|| project.archmutant(arguments));
            assert!(run.code <= 1, "{arguments:?}: {}{}", run.stderr, run.stdout);
            seconds
        })
    });
    println!("\n| command | 3 packages | 25 packages, and 40,000 other files of 400 MB |\n|---|---|---|");
    for ((arguments, small), large) in COMMANDS.iter().zip(small).zip(large) {
        println!("| `{}` | {small:.2} s | {large:.2} s |", arguments[0]);
    }
}
