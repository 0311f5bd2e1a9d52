//! Fills in the templates under `reports/`. Whatever goes into one stays text.

use crate::domain::text::{counted, printable, shell_word};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, HtmlEscape, Output, State, UndefinedBehavior, Value};
use rust_embed::Embed;
use std::io;

#[derive(Embed)]
#[folder = "reports"]
pub struct Files;

/// A template whose name ends in `.md` writes Markdown, and any other HTML.
pub fn render(name: &str, context: &impl serde::Serialize) -> io::Result<String> {
    let mut templates = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
    templates.set_syntax(syntax.expect("the default delimiters are valid"));
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.set_loader(|name| Ok(Files::get(name).map(|file| String::from_utf8_lossy(&file.data).into_owned())));
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    templates.set_formatter(write_value);
    templates.add_filter("counted", |count: usize, noun: &str| counted(count, noun));
    templates.add_filter("shell", |word: &str| shell_word(word));
    templates.add_filter("clip", clip);
    templates.add_filter("code", |state: &State, text: &str| Value::from_safe_string(code(state, text)));
    templates.add_filter("html_code", html_code);
    templates.add_filter("prose", prose);
    templates.add_filter("diff", diff);
    let rendered = templates.get_template(name).and_then(|template| template.render(Serde(context)));
    rendered.map_err(|error| io::Error::other(format!("can't render {name}: {error}")))
}

fn write_value(out: &mut Output, state: &mut State, value: &Value) -> Result<(), Error> {
    match value.as_str().filter(|_| !value.is_safe()) {
        Some(text) => Ok(out.write_str(&escaped(state, text))?),
        None => Ok(write!(out, "{value}")?),
    }
}

fn is_markdown(state: &State) -> bool {
    state.name().ends_with(".md")
}

/// In Markdown it holds within a line, so no template starts a line with a value.
fn escaped(state: &State, text: &str) -> String {
    let text = printable(text);
    if !is_markdown(state) {
        return HtmlEscape(&text).to_string();
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.replace("://", "\u{200b}://").replace("www.", "www\u{200b}.").chars() {
        match character {
            '\n' => escaped.push(' '),
            '|' => escaped.push_str("&#124;"),
            // A backslash would not keep a forge from notifying a user or linking an issue.
            '@' | '#' => escaped.extend([character, '\u{200b}']),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' | '$' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

fn code(state: &State, text: &str) -> String {
    match is_markdown(state) && !text.is_empty() && !text.contains(['`', '|', '\n']) {
        true => format!("`{}`", printable(text)),
        false => format!("<code>{}</code>", escaped(state, text)),
    }
}

/// For a line of HTML inside Markdown, where backslashes and backticks mean nothing.
fn html_code(text: &str) -> Value {
    Value::from_safe_string(format!("<code>{}</code>", HtmlEscape(&printable(text).replace('\n', " "))))
}

/// Sentences in which backticks mark code.
fn prose(state: &State, text: &str) -> Value {
    let pieces: Vec<&str> = text.trim().split('`').collect();
    if pieces.len().is_multiple_of(2) || text.contains("``") {
        return Value::from(text.trim());
    }
    let marked = |(position, piece): (usize, &str)| [escaped, code][position % 2](state, piece);
    Value::from_safe_string(pieces.into_iter().enumerate().map(marked).collect())
}

/// A block of its own, coloured by line.
fn diff(state: &State, text: &str) -> Value {
    let text = printable(text);
    if is_markdown(state) {
        let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        return Value::from_safe_string(format!("{fence}diff\n{}\n{fence}", text.trim_end()));
    }
    let class = |line: &str| match line.as_bytes() {
        [b'+', b'+', b'+', b' ', ..] | [b'-', b'-', b'-', b' ', ..] | [b'@', ..] => "head",
        [b'+', ..] => "added",
        [b'-', ..] => "removed",
        _ => "same",
    };
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let runs = lines.chunk_by(|one, other| class(one) == class(other));
    let spans: String =
        runs.map(|run| format!("<span class={}>{}</span>", class(run[0]), HtmlEscape(&run.concat()))).collect();
    Value::from_safe_string(format!("<pre class=diff>{spans}</pre>"))
}

fn clip(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
