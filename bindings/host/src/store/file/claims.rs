//! Claims as files: one for each record, all written under the lock of the fence counter.

use std::fs::{self, ReadDir};
use std::path::PathBuf;
use std::time::Duration;

use flakeline_core::claim::{Name, Record, Reply, State, Swap, digest};
use serde::{Deserialize, Serialize};

use super::cell::{Cell, failure, if_present, retry_if_busy};
use crate::error::Result;
use crate::{ErrorCode, GenerateError, SystemClock, TimeSource};

#[derive(Serialize, Deserialize)]
struct FenceState {
    last: u64,
}

#[derive(Serialize, Deserialize)]
struct RecordState {
    state: i64,
    fence: u64,
    request: u64,
    #[serde(with = "hex")]
    fingerprint: [u8; 32],
    lease_until_ms: i64,
    expires_ms: i64,
    #[serde(with = "hex")]
    result: Vec<u8>,
}

pub(super) struct ClaimFiles {
    folder: PathBuf,
    timeout: Duration,
    /// Where the last purge stopped.
    purging: Option<ReadDir>,
    name_checked: bool,
}

fn load(cell: &Cell) -> Result<Option<Record>> {
    let Some(RecordState {
        state,
        fence,
        request,
        fingerprint,
        lease_until_ms,
        expires_ms,
        result,
    }) = cell.read()?
    else {
        return Ok(None);
    };
    let state = State::from_number(state).ok_or(ErrorCode::StoreCorrupt)?;
    Ok(Some(Record { state, fence, request, fingerprint, lease_until_ms, expires_ms, result }))
}

impl ClaimFiles {
    pub fn new(folder: PathBuf, timeout: Duration) -> Self {
        Self { folder, timeout, purging: None, name_checked: false }
    }

    fn cell(&self, name: impl ToString) -> Cell {
        Cell::new(self.folder.clone(), name)
    }

    /// macOS and Windows ignore case in file names, so `Orders` would get the verdicts of `orders`.
    /// Pools and counters that share files in that way still repeat nothing.
    fn check_folder_name(&mut self) -> Result<()> {
        let (Some(parent), false) = (self.folder.parent(), self.name_checked) else {
            return Ok(());
        };
        let entries = fs::read_dir(parent).map_err(|error| failure(parent, error))?;
        if !entries.flatten().any(|entry| entry.path() == self.folder) {
            let why = "has another name's claims, as this disk ignores case or a final dot";
            let detail = format!("{} {why}; choose another name", self.folder.display());
            return Err(GenerateError::new(ErrorCode::StoreFailed, detail));
        }
        self.name_checked = true;
        Ok(())
    }

    pub fn swap(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply> {
        let (fences, cell) = (self.cell("fence"), self.cell(hex::encode(digest(name.as_bytes()))));
        let locked = fences.lock(self.timeout)?;
        self.check_folder_name()?;
        let mut last = fences.read()?.map_or(0, |FenceState { last }| last);
        let Record { state, fence, request, fingerprint, lease_until_ms, expires_ms, result } =
            match swap.apply(load(&cell)?, SystemClock.unix_ms(), &mut last) {
                Ok(record) => record,
                Err(reply) => return Ok(reply),
            };
        if swap.fingerprint.is_some() {
            locked.write_or_fail(&FenceState { last })?;
        }
        cell.replace(&RecordState {
            state: state as i64,
            fence,
            request,
            fingerprint,
            lease_until_ms,
            expires_ms,
            result,
        })?;
        Ok(Reply::Written(fence))
    }

    /// Looks at the next `limit` records of the folder.
    pub fn purge(&mut self, limit: usize) -> Result<usize> {
        let fences = self.cell("fence");
        let _locked = fences.lock(self.timeout)?;
        fences.read::<FenceState>()?;
        let fail = |error| failure(&self.folder, error);
        let mut entries =
            self.purging.take().map_or_else(|| fs::read_dir(&self.folder), Ok).map_err(fail)?;
        let paths = entries.by_ref().flatten().map(|entry| entry.path());
        let paths: Vec<_> = paths
            .filter(|path| {
                path.extension() == Some("state".as_ref()) && !path.ends_with("fence.state")
            })
            .take(limit)
            .collect();
        let mut removed = 0;
        for path in &paths {
            let record = load(&self.cell(path.file_stem().unwrap_or_default().display()));
            if matches!(record, Ok(Some(record)) if record.expires_ms <= SystemClock.unix_ms()) {
                if_present(retry_if_busy(|| fs::remove_file(path))).map_err(fail)?;
                removed += 1;
            }
        }
        self.purging = (paths.len() == limit).then_some(entries);
        Ok(removed)
    }
}
