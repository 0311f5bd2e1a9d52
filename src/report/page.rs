//! Styled text for a terminal. Whatever goes in stays text: no control character gets through.

use crate::domain::text::printable;
use anstyle::{AnsiColor, Style};
use std::fmt::Write;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

pub struct Page {
    text: String,
    width: usize,
}

impl Page {
    pub fn new(width: usize) -> Self {
        Self { text: String::new(), width: width.max(40) }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// One line, in pieces of different styles.
    pub fn line(&mut self, pieces: &[(Style, &str)]) {
        for (style, piece) in pieces.iter().filter(|(_, piece)| !piece.is_empty()) {
            let piece = printable(piece).replace('\n', " ");
            write!(self.text, "{style}{piece}{style:#}").expect("a String takes any text");
        }
        self.text.push('\n');
    }

    /// An empty line, unless the page is empty or ends in one.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn heading(&mut self, title: &str) {
        self.gap();
        self.line(&[(BOLD, title)]);
    }

    /// Prose, wrapped to hang under the end of its label. Long words, such as paths, stay whole.
    pub fn paragraph(&mut self, label: &str, style: Style, text: &str) {
        let indent = " ".repeat(label.chars().count());
        let options = textwrap::Options::new(self.width.saturating_sub(indent.len()).max(20))
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for (position, line) in textwrap::wrap(text.trim(), options).iter().enumerate() {
            self.line(&[(DIM, if position == 0 { label } else { &indent }), (style, line)]);
        }
    }

    /// One line of code or output, cut to fit.
    pub fn clipped(&mut self, label: &str, style: Style, text: &str) {
        let room = self.width.saturating_sub(label.chars().count()).max(20);
        let mut shown: String = text.chars().take(room).collect();
        if shown.len() < text.len() {
            shown.pop();
            shown.push('…');
        }
        self.line(&[(DIM, label), (style, &shown)]);
    }

    /// A whole unified diff.
    pub fn diff(&mut self, indent: &str, diff: &str) {
        for line in diff.lines() {
            self.line(&[(PLAIN, indent), (diff_style(line), line)]);
        }
    }

    /// Only the file names and the changed lines of a diff, up to `most` lines.
    pub fn short_diff(&mut self, indent: &str, diff: &str, most: usize) {
        let is_change =
            |line: &&str| line.starts_with(['+', '-']) && !line.starts_with("--- ") && line.trim_end().len() > 1;
        let lines: Vec<&str> = diff.lines().filter(is_change).collect();
        let shown = if lines.len() <= most + 1 { lines.len() } else { most };
        for line in &lines[..shown] {
            self.clipped(indent, diff_style(line), line.strip_prefix("+++ b/").unwrap_or(line));
        }
        if shown < lines.len() {
            self.line(&[(DIM, &format!("{indent}… {} more lines", lines.len() - shown))]);
        }
    }
}

fn diff_style(line: &str) -> Style {
    match line.as_bytes() {
        [b'+', b'+', b'+', b' ', ..] | [b'-', b'-', b'-', b' ', ..] | [b'@', ..] => CYAN,
        [b'+', ..] => GREEN,
        [b'-', ..] => RED,
        _ => PLAIN,
    }
}

/// The first few items, and how many more there are.
pub fn first_few<S: AsRef<str>>(items: &[S], most: usize) -> String {
    // "and 1 more" is no shorter than the item.
    let most = if items.len() == most + 1 { items.len() } else { most };
    let shown = items.iter().take(most).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    match items.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
