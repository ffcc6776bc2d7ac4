//! The MySQL and MariaDB store.
//!
//! Each statement is its own transaction, and each read locks its rows, so the isolation level makes
//! no difference. Each write sets a new random version, so a row that matches is a row that changes,
//! and `CLIENT_FOUND_ROWS` makes none either. Names are bytes, which no collation merges.

/// The server's time in Unix milliseconds, whatever the session's time zone.
macro_rules! now_ms {
    () => {
        "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6)) DIV 1000"
    };
}

/// Gives at least one row, which also says what time it is and whether the server takes writes.
macro_rules! select {
    ($columns:literal, $table:literal, $condition:literal) => {
        concat!(
            "SELECT ",
            now_ms!(),
            " AS now, CAST(@@read_only AS CHAR) IN ('0', 'OFF') AS writable, ",
            $columns,
            " FROM (SELECT 1) one LEFT JOIN ",
            $table,
            " ON ",
            $condition,
            " FOR UPDATE"
        )
    };
}

mod claims;
mod connection;
mod url;

use std::sync::Arc;

use flakeline_core::claim::{Name, Reply, Swap};
use sqlx::mysql::{MySqlArguments, MySqlQueryResult, MySqlRow};
use sqlx::{Decode, Executor, MySql, MySqlConnection, Row as _, Type, query};

use self::connection::{CONFLICTS, DUPLICATE_KEY, NO_SUCH_TABLE, failure, number};
pub(crate) use self::url::Address;
use super::Scope;
use super::network::{Pool, Pools};
use super::table::{Row, Table, TableStore};
use crate::error::Result;
use crate::{ErrorCode, GenerateError};

static POOLS: Pools<Address> = Pools::new();

type Query<'a> = sqlx::query::Query<'a, MySql, MySqlArguments>;

struct MysqlTable {
    pool: Arc<Pool<Address>>,
    scope: Scope,
}

impl Address {
    pub(super) fn open(&self, scope: Scope) -> TableStore {
        TableStore::new(MysqlTable { pool: POOLS.get(self), scope: scope.clone() }, scope)
    }
}

fn column<'r, T: Decode<'r, MySql> + Type<MySql>>(row: &'r MySqlRow, name: &str) -> Result<T> {
    row.try_get(name).map_err(failure)
}

fn new_version() -> Result<i64> {
    let random = getrandom::u64().map_err(|error| GenerateError::new(ErrorCode::Internal, error));
    random.map(u64::cast_signed)
}

impl MysqlTable {
    /// Makes the table if it is missing, and repeats a statement that the server has rolled back.
    fn run<T>(&self, work: impl AsyncFn(&mut MySqlConnection) -> sqlx::Result<T>) -> Result<T> {
        let create = if self.scope.for_claims {
            include_str!("claims.sql")
        } else {
            include_str!("records.sql")
        };
        self.pool.run(&self.scope, async |connection| {
            loop {
                let result = work(connection).await;
                match result.as_ref().err().and_then(number) {
                    Some(NO_SUCH_TABLE) => _ = connection.execute(create).await.map_err(failure)?,
                    Some(number) if CONFLICTS.contains(&number) => {}
                    _ => return result.map_err(failure),
                }
            }
        })
    }

    /// The server's time, and the rows that a `select!` found, with their versions.
    fn select<'a>(&self, query: impl Fn() -> Query<'a>) -> Result<(i64, Vec<(i64, MySqlRow)>)> {
        let (mut now_ms, mut found) = (0, Vec::new());
        for row in self.run(async |connection| query().fetch_all(connection).await)? {
            now_ms = column(&row, "now")?;
            // The server itself lets an administrator write to a replica.
            if !column::<bool>(&row, "writable")? {
                return Err(GenerateError::new(ErrorCode::StoreReadOnly, "MySQL has read_only on"));
            }
            found.extend(column::<Option<i64>>(&row, "version")?.map(|version| (version, row)));
        }
        Ok((now_ms, found))
    }

    /// `None` if it changed no row, or found the name taken.
    fn execute<'a>(&self, query: impl Fn() -> Query<'a>) -> Result<Option<MySqlQueryResult>> {
        self.run(async |connection| match query().execute(connection).await {
            Err(error) if number(&error) == Some(DUPLICATE_KEY) => Ok(None),
            done => done.map(|done| Some(done).filter(|done| done.rows_affected() > 0)),
        })
    }
}

impl Table for MysqlTable {
    fn read(&mut self, first: &str, end: &str) -> Result<(Option<i64>, Vec<Row>)> {
        const READ: &str =
            select!("name, version, value", "flakeline_records", "name >= ? AND name < ?");
        let (now_ms, rows) =
            self.select(|| query(READ).bind(first.as_bytes()).bind(end.as_bytes()))?;
        let rows = rows.into_iter().map(|(version, row)| {
            Ok(Row { name: column(&row, "name")?, version, value: column(&row, "value")? })
        });
        Ok((Some(now_ms), rows.collect::<Result<_>>()?))
    }

    fn write(&mut self, name: &str, version: Option<i64>, value: &str) -> Result<bool> {
        const ADD: &str = "INSERT INTO flakeline_records (version, value, name) VALUES (?, ?, ?)";
        const CHANGE: &str =
            "UPDATE flakeline_records SET version = ?, value = ? WHERE name = ? AND version = ?";
        let next = new_version()?;
        let row = |statement| query(statement).bind(next).bind(value).bind(name.as_bytes());
        let done = self.execute(|| version.map_or_else(|| row(ADD), |old| row(CHANGE).bind(old)));
        done.map(|done| done.is_some())
    }

    fn swap(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply> {
        self.swap_claim(name, swap)
    }

    fn purge(&mut self, limit: usize) -> Result<usize> {
        self.purge_claims(limit)
    }
}
