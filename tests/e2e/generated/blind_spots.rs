//! Writes `docs/blind-spots.md` from the profiles.

use archmutant::checker::profile::{BlindSpot, Profile};
use archmutant::checker::profiles::Profiles;
use std::collections::BTreeMap;

const INTRODUCTION: &str = "\
# Blind spots

<!-- Generated from rules/checkers/ by `REGENERATE=1 cargo test --test e2e generated::`. -->

The forms of a dependency that each checker misses, though it catches the ordinary one. The test suite runs the
catalog through the pinned checkers, and compares what they miss with these tables. `archmutant list` describes the forms.

A report calls a hole that is listed here a *blind spot*. Any other form is one that the checker normally catches, so
a report blames that hole on the project's configuration.
";

pub fn page() -> String {
    let profiles = Profiles::built_in();
    // Profiles with the same table, such as one checker under two build tools, share a section.
    let mut sharing: BTreeMap<_, Vec<(&str, String)>> = BTreeMap::new();
    for name in profiles.names() {
        let profile = profiles.get(name).unwrap();
        if !profile.blind_spot.is_empty() {
            sharing.entry((profile.languages.join(", "), table(&profile))).or_default().push((name, profile.title));
        }
    }
    let section = |((languages, table), profiles): ((String, String), Vec<(&str, String)>)| {
        let (names, mut titles): (Vec<&str>, Vec<String>) = profiles.into_iter().unzip();
        titles.dedup();
        let text = format!("\n## {}\n\nProfile: {}\n\n{table}", titles.join(", "), quoted(&names));
        ((languages, names[0].to_owned()), text)
    };
    let sections: BTreeMap<_, String> = sharing.into_iter().map(section).collect();
    format!("{INTRODUCTION}{}", sections.into_values().collect::<String>())
}

/// One fix often serves many families, so each is numbered and said once.
fn table(profile: &Profile) -> String {
    let mut fixes: Vec<String> = Vec::new();
    let mut table = "| Family | Forms | Why | Fix |\n|---|---|---|---|\n".to_owned();
    for BlindSpot { family, forms, versions, why, fix } in &profile.blind_spot {
        let forms = if forms.is_empty() { "all".to_owned() } else { quoted(forms) };
        let versions = versions.as_ref().map(|range| format!(", in versions `{range}`")).unwrap_or_default();
        let fix = fix.as_deref().map(one_line).map_or("none known".to_owned(), |fix| {
            if !fixes.contains(&fix) {
                fixes.push(fix.clone());
            }
            (1 + fixes.iter().position(|known| *known == fix).unwrap()).to_string()
        });
        table += &format!("| `{family}` | {forms}{versions} | {} | {fix} |\n", one_line(why).replace('|', "\\|"));
    }
    let list: String = fixes.iter().zip(1..).map(|(fix, number)| format!("{number}. {fix}\n")).collect();
    if list.is_empty() { table } else { format!("{table}\n{list}") }
}

fn quoted(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| format!("`{}`", word.as_ref())).collect::<Vec<_>>().join(", ")
}

/// Outside backticks, `<` would start a tag.
fn one_line(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let escape = |(position, piece): (usize, &str)| piece.replace('<', ["&lt;", "<"][position % 2]);
    text.split('`').enumerate().map(escape).collect::<Vec<_>>().join("`")
}
