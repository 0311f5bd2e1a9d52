//! Small jobs on text that several layers need.

use regex::Regex;

/// A pattern in which `*` stands for any text and all else is literal.
pub fn wildcard(pattern: &str) -> Regex {
    let parts: Vec<String> = pattern.split('*').map(regex::escape).collect();
    Regex::new(&format!("(?s)^{}$", parts.join(".*"))).expect("escaped text is a valid regex")
}

/// A hint for a name that is not among the known ones.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |name: &&&str| (strsim::normalized_damerau_levenshtein(typed, name) * 1000.0) as u32;
    match known.iter().rev().max_by_key(likeness) {
        Some(nearest) if likeness(&nearest) >= 500 || known.len() > 20 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("the choices are: {}", known.join(", ")),
        None => "there are none to choose from".to_owned(),
    }
}

/// Makes control and direction-changing characters visible, so that text can't drive a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (character.is_control() && !matches!(character, '\n' | '\t')) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// "1 rule", "2 rules".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// One word for a POSIX shell.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(&text.replace('\0', "")).expect("only NUL can't be quoted").into_owned()
}

/// The line, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}
