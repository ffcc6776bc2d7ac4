//! Which schema's tables are used. Two sets in one database would each grant the same slots, so a
//! second is neither made nor used unless `flakeline_schema` asks for it.

use tokio_postgres::types::Type;
use tokio_postgres::{Client, GenericClient, IsolationLevel};

use super::Address;
use super::connection::{failure, retrying};
use super::session::PgResult;
use crate::error::Result;
use crate::{ErrorCode, GenerateError};

/// The tables of generators, or those of claims. Each group is made when it is first needed.
#[derive(Clone, Copy)]
struct Tables {
    names: &'static [&'static str],
    create: &'static str,
}

const GENERATORS: Tables = Tables {
    names: &["flakeline_pools", "flakeline_slots", "flakeline_counters"],
    create: include_str!("schema.sql"),
};
const CLAIMS: Tables = Tables { names: &["flakeline_claims"], create: include_str!("claims.sql") };

/// Held while tables are made. The number is "flakelin" in ASCII.
const LOCK: &str = "SELECT pg_advisory_xact_lock(7380381003244398958)";

/// The catalogue shows every schema, even those that this role may not use.
const SURVEY: &str = "
    WITH sets AS (
        SELECT nspname::text AS name, array_agg(relname::text) @> $1 AS whole,
            bool_or(relpersistence = 'u') AS unlogged
        FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
        WHERE relname IN ('flakeline_pools', 'flakeline_slots', 'flakeline_counters', 'flakeline_claims')
            AND relkind IN ('r', 'p') AND relpersistence <> 't'
        GROUP BY nspname
    )
    SELECT ARRAY(SELECT s::text FROM unnest(current_schemas(false)) s WHERE left(s, 3) <> 'pg_'),
        ARRAY(SELECT name FROM sets ORDER BY name),
        ARRAY(SELECT name FROM sets WHERE whole),
        ARRAY(SELECT name FROM sets WHERE unlogged)";

/// Lists of schemas.
struct Survey {
    search_path: Vec<String>,
    with_tables: Vec<String>,
    with_all_tables: Vec<String>,
    with_unlogged_tables: Vec<String>,
}

impl Survey {
    async fn take(client: &impl GenericClient, tables: Tables) -> PgResult<Self> {
        let row = client.query_typed_one(SURVEY, &[(&tables.names, Type::TEXT_ARRAY)]).await?;
        Ok(Self {
            search_path: row.try_get(0)?,
            with_tables: row.try_get(1)?,
            with_all_tables: row.try_get(2)?,
            with_unlogged_tables: row.try_get(3)?,
        })
    }

    /// The schema that has the tables, or is to get them.
    fn choose(&self, address: &Address) -> Result<String> {
        let refuse = |cause| {
            Err(GenerateError::new(ErrorCode::StoreFailed, format_args!("PostgreSQL: {cause}")))
        };
        let path = address.search_path().unwrap_or_else(|| self.search_path.clone());
        let chosen = match (address.get("flakeline_schema"), &self.with_tables[..], &path[..]) {
            (Some(named), ..) => named,
            (None, [], [first, ..]) => first,
            (None, [only], _) if path.contains(only) => only,
            (None, [], []) => {
                return refuse("the search path has no schema that this role may use".into());
            }
            (None, schemas, _) => {
                let (found, verb) =
                    (schemas.join(", "), if schemas.len() > 1 { "schemas" } else { "schema" });
                return refuse(format!(
                    "Flakeline's tables are in the {verb} {found}, and this search path is {}. Two sets of \
                     tables issue the same IDs; add flakeline_schema=NAME to the URL to say which is meant",
                    path.join(", ")
                ));
            }
        };
        if self.with_unlogged_tables.iter().any(|schema| schema == chosen)
            && address.checks_durability()?
        {
            let cause =
                format_args!("PostgreSQL: Flakeline's tables in the schema {chosen} are UNLOGGED");
            return Err(GenerateError::new(ErrorCode::StoreNotDurable, cause));
        }
        Ok(chosen.into())
    }
}

/// Puts the schema before each table's name.
pub(super) fn qualify(statement: &str, schema: &str) -> String {
    statement.replace("flakeline_", &format!("\"{}\".flakeline_", schema.replace('"', "\"\"")))
}

/// The tables are created only once they prove to be missing, so a role that may not create them
/// never tries.
pub(super) async fn find_or_create(
    client: &mut Client,
    address: &Address,
    for_claims: bool,
) -> Result<String> {
    let tables = if for_claims { CLAIMS } else { GENERATORS };
    let mut survey = Survey::take(client, tables).await.map_err(failure)?;
    if !survey.with_all_tables.contains(&survey.choose(address)?) {
        survey = retrying(async || create(client, address, tables).await).await.map_err(failure)?;
    }
    let schema = survey.choose(address)?;
    if survey.with_all_tables.contains(&schema) {
        return Ok(schema);
    }
    let cause = format_args!(
        "PostgreSQL: the names of Flakeline's tables are taken in the schema {schema}"
    );
    Err(GenerateError::new(ErrorCode::StoreCorrupt, cause))
}

/// Looks again under a lock, so that two roles that start together make one set. Only at the level
/// READ COMMITTED does that look see what the last holder of the lock made.
async fn create(client: &mut Client, address: &Address, tables: Tables) -> PgResult<Survey> {
    let transaction =
        client.build_transaction().isolation_level(IsolationLevel::ReadCommitted).start().await?;
    transaction.batch_execute(LOCK).await?;
    let mut survey = Survey::take(&transaction, tables).await?;
    if let Ok(schema) = survey.choose(address)
        && !survey.with_all_tables.contains(&schema)
    {
        transaction.batch_execute(&qualify(tables.create, &schema)).await?;
        survey = Survey::take(&transaction, tables).await?;
    }
    transaction.commit().await.map(|()| survey)
}
