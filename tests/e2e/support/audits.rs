//! Small configurations, and what is asked of every profile's audit.

use super::{Project, Run, recorded};
use archmutant::checker::profiles::Profiles;
use archmutant::domain::verdict::Verdict;

impl Project {
    /// Replaces the configuration by one check and one rule, `r`, which has these keys.
    pub fn audits(&self, profile: &str, run: &str, rule_keys: &str) -> &Self {
        if self.path(".archmutant/mutants").exists() {
            self.remove(".archmutant");
        }
        let run = toml::Value::from(run);
        let check = format!("[[check]]\nname = \"check\"\nprofile = \"{profile}\"\nrun = {run}\n");
        self.write(
            "archmutant.toml",
            format!("version = 1\n{check}[[rule]]\nid = \"r\"\nintent = \"A rule.\"\n{rule_keys}\n"),
        )
    }

    /// Audits only the mutants whose ids end in one of these.
    pub fn run_only(&self, endings: &[&str], flags: &[&str]) -> Run {
        let patterns: Vec<String> = endings.iter().map(|ending| format!("--mutant=*{ending}")).collect();
        self.archmutant(&[&["run"], flags, &patterns.iter().map(String::as_str).collect::<Vec<_>>()].concat())
    }
}

impl Run {
    /// The generated mutants that the profile declares as blind spots are missed, and all others caught.
    #[track_caller]
    pub fn misses_just_the_blind_spots_of(&self, profile: &str) -> &Self {
        let spots = Profiles::built_in().get(profile).unwrap().blind_spot;
        for mutant in &self.report().mutants {
            let (Some(form), Some(family)) = (&mutant.form, &mutant.family) else { continue };
            let is_blind =
                spots.iter().any(|spot| spot.family == *family && (spot.forms.is_empty() || spot.forms.contains(form)));
            self.judges(&mutant.id, if is_blind { Verdict::Missed } else { Verdict::Caught });
        }
        self
    }

    /// There are this many verdicts, all the same.
    #[track_caller]
    pub fn judges_all(&self, count: usize, verdict: Verdict) -> &Self {
        assert_eq!(Vec::from_iter(self.verdicts().into_values()), vec![verdict; count], "{}", self.stdout);
        self
    }
}

/// Each finding of a recorded output as its test, and those of `files` that it names.
#[track_caller]
pub fn findings_in(profile: &str, recording: &str, exit_code: i32, files: &[&str]) -> Vec<String> {
    let reading = recorded::read(profile, &[&format!("{profile}/{recording}.txt")], exit_code, files).unwrap();
    assert_eq!(reading.problem, None);
    let describe = |finding: &archmutant::domain::finding::Finding| {
        let named: Vec<&str> = files.iter().copied().filter(|file| finding.text.contains(file)).collect();
        let remark = if finding.test.incidental { " (incidental)" } else { "" };
        format!("{}{remark}: {}", finding.test.name, named.join(" "))
    };
    reading.findings.iter().map(describe).collect()
}

/// Why a recorded run proves nothing.
#[track_caller]
pub fn problem_in(profile: &str, recording: &str, exit_code: i32) -> String {
    match recorded::read(profile, &[&format!("{profile}/{recording}.txt")], exit_code, &[]) {
        Ok(reading) => reading.problem.expect("the run has a problem"),
        Err(archmutant::domain::trial::Outcome::Unbuilt { .. }) => "it does not compile".to_owned(),
        Err(other) => panic!("{other:?}"),
    }
}
