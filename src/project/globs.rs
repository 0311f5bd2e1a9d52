//! Globs over project paths, in which `*` stays inside one folder and `**` crosses folders.

use crate::domain::path;
use globset::{Glob, GlobBuilder, GlobSet, GlobSetBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use std::path::Path;

#[derive(Clone, Debug, Default, JsonSchema)]
#[schemars(with = "Vec<String>")]
pub struct Globs {
    patterns: Vec<Glob>,
    set: GlobSet,
}

impl Globs {
    pub fn new<S: AsRef<str>>(patterns: impl IntoIterator<Item = S>) -> Result<Self, String> {
        let parse = |typed: S| {
            let typed = typed.as_ref();
            let pattern =
                path::normalize(typed).map_err(|why| format!("`{typed}` is not inside the project: {why}"))?;
            GlobBuilder::new(&pattern).literal_separator(true).build().map_err(|error| error.to_string())
        };
        Self::of(patterns.into_iter().map(parse).collect::<Result<_, _>>()?)
    }

    fn of(patterns: Vec<Glob>) -> Result<Self, String> {
        let mut builder = GlobSetBuilder::new();
        for pattern in &patterns {
            builder.add(pattern.clone());
        }
        Ok(Self { set: builder.build().map_err(|error| error.to_string())?, patterns })
    }

    pub fn union<'a>(all: impl IntoIterator<Item = &'a Globs>) -> Self {
        Self::of(all.into_iter().flat_map(|globs| globs.patterns.clone()).collect()).expect("each part compiled")
    }

    /// The glob that matches just this path.
    pub fn literal(path: &str) -> String {
        globset::escape(path)
    }

    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().map(Glob::glob)
    }

    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    pub fn matches(&self, path: impl AsRef<Path>) -> bool {
        self.set.is_match(path)
    }

    /// Whether it matches the path or a folder above it.
    pub fn covers(&self, path: impl AsRef<Path>) -> bool {
        !self.is_empty() && path.as_ref().ancestors().any(|above| !above.as_os_str().is_empty() && self.matches(above))
    }
}

impl<'de> Deserialize<'de> for Globs {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::new(Vec::<String>::deserialize(input)?).map_err(serde::de::Error::custom)
    }
}
