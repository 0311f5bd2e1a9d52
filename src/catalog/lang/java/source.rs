//! The little that needs to be read from, or put into, the text of a Java file.

use regex::Regex;
use std::sync::LazyLock;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid regex")
}

static PACKAGE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^[ \t]*package\s+([\w.]+)\s*;"));
/// Stops at the top-level class, so that nested classes and static members lead to their file.
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)^[ \t]*import\s+(?:static\s+)?((?:[\p{Ll}_]\w*\.)+(?:\p{Lu}\w*)?)"));
static HEADER: LazyLock<Regex> = LazyLock::new(|| regex(r"\A(?:/\*(?s:.*?)\*/|(?://.*\n)+)\s*"));
static LICENCE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)copyright|licen[cs]e|©"));
static INDENT: LazyLock<Regex> = LazyLock::new(|| regex(r"\{\s*\n(\t| {2,4})[\w@/]"));
/// Comments and literals, in which a brace or a keyword means nothing.
static NOT_CODE: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"//.*|/\*(?s:.*?)\*/|"""(?s:\\.|.)*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#));
static TYPE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:^|[\s;)])(class|interface|enum|record|@interface)\s+\w+"));

pub fn package(text: &str) -> Option<&str> {
    Some(PACKAGE.captures(text)?.get(1)?.as_str())
}

/// The classes that it imports, and the packages that it imports whole.
pub fn imports(text: &str) -> impl Iterator<Item = &str> {
    IMPORT.captures_iter(text).map(|import| import.extract::<1>().1[0].trim_end_matches('.'))
}

pub fn is_identifier(name: &str) -> bool {
    !name.starts_with(char::is_numeric) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

pub fn names_a_class(qualified: &str) -> bool {
    qualified.rsplit('.').next().is_some_and(|name| name.starts_with(char::is_uppercase))
}

pub fn declares_public(text: &str, name: &str) -> bool {
    let name = regex::escape(name);
    regex(&format!(r"\bpublic\s+(?:[\w@-]+\s+)*?(?:class|@?interface|enum|record)\s+{name}\b")).is_match(text)
}

pub fn licence_header(text: &str) -> &str {
    HEADER.find(text).map(|header| header.as_str()).filter(|header| LICENCE.is_match(header)).unwrap_or_default()
}

pub fn indent(text: &str) -> &str {
    INDENT.captures(text).map_or("  ", |line| line.extract::<1>().1[0])
}

/// Puts the imports and members that follow `rendered`'s package line into the first type of `existing`.
pub fn with_members(existing: &str, rendered: &str) -> Result<String, String> {
    let code = NOT_CODE.replace_all(existing, |skipped: &regex::Captures| " ".repeat(skipped[0].len()));
    let no_type = || "the file declares no class, interface, enum or record in a package".to_owned();
    let package_end = PACKAGE.find(&code).ok_or_else(no_type)?.end();
    let declaration = TYPE.captures(&code).filter(|found| &found[1] != "@interface").ok_or_else(no_type)?;
    let type_end = closing_brace(&code, declaration.get_match().end()).ok_or_else(no_type)?;

    let below_package = &rendered[PACKAGE.find(rendered).map_or(0, |line| line.end())..];
    let (imports, members): (Vec<&str>, Vec<&str>) =
        below_package.lines().partition(|line| line.starts_with("import "));
    let imports: String = imports.iter().map(|import| format!("\n{import}")).collect();
    let ends_constants = if &declaration[1] == "enum" { ";" } else { "" };
    let members = format!("{ends_constants}\n{}\n", members.join("\n").trim_matches('\n'));
    Ok([&existing[..package_end], &imports, &existing[package_end..type_end], &members, &existing[type_end..]].concat())
}

/// The end of the first block from `start` on. Braces within parentheses belong to annotations.
fn closing_brace(code: &str, start: usize) -> Option<usize> {
    let mut depth = 0;
    let closes = |(_, byte): &(usize, u8)| {
        depth += i32::from(matches!(byte, b'{' | b'(')) - i32::from(matches!(byte, b'}' | b')'));
        *byte == b'}' && depth == 0
    };
    code.bytes().enumerate().skip(start).find(closes).map(|(position, _)| position)
}
