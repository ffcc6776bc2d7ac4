//! Every row of the input, in 40 bytes each, and every key once.

use std::hash::{BuildHasher, RandomState};

use flakeline_core::Timestamp;
use hashbrown::HashTable;

use crate::{Problem, Result};

/// One delivery. Its absent numbers are negative, to keep within 100 bytes a row.
#[derive(Clone, Copy)]
pub struct Event {
    pub time: Timestamp,
    /// Its place in the key's [`Sequence`](super::sequence::Sequence).
    pub step: u64,
    offset: i64,
    partition: i32,
    pub line: u32,
    pub key: u32,
    /// Counts from 0 in the order consumed. Rows of a JSON array may share a line.
    pub arrival: u32,
}

impl Event {
    pub fn partition(self) -> Option<i32> {
        Some(self.partition).filter(|number| *number >= 0)
    }

    pub fn offset(self) -> Option<i64> {
        Some(self.offset).filter(|number| *number >= 0)
    }
}

/// A row as it was read.
pub struct Row<'a> {
    pub line: u64,
    pub key: &'a str,
    pub time: Timestamp,
    pub step: u64,
    pub partition: Option<i32>,
    pub offset: Option<i64>,
}

/// The keys, end to end, numbered in the order met.
#[derive(Default)]
pub struct KeyList {
    text: String,
    ends: Vec<u32>,
}

impl KeyList {
    pub fn get(&self, number: u32) -> &str {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start as usize..self.ends[number as usize] as usize]
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    fn push(&mut self, key: &str) -> Result<u32> {
        let end = u32::try_from(self.text.len() + key.len()).map_err(|_| {
            Problem::coded("input_too_long", "the keys take over 4 GiB; split the input by key")
        })?;
        self.text.try_reserve(key.len())?;
        self.ends.try_reserve(1)?;
        self.text.push_str(key);
        self.ends.push(end);
        Ok(self.ends.len() as u32 - 1)
    }
}

#[derive(Default)]
pub struct History {
    events: Vec<Event>,
    keys: KeyList,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl History {
    pub fn push(&mut self, row: &Row<'_>) -> Result {
        let counted = |count: u64| {
            let fitting = u32::try_from(count).ok().filter(|count| *count < u32::MAX);
            fitting.ok_or_else(|| {
                Problem::coded(
                    "input_too_long",
                    "there are over 4 billion rows; split the input by key",
                )
            })
        };
        let event = Event {
            time: row.time,
            step: row.step,
            offset: row.offset.unwrap_or(-1),
            partition: row.partition.unwrap_or(-1),
            line: counted(row.line)?,
            arrival: counted(self.events.len() as u64)?,
            key: self.number(row.key)?,
        };
        self.events.try_reserve(1)?;
        self.events.push(event);
        Ok(())
    }

    /// The events by key, then step, then arrival.
    pub fn finish(self) -> (Vec<Event>, KeyList) {
        let Self { mut events, keys, .. } = self;
        events.sort_unstable_by_key(|event| (event.key, event.step, event.arrival));
        (events, keys)
    }

    fn number(&mut self, key: &str) -> Result<u32> {
        let Self { keys, numbers, hasher, .. } = self;
        let hash = hasher.hash_one(key);
        if let Some(&number) = numbers.find(hash, |&number| keys.get(number) == key) {
            return Ok(number);
        }
        // Growing by hand frees the old table first, and reads the keys in order.
        if numbers.len() == numbers.capacity() {
            let capacity = (2 * std::mem::take(numbers).len()).max(1024);
            numbers.try_reserve(capacity, |_| 0).map_err(|_| Problem::out_of_memory())?;
            for number in 0..keys.count() as u32 {
                insert(numbers, number, keys, hasher);
            }
        }
        let number = keys.push(key)?;
        numbers.insert_unique(hash, number, |&number| hasher.hash_one(keys.get(number)));
        Ok(number)
    }
}

fn insert(numbers: &mut HashTable<u32>, number: u32, keys: &KeyList, hasher: &RandomState) {
    let hash = |&number: &u32| hasher.hash_one(keys.get(number));
    numbers.insert_unique(hash(&number), number, hash);
}
