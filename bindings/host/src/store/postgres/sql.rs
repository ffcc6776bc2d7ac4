//! The statements. Each runs alone, in autocommit, so a pooler in transaction mode is no obstacle.
//! The tables' schema is put before each `flakeline_` when a statement is run.

/// Starts a statement with the server's clock, and makes its commit wait for the disk even where the
/// role or the server says not to.
macro_rules! durably {
    ($rest:literal) => {
        concat!(
            "WITH clock AS MATERIALIZED (
                SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now,
                    set_config('synchronous_commit', CASE current_setting('synchronous_commit')
                        WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, true)
            )",
            $rest
        )
    };
}

pub(super) use durably;

pub const READ_POOL: &str = "SELECT format, key FROM flakeline_pools WHERE pool = $1";

pub const ADD_POOL: &str =
    "INSERT INTO flakeline_pools (pool, format, key) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";

pub const ADD_SLOT: &str = "
    INSERT INTO flakeline_slots (pool, space, ceiling_ms, previous_ms, token, request, holder, renewed_ms, expires_ms)
    VALUES ($1, $2, $3, $3, 0, 0, '', $3, $3) ON CONFLICT DO NOTHING";

pub const LIST: &str = durably!(
    "SELECT now, space, ceiling_ms, holder, renewed_ms, expires_ms
    FROM clock LEFT JOIN flakeline_slots ON pool = $1"
);

/// The row is locked where it is chosen. A choice made without the lock can be stale by the time of
/// the update, which then grants one range twice.
pub const CLAIM: &str = durably!(
    ", chosen AS MATERIALIZED (
        SELECT s.*, s.request = $3 AS retried FROM flakeline_slots s, clock
        WHERE pool = $1 AND space = $2 AND $4 <= now + $6
            AND (request = $3 OR (expires_ms <= now AND ceiling_ms < $7))
        FOR UPDATE OF s SKIP LOCKED
    ), changed AS (
        UPDATE flakeline_slots s SET
            token = CASE WHEN retried THEN chosen.token ELSE chosen.token + 1 END,
            previous_ms = CASE WHEN retried THEN chosen.previous_ms ELSE chosen.ceiling_ms END,
            ceiling_ms = greatest(chosen.ceiling_ms, $4),
            request = $3, holder = $8, renewed_ms = now, expires_ms = now + $5
        FROM chosen, clock WHERE s.pool = chosen.pool AND s.space = chosen.space
        RETURNING s.token, s.previous_ms, s.ceiling_ms
    ), added AS (
        INSERT INTO flakeline_slots (pool, space, ceiling_ms, previous_ms, token, request, holder, renewed_ms, expires_ms)
        SELECT $1, $2, $4, $9, 1, $3, $8, now, now + $5 FROM clock
        WHERE $4 <= now + $6 AND NOT EXISTS (SELECT FROM flakeline_slots WHERE pool = $1 AND space = $2)
        ON CONFLICT DO NOTHING RETURNING token, previous_ms, ceiling_ms
    )
    SELECT now, granted.* FROM clock LEFT JOIN (TABLE changed UNION ALL TABLE added) granted ON true"
);

/// `intact` is false if the record is missing, or older than what the store has acknowledged.
pub const RENEW: &str = durably!(
    ", changed AS (
        UPDATE flakeline_slots
        SET ceiling_ms = greatest(ceiling_ms, $4), request = $8, renewed_ms = now, expires_ms = now + $5
        FROM clock WHERE pool = $1 AND space = $2 AND request IN ($3, $8) AND token = $7
            AND ceiling_ms >= $9 AND $4 <= now + $6
        RETURNING token, previous_ms, ceiling_ms
    )
    SELECT now, changed.*, EXISTS (
        SELECT FROM flakeline_slots WHERE pool = $1 AND space = $2
            AND (token > $7 OR token = $7 AND (request = 0 OR ceiling_ms >= $9))
    ) AS intact FROM clock LEFT JOIN changed ON true"
);

pub const RELEASE: &str = durably!(
    "UPDATE flakeline_slots SET ceiling_ms = $5, request = 0, expires_ms = $6
    FROM clock WHERE pool = $1 AND space = $2 AND request IN ($3, $7) AND token = $4
    RETURNING token, previous_ms, ceiling_ms"
);

pub const REPAIR: &str = durably!(
    "UPDATE flakeline_slots SET ceiling_ms = now, request = 0, expires_ms = $3
    FROM clock WHERE pool = $1 AND space = $2 AND expires_ms <= now RETURNING space"
);

pub const ADD_COUNTER: &str =
    "INSERT INTO flakeline_counters (name, format, last) VALUES ($1, $2, 0) ON CONFLICT DO NOTHING";

pub const RESERVE: &str = durably!(
    ", chosen AS MATERIALIZED (
        SELECT name, format, greatest(last, $3 - 1) AS previous FROM flakeline_counters
        WHERE name = $1 AND last >= $5 FOR UPDATE
    ), changed AS (
        UPDATE flakeline_counters c SET last = previous + least($4, 9223372036854775807 - previous)
        FROM chosen, clock WHERE c.name = chosen.name AND chosen.format = $2
    )
    SELECT format, previous FROM chosen"
);
