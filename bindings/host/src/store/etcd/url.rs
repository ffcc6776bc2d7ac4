//! An etcd URL: `etcd://user:password@host:port,host:port/prefix`, or `etcds://` for TLS.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use url::Url;

use crate::error::Result;
use crate::store::invalid_url;
use crate::store::network::{refuse_parameter, split_query};

/// At about 350 bytes each, these are a sixth of etcd's default quota.
const MAX_HISTORY: i64 = 1_000_000;

#[derive(Clone, PartialEq)]
pub(crate) struct Address {
    /// Each as an `http://` or `https://` URL.
    pub(super) endpoints: Vec<String>,
    pub(super) login: Option<(String, String)>,
    /// The authorities, the client's certificate and its key, if TLS is used.
    pub(super) tls: Option<[Option<PathBuf>; 3]>,
    /// What each key starts with.
    pub(super) prefix: String,
    /// How many old revisions the cluster may keep.
    pub(super) max_history: i64,
}

fn decode(text: &str) -> Option<String> {
    percent_decode_str(text).decode_utf8().ok().map(String::from)
}

impl Address {
    /// `rest` is what follows the scheme's colon.
    pub(in crate::store) fn parse(rest: &str, tls: bool) -> Result<Self> {
        let (base, query) = split_query(rest)?;
        let mut address = Self::without_query(base, tls).ok_or(invalid_url(
            "expected etcd://user:password@host:port,host:port/prefix, or etcds:// for TLS",
        ))?;
        for (name, value) in url::form_urlencoded::parse(query.as_bytes()) {
            let file = ["sslrootcert", "sslcert", "sslkey"].iter().position(|file| *file == name);
            match (file, &mut address.tls) {
                (Some(0), Some(_)) if value == "system" => {}
                (Some(index), Some(files)) => files[index] = Some(PathBuf::from(&*value)),
                (Some(_), None) => return Err(refuse_parameter(&name, "needs etcds://")),
                (None, _) if name == "max_history" => {
                    address.max_history = (value.parse().ok().filter(|&count| count > 0))
                        .ok_or_else(|| refuse_parameter(&name, "must be a number above 0"))?;
                }
                (None, _) => {
                    let why = "is unknown; etcd takes sslrootcert, sslcert, sslkey and max_history";
                    return Err(refuse_parameter(&name, why));
                }
            }
        }
        Ok(address)
    }

    fn without_query(base: &str, tls: bool) -> Option<Self> {
        let base = base.strip_prefix("//")?;
        let (authority, path) = base.split_once('/').unwrap_or((base, ""));
        let (login, hosts) = match authority.split_once('@') {
            Some((login, hosts)) => {
                let (user, password) = login.split_once(':').unwrap_or((login, ""));
                (Some((decode(user)?, decode(password)?)), hosts)
            }
            None => (None, authority),
        };
        let endpoint = |host| {
            let url = Url::parse(&format!("etcd://{host}")).ok()?;
            let scheme = if tls { "https" } else { "http" };
            Some(format!("{scheme}://{}:{}", url.host_str()?, url.port().unwrap_or(2379)))
        };
        let prefix = match path.trim_matches('/') {
            "" => "flakeline",
            // This is the end of a password, or a second URL.
            path if path.contains(['@', ',', ':']) => return None,
            path => path,
        };
        Some(Self {
            endpoints: hosts.split(',').map(endpoint).collect::<Option<_>>()?,
            login,
            tls: tls.then(Default::default),
            prefix: format!("/{}/", decode(prefix)?),
            max_history: MAX_HISTORY,
        })
    }
}
