use flakeline::{Anomaly, ChainOptions, Figures, ManualClock, Result, Stage, read_headers};
use serde_json::{Value, json};

use crate::clock::script;
use crate::{int, list, outcome, text};

pub fn bytes(value: &Value) -> Vec<u8> {
    text(value).chars().map(|c| u8::try_from(c).expect("a byte")).collect()
}

fn latin1(bytes: Option<&[u8]>) -> Option<String> {
    bytes.map(|bytes| bytes.iter().copied().map(char::from).collect())
}

fn headers(value: &Value) -> Vec<(&str, Option<Vec<u8>>)> {
    list(value)
        .iter()
        .map(|pair| (text(&pair[0]), pair[1].is_string().then(|| bytes(&pair[1]))))
        .collect()
}

fn options(value: &Value) -> ChainOptions {
    let defaults = ChainOptions::default();
    defaults
        .with_max_value_ms(value["max_value_ms"].as_u64().unwrap_or(defaults.max_value_ms))
        .with_tolerance_ms(value["tolerance_ms"].as_u64().unwrap_or(defaults.tolerance_ms))
        .with_mark(value["mark"] == true)
}

fn anomalies(all: &[Anomaly]) -> Value {
    let one = |a: &Anomaly| {
        json!({
            "code": a.code.as_str(),
            "header": a.header,
            "raw": latin1(a.raw.as_deref()),
            "value_ms": a.value_ms,
            "message": a.to_string(),
        })
    };
    all.iter().map(one).collect()
}

fn timing(f: Figures, all: &[Anomaly]) -> Value {
    let figures = json!({
        "origin_created_at": f.origin_created_at.map(i64::from),
        "created_at": f.created_at.map(i64::from),
        "stage_duration_ms": f.stage_duration_ms,
        "processing_ms": f.processing_ms,
        "wait_ms": f.wait_ms,
        "total_ms": f.total_ms,
    });
    json!({ "figures": figures, "anomalies": anomalies(all) })
}

fn drive<V: AsRef<[u8]>>(a: &Value, clock: &ManualClock, stage: Stage<&str, V>) -> Value {
    script(a, clock, |action, step| {
        outcome(Ok(match action {
            "anomalies" => anomalies(stage.anomalies()),
            "send" => {
                let own = step.get("headers").map(headers).unwrap_or_default();
                let sent = stage.send_with(&own);
                let mut result = timing(sent.figures(), sent.anomalies());
                result["headers"] =
                    sent.headers().map(|(name, value)| json!([name, latin1(value)])).collect();
                result
            }
            _ => panic!("unknown step {action}"),
        }))
    })
}

pub fn run(op: &str, a: &Value) -> Result<Option<Value>> {
    let (options, clock) = (options(&a["options"]), || ManualClock::new(int(&a["unix_ms"])));
    Ok(Some(match (op, a["kind"].as_str()) {
        ("read_headers", _) => {
            let read = read_headers(&headers(&a["headers"]), options);
            timing(read.figures, &read.anomalies)
        }
        ("stage", Some(kind)) => match (kind, &clock()) {
            ("origin", clock) => drive(a, clock, Stage::origin_with(options, clock)),
            ("begin", clock) => {
                drive(a, clock, Stage::begin_with(&headers(&a["headers"]), options, clock))
            }
            (_, clock) => {
                let parents: Vec<_> = list(&a["parents"]).iter().map(headers).collect();
                let parents: Vec<_> = parents.iter().map(Vec::as_slice).collect();
                drive(a, clock, Stage::join_with(&parents, options, clock)?)
            }
        },
        _ => return Ok(None),
    }))
}
