//! The store that needs no server. A slot is held by a file lock, so it is free the moment its holder dies.

mod cell;
mod claims;

use std::collections::BTreeMap;
use std::path::PathBuf;

use flakeline_core::claim::{Name, Reply, Swap};
use flakeline_core::generate::{Answer, Block, Record, Terms};
use serde::{Deserialize, Serialize};

use self::cell::{Cell, Locked, failure, if_present};
use self::claims::ClaimFiles;
use super::clock::SteadyClock;
use super::state::{CounterState, PoolState};
use super::{Entry, Listing, Local, Scope, Store, holder};
use crate::ErrorCode;
use crate::error::Result;

#[derive(Serialize, Deserialize)]
struct SlotState {
    ceiling_ms: i64,
    token: u64,
    holder: String,
}

pub(super) struct FileStore {
    root: PathBuf,
    scope: Scope,
    held: BTreeMap<u64, (Locked, Record)>,
    clock: SteadyClock,
    claims: ClaimFiles,
}

fn save(locked: &Locked, record: &Record) -> Result<bool> {
    locked.write(&SlotState {
        ceiling_ms: record.ceiling_ms,
        token: record.token,
        holder: holder(),
    })
}

/// A record as whoever has its lock finds it: free.
fn load(cell: &Cell) -> Result<(Record, String)> {
    Ok(match cell.read()? {
        Some(SlotState { ceiling_ms, token, holder }) => {
            (Record { ceiling_ms, token, ..Record::NEW }, holder)
        }
        None => (Record::NEW, String::new()),
    })
}

impl FileStore {
    pub fn new(root: PathBuf, scope: Scope) -> Self {
        let claims = ClaimFiles::new(root.join("claims").join(&scope.name), scope.timeout);
        Self { root, scope, held: BTreeMap::new(), clock: SteadyClock::default(), claims }
    }

    fn folder(&self) -> PathBuf {
        self.root.join("pools").join(&self.scope.name)
    }

    fn cell(&self, name: impl ToString) -> Cell {
        Cell::new(self.folder(), name)
    }

    fn counter(&self) -> Cell {
        Cell::new(self.root.join("counters"), &self.scope.name)
    }

    /// The counter's highest reserved value, or 0.
    pub fn last(&self) -> Result<u64> {
        Ok(self.counter().read()?.map_or(0, |CounterState { last }| last))
    }

    /// Returns whether the pool exists.
    fn check_pool(&self) -> Result<bool> {
        self.cell("pool")
            .read()?
            .map_or(Ok(false), |PoolState { key }| self.scope.check_key(&key).map(|()| true))
    }

    fn enter_pool(&self) -> Result<()> {
        if !self.check_pool()? {
            let locked = self.cell("pool").lock(self.scope.timeout)?;
            if !self.check_pool()? {
                locked.write_or_fail(&PoolState { key: self.scope.key.clone() })?;
            }
        }
        Ok(())
    }

    /// Applies a change to a copy of a held record, and keeps it only once it is on disk.
    fn change(&mut self, space: u64, apply: impl FnOnce(&mut Record) -> Answer) -> Result<Answer> {
        let Some((locked, record)) = self.held.get_mut(&space) else { return Ok(Answer::Refused) };
        let mut changed = *record;
        let answer = apply(&mut changed);
        if changed != *record && !save(locked, &changed)? {
            self.held.remove(&space);
            return Ok(Answer::Refused);
        }
        *record = changed;
        Ok(answer)
    }

    fn extend(
        &mut self,
        terms: &Terms,
        local: Local,
        apply: fn(&mut Record, &Terms, i64) -> Answer,
    ) -> Result<Answer> {
        let now_ms = self.clock.now_ms(local);
        let endless = Terms { lease_ms: i64::MAX / 2, ..*terms };
        let answer = self.change(terms.space, |record| apply(record, &endless, now_ms))?;
        if matches!(answer, Answer::Granted { .. }) {
            self.clock.note_grant(local);
        }
        Ok(answer)
    }

    /// Unlocks a space that no grant holds.
    fn unlock_if_free(&mut self, space: u64) {
        self.held.retain(|&held, (_, record)| held != space || record.request != 0);
    }
}

impl Store for FileStore {
    fn list(&mut self, local: Local) -> Result<Listing> {
        self.check_pool()?;
        let folder = self.folder();
        let files = if_present(
            std::fs::read_dir(&folder).and_then(Iterator::collect::<std::io::Result<Vec<_>>>),
        );
        let files = files.map_err(|error| failure(&folder, error))?.unwrap_or_default();
        let spaces =
            files.iter().filter_map(|file| file.path().file_stem()?.to_str()?.parse().ok());
        let entry = |space: u64| {
            let cell = self.cell(space);
            let mut entry = match load(&cell) {
                Ok((record, holder)) => Entry::new(space, &record, &holder, 0),
                Err(damage) => Entry::damaged(space, damage),
            };
            (entry.seen.alive_ms, entry.expires_ms) = (cell.is_locked()?.then_some(i64::MAX), None);
            Ok(entry)
        };
        let entries = spaces
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .map(entry)
            .collect::<Result<_>>()?;
        Ok(Listing { now_ms: self.clock.now_ms(local), entries })
    }

    fn claim(&mut self, terms: &Terms, local: Local) -> Result<Answer> {
        self.enter_pool()?;
        if !self.held.contains_key(&terms.space) {
            let cell = self.cell(terms.space);
            let Some(locked) = cell.try_lock(self.scope.timeout)? else {
                return Ok(Answer::Refused);
            };
            self.held.insert(terms.space, (locked, load(&cell)?.0));
        }
        let answer = self.extend(terms, local, Record::claim);
        self.unlock_if_free(terms.space);
        answer
    }

    fn renew(&mut self, terms: &Terms, local: Local) -> Result<Answer> {
        // The folder may have been removed or restored since the last write.
        let on_disk = Record { request: terms.request, ..load(&self.cell(terms.space))?.0 };
        if on_disk.refuse_renewal(terms, terms.ceiling_ms) == Some(Answer::StateLost) {
            self.held.remove(&terms.space);
            return Ok(Answer::StateLost);
        }
        self.extend(terms, local, Record::renew)
    }

    fn release(&mut self, terms: &Terms) -> Result<Answer> {
        let answer = self.change(terms.space, |record| record.release(terms));
        // After a failed write the higher ceiling stays, and the slot is freed all the same.
        if answer != Ok(Answer::Refused) {
            self.held.remove(&terms.space);
        }
        answer
    }

    fn repair(&mut self, space: u64, local: Local) -> Result<bool> {
        self.enter_pool()?;
        let cell = self.cell(space);
        let Some(locked) = cell.try_lock(self.scope.timeout)? else { return Ok(false) };
        let mut record = match load(&cell) {
            Err(error) if error.code() == ErrorCode::StoreCorrupt => Record::NEW,
            loaded => loaded?.0,
        };
        record.free(local.wall_ms);
        save(&locked, &record)
    }

    fn reserve(&mut self, block: &Block) -> Result<Option<u64>> {
        let locked = self.counter().lock(self.scope.timeout)?;
        let mut last = self.last()?;
        let Some(previous) = block.reserve(&mut last) else { return Ok(None) };
        locked.write_or_fail(&CounterState { last }).map(|()| Some(previous))
    }

    fn swap(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply> {
        self.claims.swap(name, swap)
    }

    fn purge(&mut self, limit: usize) -> Result<usize> {
        self.claims.purge(limit)
    }
}
