//! Reads a real checker's recorded output with a built-in profile, without running anything.

use super::in_repository;
use archmutant::checker::check::Check;
use archmutant::checker::profiles::Profiles;
use archmutant::checker::reading::Reader;
use archmutant::checker::transcript::Transcript;
use archmutant::domain::finding::{Evidence, Reading};
use archmutant::domain::names::Vocabulary;
use archmutant::domain::trial::{Ending, Outcome};
use archmutant::project::tree::Tree;

/// `files` lie in `tests/recorded/`: the output, and any JUnit reports (`.xml`). `changed` are the
/// paths that the mutant touched. An `Err` means that it did not get as far as the check.
pub fn read(profile: &str, files: &[&str], exit_code: i32, changed: &[&str]) -> Result<Reading, Outcome> {
    let check =
        Check::new("check", profile, Profiles::built_in().get(profile).unwrap(), "true", &Tree::new("/nowhere"));
    let bytes = |file: &str| std::fs::read(in_repository("tests/recorded").join(file)).unwrap();
    let (reports, outputs): (Vec<&str>, Vec<&str>) = files.iter().partition(|file| file.ends_with(".xml"));
    let output: Vec<u8> = outputs.into_iter().flat_map(bytes).collect();
    let mut transcript = Transcript::new(&String::from_utf8_lossy(&output), "recorded.log", 0);
    reports.into_iter().for_each(|report| transcript.add_report(report, &bytes(report)[..]));
    let vocabulary = Vocabulary::of(changed);
    let reader = Reader {
        check: &check,
        transcript: &transcript,
        ending: Ending::Code(exit_code),
        ending_evidence: Evidence::default(),
        vocabularies: vec![&vocabulary],
        changed,
        copy: "/tmp/copy",
    };
    reader.read_run(0, false)
}
