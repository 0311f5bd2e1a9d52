//! The files that are generated from the types and the profiles. To write them again:
//!
//!     REGENERATE=1 cargo test --test e2e generated::

mod blind_spots;

use crate::support::{Project, in_repository};
use archmutant::catalog::form::FamilyFile;
use archmutant::checker::profile::Profile;
use archmutant::project::{accepted::AcceptedFile, config::Config, stored::StoredFile};
use archmutant::report::{map::Map, model::Report};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use std::fs;

#[track_caller]
fn assert_current(path: &str, text: &str) {
    let file = in_repository(path);
    if std::env::var_os("REGENERATE").is_some() {
        fs::write(&file, text).unwrap();
    }
    let is_current = fs::read_to_string(file).is_ok_and(|committed| committed == text);
    assert!(is_current, "{path} is out of date: run `REGENERATE=1 cargo test --test e2e generated::`");
}

/// In draft 7, which editors know best.
fn schema<T: JsonSchema>(title: &str) -> String {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<T>();
    schema.insert("title".into(), title.into());
    format!("{}\n", serde_json::to_string_pretty(&schema).unwrap())
}

#[test]
fn the_schemas_are_current() {
    let schemas = [
        ("config", schema::<Config>("archmutant.toml")),
        ("mutant", schema::<StoredFile>("A stored mutant")),
        ("accepted", schema::<AcceptedFile>("Accepted holes")),
        ("profile", schema::<Profile>("A checker's profile")),
        ("forms", schema::<FamilyFile>("A family of forms")),
        ("report", schema::<Report>("report.json")),
        ("map", schema::<Map>("map.json")),
    ];
    for (kind, schema) in schemas {
        assert_current(&format!("reports/schemas/{kind}.json"), &schema);
        assert_eq!(Project::empty("any").archmutant(&["schema", kind]).exits(0).stdout, schema);
    }
}

#[test]
fn the_table_of_blind_spots_is_current() {
    assert_current("docs/blind-spots.md", &blind_spots::page());
}
