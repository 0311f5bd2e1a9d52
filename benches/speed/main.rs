//! Measures the speed targets, each as a ratio within one run, and prints them as Markdown.
//!
//! `cargo bench` runs all parts; `cargo bench -- maven copy` runs those named.

mod checkers;
mod commands;
mod own_cost;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/e2e/support/mod.rs"]
mod support;

use std::time::Instant;

const PARTS: [(&str, fn()); 10] = [
    ("maven", checkers::one_pair_under_maven),
    ("dependency-cruiser", checkers::dependency_cruiser),
    ("import-linter", checkers::import_linter),
    ("layers", checkers::six_java_layers),
    ("packages", checkers::many_python_packages),
    ("samples", checkers::whole_samples),
    ("alone", own_cost::stored_mutants_alone),
    ("copy", own_cost::copy_and_reset),
    ("scale", own_cost::many_mutants),
    ("commands", commands::every_command),
];

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    println!("| work | measured | result | target |\n|---|---|---|---|");
    for (_, part) in PARTS.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|wanted| wanted == name)) {
        part();
    }
}

fn row(work: &str, measured: &str, result: &str, target: &str) {
    println!("| {work} | {measured} | {result} | {target} |");
}

/// What `work` gives, and the seconds that it takes.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}
