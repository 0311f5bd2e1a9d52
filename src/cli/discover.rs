//! `archmutant discover`: asks an agent for mutants, and stores the survivors as pending.

use super::exit::{Exit, Problem};
use super::location::Location;
use super::output;
use super::run::Work;
use crate::discover::{Agent, Attempt, Event, Judged, LOGS_FOLDER, Prompt, Screen, Search};
use crate::domain::path;
use crate::domain::text::counted;
use crate::domain::trial::Halt;
use crate::plan::Project;
use crate::report::folder::Job;
use crate::report::page::{BOLD, DIM, PLAIN, Page, YELLOW, first_few};
use crate::report::terminal::{self, verdict_style};
use crate::scratch::interrupt;
use clap::builder::{NonEmptyStringValueParser, RangedU64ValueParser};
use std::path::Path;
use std::time::Duration;

const JOB: Job = Job { name: "discover", logs: LOGS_FOLDER, files: &[] };

#[derive(clap::Args)]
pub struct Arguments {
    /// The rule to find a way around
    #[arg(long, value_name = "ID")]
    rule: String,
    /// A shell command that reads a prompt on standard input and prints a reply
    #[arg(long, value_name = "CMD", required_unless_present = "print_prompt", value_parser = NonEmptyStringValueParser::new())]
    agent: Option<String>,
    /// How often the agent is asked; it hears the verdicts of the rounds before
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = RangedU64ValueParser::<usize>::new().range(1..=100))]
    rounds: usize,
    /// How many candidates of one reply are judged
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = RangedU64ValueParser::<usize>::new().range(1..=100))]
    candidates: usize,
    /// How long the agent may take for one reply
    #[arg(long, value_name = "SECONDS", default_value_t = 600, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    /// Store the caught candidates too, as regression cases
    #[arg(long)]
    keep_caught: bool,
    /// Print the first round's prompt, and stop
    #[arg(long)]
    print_prompt: bool,
    #[command(flatten)]
    work: Work,
}

#[derive(Default)]
struct Tally {
    blocks: usize,
    judged: usize,
    holes: usize,
    stored: usize,
}

pub fn discover(folder: Option<&Path>, arguments: &Arguments) -> Result<Exit, Problem> {
    let location = Location::new(folder, None, arguments.work.out.as_deref())?;
    let project = Project::load(&location.project)?;
    let screen = Screen::new(&project, project.rule(&arguments.rule)?, arguments.candidates)?;
    let prompt = Prompt::new(&screen, location.last_report().unwrap_or_default().as_ref());
    let Some(command) = arguments.agent.as_deref().filter(|_| !arguments.print_prompt) else {
        let mut page = output::page();
        prompt.text().lines().for_each(|line| page.line(&[(PLAIN, line)]));
        output::to_stdout(&page)?;
        return Ok(Exit::Clean);
    };

    interrupt::listen()?;
    let out = location.open_out(JOB)?;
    let search = Search {
        project: &project,
        agent: Agent { command, limit: Duration::from_secs(arguments.timeout) },
        rounds: arguments.rounds,
        keep_caught: arguments.keep_caught,
        manner: arguments.work.manner(),
        out: &out,
    };
    output::remark("Running the baseline");
    let (mut tally, mut printed) = (Tally::default(), Ok(()));
    let ended = search.run(screen, prompt, &mut |event| {
        let mut page = output::page();
        tally.describe(&event, arguments.rounds, &location, &mut page);
        if printed.is_ok() {
            printed = output::to_stdout(&page);
        }
    });
    printed?;
    if let Err(Halt::Failed(failure)) = &ended {
        let mut page = output::page();
        terminal::failure(failure, location.reach().folder, &mut page);
        output::to_stderr(&page);
    }
    output::to_stdout(&tally.closing(ended.is_ok(), &location))?;
    Ok(match ended {
        Err(Halt::Interrupted) => Exit::Interrupted,
        Ok(()) if tally.blocks > 0 => Exit::Clean,
        _ => Exit::NotAllMeasured,
    })
}

impl Tally {
    fn describe(&mut self, event: &Event, rounds: usize, location: &Location, page: &mut Page) {
        match event {
            Event::Asking { round } => page.heading(&format!("Round {round} of {rounds}")),
            Event::Answered { blocks, log } => {
                self.blocks += blocks;
                let log = path::join(location.reach().folder, log);
                page.line(&[(DIM, &format!("  The reply holds {} ({log})", counted(*blocks, "fenced TOML block")))]);
            }
            Event::TreeChanged(files) => {
                let text = format!(
                    "Your own tree changed while the agent ran. If that was not you, the agent left its copy; look at {}",
                    first_few(files, 10)
                );
                page.paragraph("  warning: ", YELLOW.bold(), &text);
            }
            Event::Attempted(Attempt::Dropped { place, why }) => {
                page.line(&[(YELLOW, &format!("  {:<15}", "dropped")), (PLAIN, &format!("{place}: {why}"))]);
            }
            Event::Attempted(Attempt::Judged(judged)) => self.verdict(judged, page),
        }
    }

    fn verdict(&mut self, Judged { mutant, judgement, output, stored }: &Judged, page: &mut Page) {
        self.judged += 1;
        self.holes += usize::from(judgement.verdict.is_hole());
        self.stored += usize::from(*stored);
        page.line(&[
            (verdict_style(judgement.verdict), &format!("  {:<15}", judgement.verdict.name())),
            (BOLD, &mutant.id),
            (DIM, if *stored { "  stored as pending" } else { "  not stored" }),
        ]);
        if judgement.verdict.is_hole() {
            page.short_diff("    ", &mutant.change.diff(), 10);
        } else if !judgement.verdict.is_scored() {
            judgement.reason.iter().for_each(|reason| page.paragraph("    ", PLAIN, reason));
            output.lines().take(5).for_each(|line| page.clipped("    | ", DIM, line));
        }
    }

    fn closing(&self, is_complete: bool, location: &Location) -> Page {
        let Self { blocks, judged, holes, stored } = self;
        let mut page = output::page();
        let state = if is_complete { "" } else { "Incomplete. " };
        page.line(&[]);
        page.line(&[(
            BOLD,
            &format!("{state}{blocks} proposed, {judged} judged, {holes} slipped through, {stored} stored"),
        )]);
        if *stored > 0 {
            page.line(&[
                (DIM, "Next: "),
                (PLAIN, &format!("confirm or reject them with `{} review`", location.reach().command)),
            ]);
        } else if is_complete && *blocks == 0 {
            page.line(&[
                (DIM, "Next: "),
                (PLAIN, "read the replies above; the agent must print fenced TOML blocks on standard output"),
            ]);
        }
        page
    }
}
