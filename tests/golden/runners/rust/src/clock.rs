use std::time::Duration;

use flakeline::{
    HybridClock, HybridStamp, LamportClock, LamportStamp, ManualClock, Result, VectorClock,
};
use serde_json::{Value, json};

use crate::{counters, int, list, outcome, text};

/// Runs a script's steps. Those that move the clock are handled here, the rest by `step`.
pub fn script(
    a: &Value,
    clock: &ManualClock,
    mut step: impl FnMut(&str, &Value) -> Value,
) -> Value {
    let run = |s: &Value| {
        match text(&s["do"]) {
            "set" => clock.set(int(&s["unix_ms"])),
            "advance" => clock.advance(Duration::from_nanos(
                (s["ms"].as_f64().expect("ms") * 1e6).round() as u64,
            )),
            action => return step(action, s),
        }
        outcome(Ok(Value::Null))
    };
    list(&a["steps"]).iter().map(run).collect()
}

macro_rules! clock_script {
    ($args:expr, $time:expr, $clock:expr) => {
        script($args, $time, |action, step| {
            let stamp = match action {
                "tick" => $clock.tick(),
                "observe" => text(&step["stamp"]).parse().and_then(|stamp| $clock.observe(&stamp)),
                _ => panic!("unknown step {action}"),
            };
            outcome(stamp.map(|stamp| json!(stamp)))
        })
    };
}

pub fn run(op: &str, a: &Value) -> Result<Option<Value>> {
    let vector = |key: &str| VectorClock::from_json(text(&a[key]));
    let lamport = |key: &str| LamportStamp::parse(text(&a[key]));
    let hybrid = |key: &str| HybridStamp::parse(text(&a[key]));
    Ok(Some(match op {
        "vector" => json!(vector("json")?.to_json()),
        "vector_entries" => json!(VectorClock::from_entries(counters(&a["entries"]))?.to_json()),
        "vector_get" => json!(vector("json")?.get(text(&a["node"]))),
        "vector_increment" => json!(vector("json")?.increment(text(&a["node"]))?.to_json()),
        "vector_merge" => {
            let (x, y) = (vector("a")?, vector("b")?);
            json!([x.merge(&y)?.to_json(), x.to_json(), y.to_json()])
        }
        "vector_compare" => {
            let (x, y) = (vector("a")?, vector("b")?);
            json!([x.compare(&y).as_str(), std::collections::HashSet::from([x]).contains(&y)])
        }
        "vector_pairs" => {
            let clocks = list(&a["clocks"]).iter().map(|json| text(json).parse());
            let clocks: Vec<VectorClock> = clocks.collect::<Result<_>>()?;
            let mut counts = std::collections::BTreeMap::<_, u64>::new();
            for (index, x) in clocks.iter().enumerate() {
                for y in &clocks[index + 1..] {
                    *counts.entry(x.compare(y).as_str()).or_default() += 1;
                }
            }
            json!(counts)
        }
        "lamport_stamp" => {
            let stamp = lamport("text")?;
            json!({ "text": stamp, "counter": stamp.counter(), "node": stamp.node() })
        }
        "hybrid_stamp" => {
            let stamp = hybrid("text")?;
            let unix_ms = stamp.timestamp().unix_ms();
            json!({ "text": stamp, "unix_ms": unix_ms, "counter": stamp.counter(), "node": stamp.node() })
        }
        "compare_stamps" if a["kind"] == "lamport" => {
            json!(lamport("a")?.cmp(&lamport("b")?) as i8)
        }
        "compare_stamps" => json!(hybrid("a")?.cmp(&hybrid("b")?) as i8),
        "lamport" => {
            let start = a["start"].as_str().map(LamportStamp::parse).transpose()?;
            let mut clock = LamportClock::new(text(&a["node"]), start.as_ref())?;
            if let Some(max_jump) = a["max_jump"].as_u64() {
                clock = clock.with_max_jump(max_jump);
            }
            clock_script!(a, &ManualClock::new(0), clock)
        }
        "hybrid" => {
            let start = a["start"].as_str().map(HybridStamp::parse).transpose()?;
            let time = ManualClock::new(int(&a["unix_ms"]));
            let mut clock =
                HybridClock::new(text(&a["node"]), start.as_ref())?.with_clock(time.clone());
            if let Some(max_offset_ms) = a["max_offset_ms"].as_u64() {
                clock = clock.with_max_offset_ms(max_offset_ms);
            }
            if let Some(max_lead_ms) = a["max_lead_ms"].as_u64() {
                clock = clock.with_max_lead_ms(max_lead_ms);
            }
            clock_script!(a, &time, clock)
        }
        _ => return Ok(None),
    }))
}
