//! Decides which stored mutants can safely share a trial.

use super::lang;
use crate::domain::change::{Action, FileChange};
use crate::domain::mutant::Mutant;
use crate::domain::path;
use crate::project::tree::Tree;
use std::collections::{HashMap, HashSet};

/// Files of these names change how their neighbours are seen.
const SPECIAL_STEMS: [&str; 9] = ["index", "mod", "lib", "main", "build", "conftest", "package", "module", "doc"];

/// Gives a batch key to each mutant that adds one source file with a name of its own.
pub fn assign_batches(mutants: &mut [Mutant], tree: &Tree, is_cycle_rule: impl Fn(&str) -> bool) {
    let existing: HashSet<String> = tree.files().iter().flat_map(|file| words(file)).collect();
    let mut mentions: HashMap<String, usize> = HashMap::new();
    for mutant in mutants.iter() {
        let texts =
            mutant.change.files.iter().map(|file| format!("{} {}", file.path, String::from_utf8_lossy(&file.after())));
        for word in texts.flat_map(|text| words(&text)).collect::<HashSet<_>>() {
            *mentions.entry(word).or_default() += 1;
        }
    }
    for mutant in mutants.iter_mut().filter(|mutant| !is_cycle_rule(&mutant.rule)) {
        let [FileChange { path: added, action: Action::Add(_) }] = &mutant.change.files[..] else { continue };
        let name = path::file_name(added).split('.').next().unwrap_or_default().to_lowercase();
        let is_own = name.starts_with(char::is_alphabetic)
            && !SPECIAL_STEMS.contains(&name.trim_end_matches("-info"))
            && !added.ends_with(".d.ts")
            && !existing.contains(&name)
            && mentions.get(&name) == Some(&1);
        if is_own && lang::of_file(added).is_some() {
            mutant.batch = Some(path::parent(added).to_owned());
        }
    }
}

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-')).map(str::to_lowercase).collect()
}
