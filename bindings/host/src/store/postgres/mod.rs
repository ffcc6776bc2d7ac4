//! The PostgreSQL store.

mod claims;
mod connection;
mod parameters;
mod password_file;
mod session;
mod sql;
mod tables;
mod url;

use std::sync::Arc;

use flakeline_core::claim::{Name, Reply, Swap};
use flakeline_core::generate::{Answer, Block, Record, Terms};
use tokio_postgres::Row;
use tokio_postgres::types::FromSql;

use self::connection::{failure, is_missing_table, retrying};
pub(crate) use self::parameters::Address;
use self::session::Value::{self, Int, Text};
use super::network::{Pool, Pools};
use super::{Entry, FORMAT, Listing, Local, Scope, Store, check_format, holder};
use crate::error::Result;
use crate::{ErrorCode, GenerateError};

static POOLS: Pools<Address> = Pools::new();

pub(super) struct PostgresStore {
    pool: Arc<Pool<Address>>,
    scope: Scope,
    /// The tables' schema, once it has been found.
    schema: Option<String>,
    /// Whether the pool's own row has been seen, and matches.
    pool_exists: bool,
    purged_to_ms: i64,
}

impl Address {
    pub(super) fn open(&self, scope: Scope) -> PostgresStore {
        PostgresStore {
            pool: POOLS.get(self),
            scope,
            schema: None,
            pool_exists: false,
            purged_to_ms: 0,
        }
    }
}

fn column<'a, T: FromSql<'a>>(row: &'a Row, name: &str) -> Result<T> {
    row.try_get(name).map_err(|_| {
        GenerateError::new(
            ErrorCode::StoreCorrupt,
            format_args!("PostgreSQL: the column {name} is not as Flakeline made it"),
        )
    })
}

fn only(rows: &[Row]) -> Result<&Row> {
    rows.first().ok_or_else(|| {
        GenerateError::new(ErrorCode::StoreCorrupt, "PostgreSQL: a table or a row has vanished")
    })
}

fn granted(row: &Row) -> Result<Option<Answer>> {
    let Some(token) = column::<Option<i64>>(row, "token")? else { return Ok(None) };
    Ok(Some(Answer::Granted {
        token: token as u64,
        previous_ms: column(row, "previous_ms")?,
        ceiling_ms: column(row, "ceiling_ms")?,
    }))
}

fn claim_or_renewal(terms: &Terms, rest: [Value; 3]) -> impl Iterator<Item = Value> {
    let Terms { space, request, ceiling_ms, lease_ms, max_ahead_ms, .. } = *terms;
    [space as i64, request as i64, ceiling_ms, lease_ms, max_ahead_ms]
        .map(Int)
        .into_iter()
        .chain(rest)
}

fn answer(row: &Row, terms: &Terms) -> Result<Answer> {
    Ok(granted(row)?.or(terms.skew(column(row, "now")?)).unwrap_or(Answer::Refused))
}

impl PostgresStore {
    /// Runs a statement whose first parameter is the scope's name. The tables are found,
    /// or made, for the first. If they have been dropped since, no statement gives a row.
    fn query(
        &mut self,
        statement: &str,
        rest: impl IntoIterator<Item = Value>,
    ) -> Result<Vec<Row>> {
        let Self { pool, scope, schema, .. } = self;
        let schema = match schema {
            Some(schema) => schema,
            None => schema.insert(pool.run(scope, async |session| {
                tables::find_or_create(&mut session.client, &pool.server, scope.for_claims).await
            })?),
        };
        let prepare = scope.for_claims && statement != claims::PURGE;
        let statement = tables::qualify(statement, schema);
        let values: Vec<_> = [Text(scope.name.clone())].into_iter().chain(rest).collect();
        pool.run(scope, async |session| {
            let run = async || match prepare {
                true => session.query_prepared(&statement, &values).await,
                false => session.query(&statement, &values).await,
            };
            match retrying(run).await {
                Err(error) if is_missing_table(&error) => Ok(Vec::new()),
                rows => rows.map_err(failure),
            }
        })
    }

    fn check_pool(&mut self) -> Result<bool> {
        if !self.pool_exists
            && let Some(row) = self.query(sql::READ_POOL, [])?.pop()
        {
            check_format(column(&row, "format")?)?;
            self.scope.check_key(column(&row, "key")?)?;
            self.pool_exists = true;
        }
        Ok(self.pool_exists)
    }

    fn enter_pool(&mut self) -> Result<()> {
        if !self.check_pool()? {
            self.query(sql::ADD_POOL, [Int(FORMAT), Text(self.scope.key.clone())])?;
            self.check_pool()?;
        }
        Ok(())
    }
}

impl Store for PostgresStore {
    fn list(&mut self, _: Local) -> Result<Listing> {
        self.check_pool()?;
        let rows = self.query(sql::LIST, [])?;
        let now_ms = column(only(&rows)?, "now")?;
        let mut entries = Vec::new();
        for row in &rows {
            let Some(space) = column::<Option<i64>>(row, "space")? else { continue };
            let record = Record {
                ceiling_ms: column(row, "ceiling_ms")?,
                renewed_ms: column(row, "renewed_ms")?,
                expires_ms: column(row, "expires_ms")?,
                ..Record::NEW
            };
            entries.push(Entry::new(space as u64, &record, column(row, "holder")?, now_ms));
        }
        Ok(Listing { now_ms, entries })
    }

    fn claim(&mut self, terms: &Terms, _: Local) -> Result<Answer> {
        self.enter_pool()?;
        let values =
            claim_or_renewal(terms, [Int(terms.below_ms), Text(holder()), Int(Record::NEVER)]);
        answer(only(&self.query(sql::CLAIM, values)?)?, terms)
    }

    fn renew(&mut self, terms: &Terms, _: Local) -> Result<Answer> {
        let rest = [terms.token as i64, terms.next_request as i64, terms.granted_ms].map(Int);
        match self.query(sql::RENEW, claim_or_renewal(terms, rest))?.first() {
            Some(row) if column(row, "intact")? => answer(row, terms),
            _ => Ok(Answer::StateLost),
        }
    }

    fn release(&mut self, terms: &Terms) -> Result<Answer> {
        let values = [
            terms.space as i64,
            terms.request as i64,
            terms.token as i64,
            terms.ceiling_ms,
            Record::NEVER,
            terms.next_request as i64,
        ];
        let rows = self.query(sql::RELEASE, values.map(Int))?;
        Ok(rows.first().map(granted).transpose()?.flatten().unwrap_or(Answer::Refused))
    }

    fn repair(&mut self, space: u64, _: Local) -> Result<bool> {
        self.enter_pool()?;
        let values = || [Int(space as i64), Int(Record::NEVER)];
        self.query(sql::ADD_SLOT, values())?;
        Ok(!self.query(sql::REPAIR, values())?.is_empty())
    }

    fn reserve(&mut self, block: &Block) -> Result<Option<u64>> {
        let values =
            || [FORMAT, block.start as i64, block.count as i64, block.granted as i64].map(Int);
        let mut rows = self.query(sql::RESERVE, values())?;
        if rows.is_empty() && block.granted == 0 {
            self.query(sql::ADD_COUNTER, [Int(FORMAT)])?;
            rows = self.query(sql::RESERVE, values())?;
        }
        let Some(row) = rows.first() else { return Ok(None) };
        check_format(column(row, "format")?)?;
        Ok(Some(column::<i64>(row, "previous")? as u64))
    }

    fn swap(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply> {
        self.swap_claim(name, swap)
    }

    fn purge(&mut self, limit: usize) -> Result<usize> {
        self.purge_claims(limit)
    }
}
