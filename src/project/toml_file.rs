//! Reads the TOML files that people write, and points at the line when one is wrong.

use crate::domain::text::{line_at, suggestion};
use serde::de::DeserializeOwned;
use std::fmt::{self, Display};
use std::io::Read;
use std::ops::Range;
use std::path::Path;

pub const MAX_FILE_BYTES: u64 = 4 << 20;

/// Bad usage or a bad input file. Nothing has run.
#[derive(Clone, Debug, thiserror::Error)]
pub struct InputError {
    /// `file` or `file:line`.
    pub location: Option<String>,
    pub message: String,
    pub help: Option<String>,
}

impl InputError {
    pub fn new(message: impl Display) -> Self {
        Self { location: None, message: message.to_string(), help: None }
    }

    pub fn at(self, location: impl Display) -> Self {
        Self { location: Some(location.to_string()), ..self }
    }

    pub fn help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }
}

impl Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(out, "{location}: ")?;
        }
        write!(out, "{}", self.message)?;
        self.help.iter().try_for_each(|help| write!(out, "\n  help: {help}"))
    }
}

#[derive(Clone, Debug, Default)]
pub struct TomlFile {
    /// How messages refer to it.
    pub name: String,
    pub text: String,
}

impl TomlFile {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self { name: name.into(), text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n") }
    }

    pub fn read(path: &Path, name: &str) -> Result<Self, InputError> {
        let unreadable = |error| InputError::new(format!("can't be read: {error}")).at(name);
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(InputError::new("is not a regular file").at(name));
        }
        Self::from_reader(std::fs::File::open(path).map_err(unreadable)?, name)
    }

    pub fn from_reader(reader: impl Read, name: &str) -> Result<Self, InputError> {
        let refuse = |message: String| InputError::new(message).at(name);
        let mut bytes = Vec::new();
        let read = reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|error| refuse(format!("can't be read: {error}")))? as u64 > MAX_FILE_BYTES {
            return Err(refuse(format!("is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
        }
        let text = std::str::from_utf8(&bytes).map_err(|error| {
            let line = line_at(&String::from_utf8_lossy(&bytes), error.valid_up_to());
            InputError::new("is not UTF-8 text").at(format!("{name}:{line}")).help("save the file as UTF-8")
        })?;
        Ok(Self::new(name, text))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let line = self.text.lines().nth(self.line(&span) - 1).unwrap_or_default();
            let (message, help) = explain(error.message(), line);
            self.error(&span, message).help(help)
        })
    }

    pub fn line(&self, span: &Range<usize>) -> usize {
        line_at(&self.text, span.start)
    }

    pub fn error(&self, span: &Range<usize>, message: impl Display) -> InputError {
        InputError::new(message).at(format!("{}:{}", self.name, self.line(span)))
    }
}

/// The parser's message in the user's terms, and the likely fix.
fn explain(message: &str, line: &str) -> (String, String) {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let shown: String = line.trim().chars().take(120).collect();
    let help = match quoted.as_slice() {
        [typed, known @ ..] if message.starts_with("unknown ") => {
            let kind = if message.starts_with("unknown field") { "key" } else { "value" };
            return (format!("unknown {kind} `{typed}`"), suggestion(typed, known.iter().copied()));
        }
        [key] if message.starts_with("missing field") => {
            return (format!("the key `{key}` is missing"), format!("add `{key} = ...`"));
        }
        _ if message.contains("escape") || message.contains("unicode") => {
            "in \"...\" a backslash starts an escape: write '...' instead, or use / in paths".to_owned()
        }
        _ if line.contains(['“', '”', '‘', '’']) => "replace the curly quotes with straight ones".to_owned(),
        _ if line.contains('\u{a0}') => "replace the no-break space with an ordinary one".to_owned(),
        _ if message.contains("map, expected a sequence") => format!("write it with double brackets: [{shown}]"),
        _ if message.contains("expected a sequence") => "write a list, such as [\"one\"]".to_owned(),
        _ => format!("correct this line: {shown}"),
    };
    (message.to_owned(), help)
}
