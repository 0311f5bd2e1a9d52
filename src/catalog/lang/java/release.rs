//! The language level, as the nearest Maven or Gradle build file states it.

use crate::domain::path;
use crate::project::tree::Tree;
use regex::Regex;
use std::sync::LazyLock;

/// Where no build file says, only the forms that any current compiler accepts are tried.
const OLDEST: u32 = 8;
const BUILD_FILES: [&str; 4] = ["pom.xml", "build.gradle.kts", "build.gradle", "gradle.properties"];

/// The setting that wins comes first.
static SETTINGS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    [
        r"<(?:maven\.compiler\.)?release>\s*(\d+|\$\{[\w.-]+\})\s*<",
        r"<(?:maven\.compiler\.)?source>\s*(?:1\.)?(\d+|\$\{[\w.-]+\})\s*<",
        r"<java\.version>\s*(?:1\.)?(\d+)\s*<",
        r"\brelease(?:\.set\(|\s*=)\s*(\d+)",
        r#"\bsourceCompatibility\s*=?\s*['"]?(?:JavaVersion\.VERSION_)?(?:1[._])?(\d+)"#,
        r"\b(?:JavaLanguageVersion\.of|jvmToolchain)\(\s*(\d+)",
    ]
    .iter()
    .map(|pattern| Regex::new(pattern).expect("valid regex"))
    .collect()
});
static COMMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?s:<!--.*?-->)|(?m:^\s*//.*)").expect("valid regex"));

pub fn of(tree: &Tree, folder: &str) -> u32 {
    let paths = path::ancestors(folder).flat_map(|above| BUILD_FILES.map(|name| path::join(above, name)));
    let texts: Vec<String> =
        paths.filter_map(|path| tree.read(&path)).map(|text| COMMENT.replace_all(&text, "").into()).collect();
    let property =
        |name: &str| texts.iter().find_map(|text| text.split_once(&format!("<{name}>"))?.1.split('<').next());
    let number = |value: &str| {
        let value = value.strip_prefix("${").map_or(Some(value), |name| property(name.trim_end_matches('}')))?;
        value.trim().trim_start_matches("1.").parse().ok()
    };
    // A profile may raise the level for newer JDKs, so the lowest is the one to rely on.
    let stated = |text: &String| {
        SETTINGS.iter().find_map(|setting| setting.captures_iter(text).filter_map(|found| number(&found[1])).min())
    };
    texts.iter().find_map(stated).unwrap_or(OLDEST)
}
