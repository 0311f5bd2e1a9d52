//! Says a set of forbidden pairs in as few rules as it can.

use std::collections::{BTreeMap, BTreeSet};

pub type Pairs<'a> = BTreeSet<(&'a str, &'a str)>;

#[derive(Debug, PartialEq, Eq)]
pub enum Shape<'a> {
    /// Top first.
    Layers(Vec<&'a str>),
    Independent(Vec<&'a str>),
    Forbid {
        from: Vec<&'a str>,
        forbid: Vec<&'a str>,
    },
}

impl<'a> Shape<'a> {
    pub fn pairs(&self) -> Pairs<'a> {
        let cross = |from: &[&'a str], to: &[&'a str]| -> Pairs<'a> {
            from.iter().flat_map(|from| to.iter().map(|to| (*from, *to))).filter(|(from, to)| from != to).collect()
        };
        match self {
            Self::Layers(layers) => {
                (0..layers.len()).flat_map(|depth| cross(&layers[depth..=depth], &layers[..depth])).collect()
            }
            Self::Independent(places) => cross(places, places),
            Self::Forbid { from, forbid } => cross(from, forbid),
        }
    }
}

/// Together, the shapes forbid exactly these pairs.
pub fn fold<'a>(pairs: &Pairs<'a>) -> Vec<Shape<'a>> {
    let mut left = pairs.clone();
    let mut shapes = Vec::new();
    while !left.is_empty() {
        let candidates = [block(&left), chain(pairs), clique(&left)].into_iter().flatten();
        let best =
            candidates.max_by_key(|shape| shape.pairs().intersection(&left).count()).expect("a block always fits");
        left = &left - &best.pairs();
        shapes.push(best);
    }
    shapes
}

/// By how many places each must not use, the fewest first.
fn by_restraint<'a>(pairs: &Pairs<'a>) -> Vec<&'a str> {
    let mut counts: BTreeMap<&str, usize> = pairs.iter().map(|(_, to)| (*to, 0)).collect();
    for (from, _) in pairs {
        *counts.entry(from).or_default() += 1;
    }
    let mut places: Vec<&str> = counts.keys().copied().collect();
    places.sort_by_key(|place| counts[place]);
    places
}

/// The longest list, grown from each start in turn, in which every place `fits` all before it.
fn grown<'a>(places: &[&'a str], fits: impl Fn(&'a str, &'a str) -> bool) -> Vec<&'a str> {
    let from = |start: usize| {
        places[start..].iter().fold(Vec::new(), |mut list: Vec<&str>, place| {
            if list.iter().all(|earlier| fits(place, earlier)) {
                list.push(place);
            }
            list
        })
    };
    (0..places.len()).rev().map(from).max_by_key(Vec::len).unwrap_or_default()
}

fn chain<'a>(pairs: &Pairs<'a>) -> Option<Shape<'a>> {
    let layers = grown(&by_restraint(pairs), |lower, higher| {
        pairs.contains(&(lower, higher)) && !pairs.contains(&(higher, lower))
    });
    (layers.len() > 2).then_some(Shape::Layers(layers))
}

fn clique<'a>(pairs: &Pairs<'a>) -> Option<Shape<'a>> {
    let mut places =
        grown(&by_restraint(pairs), |one, other| pairs.contains(&(one, other)) && pairs.contains(&(other, one)));
    places.sort_unstable();
    (places.len() > 1).then_some(Shape::Independent(places))
}

/// The largest set of sources that share one source's whole list.
fn block<'a>(pairs: &Pairs<'a>) -> Option<Shape<'a>> {
    let mut rows: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (from, to) in pairs {
        rows.entry(from).or_default().push(to);
    }
    let sharing = |forbid: &Vec<&'a str>| {
        let shares =
            |from: &&'a str| forbid != &[*from] && forbid.iter().all(|to| to == from || pairs.contains(&(*from, *to)));
        (rows.keys().copied().filter(shares).collect::<Vec<_>>(), forbid.clone())
    };
    let (from, forbid) = rows.values().map(sharing).max_by_key(|(from, forbid)| from.len() * forbid.len())?;
    Some(Shape::Forbid { from, forbid })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn the_usual_shapes_are_recognised() {
        for shape in [Shape::Layers(vec!["web", "app", "domain"]), Shape::Independent(vec!["a", "b", "c"])] {
            assert_eq!(fold(&shape.pairs()), [shape]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn folded_rules_forbid_exactly_the_pairs(cells in prop::collection::vec((0..6usize, 0..6usize), 0..30)) {
            let names = ["a", "b", "c", "d", "e", "f"];
            let pairs: Pairs = cells.into_iter().filter(|(from, to)| from != to).map(|(from, to)| (names[from], names[to])).collect();
            prop_assert_eq!(fold(&pairs).iter().flat_map(Shape::pairs).collect::<Pairs>(), pairs);
        }
    }
}
