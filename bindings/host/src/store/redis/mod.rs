//! The Redis store. Each operation is one script.

mod claims;
mod connection;

use std::sync::Arc;

use flakeline_core::claim::{Name, Reply, Swap};
use flakeline_core::generate::{Answer, Block, MAX_VALUE, Record, Terms};
use redis::{FromRedisValue, Script, ToRedisArgs};

pub(crate) use self::connection::Address;
use super::network::{Pool, Pools};
use super::{Entry, FORMAT, Listing, Local, Scope, Store, check_format, holder};
use crate::error::Result;
use crate::{ErrorCode, GenerateError};

static POOLS: Pools<Address> = Pools::new();

pub(super) struct RedisStore {
    pool: Arc<Pool<Address>>,
    scope: Scope,
}

impl Address {
    pub(super) fn open(&self, scope: Scope) -> RedisStore {
        RedisStore { pool: POOLS.get(self), scope }
    }
}

/// A record and its holder, as `pool.lua` writes them.
fn parse(text: &str) -> Option<(Record, &str)> {
    let mut words = text.splitn(7, ' ');
    let mut number = || words.next()?.parse::<i64>().ok();
    let record = Record {
        ceiling_ms: number()?,
        previous_ms: number()?,
        token: number()?.try_into().ok()?,
        request: number()?.try_into().ok()?,
        renewed_ms: number()?,
        expires_ms: number()?,
    };
    Some((record, words.next()?))
}

impl RedisStore {
    fn key(&self, kind: &str) -> String {
        format!("flakeline:{kind}:{}", self.scope.name)
    }

    fn corrupt(&self, kind: &str) -> GenerateError {
        GenerateError::new(
            ErrorCode::StoreCorrupt,
            format_args!("Redis: {} is not as Flakeline wrote it", self.key(kind)),
        )
    }

    fn run<T: FromRedisValue>(
        &mut self,
        source: &str,
        kinds: &[&str],
        arguments: impl ToRedisArgs,
    ) -> Result<T> {
        let script = Script::new(source);
        let mut call = script.prepare_invoke();
        call.key(kinds.iter().map(|kind| self.key(kind)).collect::<Vec<_>>()).arg(arguments);
        self.pool.run(&self.scope, async |connection| {
            call.invoke_async(connection).await.map_err(connection::failure)
        })
    }

    /// Returns the verdict, the server's clock and the operation's own values.
    fn on_pool(&mut self, operation: &str, terms: &Terms) -> Result<(String, i64, Vec<String>)> {
        let Terms { space, request, next_request, token, granted_ms, .. } = *terms;
        let pool = (operation, FORMAT, self.scope.key.clone(), Record::NEVER);
        let arguments = (
            pool,
            (space, request, next_request, holder(), token),
            (terms.ceiling_ms, granted_ms, terms.lease_ms, terms.max_ahead_ms, terms.below_ms),
        );
        let (verdict, now_ms, format, key, values): (_, _, String, String, _) =
            self.run(include_str!("pool.lua"), &["pool"], arguments)?;
        check_format(format.parse().map_err(|_| self.corrupt("pool"))?)?;
        self.scope.check_key(&key).map(|()| (verdict, now_ms, values))
    }

    fn change(&mut self, operation: &str, terms: &Terms) -> Result<Answer> {
        let (verdict, now_ms, values) = self.on_pool(operation, terms)?;
        match (&*verdict, values.first().and_then(|text| parse(text))) {
            ("granted", Some((record, _))) => Ok(record.granted()),
            ("lost", _) => Ok(Answer::StateLost),
            ("refused", _) => {
                Ok(terms.skew(now_ms).filter(|_| operation != "release").unwrap_or(Answer::Refused))
            }
            _ => Err(self.corrupt("pool")),
        }
    }
}

impl Store for RedisStore {
    fn list(&mut self, _: Local) -> Result<Listing> {
        let (_, now_ms, values) = self.on_pool("list", &Terms::default())?;
        let records =
            values.as_chunks().0.iter().filter(|[field, _]| field != "format" && field != "key");
        let entries = records.map(|[space, text]| {
            let space = space.parse().ok()?;
            Some(match parse(text) {
                Some((record, holder)) => Entry::new(space, &record, holder, now_ms),
                None => Entry::damaged(space, self.corrupt("pool")),
            })
        });
        Ok(Listing {
            now_ms,
            entries: entries.collect::<Option<_>>().ok_or_else(|| self.corrupt("pool"))?,
        })
    }

    fn claim(&mut self, terms: &Terms, _: Local) -> Result<Answer> {
        self.change("claim", terms)
    }

    fn renew(&mut self, terms: &Terms, _: Local) -> Result<Answer> {
        self.change("renew", terms)
    }

    fn release(&mut self, terms: &Terms) -> Result<Answer> {
        self.change("release", terms)
    }

    fn repair(&mut self, space: u64, _: Local) -> Result<bool> {
        Ok(self.change("repair", &Terms { space, ..Terms::default() })? != Answer::Refused)
    }

    fn reserve(&mut self, block: &Block) -> Result<Option<u64>> {
        let arguments =
            (FORMAT, block.start - 1, block.count, MAX_VALUE - block.count, block.granted);
        let (format, previous): (String, String) =
            self.run(include_str!("counter.lua"), &["counter"], arguments)?;
        check_format(format.parse().map_err(|_| self.corrupt("counter"))?)?;
        match previous.parse() {
            Ok(previous @ ..=MAX_VALUE) => Ok(Some(previous)),
            _ if previous == "lost" => Ok(None),
            _ => Err(self.corrupt("counter")),
        }
    }

    fn swap(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply> {
        self.swap_claim(name, swap)
    }

    fn purge(&mut self, limit: usize) -> Result<usize> {
        self.purge_claims(limit)
    }
}
