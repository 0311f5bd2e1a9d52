//! A regex in a TOML file. `^` and `$` match at each line.

use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

#[derive(Clone, Debug, JsonSchema)]
#[schemars(with = "String")]
pub struct Pattern(Regex);

impl std::ops::Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let regex = RegexBuilder::new(&String::deserialize(input)?).multi_line(true).build();
        regex.map(Self).map_err(serde::de::Error::custom)
    }
}
