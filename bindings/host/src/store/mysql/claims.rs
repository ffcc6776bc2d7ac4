//! Claims on MySQL.

use flakeline_core::claim::{Name, Record, Reply, State, Swap};
use sqlx::mysql::MySqlRow;
use sqlx::query;

use super::{MysqlTable, column, new_version};
use crate::ErrorCode;
use crate::error::Result;
use crate::store::table::race;
use crate::store::{FORMAT, check_format};

const READ: &str = select!(
    "version, format, state, fence, request, fingerprint, lease_until_ms, expires_ms, result",
    "flakeline_claims",
    "name = ?"
);

/// A row with state 0, which counts as absent. An INSERT draws its fence before it locks anything,
/// so a rival could draw a higher one and come and go first. This gives `REPLACE` a row to lock.
const RESERVE: &str = "INSERT INTO flakeline_claims
    (name, version, format, state, request, fingerprint, lease_until_ms, expires_ms, result)
    VALUES (?, ?, ?, 0, 0, '', 0, ? + 60000, '')";

/// A fence of NULL draws a new one, while the old row is locked.
const REPLACE: &str = "REPLACE INTO flakeline_claims
    (name, version, format, state, fence, request, fingerprint, lease_until_ms, expires_ms, result)
    SELECT name, ?, format, ?, ?, ?, ?, ?, ?, ? FROM flakeline_claims
    WHERE name = ? AND version = ? FOR UPDATE";

const PURGE: &str = concat!(
    "DELETE FROM flakeline_claims WHERE expires_ms <= ",
    now_ms!(),
    " AND format = ? ORDER BY expires_ms LIMIT ?"
);

fn record(row: &MySqlRow) -> Result<Option<Record>> {
    check_format(column(row, "format")?)?;
    let state @ 1.. = column(row, "state")? else { return Ok(None) };
    let fingerprint = column::<&[u8]>(row, "fingerprint")?.try_into();
    Ok(Some(Record {
        state: State::from_number(state).ok_or(ErrorCode::StoreCorrupt)?,
        fence: column::<i64>(row, "fence")? as u64,
        request: column::<i64>(row, "request")? as u64,
        fingerprint: fingerprint.map_err(|_| ErrorCode::StoreCorrupt)?,
        lease_until_ms: column(row, "lease_until_ms")?,
        expires_ms: column(row, "expires_ms")?,
        result: column(row, "result")?,
    }))
}

impl MysqlTable {
    pub(super) fn swap_claim(&self, name: &Name, swap: &Swap<'_>) -> Result<Reply> {
        let name = [self.scope.name.as_bytes(), b"/", name.as_bytes()].concat();
        race(&self.scope, || self.try_swap(&name, swap))
    }

    /// `None` if a rival wrote first.
    fn try_swap(&self, name: &[u8], swap: &Swap<'_>) -> Result<Option<Reply>> {
        let (now_ms, rows) = self.select(|| query(READ).bind(name))?;
        let stored = rows.first().map_or(Ok(None), |(_, row)| record(row))?;
        let new = match swap.apply(stored, now_ms, &mut 0) {
            Ok(new) => new,
            Err(found) => return Ok(Some(found)),
        };
        let version = rows.first().map_or_else(new_version, |&(version, _)| Ok(version))?;
        let reserve = || query(RESERVE).bind(name).bind(version).bind(FORMAT).bind(now_ms);
        if rows.is_empty() && self.execute(reserve)?.is_none() {
            return Ok(None);
        }
        let (next, kept_fence) = (new_version()?, swap.fingerprint.is_none().then_some(new.fence));
        let done = self.execute(|| {
            query(REPLACE)
                .bind(next)
                .bind(new.state as i64)
                .bind(kept_fence)
                .bind(new.request)
                .bind(&new.fingerprint[..])
                .bind(new.lease_until_ms)
                .bind(new.expires_ms)
                .bind(&new.result)
                .bind(name)
                .bind(version)
        })?;
        Ok(done.map(|done| Reply::Written(kept_fence.unwrap_or(done.last_insert_id()))))
    }

    pub(super) fn purge_claims(&self, limit: usize) -> Result<usize> {
        let done = self.execute(|| query(PURGE).bind(FORMAT).bind(limit as u64))?;
        Ok(done.map_or(0, |done| done.rows_affected() as usize))
    }
}
