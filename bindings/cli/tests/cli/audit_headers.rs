use serde_json::{Value, json};

use crate::pipe;

const AUDIT: &str = "audit headers --format json";

/// A line as kcat prints it.
pub fn message(offset: u64, wait: u64, processing: u64, total: u64) -> String {
    let headers = format!(
        r#""origin-created-at","2025-03-04T05:06:07.120Z","created-at","2025-03-04T05:06:07.127Z","stage-duration-ms","1","chain-processing-ms","{processing}","chain-wait-ms","{wait}","chain-total-ms","{total}""#
    );
    format!(
        r#"{{"topic":"t","partition":2,"offset":{offset},"tstype":"create","ts":1,"broker":1,"headers":[{headers}],"key":null,"payload":"x"}}"#
    ) + "\n"
}

fn rows(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn percentiles_are_by_nearest_rank() {
    let input: String = (1..=100).rev().map(|n| message(n, n, 2 * n, 3 * n)).collect();
    assert_eq!(
        rows(&pipe(&input, AUDIT).clean()),
        [json!({"messages": 100, "anomalies": {},
            "wait_ms": {"p50": 50, "p95": 95, "p99": 99, "max": 100},
            "processing_ms": {"p50": 100, "p95": 190, "p99": 198, "max": 200},
            "total_ms": {"p50": 150, "p95": 285, "p99": 297, "max": 300}})]
    );
    assert!(pipe(&input, "audit headers").clean().contains("100/100  150  285  297  300\n"));
    pipe(&input, "audit headers --format csv")
        .says(0, &["wait_ms: p50 50, p95 95, p99 99, max 100"]);
}

#[test]
fn large_percentiles_are_within_a_thousandth_and_the_maximum_is_exact() {
    let largest = (1 << 53) - 1;
    let input = message(0, 1_234_567, 0, 1_234_567) + &message(1, largest, 0, largest);
    let summary = &rows(&pipe(input, &format!("{AUDIT} --max-value-ms {largest}")).clean())[0];
    assert!((1_234_567..=1_235_801).contains(&summary["wait_ms"]["p50"].as_u64().unwrap()));
    assert_eq!(summary["wait_ms"]["max"], largest);
}

#[test]
fn findings_name_the_message_and_are_counted_by_code() {
    let input = message(5, 4, 3, 20)
        + "{\"topic\":\"t\",\"partition\":0,\"offset\":6,\"key\":null,\"payload\":null}\n"
        + &message(7, 4, 3, 7).replace("\"4\"", "null")
        + &message(8, 4, 3, 7).replace("\"headers\":[", "\"headers\":[\"chain-wait-ms\",\"9\",");
    let mut found = rows(&pipe(&input, AUDIT).says(1, &[]));
    let summary = found.pop().unwrap();
    let found = found.iter().map(|f| json!([f["code"], f["line"], f["partition"], f["offset"]]));
    assert_eq!(
        found.collect::<Value>(),
        json!([
            ["total_mismatch", 1, 2, 5],
            ["chain_missing", 2, 0, 6],
            ["header_null", 3, 2, 7],
            ["header_repeated", 4, 2, 8]
        ])
    );
    assert_eq!(
        summary["anomalies"],
        json!({"total_mismatch": 1, "chain_missing": 1, "header_null": 1, "header_repeated": 1})
    );
    assert_eq!((&summary["messages"], &summary["wait_ms"]["max"]), (&json!(4), &json!(4)));
    pipe(message(5, 4, 3, 20), &format!("{AUDIT} --tolerance-ms 13")).clean();
}

#[test]
fn bytes_that_are_not_text_never_cost_a_message() {
    let line = message(0, 4, 3, 7)
        .replace("\"x\"", &format!("\"~\\\"\\\\\x7f{}\"", "\\u0000".repeat(1 << 20)))
        .replace("null", "\"~\"")
        .replace("\"headers\":[", "\"headers\":[\"~\",\"~\\u0000\\n\",")
        .replace("\"4\"", "\"4~\\u0001\"");
    let bytes: Vec<_> = line.bytes().map(|byte| if byte == b'~' { 0xff } else { byte }).collect();
    let found = rows(&pipe(bytes, AUDIT).says(1, &[]));
    assert_eq!([&found[0]["code"], &found[0]["raw"]], ["header_invalid", "4\\xff\u{1}"]);
    assert_eq!((found.len(), &found[1]["total_ms"]["max"]), (2, &json!(7)));
}

#[test]
fn headers_may_be_an_object_with_repeated_names() {
    let input = r#"{"offset":1,"headers":{"chain-wait-ms":"4","tag":null,"chain-wait-ms":"9"}}"#;
    let summary = rows(&pipe(input, AUDIT).says(1, &[])).pop().unwrap();
    assert_eq!(summary["anomalies"], json!({"header_missing": 5, "header_repeated": 1}));
    assert_eq!(summary["wait_ms"]["p50"], 9);
    assert_eq!(summary["total_ms"], json!({"p50": null, "p95": null, "p99": null, "max": null}));
}

#[test]
fn a_line_that_is_no_message_is_reported_and_the_rest_are_read() {
    for (line, status, cause) in [
        ("{\"offset\":1,\"payl", 1, "invalid JSON"),
        ("{\"offset\":1,\"headers\":[\"a\"]}", 1, "no value"),
        ("{\"order\":1}", 1, "kcat -J"),
        ("% Reached end of topic t [0] at offset 1", 0, "a remark"),
    ] {
        let input = format!("{line}\r\n\r\n{}", message(0, 4, 3, 7));
        assert_eq!(rows(&pipe(input, AUDIT).says(status, &["line 1: ", cause]))[0]["messages"], 1);
    }
}

#[test]
fn a_first_line_that_is_cut_or_a_table_of_something_else_is_reported() {
    let whole = message(0, 4, 3, 7);
    let cut = &whole[whole.find("origin").unwrap()..];
    assert_eq!(
        rows(&pipe(format!("{cut}{whole}"), AUDIT).says(1, &["line 1: "]))[0]["messages"],
        1
    );
    pipe("order,at\na,1\n", AUDIT).says(2, &["not messages", "created-at"]);
}
