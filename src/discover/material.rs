//! Picks the files that a prompt quotes, for a model that can't look for itself.
//!
//! A prompt may leave the machine. So it holds no git-ignored file, and a protected file only if
//! that is about the rule: people also protect credentials.

use crate::catalog::lang;
use crate::catalog::pairs::{Pair, Target};
use crate::catalog::place::Place;
use crate::domain::path;
use crate::domain::rule::Rule;
use crate::plan::Project;
use crate::project::CONFIG_FILE;
use crate::project::globs::Globs;
use crate::project::protection::real_path;
use std::collections::BTreeSet;
use std::sync::Arc;

const CONFIGURATION_BYTES: usize = 24_000;
const SOURCE_BYTES: usize = 6_000;
const SOURCES_OF_A_PLACE: usize = 2;

pub(super) type Quoted<'a> = (&'a str, Arc<str>);

/// The checker's configuration, the most telling first.
pub(super) fn configuration<'a>(project: &'a Project, rule: &Rule) -> Vec<Quoted<'a>> {
    let checks = || rule.checks.iter().map(|check| &project.checks[*check]);
    let tests: Vec<&str> =
        rule.tests.iter().filter_map(|test| test.text.split('*').max_by_key(|part| part.len())).collect();
    let places = places(project.pairs.iter().filter(|pair| pair.rule == rule.id));
    let folders: BTreeSet<&str> = places.iter().map(|place| path::file_name(place.folder())).collect();
    let signs = Globs::union(checks().flat_map(|check| &check.profile.detect).map(|sign| &sign.files));
    let rank = |file: &str, text: &str| {
        let holds = |word: &&str| word.len() > 2 && text.contains(word);
        let is_known_by_content = !project.protection.covers(file, &[]);
        let names_places = folders.iter().filter(|word| holds(word)).count() >= 2;
        let is_started = checks().any(|check| check.run.contains(file) && check.protected(&project.tree).matches(file));
        let signals = [tests.iter().any(holds), is_known_by_content, names_places, is_started, signs.matches(file)];
        signals.iter().position(|applies| *applies)
    };
    let mut ranked = Vec::new();
    for file in project.tree.files().iter().filter(|file| path::file_name(file) != CONFIG_FILE) {
        let by_content =
            checks().flat_map(|check| &check.profile.protect_containing).any(|known| known.files.matches(file));
        if (by_content || project.protection.covers(file, &[]))
            && let Some((file, text)) = quote(project, file)
            && project.protection.covers(file, &[&text])
            && let Some(rank) = rank(file, &text)
        {
            ranked.push((rank, text.len(), file, text));
        }
    }
    ranked.sort();
    within(CONFIGURATION_BYTES, ranked.into_iter().map(|(_, _, file, text)| (file, text)))
}

/// A few small files of each place, which show what there is to depend on.
pub(super) fn sources<'a>(project: &'a Project, places: &[&Place]) -> Vec<Quoted<'a>> {
    let of_place = |place: &&Place| {
        let files = project.tree.files_below(place.folder()).iter();
        let sources = files.filter(|file| place.holds_file(file) && lang::of_file(file).is_some());
        let mut quoted: Vec<Quoted> = sources.filter_map(|file| quote(project, file)).collect();
        quoted.retain(|(file, text)| !text.trim().is_empty() && !project.protection.covers(file, &[text]));
        quoted.sort_by_key(|(_, text)| text.len());
        quoted.into_iter().take(SOURCES_OF_A_PLACE)
    };
    within(SOURCE_BYTES, places.iter().flat_map(of_place))
}

pub(super) fn places<'a>(pairs: impl Iterator<Item = &'a Pair>) -> Vec<&'a Place> {
    let ends = pairs.flat_map(|pair| match &pair.to {
        Target::Place(to) | Target::Cycle(to) => vec![&pair.from, to],
        Target::External(_) => vec![&pair.from],
    });
    let mut seen = BTreeSet::new();
    ends.filter(|place| seen.insert(*place)).collect()
}

/// Not through a link, which may lead to a file that is ignored, nor one that is kept out of the copies.
fn quote<'a>(project: &Project, file: &'a str) -> Option<Quoted<'a>> {
    let folder = project.tree.folder();
    let is_fit = real_path(folder, file).is_ok_and(|real| real == file)
        && !project.config.exclude.covers(file)
        && folder.join(file).metadata().is_ok_and(|found| found.len() <= CONFIGURATION_BYTES as u64);
    Some((file, is_fit.then(|| project.tree.read(file))?.filter(|text| !text.contains('\0'))?))
}

fn within<'a>(mut room: usize, files: impl Iterator<Item = Quoted<'a>>) -> Vec<Quoted<'a>> {
    files.filter(|(_, text)| room.checked_sub(text.len()).map(|left| room = left).is_some()).collect()
}
