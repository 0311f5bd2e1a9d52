//! The kind of architecture test that many crates have: it looks for `crate::<layer>` in the source.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 3] = ["domain", "application", "infrastructure"];

#[test]
fn domain_does_not_use_infrastructure() {
    assert_none(uses("domain", "infrastructure"));
}

#[test]
fn layers_have_no_cycles() {
    let mut on_a_cycle = Vec::new();
    for from in LAYERS {
        for to in LAYERS {
            if from != to && reaches(to, from, &mut Vec::new()) {
                on_a_cycle.extend(uses(from, to));
            }
        }
    }
    assert_none(on_a_cycle);
}

#[test]
fn production_does_not_use_testing() {
    assert_none(LAYERS.map(|layer| uses(layer, "testing")).concat());
}

fn assert_none(violations: Vec<String>) {
    assert!(violations.is_empty(), "\n{}", violations.join("\n"));
}

fn reaches(from: &str, goal: &str, seen: &mut Vec<&str>) -> bool {
    from == goal
        || LAYERS.into_iter().any(|next| {
            let is_new_step = !seen.contains(&next) && !uses(from, next).is_empty();
            is_new_step && {
                seen.push(next);
                reaches(next, goal, seen)
            }
        })
}

/// One message for each file of the layer `from` that names the layer `to`.
fn uses(from: &str, to: &str) -> Vec<String> {
    let needle = format!("crate::{to}");
    files_in(&Path::new("src").join(from))
        .into_iter()
        .filter(|file| fs::read_to_string(file).unwrap().contains(&needle))
        .map(|file| format!("{} uses {to}", file.display()))
        .collect()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files.sort();
    files
}
