//! Claims on PostgreSQL.

use flakeline_core::claim::{Expect, Name, Record, Reply, State, Swap};
use tokio_postgres::Row;

use super::session::Value::{Bytes, Int};
use super::sql::durably;
use super::{PostgresStore, column, only};
use crate::ErrorCode;
use crate::error::Result;
use crate::store::{FORMAT, check_format};

/// Writes where there is no live record. The advisory lock stands in for the row that is not there
/// yet, so the fence is drawn after every earlier holder's. A record that is plainly live is not
/// locked, so a repeated request writes nothing to the log.
const ADD: &str = durably!(
    "INSERT INTO flakeline_claims AS c (scope, name, format, state, request, lease_until_ms, expires_ms, result, fingerprint)
    SELECT $1, $2, $3, $4, $5, now + $6, now + $6 + $7, $8, $9
    FROM clock, pg_advisory_xact_lock(hashtextextended($1 || $2::text, 0))
    WHERE NOT EXISTS (SELECT FROM flakeline_claims WHERE scope = $1 AND name = $2 AND expires_ms > now)
    ON CONFLICT (scope, name) DO UPDATE SET
        (state, fence, request, fingerprint, lease_until_ms, expires_ms, result) = (excluded.state, excluded.fence,
            excluded.request, excluded.fingerprint, excluded.lease_until_ms, excluded.expires_ms, excluded.result)
    WHERE c.expires_ms <= excluded.lease_until_ms - $6 AND c.format = $3
    RETURNING fence"
);

/// `HOLDER` is replaced for a new holder. The row cannot change between the draw of its fence and
/// the write, or the condition would fail.
const CHANGE: &str = durably!(
    "UPDATE flakeline_claims SET HOLDER state = $4, request = $5, lease_until_ms = now + $6, expires_ms = now + $6 + $7, result = $8
    FROM clock WHERE scope = $1 AND name = $2 AND format = $3 AND expires_ms > now
        AND (request = $10 AND lease_until_ms = $11 OR fence = $12 AND state = 1)
    RETURNING fence"
);

const READ: &str =
    durably!("SELECT now, c.* FROM clock LEFT JOIN flakeline_claims c ON scope = $1 AND name = $2");

/// Goes on from the last expiry that it removed: the index keeps earlier ones until the next vacuum.
/// It is never prepared, because a plan made while the table was small would read all of it.
/// The format is checked last, or a table with no statistics yet would have all expired rows sorted.
pub const PURGE: &str = "
    DELETE FROM flakeline_claims WHERE format = $3 AND ctid = ANY (ARRAY(
        SELECT ctid FROM flakeline_claims
        WHERE expires_ms BETWEEN $2 AND (extract(epoch FROM now()) * 1000)::bigint
        ORDER BY expires_ms LIMIT $4 FOR UPDATE SKIP LOCKED
    )) RETURNING expires_ms";

fn record(row: &Row) -> Result<Option<Record>> {
    let Some(format) = column(row, "format")? else { return Ok(None) };
    check_format(format)?;
    Ok(Some(Record {
        state: State::from_number(column(row, "state")?).ok_or(ErrorCode::StoreCorrupt)?,
        fence: column::<i64>(row, "fence")? as u64,
        request: column::<i64>(row, "request")? as u64,
        fingerprint: column::<&[u8]>(row, "fingerprint")?
            .try_into()
            .map_err(|_| ErrorCode::StoreCorrupt)?,
        lease_until_ms: column(row, "lease_until_ms")?,
        expires_ms: column(row, "expires_ms")?,
        result: column(row, "result")?,
    }))
}

impl PostgresStore {
    pub(super) fn swap_claim(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply> {
        let change = || {
            CHANGE.replace(
                "HOLDER",
                swap.fingerprint.map_or("", |_| "fence = DEFAULT, fingerprint = $9,"),
            )
        };
        let (statement, expected) = match swap.expect {
            Expect::Absent => (ADD.into(), [0; 3]),
            Expect::Unchanged(request, until_ms) => (change(), [request as i64, until_ms, 0]),
            Expect::Holder(fence) => (change(), [0, 0, fence as i64]),
        };
        let numbers = [FORMAT as u64, swap.state as u64, swap.request, swap.lease_ms, swap.keep_ms];
        let values = [Bytes(name.as_bytes().into())]
            .into_iter()
            .chain(numbers.map(|number| Int(number as i64)))
            .chain(
                [swap.result, &swap.fingerprint.unwrap_or_default()]
                    .map(|bytes| Bytes(bytes.into())),
            )
            .chain(expected.map(Int));
        if swap.expect != Expect::NEVER
            && let Some(row) = self.query(&statement, values)?.first()
        {
            return Ok(Reply::Written(column::<i64>(row, "fence")? as u64));
        }
        let rows = self.query(READ, [Bytes(name.as_bytes().into())])?;
        let now_ms = column(only(&rows)?, "now")?;
        Ok(Reply::Found(record(only(&rows)?)?.filter(|record| record.expires_ms > now_ms), now_ms))
    }

    pub(super) fn purge_claims(&mut self, limit: usize) -> Result<usize> {
        let rows = self.query(PURGE, [self.purged_to_ms, FORMAT, limit as i64].map(Int))?;
        for row in &rows {
            self.purged_to_ms = self.purged_to_ms.max(column(row, "expires_ms")?);
        }
        Ok(rows.len())
    }
}
