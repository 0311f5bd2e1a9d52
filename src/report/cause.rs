//! Says why a generated mutant slipped through, from what the profiles know.

use super::model::{Cause, CauseKind};
use crate::checker::profile::{BlindSpot, Profile};
use crate::domain::mutant::Generated;
use semver::Version;

/// A checker that guards the pair, and its version.
pub(super) type Guard<'a> = (&'a Profile, Option<&'a str>);

pub(super) fn explain(hole: &Generated, guards: &[Guard]) -> Cause {
    let hint = |profile: &Profile| profile.config_hint.clone();
    if hole.plain {
        let why = "No test meant for this rule objects to the ordinary form.".to_owned();
        return Cause { kind: CauseKind::Open, why, fix: guards.iter().find_map(|(profile, _)| hint(profile)) };
    }
    let measured = || guards.iter().filter(|(profile, _)| profile.languages.contains(&hole.language));
    if let Some((profile, _)) = measured().find(|guard| blind_spot(hole, guard).is_none()).filter(|_| hole.measured) {
        let why = format!("{} normally catches this, so this project's configuration is at fault.", profile.title);
        return Cause { kind: CauseKind::Config, why, fix: hint(profile) };
    }
    match measured().filter_map(|guard| blind_spot(hole, guard)).min_by_key(|spot| spot.fix.is_none()) {
        Some(spot) => Cause { kind: CauseKind::BlindSpot, why: spot.why.clone(), fix: spot.fix.clone() },
        None => Cause { kind: CauseKind::Unknown, why: hole.family_summary.clone(), fix: None },
    }
}

fn blind_spot<'a>(hole: &Generated, (profile, version): &Guard<'a>) -> Option<&'a BlindSpot> {
    let version = version.and_then(leading_version);
    profile.blind_spot.iter().find(|spot| {
        spot.family == hole.family
            && (spot.forms.is_empty() || spot.forms.contains(&hole.form))
            && spot.versions.as_ref().zip(version.as_ref()).is_none_or(|(range, version)| range.matches(version))
    })
}

/// Checkers don't all keep to SemVer: `2.18`, `v1.13.0`.
fn leading_version(text: &str) -> Option<Version> {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok());
    Some(Version::new(numbers.next()?, numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)))
}
