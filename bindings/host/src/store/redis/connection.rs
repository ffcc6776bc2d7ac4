//! Connecting to Redis: its URL, the check of its settings, and what its errors mean.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use redis::aio::MultiplexedConnection;
use redis::{
    AsyncConnectionConfig, ConnectionAddr, ConnectionInfo, InfoDict, RedisError, RedisResult,
};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use crate::error::Result;
use crate::store::invalid_url;
use crate::store::network::tls::{self, Check};
use crate::store::network::{Server, checks_durability, refuse_parameter, split_query, within};
use crate::{ErrorCode, GenerateError};

/// The settings without which Redis may forget a write that it has acknowledged, and how each value
/// must start. The `volatile-` policies evict only keys that expire, and ours never do.
const DURABLE: [(&str, &[&str]); 4] = [
    ("appendonly", &["yes"]),
    ("appendfsync", &["always"]),
    ("no-appendfsync-on-rewrite", &["no"]),
    ("maxmemory-policy", &["noeviction", "volatile-"]),
];

#[derive(Clone, PartialEq)]
pub(crate) struct Address {
    /// As a `redis://` URL with no query.
    url: String,
    tls: bool,
    roots: Option<PathBuf>,
    checks_durability: bool,
}

impl Address {
    /// `rest` is what follows the scheme's colon.
    pub(in crate::store) fn parse(rest: &str, tls: bool) -> Result<Self> {
        let (base, query) = split_query(rest)?;
        let mut address =
            Self { url: format!("redis:{base}"), tls, roots: None, checks_durability: true };
        for (name, value) in url::form_urlencoded::parse(query.as_bytes()) {
            match &*name {
                "durability" => address.checks_durability = checks_durability(Some(&value))?,
                "sslrootcert" if !tls => return Err(refuse_parameter(&name, "needs rediss://")),
                "sslrootcert" => {
                    address.roots = (value != "system").then(|| PathBuf::from(&*value))
                }
                _ => {
                    return Err(refuse_parameter(
                        &name,
                        "is unknown; Redis takes durability and sslrootcert",
                    ));
                }
            }
        }
        address.info().map(|_| address)
    }

    fn info(&self) -> Result<ConnectionInfo> {
        self.url.parse().map_err(|_| {
            invalid_url("expected redis://user:password@host:port/database, with one host")
        })
    }

    async fn dial(&self) -> Result<MultiplexedConnection> {
        let info = self.info()?;
        let ConnectionAddr::Tcp(host, port) = info.addr() else {
            return Err(ErrorCode::Internal.into());
        };
        let unreachable = |error: std::io::Error| failure(error.into());
        let socket = TcpStream::connect((&**host, *port)).await.map_err(unreachable)?;
        socket.set_nodelay(true).map_err(unreachable)?;
        if !self.tls {
            return log_in(&info, socket).await;
        }
        let connector =
            TlsConnector::from(Arc::new(tls::config(Check::Name(self.roots.as_deref()), None)?));
        let name =
            host.clone().try_into().map_err(|_| invalid_url("TLS needs a valid host name"))?;
        log_in(&info, connector.connect(name, socket).await.map_err(unreachable)?).await
    }
}

async fn log_in(
    info: &ConnectionInfo,
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
) -> Result<MultiplexedConnection> {
    let config = AsyncConnectionConfig::new().set_response_timeout(None);
    let opened = MultiplexedConnection::new_with_config(info.redis_settings(), stream, config);
    let (connection, driver) = opened.await.map_err(failure)?;
    tokio::spawn(driver);
    Ok(connection)
}

impl Server for Address {
    type Client = MultiplexedConnection;
    const NAME: &str = "Redis";

    async fn connect(&self, timeout: Duration) -> Result<Self::Client> {
        within::<Self, _>(timeout, async {
            let mut connection = self.dial().await?;
            let info: Option<InfoDict> =
                if_allowed(redis::cmd("INFO").query_async(&mut connection).await)?;
            let mode: Option<String> =
                info.and_then(|info| info.get("redis_mode").or(info.get("server_mode")));
            match mode.as_deref() {
                Some("cluster") => return Err(unsupported("Cluster")),
                Some("sentinel") => return Err(unsupported("Sentinel")),
                _ if self.checks_durability => check_durability(&mut connection).await?,
                _ => {}
            }
            Ok(connection)
        })
        .await
    }
}

/// `None` if the server renames the command or forbids it to this user.
fn if_allowed<T>(result: RedisResult<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| {
        if matches!(error.code(), Some("ERR" | "NOPERM")) { Ok(None) } else { Err(failure(error)) }
    })
}

async fn check_durability(connection: &mut MultiplexedConnection) -> Result<()> {
    for (name, allowed) in DURABLE {
        let config: Option<HashMap<String, String>> =
            if_allowed(redis::cmd("CONFIG").arg("GET").arg(name).query_async(connection).await)?;
        let cause = match config.and_then(|mut config| config.remove(name)) {
            Some(found) if allowed.iter().any(|start| found.starts_with(start)) => continue,
            Some(found) => format!("Redis has {name} {found}, and needs {}", allowed[0]),
            None => {
                format!("Redis does not show its {name}; allow CONFIG GET (+config|get in an ACL)")
            }
        };
        return Err(GenerateError::new(ErrorCode::StoreNotDurable, cause));
    }
    Ok(())
}

fn unsupported(mode: &str) -> GenerateError {
    GenerateError::new(
        ErrorCode::StoreFailed,
        format_args!(
            "Redis {mode} is not supported, because a failover can lose writes; use a single server"
        ),
    )
}

pub(super) fn failure(error: RedisError) -> GenerateError {
    // Before Redis 7, a command that fails inside a script has the code ERR, and its own in the text.
    let detail = error.detail().unwrap_or_default();
    let is = |code: &str| error.code() == Some(code) || detail.contains(&format!("{code} "));
    let is_any = |codes: &[&str]| codes.iter().any(|code| is(code));
    let code = if is_any(&["MOVED", "ASK", "CLUSTERDOWN"]) {
        return unsupported("Cluster");
    } else if is_any(&["NOPERM", "ACL failure in", "The user executing the script"]) {
        let cause = format_args!("Redis: the user's ACL refuses this ({detail})");
        return GenerateError::new(ErrorCode::StoreDenied, cause);
    } else if is_any(&["NOAUTH", "WRONGPASS"])
        || error.kind() == redis::ErrorKind::AuthenticationFailed
    {
        ErrorCode::StoreDenied
    } else if is("READONLY") {
        ErrorCode::StoreReadOnly
    } else if is("OOM") {
        ErrorCode::StoreFull
    } else if is("WRONGTYPE") {
        ErrorCode::StoreCorrupt
    } else if is_any(&["LOADING", "BUSY", "MASTERDOWN", "TRYAGAIN"]) || error.code().is_none() {
        ErrorCode::StoreUnreachable
    } else {
        ErrorCode::StoreFailed
    };
    GenerateError::new(code, format_args!("Redis: {error}"))
}
