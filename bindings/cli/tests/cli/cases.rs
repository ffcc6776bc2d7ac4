//! Runs tests/files/cases.json, which the inspector's tests run too.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::{Outcome, pipe};

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/files").join(name))
        .unwrap()
}

fn run(case: &Value, command: &str) -> (Outcome, Vec<Value>) {
    let input =
        case["file"].as_str().map_or_else(|| case["text"].as_str().unwrap().into(), fixture);
    let mut args = format!("{command} --format json");
    for option in ["encoding", "column", "header", "quotes"] {
        match &case[option] {
            Value::String(value) => args += &format!(" --{option} {value}"),
            Value::Bool(yes) => args += &format!(" --{}{option}", if *yes { "" } else { "no-" }),
            _ => {}
        }
    }
    let outcome = pipe(input, &args);
    let rows = outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (outcome, rows)
}

fn list<'a>(case: &'a Value, key: &str) -> &'a [Value] {
    case[key].as_array().map_or(&[], Vec::as_slice)
}

/// Checks the status and the bad rows, and that nothing else is said of a line but a judgement.
fn check_report(case: &Value, outcome: &Outcome, has_findings: bool) {
    let (name, stderr, bad) = (&case["name"], &outcome.stderr, list(case, "bad"));
    let stop = case["refused"].as_str().or(case["asks"].as_str().map(|_| "--column"));
    let status = if stop.is_some() { 2 } else { i32::from(has_findings || !bad.is_empty()) };
    assert!(outcome.status == status && stderr.contains(stop.unwrap_or("")), "{name}: {stderr}");
    let said: Vec<_> = stderr
        .lines()
        .filter(|line| {
            line.starts_with("flakeline: line ")
                && !line.contains("is taken as")
                && !line.contains("still read")
        })
        .collect();
    assert_eq!(said.len(), bad.len(), "{name}: {stderr}");
    for (line, bad) in said.iter().zip(bad) {
        assert!(
            line.contains(&format!("line {}: ", bad[0])) && line.contains(bad[1].as_str().unwrap()),
            "{name}: {line}"
        );
        let quoted = line.split("\": ").next().unwrap();
        assert!(quoted.contains(bad[2].as_str().unwrap_or("")), "{name}: {line}");
    }
    let nulls = case["nulls"].as_u64().map(|count| format!("null value: {count},"));
    assert!(
        nulls.map_or(!stderr.contains("null value"), |nulls| stderr.contains(&nulls)),
        "{name}: {stderr}"
    );
}

#[test]
fn each_case_gives_its_rows_bad_rows_and_findings() {
    let text = String::from_utf8(fixture("cases.json")).unwrap();
    let text = text
        .replace("$A", "1050118621198921728")
        .replace("$B", "1896789227446759429")
        .replace("$C", "1233904783976566784");
    for case in serde_json::from_str::<Vec<Value>>(&text).unwrap() {
        let (name, findings) = (&case["name"], case.get("findings").cloned().unwrap_or(json!({})));
        if case["kind"] == "messages" {
            let (outcome, rows) = run(&case, "audit headers");
            check_report(&case, &outcome, findings != json!({}));
            let summary = rows.last().unwrap();
            assert_eq!(
                (&summary["messages"], &summary["anomalies"]),
                (&case["messages"], &findings),
                "{name}"
            );
            for figure in ["wait_ms", "processing_ms", "total_ms"]
                .into_iter()
                .filter(|figure| case.get(figure).is_some())
            {
                assert_eq!(
                    json!(["p50", "p95", "p99", "max"].map(|rank| &summary[figure][rank])),
                    case[figure],
                    "{name}"
                );
            }
            continue;
        }
        let layout = case["layout"].as_str().unwrap_or("twitter");
        let (outcome, rows) = run(&case, &format!("decode -l {layout}"));
        check_report(&case, &outcome, false);
        let expected = list(&case, "rows");
        assert!(
            rows.iter().map(|row| &row["id"]).eq(expected.iter().map(|row| &row[1])),
            "{name}: {rows:?}"
        );

        let (outcome, rows) = run(&case, &format!("audit ids -l {layout}"));
        check_report(&case, &outcome, findings != json!({}));
        let mut counts = BTreeMap::<_, u64>::new();
        rows.iter()
            .filter(|row| row["level"] == "fault")
            .for_each(|row| *counts.entry(row["kind"].as_str().unwrap()).or_default() += 1);
        assert_eq!(json!(counts), findings, "{name}");

        // Seen from 1970, every ID is in the future, so each is listed with its line.
        let (outcome, rows) = run(&case, &format!("audit ids -l {layout} --now 0"));
        let listed =
            rows.iter().filter(|row| row["kind"] == "future" || row["kind"] == "duplicate");
        let mut lines: Vec<_> = listed.map(|row| &row["line"]).collect();
        lines.sort_by_key(|line| line.as_u64());
        assert!(
            outcome.status == 2 || lines.iter().copied().eq(expected.iter().map(|row| &row[0])),
            "{name}: {lines:?}"
        );
    }
}
