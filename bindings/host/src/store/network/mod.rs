//! What the servers' stores share: connections, TLS, and how a parameter is refused.

mod pool;
pub(super) mod tls;

pub(super) use pool::{Pool, Pools, Server, within};

use super::invalid_url;
use crate::error::Result;
use crate::{ErrorCode, GenerateError};

/// Names a parameter, and never its value.
pub(super) fn refuse_parameter(name: &str, why: &str) -> GenerateError {
    let name: String = name.escape_debug().take(64).collect();
    GenerateError::new(ErrorCode::StoreUrlInvalid, format_args!("the parameter {name} {why}"))
}

/// A server's or a client's message up to the first name that it quotes, which may be from the URL.
pub(super) fn before_quote(message: &str) -> &str {
    let quote = [" '", " \"", " `"].iter().filter_map(|quote| message.find(quote)).min();
    &message[..quote.unwrap_or(message.len())]
}

/// Splits a URL from its query. An `@` after the `?` may mean that the `?` is part of a password.
pub(super) fn split_query(url: &str) -> Result<(&str, &str)> {
    let (base, query) = url.split_once('?').unwrap_or((url, ""));
    if base.matches('@').count() > 1 || query.contains('@') || url.contains('#') {
        return Err(invalid_url("percent-encode any @, ? or # in the password or a parameter"));
    }
    Ok((base, query))
}

/// Whether the server's settings are checked, given the value of `durability`.
pub(super) fn checks_durability(value: Option<&str>) -> Result<bool> {
    match value {
        None => Ok(true),
        Some("unchecked") => Ok(false),
        Some(_) => Err(refuse_parameter("durability", "can only be unchecked")),
    }
}
