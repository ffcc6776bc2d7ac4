//! A MySQL URL, as the mysql client, JDBC and SQLAlchemy spell it.

use std::path::Path;

use sqlx::ConnectOptions;
use sqlx::mysql::{MySqlConnectOptions, MySqlSslMode};
use url::Url;

use crate::error::Result;
use crate::store::invalid_url;
use crate::store::network::{checks_durability, refuse_parameter, split_query, tls};

/// Drivers' settings that change neither which server is reached nor how safely.
const IGNORED: &str = "allowmultiqueries allowpublickeyretrieval autoreconnect cacheprepstmts \
    characterencoding charset collation connectioncollation connectiontimezone connecttimeout \
    forceconnectiontimezonetosession parsetime prepstmtcachesize prepstmtcachesqllimit readtimeout \
    rewritebatchedstatements servertimezone sockettimeout tcpkeepalive timezone tinyint1isbit \
    uselegacydatetimecode useserverprepstmts useunicode writetimeout zerodatetimebehavior";

#[derive(Clone, PartialEq)]
pub(crate) struct Address(Url);

/// `sslMode`, `ssl-mode` and `ssl_mode` are one word.
fn plain(word: &str) -> String {
    word.replace(['-', '_'], "").to_ascii_lowercase()
}

/// The client trusts the system's authorities as well as `ssl-ca`. Those sign for anybody, so
/// whenever the authority is checked, the name is too.
fn tls_mode(name: &str, value: &str) -> Option<Option<MySqlSslMode>> {
    use MySqlSslMode::{Disabled, Preferred, Required, VerifyIdentity};
    Some(match (name, value) {
        ("sslmode", "disabled" | "disable") | ("usessl" | "ssl", "false") => Some(Disabled),
        ("sslmode", "preferred") => Some(Preferred),
        ("sslmode", "required" | "trust") | ("usessl" | "ssl" | "requiressl", "true") => {
            Some(Required)
        }
        ("sslmode", "verifyca" | "verifyidentity" | "verifyfull") => Some(VerifyIdentity),
        ("sslmode" | "usessl" | "ssl", _) => return None,
        (_, "true") => Some(VerifyIdentity),
        (_, "false") => None,
        _ => return None,
    })
}

impl Address {
    pub(in crate::store) fn parse(url: &str) -> Result<Self> {
        let rest = split_query(url)?.0.split_once("://").map(|(scheme, _)| &url[scheme.len()..]);
        let names_one_database = |url: &Url| {
            url.host_str().is_none_or(|host| !host.contains(','))
                && url.path().len() > 1
                && !url.path()[1..].contains(['/', '@', ';'])
        };
        let url = rest.and_then(|rest| Url::parse(&format!("mysql{rest}")).ok());
        let address = Self(url.filter(names_one_database).ok_or(invalid_url(
            "expected mysql://user:password@host:port/database, with one host and a database",
        ))?);
        address.options().map(|_| address)
    }

    /// Also says whether the server's settings are checked.
    pub(super) fn options(&self) -> Result<(MySqlConnectOptions, bool)> {
        let mut base = self.0.clone();
        base.set_query(None);
        let mut options = MySqlConnectOptions::from_url(&base)
            .map_err(|_| invalid_url("its user, password or database is not UTF-8"))?;
        let (mut modes, mut files, mut durability) = (Vec::new(), [None, None, None], None);
        for (name, value) in self.0.query_pairs() {
            match &*plain(&name) {
                "user" => options = options.username(&value),
                "password" => options = options.password(&value),
                "socket" | "unixsocket" => options = options.socket(&*value),
                "useaffectedrows" => options = options.found_rows(plain(&value) != "true"),
                "durability" => durability = Some(value),
                "sslca" | "sslrootcert" => files[0] = Some(value),
                "sslcert" => files[1] = Some(value),
                "sslkey" => files[2] = Some(value),
                known @ ("sslmode"
                | "usessl"
                | "ssl"
                | "requiressl"
                | "sslverifycert"
                | "sslverifyidentity"
                | "verifyservercertificate") => modes.extend(
                    tls_mode(known, &plain(&value))
                        .ok_or_else(|| refuse_parameter(&name, "has an unknown value"))?,
                ),
                other if IGNORED.split(' ').any(|ignored| ignored == other) => {}
                _ => {
                    let why = "is unknown; MySQL takes user, password, socket, ssl-mode, ssl-ca, ssl-cert, ssl-key and durability";
                    return Err(refuse_parameter(&name, why));
                }
            }
        }
        let [roots, certificate, key] = files.each_ref().map(|file| file.as_deref().map(Path::new));
        if let Some((certificate, key)) = tls::check_files(roots, certificate, key)? {
            options = options.ssl_client_cert(certificate).ssl_client_key(key);
        }
        if let Some(roots) = roots {
            options = options.ssl_ca(roots);
            modes.push(MySqlSslMode::VerifyIdentity);
        }
        // The variants go from the weakest to the strictest.
        let mode = modes.into_iter().max_by_key(|&mode| mode as u8).unwrap_or_default();
        Ok((options.ssl_mode(mode), checks_durability(durability.as_deref())?))
    }
}
