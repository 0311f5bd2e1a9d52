//! Edits a TOML file as text, so that every comment and line ending that a person wrote stays.

use crate::project::toml_file::{InputError, TomlFile};
use crate::report::folder::replace_file;
use serde::de::DeserializeOwned;
use std::io;
use std::ops::Range;
use std::path::Path;
use toml_edit::{Document, Table};

/// `change` gets and gives text with Unix line endings. The result must still be a `T`.
pub(super) fn edit<T: DeserializeOwned>(
    project: &Path,
    name: &str,
    change: impl FnOnce(&Document<&str>) -> String,
) -> io::Result<()> {
    // Through a link, not over it.
    let path = project.join(name).canonicalize().unwrap_or_else(|_| project.join(name));
    let old = if path.exists() { std::fs::read_to_string(&path)? } else { String::new() };
    let text = change(&Document::parse(TomlFile::new(name, &old).text.as_str()).map_err(io::Error::other)?);
    let unfit =
        |_: InputError| io::Error::other(format!("{name} is laid out in a way that can only be edited by hand"));
    TomlFile::new(name, &text).parse::<T>().map_err(unfit)?;
    let text = if old.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
    let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let permissions = path.metadata().map(|found| found.permissions());
    replace_file(&path, |file| write!(file, "{mark}{text}"))?;
    permissions.map_or(Ok(()), |permissions| std::fs::set_permissions(&path, permissions))
}

/// From the key to the end of its value.
pub(super) fn span_of(table: &Table, key: &str) -> Option<Range<usize>> {
    let (key, value) = table.get_key_value(key)?;
    Some(key.span()?.start..value.span()?.end)
}

/// The text without these spans, and without the lines that they leave empty.
pub(super) fn without(text: &str, mut spans: Vec<Range<usize>>) -> String {
    spans.sort_by_key(|span| std::cmp::Reverse(span.start));
    let mut text = text.to_owned();
    for span in spans {
        let before = text[..span.start].trim_end_matches([' ', '\t']);
        let rest = text[span.end..].trim_start_matches([' ', '\t']);
        let rest = rest.strip_prefix('\n').unwrap_or(rest);
        text = match before.strip_suffix('\n').filter(|before| before.ends_with('\n')) {
            Some(before) if rest.is_empty() || rest.starts_with('\n') => [before, rest].concat(),
            _ if before.is_empty() => rest.trim_start_matches('\n').to_owned(),
            _ => [before, rest].concat(),
        };
    }
    text
}
