//! What must hold for any checker, tried on simulated ones.

use super::campaign::Results;
use super::simulation::{Edge, Habits, Import, Kind, PLACES, Simulated, World};
use crate::domain::trial::Outcome;
use crate::domain::verdict::Verdict;
use proptest::bool::weighted;
use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::{BTreeMap, BTreeSet};

const FORMS: usize = 7;

fn edges(count: std::ops::Range<usize>) -> impl Strategy<Value = BTreeSet<Edge>> {
    btree_set((0..PLACES, 1..PLACES).prop_map(|(from, step)| (from, (from + step) % PLACES)), count)
}

fn test() -> impl Strategy<Value = Simulated> {
    let kind = prop_oneof![
        8 => edges(3..12).prop_map(Kind::Forbids),
        3 => Just(Kind::Cycles),
        2 => Just(Kind::Orphans),
        1 => Just(Kind::RejectsNewFiles),
    ];
    let tolerates = prop_oneof![6 => Just(0), 1 => 1..3usize];
    (kind, btree_set(1..FORMS, 0..4), tolerates, [weighted(0.15); 3]).prop_map(|(kind, blind_to, tolerates, flags)| {
        let [only_warns, names_nobody, one_message] = flags;
        Simulated { kind, blind_to, tolerates, only_warns, names_nobody, one_message }
    })
}

fn habits() -> impl Strategy<Value = Habits> {
    let limit = || option::weighted(0.25, 4..7usize);
    let tolerates = prop_oneof![6 => Just(0), 1 => 1..3usize];
    (any::<[bool; 2]>(), limit(), weighted(0.25), limit(), tolerates).prop_map(
        |([lists_tests, prints_total], cuts_after, stops_at_first_failure, wraps_at, tolerates)| Habits {
            lists_tests,
            prints_total,
            cuts_after,
            stops_at_first_failure,
            wraps_at,
            tolerates,
        },
    )
}

fn world() -> impl Strategy<Value = World> {
    let form = || option::weighted(0.2, 0..FORMS);
    let rules = vec((edges(1..6), option::of(0..3usize)), 1..3);
    (vec(test(), 1..4), rules, edges(0..4), habits(), form(), form()).prop_map(
        |(tests, mut rules, mut existing, mut habits, unbuildable, clashing)| {
            rules.iter_mut().for_each(|(_, named)| *named = named.map(|test| test % tests.len()));
            // Not covered: a check that marks a test as failed for no named file, yet may let it go.
            if habits.lists_tests && tests.iter().any(|test| test.names_nobody || test.one_message) {
                habits.tolerates = 0;
            }
            existing.retain(|(from, to)| from < to);
            World { forms: FORMS, rules, existing, tests, habits, unbuildable, clashing }
        },
    )
}

fn verdicts(results: &Results) -> BTreeMap<&str, Verdict> {
    assert_eq!(results.halt, None);
    results.judged.iter().map(|(mutant, judgement)| (mutant.id.as_str(), judgement.verdict)).collect()
}

