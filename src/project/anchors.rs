//! Turns two versions of a file into edits, each with the shortest anchor that occurs only once.

use memchr::memmem;
use similar::{Algorithm, DiffTag};
use std::ops::Range;
use std::time::{Duration, Instant};

/// Up to this many lines of context, every split between above and below is tried.
const THOROUGH: usize = 8;
/// After this, the diff is coarser, but still right.
const PATIENCE: Duration = Duration::from_secs(3);

/// `find` and `replace`.
pub type Replacement = (String, String);

/// They apply in order, and ignore line endings.
pub fn replacements(before: &[u8], after: &[u8], most: usize) -> Result<Vec<Replacement>, String> {
    let (before, after) = (with_unix_endings(before), with_unix_endings(after));
    let [old, new] = [&before, &after].map(|text| Vec::from_iter(text.split_inclusive(|byte| *byte == b'\n')));
    let operations =
        similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + PATIENCE));
    if operations.iter().filter(|operation| operation.tag() != DiffTag::Equal).count() > most {
        return Err(format!("it changes in more than the limit of {most} places"));
    }
    let (mut lines, mut done, mut found) = (old, 0, Vec::new());
    for operation in operations {
        let (replaced, inserted) = (done..done + operation.old_range().len(), operation.new_range().len());
        if operation.tag() != DiffTag::Equal {
            let hunk = Hunk {
                text: lines.concat(),
                lines: &lines,
                replaced: replaced.clone(),
                with: &new[done..][..inserted],
            };
            found.push(hunk.anchored().ok_or("the lines around the change are not UTF-8 text")?);
            lines.splice(replaced, new[done..][..inserted].iter().copied());
        }
        done += inserted;
    }
    Ok(found)
}

pub fn with_unix_endings(text: &[u8]) -> Vec<u8> {
    let ends_line = |at: usize| text[at] == b'\r' && text.get(at + 1) == Some(&b'\n');
    (0..text.len()).filter(|at| !ends_line(*at)).map(|at| text[at]).collect()
}

struct Hunk<'a> {
    text: Vec<u8>,
    lines: &'a [&'a [u8]],
    replaced: Range<usize>,
    with: &'a [&'a [u8]],
}

impl Hunk<'_> {
    fn anchored(&self) -> Option<Replacement> {
        let doubled =
            std::iter::successors(Some(2 * THOROUGH), |size| (*size < 2 * self.lines.len()).then_some(size * 2));
        (0..=THOROUGH).chain(doubled).find_map(|size| {
            let step = if size <= THOROUGH { 1 } else { size / 2 };
            let windows = (0..=size).step_by(step).filter_map(|above| self.within(above, size - above));
            windows.min_by_key(|(find, _)| find.len())
        })
    }

    fn within(&self, above: usize, below: usize) -> Option<Replacement> {
        let Range { start, end } = self.replaced;
        let (first, last) = (start.saturating_sub(above), self.lines.len().min(end + below));
        let find = String::from_utf8(self.lines[first..last].concat()).ok()?;
        let replace = [&self.lines[first..start], self.with, &self.lines[end..last]].concat().concat();
        let replace = String::from_utf8(replace).ok()?;
        // A lone brace may be unique today, but the next edit of the file adds another.
        if !find.contains(char::is_alphanumeric) && last - first < self.lines.len() {
            return None;
        }
        let choices = [trimmed(&find, &replace), (&find, &replace)];
        let (find, replace) = choices.into_iter().find(|(find, _)| self.holds_once(find))?;
        Some((find.to_owned(), replace.to_owned()))
    }

    fn holds_once(&self, find: &str) -> bool {
        let first = memmem::find(&self.text, find.as_bytes());
        !find.is_empty() && first.is_some() && first == memmem::rfind(&self.text, find.as_bytes())
    }
}

/// Without the indentation and the line break that both share.
fn trimmed<'a>(find: &'a str, replace: &'a str) -> (&'a str, &'a str) {
    let shared = find.bytes().zip(replace.bytes()).take_while(|(one, other)| one == other && one.is_ascii_whitespace());
    let start = shared.count();
    let (find, replace) = (&find[start..], &replace[start..]);
    find.strip_suffix('\n').zip(replace.strip_suffix('\n')).unwrap_or((find, replace))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::stored::replace_once;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn pairs(before: &str, after: &str) -> Vec<Replacement> {
        replacements(before.as_bytes(), after.as_bytes(), 100).unwrap()
    }

    #[test]
    fn an_anchor_is_no_longer_than_it_must_be() {
        let one = |find: &str, replace: &str| vec![(find.to_owned(), replace.to_owned())];
        assert_eq!(pairs("f {\n  a;\n}\n", "f {\n  b;\n}\n"), one("a;", "b;"));
        assert_eq!(
            pairs("f {\n  a;\n}\ng {\n  a;\n}\n", "f {\n  a;\n}\ng {\n  b;\n}\n"),
            one("g {\n  a;", "g {\n  b;")
        );
        assert_eq!(pairs("short\nmuch longer\n", "short\nnew\nmuch longer\n"), one("short", "short\nnew"));
    }

    #[test]
    fn an_anchor_avoids_a_line_that_is_not_utf8() {
        let found = replacements(b"\xe9\nlong line\n", b"\xe9\nnew\nlong line\n", 9).unwrap();
        assert_eq!(found, [("long line".to_owned(), "new\nlong line".to_owned())]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_edits_replay_to_the_same_bytes(before in "([ab} ]{0,2}\n){1,40}a?", after in "([ab} ]{0,2}\n){0,40}b?") {
            let apply = |text: Vec<u8>, (find, replace): &Replacement| replace_once(&text, find, replace).unwrap();
            prop_assert_eq!(pairs(&before, &after).iter().fold(before.clone().into_bytes(), apply), after.into_bytes());
        }
    }
}
