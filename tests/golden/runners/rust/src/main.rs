//! Answers golden cases with the public `flakeline` crate.

mod chain;
mod claim;
mod clock;
mod generate;
mod id;
mod order;
mod time;

use std::io::{self, BufWriter, Write};

use flakeline::{Error, Result, Rows};
use serde_json::{Value, json};

fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

fn int(value: &Value) -> i64 {
    value.as_i64().expect("an integer")
}

fn unsigned(value: &Value) -> u64 {
    value.as_u64().expect("an unsigned integer")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

fn counters(value: &Value) -> impl Iterator<Item = (&String, u64)> {
    value.as_object().expect("an object").iter().map(|(name, value)| (name, unsigned(value)))
}

fn outcome(result: Result<Value>) -> Value {
    match result {
        Ok(result) => json!({ "result": result }),
        Err(e) => json!({ "error": {
            "code": e.code().as_str(),
            "position": e.position(),
            "row": e.row(),
            "distance_ms": e.distance_ms(),
            "message": e.to_string(),
        }}),
    }
}

/// Which rows of a column came out, and the errors of those that did not.
struct Column {
    present: Vec<bool>,
    errors: Vec<Value>,
}

impl Column {
    fn run(input: &[Value], mode: &Value, call: impl FnOnce(Rows) -> Result<()>) -> Result<Self> {
        let mut present: Vec<bool> = input.iter().map(|row| !row.is_null()).collect();
        let mut errors = Vec::new();
        let report = &mut |e: Error| {
            errors.push(
                json!({ "row": e.row(), "code": e.code().as_str(), "position": e.position() }),
            );
        };
        call(if mode == "null" {
            Rows::NullBad { present: &mut present, report }
        } else {
            Rows::Nullable(&present)
        })?;
        Ok(Self { present, errors })
    }

    fn values<T: Into<Value>>(&self, values: impl IntoIterator<Item = T>) -> Value {
        values
            .into_iter()
            .zip(&self.present)
            .map(|(value, present)| present.then_some(value))
            .collect()
    }
}

fn main() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let case: Value = serde_json::from_str(&line?)?;
        let op = text(&case["op"]);
        let topics =
            [id::run, time::run, clock::run, generate::run, chain::run, order::run, claim::run];
        let result = topics.iter().find_map(|run| run(op, &case["args"]).transpose());
        writeln!(out, "{}", outcome(result.unwrap_or_else(|| panic!("unknown operation {op}"))))?;
    }
    out.flush()
}
