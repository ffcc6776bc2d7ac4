//! What each connection parameter means. libpq's manual is the reference.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tokio_postgres::Config;
use tokio_postgres::config::{SslMode, TargetSessionAttrs};

use super::{password_file, url};
use crate::error::Result;
use crate::store::invalid_url;
use crate::store::network::tls::{self, Check};
use crate::store::network::{checks_durability, refuse_parameter};

use self::Use::{Client, Here, Only};

/// What becomes of a parameter.
enum Use {
    Here,
    /// tokio-postgres reads it.
    Client,
    /// Only these values are accepted. They ask for nothing that is not done anyway.
    Only(&'static [&'static str]),
}

/// Each parameter, and the variable that fills it in.
const PARAMETERS: &[(&str, Option<&str>, Use)] = &[
    ("host", Some("PGHOST"), Here),
    ("hostaddr", Some("PGHOSTADDR"), Here),
    ("port", Some("PGPORT"), Here),
    ("dbname", Some("PGDATABASE"), Client),
    ("user", Some("PGUSER"), Client),
    ("password", Some("PGPASSWORD"), Client),
    ("passfile", Some("PGPASSFILE"), Here),
    ("options", Some("PGOPTIONS"), Client),
    ("application_name", Some("PGAPPNAME"), Client),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT"), Client),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS"), Client),
    ("load_balance_hosts", Some("PGLOADBALANCEHOSTS"), Client),
    ("channel_binding", Some("PGCHANNELBINDING"), Client),
    ("sslnegotiation", Some("PGSSLNEGOTIATION"), Client),
    ("sslmode", Some("PGSSLMODE"), Here),
    ("requiressl", Some("PGREQUIRESSL"), Here),
    ("sslrootcert", Some("PGSSLROOTCERT"), Here),
    ("sslcert", Some("PGSSLCERT"), Here),
    ("sslkey", Some("PGSSLKEY"), Here),
    ("tcp_user_timeout", None, Client),
    ("keepalives", None, Client),
    ("keepalives_idle", None, Client),
    ("keepalives_interval", None, Client),
    ("keepalives_retries", None, Client),
    ("flakeline_schema", None, Here),
    ("durability", None, Here),
    ("schema", None, Here),
    ("currentSchema", None, Here),
    // To ignore one of these would connect elsewhere, or less safely, than the user asked.
    ("gssencmode", Some("PGGSSENCMODE"), Only(&["disable", "prefer"])),
    (
        "ssl_min_protocol_version",
        Some("PGSSLMINPROTOCOLVERSION"),
        Only(&["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ),
    ("service", Some("PGSERVICE"), Only(&[])),
    ("require_auth", Some("PGREQUIREAUTH"), Only(&[])),
    ("requirepeer", Some("PGREQUIREPEER"), Only(&[])),
    ("sslcrl", Some("PGSSLCRL"), Only(&[])),
    ("sslcrldir", Some("PGSSLCRLDIR"), Only(&[])),
];

/// These tune the application's own client or pool: libpq's, Prisma's, asyncpg's and JDBC's.
const IGNORED: &str = "client_encoding fallback_application_name sslcompression \
    pgbouncer connection_limit pool_timeout socket_timeout statement_cache_size \
    prepared_statement_cache_size \
    prepareThreshold reWriteBatchedInserts stringtype socketTimeout loginTimeout tcpKeepAlive";

/// Turns other clients' spellings into libpq's.
fn respell<'a>(name: &'a str, value: &'a str) -> (&'a str, &'a str) {
    match (name, value) {
        ("ssl", "true") => ("ssl", "verify-full"),
        ("ssl", "false") => ("ssl", "disable"),
        ("ApplicationName", _) => ("application_name", value),
        ("connectTimeout", _) => ("connect_timeout", value),
        ("keepalives_count", _) => ("keepalives_retries", value),
        ("target_session_attrs" | "targetServerType", "primary") => {
            ("target_session_attrs", "read-write")
        }
        _ => (name, value),
    }
}

/// The parameters that have a value, from the connection string or else the environment.
#[derive(Clone, PartialEq)]
pub(crate) struct Address(BTreeMap<String, String>);

impl Address {
    pub(in crate::store) fn parse(text: &str) -> Result<Self> {
        let (mut values, mut previous) = (BTreeMap::new(), "");
        let pairs = url::read(text)?;
        for (name, value) in pairs.iter().map(|(name, value)| respell(name, value)) {
            if name == "ssl" {
                values.entry("sslmode".into()).or_insert(value.to_owned());
            } else if PARAMETERS.iter().any(|(known, ..)| *known == name) {
                values.extend((!value.is_empty()).then(|| (name.into(), value.into())));
            } else if !IGNORED.split(' ').any(|ignored| ignored == name) {
                // What follows a password may be the rest of it.
                let name = if previous == "password" { "after password" } else { name };
                return Err(refuse_parameter(name, "is not supported"));
            }
            previous = name;
        }
        for &(name, variable, _) in PARAMETERS {
            if let Some(value) = variable
                .and_then(|variable| std::env::var(variable).ok())
                .filter(|value| !value.is_empty())
            {
                values.entry(name.into()).or_insert_with(|| respell(name, &value).1.into());
            }
        }
        let address = Self(values);
        address.checks_durability()?;
        address.configs().map(|_| address)
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(super) fn checks_durability(&self) -> Result<bool> {
        checks_durability(self.get("durability"))
    }

    /// Prisma's `schema` or JDBC's `currentSchema`. It is applied here and not sent to the server,
    /// because a pooler would refuse it.
    pub(super) fn search_path(&self) -> Option<Vec<String>> {
        let identifier = |name: &str| match name.trim().strip_prefix('"') {
            Some(quoted) => quoted.trim_end_matches('"').to_owned(),
            None => name.trim().to_ascii_lowercase(),
        };
        let jdbc = || Some(self.get("currentSchema")?.split(',').map(identifier).collect());
        self.get("schema").map(|schema| vec![schema.into()]).or_else(jdbc)
    }

    fn ssl_mode(&self) -> Result<&str> {
        match (self.get("sslmode"), self.get("sslrootcert")) {
            (None | Some("verify-full"), Some("system")) => Ok("verify-full"),
            (_, Some("system")) => {
                Err(refuse_parameter("sslrootcert=system", "needs sslmode=verify-full"))
            }
            (None, _) if self.get("requiressl") == Some("1") => Ok("require"),
            (mode, _) => Ok(mode.unwrap_or("prefer")),
        }
    }

    /// The file that a parameter names, or else the one that libpq would find.
    fn file(&self, name: &str, unix: &str, windows: &str) -> Option<PathBuf> {
        let default = if cfg!(windows) {
            std::env::var_os("APPDATA")
                .map(|folder| Path::new(&folder).join("postgresql").join(windows))
        } else {
            std::env::home_dir().map(|home| home.join(unix))
        };
        self.get(name).map(PathBuf::from).or(default.filter(|path| path.is_file()))
    }

    pub(super) fn tls(&self) -> Result<rustls::ClientConfig> {
        let file = |name, default| self.file(name, &format!(".postgresql/{default}"), default);
        let roots = file("sslrootcert", "root.crt").filter(|path| path != Path::new("system"));
        let check = match (self.ssl_mode()?, roots.as_deref()) {
            ("disable", _) => return tls::config(Check::Nothing, None),
            // The system's authorities sign for anybody, so with them the name must be checked.
            ("verify-full", roots) | ("verify-ca", roots @ None) => Check::Name(roots),
            (_, roots) => roots.map_or(Check::Nothing, Check::Authority),
        };
        let (certificate, key) =
            (file("sslcert", "postgresql.crt"), file("sslkey", "postgresql.key"));
        let identity = certificate
            .as_deref()
            .map(|certificate| (certificate, key.as_deref().unwrap_or(certificate)));
        let mut config = tls::config(check, identity)?;
        config.alpn_protocols = vec![b"postgresql".into()];
        Ok(config)
    }

    /// The settings that all hosts share.
    fn shared_config(&self) -> Result<Config> {
        let (mut text, mut config) = (String::new(), Config::new());
        for (name, variable, usage) in PARAMETERS {
            let Some(value) = self.get(name) else { continue };
            let source =
                variable.map_or(name.to_string(), |variable| format!("{name} (or {variable})"));
            match usage {
                Only(allowed) if !allowed.contains(&value) => {
                    return Err(refuse_parameter(&source, "is not supported"));
                }
                Client => {
                    text +=
                        &format!(" {name}='{}'", value.replace('\\', "\\\\").replace('\'', "\\'"))
                }
                _ => {}
            }
            config = text
                .parse()
                .map_err(|_| refuse_parameter(&source, "has a value that is not supported"))?;
        }
        config.application_name(self.get("application_name").unwrap_or("flakeline"));
        Ok(config)
    }

    /// For each host, its settings and the TLS mode to try if their own is refused.
    fn configs(&self) -> Result<Vec<(Config, Option<SslMode>)>> {
        let modes = match self.ssl_mode()? {
            "disable" => (SslMode::Disable, None),
            "allow" => (SslMode::Disable, Some(SslMode::Require)),
            "prefer" => (SslMode::Prefer, Some(SslMode::Disable)),
            "require" | "verify-ca" | "verify-full" => (SslMode::Require, None),
            _ => {
                return Err(refuse_parameter(
                    "sslmode",
                    "is disable, allow, prefer, require, verify-ca or verify-full",
                ));
            }
        };
        let list = |name| self.get(name).unwrap_or_default().split(',').collect::<Vec<_>>();
        let (hosts, addresses, ports) = (list("host"), list("hostaddr"), list("port"));
        let (count, mut shared) = (hosts.len().max(addresses.len()), self.shared_config()?);
        if count > 1 && self.get("target_session_attrs").is_none_or(|wanted| wanted == "any") {
            shared.target_session_attrs(TargetSessionAttrs::ReadWrite);
        }
        let config = |index: usize| {
            let item = |list: &[&str]| {
                Some((*list.get(if list.len() > 1 { index } else { 0 })?).to_owned())
            };
            let (host, address, port, mut config) =
                (item(&hosts)?, item(&addresses)?, item(&ports)?, shared.clone());
            let host =
                [&*host, &address, default_host()].into_iter().find(|host| !host.is_empty())?;
            if !address.is_empty() {
                config.hostaddr(address.parse().ok()?);
            }
            // A Unix socket never has TLS.
            let (mode, fallback) =
                if host.starts_with('/') { (SslMode::Disable, None) } else { modes };
            config
                .host(host)
                .port(if port.is_empty() { 5432 } else { port.parse().ok()? })
                .ssl_mode(mode);
            Some((config, fallback))
        };
        (0..count)
            .map(config)
            .collect::<Option<_>>()
            .ok_or(invalid_url("each host needs a valid port and address"))
    }

    /// [`Self::configs`], with passwords from the password file as it is now.
    pub(super) fn hosts(&self) -> Result<Vec<(Config, Option<SslMode>)>> {
        let mut hosts = self.configs()?;
        let file = self
            .file("passfile", ".pgpass", "pgpass.conf")
            .filter(|_| self.get("password").is_none());
        let Some(file) = file else { return Ok(hosts) };
        let user =
            self.get("user").map_or_else(|| whoami::username().unwrap_or_default(), String::from);
        for (config, _) in &mut hosts {
            let host = match &config.get_hosts()[0] {
                tokio_postgres::config::Host::Tcp(name) => name,
                #[cfg(unix)]
                tokio_postgres::config::Host::Unix(path) => {
                    path.to_str().filter(|&path| path != default_host()).unwrap_or("localhost")
                }
            };
            let wanted = [
                host,
                &config.get_ports()[0].to_string(),
                self.get("dbname").unwrap_or(&user),
                &user,
            ];
            if let Some(password) = password_file::find(&file, wanted) {
                config.password(password);
            }
        }
        Ok(hosts)
    }
}

/// Linux distributions build libpq with the first of these socket folders, and its makers with the second.
fn default_host() -> &'static str {
    ["/var/run/postgresql", "/tmp"]
        .into_iter()
        .find(|folder| cfg!(unix) && Path::new(folder).is_dir())
        .unwrap_or("localhost")
}
