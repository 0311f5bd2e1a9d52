//! Runs the user's agent command on one prompt, in a copy that nothing else ever uses.

use crate::domain::trial::{Ending, Failure, Halt};
use crate::lab::{Lab, LogStore};
use crate::scratch::command::Command;
use std::io::{Read, Seek, SeekFrom};
use std::time::Duration;

const KEPT_ERROR_BYTES: u64 = 64 << 10;
const SHOWN_LINES: usize = 10;

pub struct Agent<'a> {
    pub command: &'a str,
    pub limit: Duration,
}

pub(super) struct Answer {
    pub reply: String,
    pub log: String,
}

impl Agent<'_> {
    pub(super) fn ask(&self, prompt: &str, lab: &Lab, logs: &dyn LogStore) -> Result<Answer, Halt> {
        let (_area, workspace) = lab.spare_copy()?;
        let input = workspace.scratch().join("prompt");
        std::fs::write(&input, prompt)?;
        // Agents narrate on standard error, drafts and all. Only standard output is the reply.
        let mut errors = tempfile::NamedTempFile::new_in(workspace.scratch())?;
        let mut env = workspace.environment();
        env.insert("ARCHMUTANT_AGENT_ERRORS".into(), errors.path().into());
        env.insert("ARCHMUTANT_AGENT".into(), self.command.into());
        let script = r#"exec /bin/sh -c "$ARCHMUTANT_AGENT" 2>"$ARCHMUTANT_AGENT_ERRORS""#;
        let finished =
            Command { script, folder: &workspace.folder(), env: &env, limit: self.limit, input: Some(&input) }.run()?;

        let mut remarks = Vec::new();
        errors.seek(SeekFrom::Start(errors.as_file().metadata()?.len().saturating_sub(KEPT_ERROR_BYTES)))?;
        errors.take(KEPT_ERROR_BYTES).read_to_end(&mut remarks)?;
        let remarks = String::from_utf8_lossy(&remarks);
        // Some print the prompt first.
        let reply = finished.output.replace(prompt.trim(), "");
        let (log, ending) = (logs.reserve()?, finished.ending);
        // The command is left out, since it may hold a key.
        logs.store(&log, &format!("# Prompt\n{prompt}\n# Reply\n{reply}\n# Standard error\n{remarks}\n[{ending}]\n"))?;
        let message = match ending {
            Ending::Code(0) => return Ok(Answer { reply, log }),
            Ending::TimedOut(limit) => {
                format!("the agent timed out after {} s; `--timeout` gives it longer", limit.as_secs_f64())
            }
            Ending::Code(127) => "the agent's command, which starts in a copy of the project, was not found".to_owned(),
            _ => format!("the agent failed: {ending}"),
        };
        let said: Vec<&str> =
            if remarks.trim().is_empty() { reply.as_str() } else { &remarks }.trim().lines().collect();
        let output = super::feedback::clipped(&said[said.len().saturating_sub(SHOWN_LINES)..]);
        Err(Halt::Failed(Failure { message, output: Some(output), log: Some(log), ..Failure::default() }))
    }
}
