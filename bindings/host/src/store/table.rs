//! A store on any server that can write a value only if it is unchanged: MySQL and etcd.
//!
//! Each operation reads a record, lets the core change it, and writes it back, until no rival has
//! written in between. The server holds no lock meanwhile, so a paused process stops nobody.

use std::time::Instant;

use flakeline_core::claim::{Name, Reply, Swap};
use flakeline_core::generate::{Answer, Block, MAX_VALUE, Record, Terms};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::clock::SteadyClock;
use super::state::{CounterState, PoolState, decode, encode};
use super::{Entry, Listing, Local, Scope, Store, holder};
use crate::error::Result;
use crate::{ErrorCode, GenerateError};

/// A holder whose clock was this far ahead of the store's does not keep its slot from a repair.
const WILD_CLOCK_MS: i64 = 60_000;

pub(super) struct Row {
    pub name: Vec<u8>,
    /// Differs after each write.
    pub version: i64,
    pub value: Vec<u8>,
}

pub(super) trait Table: Send {
    /// The server's time, if it tells it, and the rows from the name `first` to just before `end`.
    fn read(&mut self, first: &str, end: &str) -> Result<(Option<i64>, Vec<Row>)>;
    /// Writes durably, if the row still has this version or, for `None`, is still absent.
    fn write(&mut self, name: &str, version: Option<i64>, value: &str) -> Result<bool>;
    /// See [`Store::swap`].
    fn swap(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply>;
    /// See [`Store::purge`].
    fn purge(&mut self, limit: usize) -> Result<usize>;
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Record")]
struct RecordFields {
    ceiling_ms: i64,
    previous_ms: i64,
    token: u64,
    request: u64,
    renewed_ms: i64,
    expires_ms: i64,
}

#[derive(Serialize, Deserialize)]
struct SlotState {
    #[serde(flatten, with = "RecordFields")]
    record: Record,
    holder: String,
}

pub(super) struct TableStore {
    table: Box<dyn Table>,
    scope: Scope,
    clock: SteadyClock,
}

fn corrupt(name: &[u8]) -> GenerateError {
    let cause = format_args!("{} is not as Flakeline wrote it", name.escape_ascii());
    GenerateError::new(ErrorCode::StoreCorrupt, cause)
}

fn parse<T: DeserializeOwned>(row: &Row) -> Result<T> {
    decode(&row.value, || corrupt(&row.name))
}

fn record(row: Option<&Row>) -> Result<Record> {
    row.map_or(Ok(Record::NEW), |row| parse(row).map(|slot: SlotState| slot.record))
}

fn slot_value(record: Record) -> String {
    encode(&SlotState { record, holder: holder() })
}

/// Repeats an attempt for as long as it loses its race, within the scope's timeout.
pub(super) fn race<T>(scope: &Scope, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let started = Instant::now();
    loop {
        if let Some(outcome) = attempt()? {
            return Ok(outcome);
        } else if started.elapsed() > scope.timeout {
            let cause = "timed out, as others kept writing the same record";
            return Err(GenerateError::new(ErrorCode::StoreUnreachable, cause));
        }
    }
}

impl TableStore {
    pub fn new(table: impl Table + 'static, scope: Scope) -> Self {
        Self { table: Box::new(table), scope, clock: SteadyClock::default() }
    }

    fn in_pool(&self, name: impl std::fmt::Display) -> String {
        format!("pools/{}/{name}", self.scope.name)
    }

    /// `change` gets the row and the server's time, and gives its outcome and any value to write.
    fn update<T>(
        &mut self,
        name: &str,
        change: impl Fn(Option<&Row>, Option<i64>) -> Result<(T, Option<String>)>,
    ) -> Result<T> {
        race(&self.scope, || {
            let (server_ms, rows) = self.table.read(name, &format!("{name}\0"))?;
            let (outcome, value) = change(rows.first(), server_ms)?;
            let version = rows.first().map(|row| row.version);
            let won = value.map_or(Ok(true), |value| self.table.write(name, version, &value))?;
            Ok(won.then_some(outcome))
        })
    }

    fn enter_pool(&mut self) -> Result<()> {
        let key = self.scope.key.clone();
        let stored = self.update(&self.in_pool("pool"), |row, _| match row {
            Some(row) => Ok((parse::<PoolState>(row)?.key, None)),
            None => Ok((key.clone(), Some(encode(&PoolState { key: key.clone() })))),
        })?;
        self.scope.check_key(&stored)
    }

    fn change(
        &mut self,
        space: u64,
        apply: impl Fn(&mut Record, Option<i64>) -> Answer,
    ) -> Result<Answer> {
        self.update(&self.in_pool(space), |row, server_ms| {
            let mut record = record(row)?;
            let answer = apply(&mut record, server_ms);
            Ok((answer, matches!(answer, Answer::Granted { .. }).then(|| slot_value(record))))
        })
    }

    fn extend(
        &mut self,
        terms: &Terms,
        local: Local,
        apply: fn(&mut Record, &Terms, i64) -> Answer,
    ) -> Result<Answer> {
        let own_ms = self.clock.now_ms(local);
        let answer = self.change(terms.space, |record, server_ms| {
            apply(record, terms, server_ms.unwrap_or(own_ms))
        })?;
        if matches!(answer, Answer::Granted { .. }) {
            self.clock.note_grant(local);
        }
        Ok(answer)
    }
}

impl Store for TableStore {
    fn list(&mut self, local: Local) -> Result<Listing> {
        let pool = self.in_pool("");
        // No name in a pool is above "~".
        let (server_ms, rows) = self.table.read(&pool, &self.in_pool('~'))?;
        let (now_ms, mut entries) = (server_ms.unwrap_or(self.clock.now_ms(local)), Vec::new());
        for row in &rows {
            let name = String::from_utf8_lossy(&row.name[pool.len()..]);
            if name == "pool" {
                self.scope.check_key(&parse::<PoolState>(row)?.key)?;
                continue;
            }
            let space = name.parse().map_err(|_| corrupt(&row.name))?;
            entries.push(match parse(row) {
                Ok(SlotState { record, holder }) => Entry::new(space, &record, &holder, now_ms),
                Err(damage) => Entry::damaged(space, damage),
            });
        }
        Ok(Listing { now_ms, entries })
    }

    fn claim(&mut self, terms: &Terms, local: Local) -> Result<Answer> {
        self.enter_pool()?;
        self.extend(terms, local, Record::claim)
    }

    fn renew(&mut self, terms: &Terms, local: Local) -> Result<Answer> {
        self.extend(terms, local, Record::renew)
    }

    fn release(&mut self, terms: &Terms) -> Result<Answer> {
        self.change(terms.space, |record, _| record.release(terms))
    }

    fn repair(&mut self, space: u64, local: Local) -> Result<bool> {
        self.enter_pool()?;
        self.update(&self.in_pool(space), |row, server_ms| {
            let now_ms = server_ms.unwrap_or(local.wall_ms);
            let mut record = match record(row) {
                Err(error) if error.code() == ErrorCode::StoreCorrupt => Record::NEW,
                record => record?,
            };
            let is_free = record.expires_ms <= now_ms || record.renewed_ms > now_ms + WILD_CLOCK_MS;
            record.free(now_ms);
            Ok((is_free, is_free.then(|| slot_value(record))))
        })
    }

    fn reserve(&mut self, block: &Block) -> Result<Option<u64>> {
        let name = format!("counters/{}", self.scope.name);
        self.update(&name, |row, _| {
            let mut counter = row.map_or(Ok(CounterState { last: 0 }), parse)?;
            if counter.last > MAX_VALUE {
                return Err(corrupt(name.as_bytes()));
            }
            let previous = block.reserve(&mut counter.last);
            Ok((previous, previous.map(|_| encode(&counter))))
        })
    }

    fn swap(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply> {
        self.table.swap(name, swap)
    }

    fn purge(&mut self, limit: usize) -> Result<usize> {
        self.table.purge(limit)
    }
}
