//! Layers that go by file name, such as `*.service.ts`, which no comparison of folders can see.

use super::folders::Folder;
use super::grid::{self, Grid, Means};
use super::presets::Presets;
use crate::catalog::lang;
use crate::domain::path;
use crate::domain::text::wildcard;
use crate::domain::verdict::Verdict;
use crate::plan::Project;
use crate::project::toml_file::InputError;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MAX_ROLES: usize = 20;

/// Adds to the grid the pairs of roles that are blocked.
pub fn survey(project: &Project, folders: &[Folder], grid: &mut Grid, means: Means) -> Result<(), InputError> {
    let roles = find(project, folders, &Presets::built_in()?);
    if roles.len() < 2 || !grid.map.complete {
        return Ok(());
    }
    let Grid { map, mut judgements } = grid::survey(project, &roles, false, means)?;
    judgements.retain(|_, judgement| judgement.verdict == Verdict::Caught);
    let guarded = Vec::from_iter(judgements.keys().map(|(from, _)| wildcard(path::file_name(from))));
    let is_guarded = |file: &String| guarded.iter().any(|role| role.is_match(path::file_name(file)));
    let whole = &mut grid.map;
    whole.unguarded.retain(|folder| !project.tree.files_below(folder).iter().any(is_guarded));
    whole.tests_never_failed.retain(|test| map.tests_never_failed.contains(test));
    (whole.complete, whole.interrupted, whole.failure) = (map.complete, map.interrupted, map.failure);
    whole.check_runs += map.check_runs;
    whole.seconds += map.seconds;
    grid.judgements.extend(judgements);
    Ok(())
}

/// The commonest, as patterns in the folder above all others, where nothing but its name can place a file.
fn find(project: &Project, folders: &[Folder], presets: &Presets) -> Vec<Folder> {
    let production = Vec::from_iter(folders.iter().filter(|folder| !presets.is_tests(&folder.path)));
    let Some(top) = super::folders::top(production.iter().copied()) else { return Vec::new() };
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for file in production.iter().flat_map(|folder| project.tree.files_below(&folder.path)) {
        let is_source = lang::of_file(file).is_some_and(|language| language.name == top.language);
        let mut parts = path::file_name(file).rsplit('.');
        if let (Some(extension), Some(role), Some(_)) = (parts.next(), parts.next(), parts.next())
            && is_source
            && role != "d"
            && role.chars().all(|character| character.is_alphanumeric() || character == '-')
            && !presets.is_tests(role)
        {
            *counts.entry(format!("*.{role}.{extension}")).or_default() += 1;
        }
    }
    let mut roles = Vec::from_iter(counts.into_iter().filter(|(_, count)| *count > 1));
    roles.sort_by_key(|(_, count)| Reverse(*count));
    let place = |(name, _): (String, _)| Folder { path: path::join(&top.path, &name), language: top.language };
    roles.into_iter().take(MAX_ROLES).map(place).collect()
}
