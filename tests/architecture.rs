//! Data flows one way through archmutant's layers. `archmutant run` at the root audits this test.

use regex::Regex;
use std::path::Path;

/// Lowest first. A layer may use only those before it.
const LAYERS: [&str; 13] = [
    "domain", "project", "catalog", "checker", "scratch", "audit", "lab", "plan", "report", "review", "survey",
    "discover", "cli",
];

/// A line for each of the layer's files whose code, comments aside, `pattern` matches.
fn offences(layer: &str, pattern: &str) -> Vec<String> {
    let (root, pattern) = (Path::new(env!("CARGO_MANIFEST_DIR")), Regex::new(pattern).unwrap());
    let comment = Regex::new(r"(?m)^\s*//.*").unwrap();
    let mut offences = Vec::new();
    for entry in ignore::Walk::new(root.join("src").join(layer)).flatten() {
        let path = entry.into_path();
        let Ok(text) = std::fs::read_to_string(&path) else { continue };
        let file = path.strip_prefix(root).unwrap().display();
        let code = comment.replace_all(&text, "");
        offences
            .extend(pattern.find(&code).map(|found| format!("{file} uses `{}`", found.as_str().replace('\n', " "))));
    }
    offences
}

fn assert_none(offences: impl IntoIterator<Item = String>) {
    let lines: Vec<String> = offences.into_iter().collect();
    assert!(lines.is_empty(), "\n{}", lines.join("\n"));
}

#[test]
fn every_module_is_a_layer() {
    let library = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs")).unwrap();
    let declared = Regex::new(r"(?m)^pub mod (\w+);").unwrap();
    let unknown = declared.captures_iter(&library).filter(|module| !LAYERS.contains(&&module[1]));
    assert_none(unknown.map(|module| format!("`{}` is in no layer", &module[1])));
}

#[test]
fn layers_use_only_lower_ones() {
    assert_none(LAYERS[..LAYERS.len() - 1].iter().enumerate().flat_map(|(level, layer)| {
        let higher = LAYERS[level + 1..].join("|");
        // Whatever leads there, a path through a layer has its name before `::`, and a file's has it before `/`.
        offences(layer, &format!(r"\b(?:{higher})\s*::|\.\./(?:{higher})/|\bcrate::(?:{higher})\b"))
    }));
}

#[test]
fn the_domain_and_the_audit_do_no_io() {
    let io = r"\bstd::(?:\{[^;]*)?\b(?:fs|process|env|net)\b|\b(?:checker|scratch|project|duct|git2|tempfile)\s*::";
    assert_none(["domain", "audit"].iter().flat_map(|layer| offences(layer, io)));
}

#[test]
fn only_the_cli_prints_or_exits() {
    let printing = r"\b(?:e?print(?:ln)?|dbg)!|\bio::std(?:out|err)\(|\bprocess::exit\b";
    assert_none(LAYERS.iter().filter(|layer| **layer != "cli").flat_map(|layer| offences(layer, printing)));
}
