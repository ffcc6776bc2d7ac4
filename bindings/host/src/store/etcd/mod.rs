//! The etcd store. No key is attached to an etcd lease, which would delete its ceiling.

mod connection;
mod messages;
mod url;

use std::sync::Arc;

use flakeline_core::claim::{Name, Reply, Swap};
use tonic::Code;

use self::connection::{RANGE, TXN, failure};
use self::messages::{
    Compare, PutRequest, RangeRequest, RangeResponse, RequestOp, TARGET_MOD, TxnRequest,
    TxnResponse,
};
pub(crate) use self::url::Address;
use super::network::{Pool, Pools};
use super::table::{Row, Table, TableStore};
use super::{Scope, invalid_url};
use crate::error::Result;
use crate::{ErrorCode, GenerateError};

static POOLS: Pools<Address> = Pools::new();

const NO_CLAIMS: &str = "claims expire by the store's clock, and etcd has none to read; keep them in PostgreSQL, MySQL or Redis";

struct EtcdTable {
    pool: Arc<Pool<Address>>,
    scope: Scope,
    /// The cluster's revision at the last read.
    revision: i64,
    /// The revision at which its history was last checked.
    checked: Option<i64>,
}

impl Address {
    pub(super) fn open(&self, scope: Scope) -> Result<TableStore> {
        if scope.for_claims {
            return Err(invalid_url(NO_CLAIMS));
        }
        let pool = POOLS.get(self);
        let table = EtcdTable { pool, scope: scope.clone(), revision: 0, checked: None };
        Ok(TableStore::new(table, scope))
    }
}

impl EtcdTable {
    fn key(&self, name: &str) -> String {
        format!("{}{name}", self.pool.server.prefix)
    }

    /// etcd keeps every old value until it is told to compact, and stops all writes at its quota.
    /// Long before that, this refuses a new generator. One that is running fails one request for each
    /// hundredth of the limit, which shows in its stats and stops no ID.
    fn check_history(&mut self) -> Result<()> {
        let limit = self.pool.server.max_history;
        if self.checked.is_some_and(|checked| self.revision <= checked + 1 + limit / 100) {
            return Ok(());
        }
        let old = RangeRequest {
            key: self.key(""),
            revision: self.revision - limit,
            ..Default::default()
        };
        let is_kept = old.revision > 0
            && self.pool.run(&self.scope, async |client| {
                match client.call::<_, RangeResponse>(RANGE, old.clone()).await {
                    Err(compacted) if compacted.code() == Code::OutOfRange => Ok(false),
                    read => read.map(|_| true).map_err(failure),
                }
            })?;
        if self.checked.is_some() || !is_kept {
            self.checked = Some(self.revision);
        }
        if is_kept {
            let cause = format_args!(
                "etcd keeps over {limit} old revisions, which will fill its quota; start it with --auto-compaction-retention=1h, or raise max_history in the URL"
            );
            return Err(GenerateError::new(ErrorCode::StoreFull, cause));
        }
        Ok(())
    }
}

impl Table for EtcdTable {
    fn read(&mut self, first: &str, end: &str) -> Result<(Option<i64>, Vec<Row>)> {
        let request = RangeRequest { key: self.key(first), range_end: self.key(end), revision: 0 };
        let RangeResponse { header, kvs } = self.pool.run(&self.scope, async |client| {
            client.call(RANGE, request.clone()).await.map_err(failure)
        })?;
        self.revision = header.revision;
        let rows = kvs.into_iter().map(|mut found| Row {
            name: found.key.split_off(self.pool.server.prefix.len()),
            version: found.mod_revision,
            value: found.value,
        });
        Ok((None, rows.collect()))
    }

    fn write(&mut self, name: &str, version: Option<i64>, value: &str) -> Result<bool> {
        self.check_history()?;
        let (key, mod_revision) = (self.key(name), version.unwrap_or(0));
        let request = TxnRequest {
            compare: Compare { target: TARGET_MOD, key: key.clone(), mod_revision },
            success: RequestOp { request_put: PutRequest { key, value: value.into() } },
        };
        let TxnResponse { succeeded } = self.pool.run(&self.scope, async |client| {
            client.call(TXN, request.clone()).await.map_err(failure)
        })?;
        Ok(succeeded)
    }

    fn swap(&mut self, _: &Name, _: &Swap<'_>) -> Result<Reply> {
        Err(invalid_url(NO_CLAIMS))
    }

    fn purge(&mut self, _: usize) -> Result<usize> {
        Err(invalid_url(NO_CLAIMS))
    }
}
