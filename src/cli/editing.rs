//! `archmutant completions` and `archmutant schema`: help for shells and editors.

use super::exit::{Exit, Problem};
use super::output;
use crate::report::template::Files;
use clap::builder::PossibleValuesParser;

#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct Schema {
    /// The kind of file; `config` is archmutant.toml
    #[arg(value_parser = PossibleValuesParser::new(["config", "mutant", "accepted", "profile", "forms", "report", "map"]))]
    kind: String,
}

pub fn completions(mut command: clap::Command, arguments: &Completions) -> Result<Exit, Problem> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "archmutant", &mut script);
    output::bytes_to_stdout(&script)?;
    Ok(Exit::Clean)
}

pub fn schema(arguments: &Schema) -> Result<Exit, Problem> {
    let file = Files::get(&format!("schemas/{}.json", arguments.kind)).expect("every kind has a schema");
    output::bytes_to_stdout(&file.data)?;
    Ok(Exit::Clean)
}