fn score(results: &Results) -> f64 {
    let count = |is: fn(Verdict) -> bool| results.judged.iter().filter(|(_, judged)| is(judged.verdict)).count();
    count(|verdict| verdict == Verdict::Caught) as f64
        / (count(Verdict::is_scored) + results.untried.values().sum::<usize>()) as f64
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn batches_give_the_verdicts_of_single_runs(world in world(), full in any::<bool>()) {
        let (batched, alone) = (world.audit(true, full).0, world.audit(false, full).0);
        prop_assert_eq!(verdicts(&batched), verdicts(&alone));
        prop_assert_eq!(batched.untried, alone.untried);
    }

    #[test]
    fn each_verdict_is_true_of_the_mutant_alone(world in world()) {
        for (mutant, judgement) in world.audit(true, true).0.judged {
            let import = [Import::of(&mutant.change)];
            let Outcome::Checked { readings, .. } = world.outcome(&import) else {
                prop_assert_eq!(judgement.verdict, Verdict::CompileFailed);
                continue;
            };
            let named = world.rules[mutant.rule["rule".len()..].parse::<usize>().unwrap()].1;
            let truly_catches = |test: usize| {
                let is_on_imports = matches!(world.tests[test].kind, Kind::Forbids(_) | Kind::Cycles);
                let is_meant = named.is_none_or(|named| named == test);
                is_meant && is_on_imports && readings[0].findings.iter().any(|finding| finding.test == world.test(test))
            };
            let is_caught = !readings[0].passed && (0..world.tests.len()).any(truly_catches);
            prop_assert_eq!(judgement.verdict == Verdict::Caught, is_caught, "{}", mutant.id);
            prop_assert_eq!(judgement.verdict == Verdict::Missed, readings[0].passed && judgement.verdict != Verdict::Inconclusive);
            prop_assert!(judgement.verdict != Verdict::CompileFailed);
            prop_assert!(judgement.verdict != Verdict::Inconclusive || judgement.reason.is_some());
        }
    }

    /// Without `--full`, one pair stands for its rule, so there the tests share their blind spots.
    #[test]
    fn switching_a_test_off_never_raises_the_score(
        guards in vec((edges(1..9), btree_set(1..FORMS, 0..FORMS - 1)), 1..4),
        rules in vec(edges(1..6), 1..3),
        off in 0..3usize,
        full in any::<bool>(),
    ) {
        let test = |(edges, blind_to): &(BTreeSet<Edge>, BTreeSet<usize>)| {
            let blind_to = if full { blind_to } else { &guards[0].1 }.clone();
            Simulated { kind: Kind::Forbids(edges.clone()), blind_to, ..Simulated::default() }
        };
        let rules = rules.into_iter().map(|edges| (edges, None)).collect();
        let mut world = World { forms: FORMS, rules, tests: guards.iter().map(test).collect(), ..World::default() };
        let before = score(&world.audit(true, full).0);
        world.tests.remove(off % guards.len());
        prop_assert!(score(&world.audit(true, full).0) <= before);
    }
}

#[test]
fn one_pair_takes_five_trials_however_many_forms_there_are() {
    let pair = BTreeSet::from([(0, 1)]);
    let test = Simulated { kind: Kind::Forbids(pair.clone()), blind_to: (50..100).collect(), ..Simulated::default() };
    let (results, trials) =
        World { forms: 100, rules: vec![(pair, None)], tests: vec![test], ..World::default() }.audit(true, false);
    assert_eq!((score(&results), trials), (0.5, 5));
}

/// Rare enough that a few hundred random worlds may not hold them.
#[test]
fn batches_survive_the_known_traps() {
    let pairs = BTreeSet::from([(0, 1), (0, 2), (0, 3), (1, 2), (2, 3)]);
    let test = |kind: &Kind, blind_to: &[usize]| Simulated {
        kind: kind.clone(),
        blind_to: blind_to.iter().copied().collect(),
        ..Simulated::default()
    };
    let (forbids, rejects) = (Kind::Forbids(pairs.clone()), Kind::RejectsNewFiles);
    let listing = Habits { lists_tests: true, ..Habits::default() };
    let traps = [
        // Two tests fail the check only together.
        (vec![test(&forbids, &[]), test(&forbids, &[1])], Habits { tolerates: 1, ..listing.clone() }),
        // The controls' findings for the second test are cut off.
        (vec![test(&rejects, &[]), test(&rejects, &[])], Habits { cuts_after: Some(4), ..listing }),
        // The controls together exceed a test's tolerance, which stops the check before the next test.
        (
            vec![Simulated { tolerates: 1, ..test(&rejects, &[]) }, test(&rejects, &[])],
            Habits { prints_total: true, stops_at_first_failure: true, ..Habits::default() },
        ),
        // The controls stop the check early, and its exit code wraps to 0.
        (
            vec![test(&Kind::Orphans, &[1, 4]), test(&rejects, &[])],
            Habits { prints_total: true, stops_at_first_failure: true, wraps_at: Some(2), ..Habits::default() },
        ),
        // One control stops the check before it has looked at the others.
        (
            vec![test(&Kind::Orphans, &[1]), test(&forbids, &[2]), test(&rejects, &[])],
            Habits { prints_total: true, stops_at_first_failure: true, ..Habits::default() },
        ),
    ];
    for (tests, habits) in traps {
        let world = World { forms: FORMS, rules: vec![(pairs.clone(), None)], tests, habits, ..World::default() };
        assert_eq!(verdicts(&world.audit(true, false).0), verdicts(&world.audit(false, false).0), "{world:?}");
    }
}
