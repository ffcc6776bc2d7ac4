//! Claims on Redis.

use flakeline_core::claim::{Expect, Name, Record, Reply, State, Swap};
use redis::ToRedisArgs;

use super::RedisStore;
use crate::error::Result;
use crate::store::{FORMAT, check_format};

/// A record as `claims.lua` writes it.
fn parse(bytes: &[u8]) -> Option<Record> {
    let mut parts = bytes.splitn(6, |&byte| byte == b' ');
    let mut number = || str::from_utf8(parts.next()?).ok()?.parse::<i64>().ok();
    let (state, fence, request) =
        (State::from_number(number()?)?, number()? as u64, number()? as u64);
    let (lease_until_ms, expires_ms) = (number()?, number()?);
    let (&fingerprint, result) = parts.next()?.split_first_chunk()?;
    Some(Record {
        state,
        fence,
        request,
        fingerprint,
        lease_until_ms,
        expires_ms,
        result: result.into(),
    })
}

impl RedisStore {
    /// Returns the script's verdict, its number and its record.
    fn on_claims(
        &mut self,
        operation: &str,
        arguments: impl ToRedisArgs,
    ) -> Result<(String, i64, Vec<u8>)> {
        let (verdict, format, number, record): (_, String, _, _) = self.run(
            include_str!("claims.lua"),
            &["claims", "claims-expiry"],
            (operation, FORMAT, arguments),
        )?;
        check_format(format.parse().map_err(|_| self.corrupt("claims"))?)?;
        Ok((verdict, number, record))
    }

    pub(super) fn swap_claim(&mut self, name: &Name, swap: &Swap<'_>) -> Result<Reply> {
        let (operation, expected) = match swap.expect {
            Expect::Absent => ("absent", String::new()),
            Expect::Unchanged(request, until_ms) => ("unchanged", format!("{request} {until_ms}")),
            Expect::Holder(fence) => ("holder", fence.to_string()),
        };
        let Swap { state, request, lease_ms, keep_ms, result, .. } = *swap;
        let fingerprint = swap.fingerprint.as_ref().map_or(&[][..], |bytes| bytes);
        let arguments = (
            name.as_bytes(),
            expected,
            state as i64,
            request,
            fingerprint,
            lease_ms,
            keep_ms,
            result,
        );
        let (verdict, number, record) = self.on_claims(operation, arguments)?;
        Ok(match &*verdict {
            "written" => Reply::Written(number as u64),
            _ if record.is_empty() => Reply::Found(None, number),
            _ => Reply::Found(Some(parse(&record).ok_or_else(|| self.corrupt("claims"))?), number),
        })
    }

    pub(super) fn purge_claims(&mut self, limit: usize) -> Result<usize> {
        self.on_claims("purge", limit).map(|(_, removed, _)| removed as usize)
    }
}
