//! Options, by their names in the bridge's table. An absent one keeps the host's default.

use std::sync::Arc;

use flakeline::{IdOptions, OnRollback, Result};
use flakeline_bridge::generator::{Options, Value};

use crate::convert::{Entry, option};
use crate::error::Outcome;
use crate::time::RawClock;

/// It has a text, or else a number.
#[derive(uniffi::Record)]
pub struct RawOption {
    name: String,
    text: Option<String>,
    number: i64,
}

pub fn resolve<T: Options>(given: &[RawOption]) -> Result<T> {
    given.iter().try_fold(T::default(), |options, RawOption { name, text, number }| match text {
        Some(text) => options.set(name, Value::Text(text)),
        None => options.set(name, Value::Number(option(*number)?)),
    })
}

#[derive(uniffi::Record)]
pub struct RawIdOptions {
    by_name: Vec<RawOption>,
    first_slot: Option<i64>,
    last_slot: Option<i64>,
    fields: Vec<Entry>,
    clock: Option<Arc<RawClock>>,
}

impl RawIdOptions {
    pub fn resolve(self) -> Result<IdOptions> {
        let mut options: IdOptions = resolve(&self.by_name)?;
        if let Some((first, last)) = self.first_slot.zip(self.last_slot) {
            options = options.slots(option(first)?..=option(last)?);
        }
        for (name, value) in self.fields.iter().map(Entry::field) {
            options = options.field(name, value);
        }
        if let Some(clock) = &self.clock {
            options = options.clock(clock.0.clone());
        }
        Ok(options)
    }
}

#[uniffi::export]
fn parse_on_rollback(name: &str) -> Outcome<String> {
    Ok(name.parse::<OnRollback>()?.as_str().into())
}
