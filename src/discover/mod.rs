//! Asks a language model for mutants. It only proposes: the real checks judge, and a person decides.

mod agent;
mod candidates;
pub mod feedback;
mod material;
mod prompt;
mod reply;
mod watch;

pub use agent::Agent;
pub use candidates::Screen;
pub use prompt::Prompt;

use crate::audit::{Audit, Setting};
use crate::domain::mutant::Mutant;
use crate::domain::trial::Halt;
use crate::domain::verdict::{Judgement, Verdict};
use crate::lab::Lab;
use crate::plan::Project;
use crate::plan::execution::Manner;
use crate::project::recipe;
use crate::report::folder::OutFolder;
use watch::Watch;

pub const LOGS_FOLDER: &str = "discover-logs";

pub struct Search<'a> {
    pub project: &'a Project,
    pub agent: Agent<'a>,
    pub rounds: usize,
    pub keep_caught: bool,
    pub manner: Manner,
    pub out: &'a OutFolder,
}

/// What became of one block of a reply.
pub enum Attempt {
    /// Not worth a trial. `place` says where in the reply it stands.
    Dropped {
        place: String,
        why: String,
    },
    Judged(Box<Judged>),
}

pub struct Judged {
    pub mutant: Mutant,
    pub judgement: Judgement,
    /// The compiler's errors, or whatever else the verdict rests on.
    pub output: String,
    pub stored: bool,
}

pub enum Event<'a> {
    Asking {
        round: usize,
    },
    /// The reply is in this log.
    Answered {
        blocks: usize,
        log: &'a str,
    },
    /// Files of the user's own tree that changed while the agent ran.
    TreeChanged(&'a [String]),
    Attempted(&'a Attempt),
}

impl Search<'_> {
    /// After an `Err`, what has been stored stays.
    pub fn run(&self, mut screen: Screen, mut prompt: Prompt, tell: &mut dyn FnMut(Event)) -> Result<(), Halt> {
        let project = self.project;
        let lab = Lab::open(project.source.clone(), &project.checks, self.out)?;
        let (rules, checks) = ([screen.rule.clone()], project.check_traits(self.manner));
        let setting = Setting { runner: &lab, observer: &(), rules: &rules, checks: &checks, jobs: self.manner.jobs };
        let audit = Audit::start(setting)?;
        for round in 1..=self.rounds {
            tell(Event::Asking { round });
            let blocks = self.ask(&prompt, &lab, tell)?;
            let (candidates, mut attempts) = screen.sort_out(&blocks);
            attempts.iter().for_each(|attempt| tell(Event::Attempted(attempt)));
            let settled = audit.settle(&Vec::from_iter(candidates.iter().map(|candidate| candidate.mutant.clone())));
            for candidate in candidates {
                let Some(judgement) = audit.judgement(&candidate.mutant.id) else { continue };
                let stored = judgement.verdict.is_hole() || (self.keep_caught && judgement.verdict == Verdict::Caught);
                if stored {
                    recipe::store(project.tree.folder(), &candidate.file)?;
                }
                let output = feedback::output(self.out, judgement.verdict, &judgement.evidence);
                let mutant = Mutant::clone(&candidate.mutant);
                let attempt = Attempt::Judged(Box::new(Judged { mutant, judgement, output, stored }));
                tell(Event::Attempted(&attempt));
                attempts.push(attempt);
            }
            settled?;
            prompt.add_round(round, &attempts);
        }
        Ok(())
    }

    fn ask(&self, prompt: &Prompt, lab: &Lab, tell: &mut dyn FnMut(Event)) -> Result<Vec<reply::Block>, Halt> {
        let (judge, tree) = (Watch::folders(lab.originals()), Watch::project(self.project.tree.folder()));
        let answer = self.agent.ask(&prompt.text(), lab, self.out);
        // With `--out` inside the project, the log of the reply is new there too.
        let logs = self.out.path("").canonicalize()?.join(LOGS_FOLDER);
        let touched = tree.changes().into_iter().filter(|file| !file.starts_with(&logs));
        let touched = Vec::from_iter(touched.map(|file| file.display().to_string()));
        if !touched.is_empty() {
            tell(Event::TreeChanged(&touched));
        }
        let answer = answer?;
        if let Some(file) = judge.changes().first() {
            return Err(Halt::failed(format!(
                "the copy that judges was changed while the agent ran ({}), so no verdict could be trusted",
                file.display()
            )));
        }
        let blocks = reply::blocks(&answer.reply);
        tell(Event::Answered { blocks: blocks.len(), log: &answer.log });
        Ok(blocks)
    }
}
