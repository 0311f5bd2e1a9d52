//! Runs a shell command in a process group of its own, within limits on time and output.

use super::interrupt;
use crate::domain::trial::Ending;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};
use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::io::{self, PipeReader, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::time::{Duration, Instant};

/// This much is kept of the start of the output, and as much again of its end.
const KEPT_BYTES: usize = 2 << 20;
const TICK: Duration = Duration::from_millis(20);
const GRACE: Duration = Duration::from_secs(2);

pub type Environment = BTreeMap<OsString, OsString>;

pub struct Command<'a> {
    pub script: &'a str,
    pub folder: &'a Path,
    pub env: &'a Environment,
    pub limit: Duration,
    /// A file to read from. By default there is no input.
    pub input: Option<&'a Path>,
}

pub struct Finished {
    pub ending: Ending,
    /// Both streams, as they came.
    pub output: String,
    pub duration: Duration,
}

impl Command<'_> {
    pub fn run(&self) -> io::Result<Finished> {
        interrupt::check()?;
        let started = Instant::now();
        let (reader, writer) = io::pipe()?;
        let child = duct::cmd!("/bin/sh", "-c", self.script)
            .dir(self.folder)
            .full_env(self.env)
            .stdin_path(self.input.unwrap_or(Path::new("/dev/null")))
            .stderr_to_stdout()
            .stdout_file(writer)
            .unchecked()
            .before_spawn(|command| {
                command.process_group(0);
                Ok(())
            })
            .start()?;
        let _group = Group(&child);
        let mut output = Capture { pipe: Some(reader), head: Vec::new(), tail: VecDeque::new(), dropped: 0 };
        let ending = loop {
            let exited = match output.pipe {
                Some(_) => output.read(TICK).and_then(|_| child.try_wait())?,
                None => child.wait_timeout(TICK)?,
            };
            interrupt::check()?;
            match exited.map(|exited| exited.status) {
                Some(status) => break status.code().map_or(Ending::Signal(status.signal().unwrap_or(0)), Ending::Code),
                None if started.elapsed() > self.limit => break Ending::TimedOut(self.limit),
                None => {}
            }
        };
        // A process left in the background may hold the pipe open and write for ever.
        let draining = Instant::now();
        while output.read(Duration::ZERO)? && draining.elapsed() < GRACE {}
        Ok(Finished { ending, output: output.into_text(), duration: started.elapsed() })
    }
}

/// Ends whatever is left of a command, however the wait for it ended.
struct Group<'a>(&'a duct::Handle);

impl Drop for Group<'_> {
    fn drop(&mut self) {
        for group in self.0.pids().into_iter().filter_map(|pid| Pid::from_raw(pid.cast_signed())) {
            // What a finished command leaves behind has nothing to save, so it gets no grace.
            let is_running = matches!(self.0.try_wait(), Ok(None));
            let asked = Instant::now();
            if is_running && kill_process_group(group, Signal::TERM).is_ok() {
                while test_kill_process_group(group).is_ok() && asked.elapsed() < GRACE {
                    std::thread::sleep(TICK);
                    let _ = self.0.try_wait();
                }
            }
            let _ = kill_process_group(group, Signal::KILL);
        }
        let _ = self.0.wait();
    }
}

struct Capture {
    pipe: Option<PipeReader>,
    head: Vec<u8>,
    tail: VecDeque<u8>,
    dropped: usize,
}

impl Capture {
    /// Whether anything arrived within `patience`.
    fn read(&mut self, patience: Duration) -> io::Result<bool> {
        let Some(pipe) = &mut self.pipe else { return Ok(false) };
        let patience = Timespec::try_from(patience).map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&patience)) {
            Ok(0) | Err(rustix::io::Errno::INTR) => return Ok(false),
            ready => ready?,
        };
        let mut buffer = [0; 1 << 16];
        let count = pipe.read(&mut buffer)?;
        if count == 0 {
            self.pipe = None;
        }
        let (head, tail) = buffer[..count].split_at(count.min(KEPT_BYTES - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend(tail);
        let excess = self.tail.len().saturating_sub(KEPT_BYTES);
        self.tail.drain(..excess);
        self.dropped += excess;
        Ok(count > 0)
    }

    fn into_text(mut self) -> String {
        if self.dropped > 0 {
            // Half a line could read as something that the checker never said.
            let whole_lines = self.head.iter().rposition(|byte| *byte == b'\n').map_or(0, |at| at + 1);
            self.head.truncate(whole_lines);
            self.tail.drain(..self.tail.iter().position(|byte| *byte == b'\n').map_or(0, |at| at + 1));
            self.head.extend(format!("[archmutant left out about {} bytes here]\n", self.dropped).bytes());
        }
        self.head.extend(self.tail);
        String::from_utf8_lossy(&self.head).into_owned()
    }
}
