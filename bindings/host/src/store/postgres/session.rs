//! Runs statements on one connection.

use std::collections::HashSet;

use flakeline_core::claim::digest;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Row};

pub(super) type PgResult<T> = Result<T, tokio_postgres::Error>;

pub(super) enum Value {
    Text(String),
    Int(i64),
    Bytes(Vec<u8>),
}

impl Value {
    fn typed(&self) -> (&(dyn ToSql + Sync), Type) {
        match self {
            Self::Text(text) => (text, Type::TEXT),
            Self::Int(number) => (number, Type::INT8),
            Self::Bytes(bytes) => (bytes, Type::BYTEA),
        }
    }

    /// Made only of digits, so that nothing needs quoting.
    fn literal(&self) -> String {
        match self {
            Self::Text(text) => {
                format!("convert_from(decode('{}', 'hex'), 'UTF8')", hex::encode(text))
            }
            Self::Int(number) => number.to_string(),
            Self::Bytes(bytes) => format!("decode('{}', 'hex')", hex::encode(bytes)),
        }
    }
}

pub(super) fn state(error: &tokio_postgres::Error) -> &str {
    error.code().map_or("", |state| state.code())
}

pub(in crate::store) struct Session {
    pub(super) client: Client,
    /// The statements that were prepared, or `None` once a pooler has lost one.
    prepared: Option<HashSet<String>>,
}

impl Session {
    pub(super) fn new(client: Client) -> Self {
        Self { client, prepared: Some(HashSet::new()) }
    }

    pub(super) async fn query(&self, statement: &str, values: &[Value]) -> PgResult<Vec<Row>> {
        self.client
            .query_typed(statement, &values.iter().map(Value::typed).collect::<Vec<_>>())
            .await
    }

    /// As [`Self::query`], but the server plans the statement once, which halves its work for a claim.
    ///
    /// The client's own prepared statements are numbered, so behind a pooler one could run another
    /// process's. These are named by their text, and so can only be missing.
    pub(super) async fn query_prepared(
        &mut self,
        statement: &str,
        values: &[Value],
    ) -> PgResult<Vec<Row>> {
        let Some(prepared) = &mut self.prepared else { return self.query(statement, values).await };
        let name = format!("flakeline_{}", hex::encode(&digest(statement.as_bytes())[..16]));
        let list =
            |item: fn(&Value) -> String| values.iter().map(item).collect::<Vec<_>>().join(", ");
        if !prepared.contains(&name) {
            let types = list(|value| value.typed().1.name().into());
            match self
                .client
                .batch_execute(&format!("PREPARE {name} ({types}) AS {statement}"))
                .await
            {
                Err(error) if state(&error) != "42P05" => return Err(error),
                _ => prepared.insert(name.clone()),
            };
        }
        match self.query(&format!("EXECUTE {name} ({})", list(Value::literal)), &[]).await {
            Err(error) if state(&error) == "26000" => {
                self.prepared = None;
                self.query(statement, values).await
            }
            rows => rows,
        }
    }
}
