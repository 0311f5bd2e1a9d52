//! `report.sarif`, in SARIF 2.1.0: a result for each hole, at its rule's line in `archmutant.toml`.

use super::model::{MutantRecord, Report, RuleRecord};
use super::overview::{by_rule, caveat, story};
use crate::domain::path;
use crate::domain::text::printable;
use crate::project::CONFIG_FILE;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const NOT_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn render(report: &Report) -> Value {
    let by_rule = by_rule(report);
    let results = report.rules.iter().enumerate().flat_map(|(position, rule)| {
        let mutants = by_rule.get(rule.id.as_str()).into_iter().flatten();
        mutants.filter(|mutant| mutant.verdict.is_hole()).map(move |hole| result(report, position, rule, hole))
    });
    let rule = |rule: &RuleRecord| {
        json!({
            "id": rule.id,
            "shortDescription": message(&rule.intent),
            "fullDescription": message(&rule.intent),
            "help": message("The checks let a violation of this rule through. Extend them, or accept the hole with `archmutant review`."),
            "properties": { "status": rule.status },
        })
    };
    let unmeasured = report.mutants.iter().filter(|mutant| mutant.is_unmeasured()).map(|mutant| told(report, mutant));
    let unproven = report.unproven_rules().map(|rule| format!("Nothing was scored for the rule {rule}."));
    let notes = caveat(report).into_iter().chain(unmeasured).chain(unproven);
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "archmutant",
                "version": report.archmutant_version,
                "rules": Value::from_iter(report.rules.iter().map(rule)),
            } },
            "invocations": [{
                "executionSuccessful": report.complete,
                "toolExecutionNotifications": Value::from_iter(notes.map(|note| json!({ "message": message(&note) }))),
            }],
            "results": Value::from_iter(results),
            "properties": { "summary": report.summary },
        }],
    })
}

fn result(report: &Report, position: usize, rule: &RuleRecord, hole: &MutantRecord) -> Value {
    // Code scanning resolves a relative path from the top of the repository.
    let file = path::join(report.tree.as_ref().map_or("", |tree| &tree.folder), CONFIG_FILE);
    let accepted = hole.accepted.iter().map(|reason| json!({ "kind": "external", "justification": reason }));
    json!({
        "ruleId": rule.id,
        "ruleIndex": position,
        "level": if hole.is_new_hole() { "error" } else { "note" },
        "message": message(&told(report, hole)),
        "locations": [{ "physicalLocation": {
            "artifactLocation": { "uri": utf8_percent_encode(&file, NOT_IN_PATH).to_string() },
            "region": { "startLine": rule.line.max(1) },
        } }],
        // GitHub reads only this key. Left to itself it would fold a rule's holes, which share a line, into one.
        "partialFingerprints": { "primaryLocationLineHash": hole.id },
        "suppressions": Value::from_iter(accepted),
        "properties": { "mutant": hole.id, "verdict": hole.verdict, "pending": hole.pending },
    })
}

fn told(report: &Report, mutant: &MutantRecord) -> String {
    format!("{} is {}. {}", mutant.id, mutant.verdict.name(), story(report, mutant))
}

/// In a message, braces would be placeholders and brackets links.
fn message(text: &str) -> Value {
    let text = printable(text).replace('{', "{{").replace('}', "}}");
    json!({ "text": text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]") })
}
