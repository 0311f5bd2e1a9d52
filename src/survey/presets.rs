//! Rules that folder names suggest: the format of `rules/presets/*.toml`.

use crate::domain::path;
use crate::project::library::{self, Rules};
use crate::project::toml_file::InputError;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PresetFile {
    rule: Vec<Preset>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub id: String,
    pub intent: String,
    pub shape: Shape,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// For each layer, top first, the names that it goes by. They apply where two paths part.
    Layers(Vec<Vec<String>>),
    /// The names of folders whose sub-folders keep apart.
    IndependentUnder(Vec<String>),
    /// The names of test folders, which no other folder may use.
    Tests(Vec<String>),
    /// No cycles among the folders.
    Acyclic,
}

pub struct Presets(pub Vec<Preset>);

impl Presets {
    pub fn built_in() -> Result<Self, InputError> {
        let files = library::built_in::<Rules>("presets").into_iter().map(|(_, file)| file.parse::<PresetFile>());
        Ok(Self(files.collect::<Result<Vec<_>, _>>()?.into_iter().flat_map(|file| file.rule).collect()))
    }

    pub fn is_layer(&self, folder: &str) -> bool {
        self.0.iter().any(|preset| matches!(&preset.shape, Shape::Layers(layers) if depth(layers, folder).is_some()))
    }

    pub fn is_container(&self, folder: &str) -> bool {
        self.0.iter().any(|preset| matches!(&preset.shape, Shape::IndependentUnder(names) if is_called(folder, names)))
    }

    pub fn is_tests(&self, folder: &str) -> bool {
        self.0.iter().any(|preset| matches!(&preset.shape, Shape::Tests(names) if lies_in(folder, names)))
    }
}

impl Preset {
    pub fn forbids(&self, from: &str, to: &str) -> bool {
        match &self.shape {
            Shape::Layers(layers) => {
                let parting = from.split('/').zip(to.split('/')).find(|(from, to)| from != to);
                let depths = parting.and_then(|(from, to)| depth(layers, from).zip(depth(layers, to)));
                depths.is_some_and(|(from, to)| from > to)
            }
            Shape::IndependentUnder(names) => {
                let module = |folder| path::ancestors(folder).find(|above| is_called(path::parent(above), names));
                module(from)
                    .zip(module(to))
                    .is_some_and(|(from, to)| from != to && path::parent(from) == path::parent(to))
            }
            Shape::Tests(names) => lies_in(to, names) && !lies_in(from, names),
            Shape::Acyclic => false,
        }
    }
}

fn depth(layers: &[Vec<String>], folder: &str) -> Option<usize> {
    layers.iter().position(|names| is_called(folder, names))
}

/// A module's name often has the project's before it: `shop-domain`.
fn is_called(folder: &str, names: &[String]) -> bool {
    let name = path::file_name(folder).to_lowercase();
    names.iter().any(|known| name == *known || name.rsplit(['-', '_']).next() == Some(known))
}

fn lies_in(folder: &str, names: &[String]) -> bool {
    path::ancestors(folder).any(|above| is_called(above, names))
}
