use std::collections::HashMap;

use flakeline::{
    GenerateError, IdGenerator, IdOptions, ManualClock, SegmentGenerator, SegmentOptions,
    SlotStatus, Stats, list_slots,
};
use serde_json::{Map, Value, json};

use crate::clock::script;
use crate::{counters, int, outcome, text, unsigned};

type Result<T> = std::result::Result<T, GenerateError>;

enum Generator {
    Ids(IdGenerator),
    Segments(SegmentGenerator),
}

fn options(step: &Value) -> &Map<String, Value> {
    step["options"].as_object().expect("an object")
}

fn id_options(step: &Value, clock: &ManualClock) -> Result<IdOptions> {
    let mut o = IdOptions::new().clock(clock.clone());
    for (name, value) in options(step) {
        o = match &**name {
            "store" => o.store(text(value)),
            "pool" => o.pool(text(value)),
            "slot" => o.slot(unsigned(value)),
            "slots" => o.slots(unsigned(&value[0])..=unsigned(&value[1])),
            "fields" => counters(value).fold(o, |o, (name, value)| o.field(name, value)),
            "on_rollback" => o.on_rollback(text(value).parse()?),
            "max_wait_ms" => o.max_wait_ms(unsigned(value)),
            "max_lead_ms" => o.max_lead_ms(unsigned(value)),
            "spread" => o.spread(unsigned(value)),
            "max_skew_ms" => o.max_skew_ms(unsigned(value)),
            "window_ms" => o.window_ms(unsigned(value)),
            "lease_ms" => o.lease_ms(unsigned(value)),
            "timeout_ms" => o.timeout_ms(unsigned(value)),
            "open_timeout_ms" => o.open_timeout_ms(unsigned(value)),
            _ => panic!("unknown option {name}"),
        };
    }
    Ok(o)
}

fn open_ids(step: &Value, clock: &ManualClock) -> Result<IdGenerator> {
    IdGenerator::open(&text(&step["layout"]).parse()?, id_options(step, clock)?)
}

fn slots(step: &Value, clock: &ManualClock) -> Result<Value> {
    let slots = list_slots(&text(&step["layout"]).parse()?, &id_options(step, clock)?)?;
    let describe = |slot: SlotStatus| {
        json!({
            "slot": slot.slot,
            "clock_sequence": slot.clock_sequence,
            "held": slot.holder.is_some(),
            "ceiling": slot.ceiling.map(|time| time.to_string()),
        })
    };
    Ok(slots.into_iter().map(describe).collect())
}

/// An outcome whose message has the store's words too.
pub fn store_outcome(result: Result<Value>) -> Value {
    let mut answer = outcome(result.clone().map_err(|error| error.error()));
    if let Err(error) = result {
        answer["error"]["message"] = json!(error.to_string());
    }
    answer
}

fn open_segments(step: &Value) -> Result<SegmentGenerator> {
    let o = options(step).iter().fold(SegmentOptions::new(), |o, (name, value)| match &**name {
        "store" => o.store(text(value)),
        "start" => o.start(text(value).parse().expect("a u64")),
        "step" => o.step(unsigned(value)),
        "max_step" => o.max_step(unsigned(value)),
        "timeout_ms" => o.timeout_ms(unsigned(value)),
        _ => panic!("unknown option {name}"),
    });
    SegmentGenerator::open(text(&step["name"]), o)
}

fn taken(values: &[impl ToString]) -> Value {
    match (values.first(), values.last()) {
        (Some(first), Some(last)) => json!([values.len(), first.to_string(), last.to_string()]),
        _ => json!([0]),
    }
}

fn stats(stats: Stats) -> Value {
    let mut all: Value = stats.counters().filter(|(name, _)| *name != "waited_ms").collect();
    all["failures"] = stats.failures.iter().map(|(code, count)| (code.as_str(), *count)).collect();
    all["slot"] = json!(stats.slot);
    all["last_error"] = json!(stats.last_error.map(|code| code.as_str()));
    all["headroom_ms"] = json!(stats.headroom_ms);
    all
}

fn act(generator: &Generator, action: &str, step: &Value) -> Result<Value> {
    let count = || unsigned(&step["count"]) as usize;
    Ok(match (action, generator) {
        ("next", Generator::Ids(ids)) => json!(ids.next()?),
        ("next_text", Generator::Ids(ids)) => json!(*ids.next_text()?),
        ("take", Generator::Ids(ids)) => taken(&ids.take(count())?),
        ("stats", Generator::Ids(ids)) => stats(ids.stats()),
        ("close", Generator::Ids(ids)) => {
            ids.close();
            Value::Null
        }
        ("next", Generator::Segments(numbers)) => json!(numbers.next()?.to_string()),
        ("take", Generator::Segments(numbers)) => taken(&numbers.take(count())?),
        ("stats", Generator::Segments(numbers)) => stats(numbers.stats()),
        ("close", Generator::Segments(numbers)) => {
            numbers.close();
            Value::Null
        }
        _ => panic!("unknown step {action}"),
    })
}

pub fn run(op: &str, a: &Value) -> flakeline::Result<Option<Value>> {
    Ok((op == "generate").then(|| {
        let clock = ManualClock::new(int(&a["unix_ms"]));
        let mut open = HashMap::new();
        script(a, &clock, |action, step| {
            let name = step["on"].as_str().unwrap_or_default().to_owned();
            let mut keep = |generator| {
                open.insert(name.clone(), generator);
                Value::Null
            };
            let result = match action {
                "open" => open_ids(step, &clock).map(|ids| keep(Generator::Ids(ids))),
                "open_segments" => {
                    open_segments(step).map(|numbers| keep(Generator::Segments(numbers)))
                }
                "list_slots" => slots(step, &clock),
                _ => act(&open[&name], action, step),
            };
            store_outcome(result)
        })
    }))
}
