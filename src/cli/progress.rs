//! Shows how far an audit is: a live line on a terminal, and an occasional one in a log.

use super::output;
use crate::audit::Observer;
use crate::domain::mutant::Mutant;
use crate::domain::text::{counted, printable};
use crate::domain::trial::{Purpose, Trial};
use crate::domain::verdict::Judgement;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const QUIET_TIME: Duration = Duration::from_secs(30);

pub struct Progress {
    line: ProgressBar,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    mutants: usize,
    judged: usize,
    holes: usize,
    trials_planned: usize,
    trials_done: usize,
    activity: String,
    last_remark: Option<Instant>,
}

impl Progress {
    pub fn start() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}").expect("valid template");
        let line = ProgressBar::new_spinner().with_style(style).with_message("copying the project");
        if !line.is_hidden() {
            line.enable_steady_tick(Duration::from_millis(120));
        }
        Self { line, state: Mutex::new(State { last_remark: Some(Instant::now()), ..State::default() }) }
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock().expect("not poisoned");
        change(&mut state);
        if !self.line.is_hidden() {
            self.line.set_message(state.describe(self.line.elapsed()));
        } else if state.last_remark.is_some_and(|last| last.elapsed() > QUIET_TIME) {
            state.last_remark = Some(Instant::now());
            output::remark(&state.describe(self.line.elapsed()));
        }
    }
}

impl State {
    fn describe(&self, elapsed: Duration) -> String {
        if self.trials_done == 0 || self.mutants == 0 {
            return self.activity.clone();
        }
        // Once batches have split beyond the plan, only the pace of the verdicts is left to go by.
        let share_left = match self.trials_planned.saturating_sub(self.trials_done) {
            0 => self.mutants.saturating_sub(self.judged) as f64 / self.judged.max(1) as f64,
            trials => trials as f64 / self.trials_done as f64,
        };
        let left = elapsed.mul_f64(share_left).max(Duration::from_secs(1));
        let holes = counted(self.holes, "hole");
        format!(
            "{}/{} judged, {holes}, about {} left: {}",
            self.judged,
            self.mutants,
            HumanDuration(left),
            self.activity
        )
    }
}

impl Observer for Progress {
    fn planned(&self, mutants: usize, trials: usize) {
        self.update(|state| {
            state.mutants += mutants;
            state.trials_planned = state.trials_planned.max(state.trials_done) + trials;
        });
    }

    fn trial_started(&self, trial: &Trial) {
        let activity = match (trial.purpose, &trial.changes[..]) {
            (Purpose::Setup | Purpose::Baseline, _) => "running the baseline".to_owned(),
            (Purpose::Build, changes) => format!("compiling {}", counted(changes.len(), "mutant")),
            (Purpose::Controls, changes) => counted(changes.len(), "control"),
            (_, [(id, _)]) => printable(id).replace('\n', " "),
            (_, changes) => format!("{} together", counted(changes.len(), "mutant")),
        };
        self.update(|state| state.activity = activity);
    }

    fn trial_finished(&self) {
        self.update(|state| state.trials_done += 1);
    }

    fn judged(&self, _: &Mutant, judgement: &Judgement) {
        self.update(|state| {
            state.judged += 1;
            state.holes += usize::from(judgement.verdict.is_hole());
        });
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.line.finish_and_clear();
    }
}
