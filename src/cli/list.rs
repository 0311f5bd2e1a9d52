//! `archmutant list`: what a run would try.

use super::exit::{Exit, Problem};
use super::location::Location;
use super::output;
use super::run::Choice;
use crate::domain::mutant::Mutant;
use crate::domain::text::counted;
use crate::plan::Project;
use crate::report::page::{BOLD, DIM, PLAIN, YELLOW};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    choice: Choice,
}

pub fn list(folder: Option<&Path>, arguments: &Arguments) -> Result<Exit, Problem> {
    let project = Project::load(&Location::new(folder, None, None)?.project)?;
    let catalog = project.catalog()?;
    let mut selected = arguments.choice.selection().apply(&project, &catalog)?;
    let campaign = &selected.campaign;
    let mut mutants: Vec<Arc<Mutant>> =
        campaign.mutants.iter().chain(campaign.pairs.iter().map(|pair| &pair.plain)).cloned().collect();
    for pairs in campaign.families() {
        let (forms, left_out) = (campaign.pairs[pairs[0]].others)();
        mutants.extend(forms.into_iter().map(Arc::new));
        selected.left_out.extend(left_out);
    }
    let mut by_rule: HashMap<&str, Vec<&Mutant>> = HashMap::new();
    for mutant in &mutants {
        by_rule.entry(&mutant.rule).or_default().push(mutant);
    }

    let mut page = output::page();
    for rule in &selected.rules {
        page.gap();
        page.line(&[(BOLD, &rule.id), (PLAIN, &format!("  {}", rule.intent))]);
        for mutant in by_rule.get(rule.id.as_str()).into_iter().flatten() {
            let stale = mutant.stale.as_ref().map(|why| format!(" (stale: {why})")).unwrap_or_default();
            let pending = if mutant.pending { " (pending)" } else { "" };
            page.line(&[
                (PLAIN, "  "),
                (PLAIN, &mutant.id),
                (YELLOW, pending),
                (YELLOW, &stale),
                (DIM, &format!("  {}", mutant.description)),
            ]);
        }
    }
    if !selected.left_out.is_empty() {
        page.heading("Not examined");
        selected.left_out.iter().for_each(|left| page.paragraph("  ", PLAIN, &format!("{}: {}", left.what, left.why)));
    }
    page.gap();
    let proviso =
        if campaign.pairs.is_empty() { "" } else { " A pair's other forms run only if its plain violation is caught." };
    page.line(&[
        (PLAIN, &format!("{} for {}.", counted(mutants.len(), "mutant"), counted(selected.rules.len(), "rule"))),
        (DIM, proviso),
    ]);
    output::to_stdout(&page)?;
    Ok(Exit::Clean)
}
