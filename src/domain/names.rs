//! Finds the project's files and modules in a line of any checker's output.
//!
//! Paths, Java classes and Python modules all come down to runs of words that stand side by side in
//! some path of the project. Line numbers, durations and temporary files don't, so they drop out.

use regex::Regex;
use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

/// Each name has its words joined by `/`: `shop.domain.Order$1.total()` gives `shop/domain/Order`.
pub type Names = BTreeSet<String>;

/// The pairs of neighbouring words in a set of paths.
#[derive(Debug, Default)]
pub struct Vocabulary(HashSet<u64>);

static DOTTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\w@-]+(?:(?:[./\\$]+|::)[\w@-]+)+").expect("valid regex"));

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(['.', '/', '\\', '$', ':']).filter(|word| !word.is_empty())
}

fn pair(first: &str, second: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    (first, second).hash(&mut hasher);
    hasher.finish()
}

impl Vocabulary {
    pub fn of<S: AsRef<str>>(paths: impl IntoIterator<Item = S>) -> Self {
        let mut pairs = HashSet::new();
        for path in paths {
            let path = path.as_ref();
            pairs.extend(words(path).zip(words(path).skip(1)).map(|(first, second)| pair(first, second)));
        }
        Self(pairs)
    }
}

pub fn find(text: &str, vocabularies: &[&Vocabulary]) -> Names {
    let known = |first: &&str, second: &&str| vocabularies.iter().any(|known| known.0.contains(&pair(first, second)));
    let mut names = Names::new();
    for dotted in DOTTED.find_iter(text) {
        let words: Vec<&str> = words(dotted.as_str()).collect();
        names.extend(words.chunk_by(known).filter(|run| run.len() > 1).map(|run| run.join("/")));
    }
    names
}

/// Whether a finding, given as its lower-case text and its names, is about the file at `path`.
pub fn refers_to(text: &str, names: &Names, path: &str) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '-');
    let lower = path.to_lowercase();
    let spelt_out = text.match_indices(&lower).any(|(start, found)| {
        let before = text[..start].trim_end_matches("./");
        !before.ends_with(|c| is_word(c) || c == '/') && !text[start + found.len()..].starts_with(is_word)
    });
    let whole = words(path).collect::<Vec<_>>().join("/");
    let module = super::path::parent(&whole);
    let ends = |full: &str, name: &str| full == name || full.ends_with(&format!("/{name}"));
    spelt_out || names.iter().any(|name| ends(&whole, name) || ends(module, name))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORDER: &str = "src/main/java/shop/domain/Order.java";

    fn names_in(text: &str) -> Names {
        find(text, &[&Vocabulary::of([ORDER, "a/index.ts", "b/index.ts", "b/a/index.ts"])])
    }

    #[test]
    fn only_the_projects_files_and_modules_are_names() {
        let names = names_in("<shop.domain.Order$1.total()> in (Order.java:12) took 0.5s, see /tmp/x81.log");
        assert_eq!(Vec::from_iter(names), ["Order/java", "shop/domain/Order"]);
    }

    #[test]
    fn a_file_is_not_mistaken_for_one_of_the_same_name() {
        let about = |text: &str, path| refers_to(&text.to_lowercase(), &names_in(text), path);
        assert!(about("shop.domain.Order is bad", ORDER));
        assert!(about("./a/index.ts:1: bad", "a/index.ts"));
        assert!(!about("b/index.ts:1: bad", "a/index.ts"));
        assert!(!about("b/a/index.ts:1: bad", "a/index.ts"));
        assert!(!about("package shop.domain is bad", ORDER));
    }
}
