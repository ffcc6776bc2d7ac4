//! Connecting to PostgreSQL, and what its errors mean.

use std::time::Duration;

use tokio_postgres::config::SslMode;
use tokio_postgres::{Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::Address;
use super::session::{PgResult, Session, state};
use crate::error::Result;
use crate::store::network::{Server, within};
use crate::{ErrorCode, GenerateError};

impl Server for Address {
    type Client = Session;
    const NAME: &str = "PostgreSQL";

    /// Tries each host in turn. A host's refusal says more than another's silence.
    async fn connect(&self, timeout: Duration) -> Result<Session> {
        let tls = MakeRustlsConnect::new(self.tls()?);
        let mut errors = Vec::new();
        for (config, fallback) in self.hosts()? {
            let timeout = config.get_connect_timeout().map_or(timeout, |&own| own.min(timeout));
            match within::<Self, _>(timeout, self.connect_host(config, fallback, &tls)).await {
                Ok(client) => return Ok(Session::new(client)),
                Err(error) => errors.push(error),
            }
        }
        let error =
            errors.into_iter().min_by_key(|error| error.code() == ErrorCode::StoreUnreachable);
        Err(error.unwrap_or_else(|| ErrorCode::Internal.into()))
    }
}

impl Address {
    async fn connect_host(
        &self,
        mut config: Config,
        fallback: Option<SslMode>,
        tls: &MakeRustlsConnect,
    ) -> Result<Client> {
        let mut outcome = config.connect(tls.clone()).await;
        // The handshake failed, or pg_hba.conf has no rule for a connection of this kind.
        if let (Err(error), Some(mode)) = (&outcome, fallback)
            && (state(error) == "28000" || error.to_string().contains("TLS handshake"))
        {
            outcome = config.ssl_mode(mode).connect(tls.clone()).await.or(outcome);
        }
        let (client, socket) = outcome.map_err(failure)?;
        tokio::spawn(socket);
        if self.checks_durability()? {
            let fsync =
                client.query_typed_one("SELECT current_setting('fsync')::boolean", &[]).await;
            if !fsync.and_then(|row| row.try_get::<_, bool>(0)).map_err(failure)? {
                return Err(GenerateError::new(
                    ErrorCode::StoreNotDurable,
                    "PostgreSQL has fsync off",
                ));
            }
        }
        Ok(client)
    }
}

pub(super) fn failure(error: tokio_postgres::Error) -> GenerateError {
    let Some(server) = error.as_db_error() else {
        let cause =
            std::error::Error::source(&error).map(|cause| format!(": {cause}")).unwrap_or_default();
        let code = if cause.contains("password missing") {
            ErrorCode::StoreDenied
        } else if cause.contains("does not allow writes") {
            ErrorCode::StoreReadOnly
        } else {
            ErrorCode::StoreUnreachable
        };
        return GenerateError::new(code, format_args!("PostgreSQL: {error}{cause}"));
    };
    let (code, message) = match state(&error) {
        // The server's words for these quote the user or the database.
        "28000" => {
            (ErrorCode::StoreDenied, "pg_hba.conf or the role does not allow this connection")
        }
        state if state.starts_with("28") => (ErrorCode::StoreDenied, "authentication failed"),
        "3D000" => (ErrorCode::StoreFailed, "the database does not exist"),
        "42501" => (ErrorCode::StoreDenied, server.message()),
        "25006" => (ErrorCode::StoreReadOnly, server.message()),
        "53100" => (ErrorCode::StoreFull, server.message()),
        state if ["08", "53300", "57"].iter().any(|class| state.starts_with(class)) => {
            (ErrorCode::StoreUnreachable, server.message())
        }
        _ => (ErrorCode::StoreFailed, server.message()),
    };
    GenerateError::new(code, format_args!("PostgreSQL: {message}"))
}

pub(super) fn is_missing_table(error: &tokio_postgres::Error) -> bool {
    matches!(state(error), "42P01" | "3F000")
}

/// Tries again after a serialization failure, a deadlock, or a race to create a row, table or type.
pub(super) async fn retrying<T>(mut work: impl AsyncFnMut() -> PgResult<T>) -> PgResult<T> {
    loop {
        match work().await {
            Err(error)
                if matches!(state(&error), "40001" | "40P01" | "23505" | "42P07" | "42710") => {}
            outcome => return outcome,
        }
    }
}
