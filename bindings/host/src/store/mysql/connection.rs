//! Connecting to MySQL: the check of its settings, and what its errors mean.

use std::collections::HashMap;
use std::time::Duration;

use sqlx::mysql::MySqlDatabaseError;
use sqlx::{ConnectOptions, Error, Executor, MySqlConnection, Row};

use super::Address;
use crate::error::Result;
use crate::store::network::{Server, before_quote, within};
use crate::{ErrorCode, GenerateError};

pub const DUPLICATE_KEY: u16 = 1062;
pub const NO_SUCH_TABLE: u16 = 1146;
/// The statement lost to a rival, and was rolled back: a deadlock, a deadlock over the table's
/// AUTO_INCREMENT lock, or in MariaDB a row that changed while it waited.
pub const CONFLICTS: [u16; 3] = [1213, 1467, 1020];

/// A server's defaults could leave a write uncommitted, or change what a statement means.
const SESSION: &str = "SET autocommit = 1, sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'";

/// Each row is a name and a value.
const SETTINGS: &str = "
    SHOW GLOBAL VARIABLES WHERE Variable_name IN
        ('version', 'innodb_flush_log_at_trx_commit', 'log_bin', 'sync_binlog');
    SHOW GLOBAL STATUS LIKE 'Innodb_redo_log_enabled';
    SELECT 'a table of Flakeline on the engine', engine FROM information_schema.tables
    WHERE table_schema = DATABASE() AND table_name IN ('flakeline_records', 'flakeline_claims')
        AND engine <> 'InnoDB'";

/// The values with which the server keeps every commit. MariaDB's 3 is stricter than 1.
const DURABLE: [(&str, &[&str]); 4] = [
    ("innodb_flush_log_at_trx_commit", &["1", "3"]),
    ("sync_binlog", &["1"]),
    ("Innodb_redo_log_enabled", &["ON"]),
    ("a table of Flakeline on the engine", &["InnoDB"]),
];

impl Server for Address {
    type Client = MySqlConnection;
    const NAME: &str = "MySQL";

    async fn connect(&self, timeout: Duration) -> Result<Self::Client> {
        within::<Self, _>(timeout, async {
            let (options, checks_durability) = self.options()?;
            let mut connection = options.connect().await.map_err(failure)?;
            connection.execute(SESSION).await.map_err(failure)?;
            let rows = connection.fetch_all(SETTINGS).await.map_err(failure)?;
            let settings = rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get_unchecked(1)?)));
            check(settings.collect::<sqlx::Result<_>>().map_err(failure)?, checks_durability)?;
            Ok(connection)
        })
        .await
    }
}

fn check(mut settings: HashMap<&str, &str>, checks_durability: bool) -> Result<()> {
    if settings.get("version").is_some_and(|version| version.starts_with("5.")) {
        let cause = "MySQL 8 or later is needed, since 5 forgets its counters when it restarts";
        return Err(GenerateError::new(ErrorCode::StoreFailed, cause));
    }
    // After a crash, a commit that the binary log lacks is rolled back.
    if settings.get("log_bin") == Some(&"OFF") {
        settings.remove("sync_binlog");
    }
    for (name, allowed) in DURABLE.into_iter().filter(|_| checks_durability) {
        if let Some(found) = settings.get(name).filter(|found| !allowed.contains(found)) {
            let cause = format_args!("MySQL has {name} {found}, and needs {}", allowed[0]);
            return Err(GenerateError::new(ErrorCode::StoreNotDurable, cause));
        }
    }
    Ok(())
}

pub fn number(error: &Error) -> Option<u16> {
    error.as_database_error()?.try_downcast_ref().map(MySqlDatabaseError::number)
}

pub fn failure(error: Error) -> GenerateError {
    let code = match (number(&error), &error) {
        // No right to the database, table or column; a wrong, expired or locked login; TLS demanded.
        (Some(1044 | 1045 | 1130 | 1142 | 1143 | 1698 | 1820 | 1862 | 3118 | 3159 | 4151), _) => {
            ErrorCode::StoreDenied
        }
        (Some(1290 | 1792 | 1836), _) => ErrorCode::StoreReadOnly,
        (Some(1021 | 1114), _) => ErrorCode::StoreFull,
        // Too many connections; shutting down; a lock, statement or idle connection that timed out.
        (Some(1040 | 1047 | 1053 | 1203 | 1205 | 1226 | 1317 | 1927 | 1969 | 3024 | 4031), _)
        | (None, Error::Io(_) | Error::Tls(_) | Error::Protocol(_)) => ErrorCode::StoreUnreachable,
        (Some(1054), _) | (None, Error::ColumnDecode { .. }) => ErrorCode::StoreCorrupt,
        _ => ErrorCode::StoreFailed,
    };
    let text = error.as_database_error().map_or_else(|| error.to_string(), ToString::to_string);
    GenerateError::new(code, format_args!("MySQL: {}", before_quote(&text)))
}
