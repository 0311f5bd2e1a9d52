//! `archmutant init`: drafts `archmutant.toml` from what the checks are seen to forbid.

use super::exit::{Exit, Problem};
use super::map::{self, Arguments};
use super::output;
use crate::domain::text::counted;
use crate::project::CONFIG_FILE;
use crate::project::toml_file::InputError;
use crate::report::page::{BOLD, DIM, GREEN, PLAIN, Page, YELLOW};
use crate::survey::draft::{self, Basis, DraftRule};
use crate::survey::folders::Choice;
use std::io::Write;
use std::path::Path;

pub fn init(folder: Option<&Path>, arguments: &Arguments) -> Result<Exit, Problem> {
    let location = arguments.location(folder)?;
    let file = location.project.join(CONFIG_FILE);
    if file.symlink_metadata().is_ok() {
        let help = "`archmutant run` uses it; for a new draft, move it away first";
        return Err(InputError::new(format!("{CONFIG_FILE} already exists")).help(help).into());
    }
    let Some((checks, project, grid)) =
        map::survey_detected(&location, arguments, arguments.choice(Choice::Layers), true)?
    else {
        return Ok(Exit::NotAllMeasured);
    };
    let exit = map::present(&grid.map, &location)?;
    if !grid.map.complete {
        return Ok(exit);
    }
    let rules = draft::rules(&project, &grid)?;
    std::fs::File::create_new(&file)?.write_all(draft::text(&checks, &rules).as_bytes())?;

    let mut page = output::page();
    page.line(&[]);
    page.line(&[(BOLD, &format!("Wrote {CONFIG_FILE}"))]);
    for check in &grid.map.checks {
        let version = check.version.as_ref().map(|version| format!(" {version}")).unwrap_or_default();
        page.line(&[(PLAIN, &format!("  {}{version}", check.title)), (DIM, &format!("  $ {}", check.run))]);
    }
    list(&rules, Basis::Enforced, "enforced today", &mut page);
    list(&rules, Basis::Referred, "that the files in .archmutant/ refer to", &mut page);
    list(
        &rules,
        Basis::Suggested,
        "that no test enforces, commented out: only the team knows what it intends",
        &mut page,
    );
    let step = match rules.iter().all(|rule| rule.basis == Basis::Suggested) {
        true => "the checks blocked no import between these folders; uncomment or write a rule, then ",
        false => "",
    };
    page.gap();
    page.line(&[(DIM, "Next: "), (PLAIN, &format!("{step}`{} run`", location.reach().command))]);
    output::to_stdout(&page)?;
    Ok(Exit::Clean)
}

fn list(rules: &[DraftRule], basis: Basis, title: &str, page: &mut Page) {
    let own: Vec<&DraftRule> = rules.iter().filter(|rule| rule.basis == basis).collect();
    if !own.is_empty() {
        page.heading(&format!("{} {title}", counted(own.len(), "rule")));
    }
    for rule in own {
        page.paragraph(
            &format!("  {}: ", rule.id),
            if basis == Basis::Suggested { YELLOW } else { GREEN },
            &rule.intent,
        );
    }
}
