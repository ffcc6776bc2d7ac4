//! Which store a generator uses: the one that its options or the environment name.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use url::Url;

use super::{Scope, Store, file, invalid_url, memory};
use crate::ErrorCode;
use crate::error::{GenerateError, Result};

/// Where a store's URL comes from.
#[derive(Clone, Default)]
pub(crate) struct StoreUrl {
    pub option: Option<String>,
    /// `FLAKELINE_STORE`, from a runtime that keeps its own copy of the environment. Empty is unset.
    pub variable: Option<OsString>,
}

impl fmt::Debug for StoreUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.option.is_some() { "(hidden)" } else { "(default)" })
    }
}

pub(crate) enum Address {
    Memory(memory::Address),
    File(PathBuf),
    #[cfg(feature = "etcd")]
    Etcd(super::etcd::Address),
    #[cfg(feature = "mysql")]
    Mysql(super::mysql::Address),
    #[cfg(feature = "postgres")]
    Postgres(super::postgres::Address),
    #[cfg(feature = "redis")]
    Redis(super::redis::Address),
}

/// What named a store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Option,
    Variable,
    /// Nothing did, so it is the state folder, which the user may not know is local.
    Default,
}

impl StoreUrl {
    pub fn resolve(&self) -> Result<(Address, Origin)> {
        let variable = self.variable.clone().or_else(|| std::env::var_os("FLAKELINE_STORE"));
        if let Some(url) = &self.option {
            Ok((parse(url)?, Origin::Option))
        } else if let Some(url) = variable.filter(|url| !url.is_empty()) {
            let url = url.to_str().ok_or(invalid_url("FLAKELINE_STORE is not UTF-8"))?;
            Ok((parse(url)?, Origin::Variable))
        } else {
            let missing = || GenerateError::new(ErrorCode::StoreRequired, NO_STATE_FOLDER);
            Ok((Address::File(state_folder().ok_or_else(missing)?), Origin::Default))
        }
    }
}

fn parse(url: &str) -> Result<Address> {
    // A secret that was written with `echo` ends in a newline.
    let url = url.trim_ascii();
    let (scheme, rest) = url.split_once(':').unwrap_or((url, ""));
    let scheme = scheme.to_ascii_lowercase();
    // SQLAlchemy adds its driver after a plus sign, and JDBC puts its own name first.
    let kind = match scheme.split('+').next() {
        _ if scheme.contains('=') => "postgres",
        _ if !url.contains(':') => return Err(invalid_url("it has no scheme")),
        Some("jdbc") if rest.starts_with("postgresql:") => "postgres",
        Some("jdbc") if rest.starts_with("mysql://") || rest.starts_with("mariadb://") => "mysql",
        Some(kind @ ("postgres" | "postgresql" | "mysql" | "mariadb")) => kind,
        _ => &scheme,
    };
    match kind {
        "memory" => Ok(Address::Memory(memory::Address::new(rest))),
        "file" if rest.is_empty() => {
            state_folder().map(Address::File).ok_or(invalid_url(NO_STATE_FOLDER))
        }
        "file" => folder(url, rest).map(Address::File).ok_or(invalid_url(
            "expected file:// and an absolute path, with ? and # percent-encoded",
        )),
        #[cfg(feature = "etcd")]
        "etcd" | "etcds" => super::etcd::Address::parse(rest, kind == "etcds").map(Address::Etcd),
        #[cfg(feature = "mysql")]
        "mysql" | "mariadb" => super::mysql::Address::parse(url).map(Address::Mysql),
        #[cfg(feature = "postgres")]
        "postgres" | "postgresql" => super::postgres::Address::parse(url).map(Address::Postgres),
        #[cfg(feature = "redis")]
        "redis" | "rediss" | "valkey" | "valkeys" => {
            super::redis::Address::parse(rest, matches!(kind, "rediss" | "valkeys"))
                .map(Address::Redis)
        }
        _ if scheme.contains("sentinel") || scheme.contains("cluster") => Err(invalid_url(
            "Redis Sentinel and Cluster are not supported, because a failover can lose writes",
        )),
        #[allow(unreachable_patterns)]
        "etcd" | "etcds" | "mysql" | "mariadb" | "postgres" | "postgresql" | "redis" | "rediss"
        | "valkey" | "valkeys" => Err(invalid_url("this build lacks that store's feature")),
        _ if kind.len() == 1 => {
            Err(invalid_url("write a folder as a URL, such as file:///C:/state"))
        }
        _ => Err(invalid_url("its scheme is unknown")),
    }
}

fn folder(url: &str, rest: &str) -> Option<PathBuf> {
    // The URL standard would read `file:state` as the absolute path `/state`.
    let url = Url::parse(url)
        .ok()
        .filter(|url| rest.starts_with('/') && url.query().or(url.fragment()).is_none())?;
    url.to_file_path().ok()
}

const NO_STATE_FOLDER: &str = "this user has no home folder, so file: needs XDG_STATE_HOME";

fn state_folder() -> Option<PathBuf> {
    let Ok(folders) = etcetera::choose_base_strategy() else {
        // It fails with no home folder, which a container's user often lacks.
        let root = PathBuf::from(std::env::var_os("XDG_STATE_HOME")?);
        return root.is_absolute().then(|| root.join("flakeline"));
    };
    Some(folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("flakeline"))
}

/// The highest value that this counter has reserved in the state folder, or 0. A folder that this
/// user cannot reach holds none of its numbers.
pub(crate) fn last_in_state_folder(scope: &Scope) -> Result<u64> {
    let root = state_folder().filter(|root| root.is_dir());
    root.map_or(Ok(0), |root| file::FileStore::new(root, scope.clone()).last())
}

impl Address {
    pub fn is_file(&self) -> bool {
        matches!(self, Self::File(_))
    }

    pub fn is_networked(&self) -> bool {
        !matches!(self, Self::Memory(_) | Self::File(_))
    }

    /// Does no I/O: each store connects when it is first asked for something.
    pub fn open(&self, scope: &Scope) -> Result<Box<dyn Store>> {
        let scope = scope.clone();
        Ok(match self {
            Self::Memory(address) => Box::new(address.open(scope)?),
            Self::File(root) => Box::new(file::FileStore::new(root.clone(), scope)),
            #[cfg(feature = "etcd")]
            Self::Etcd(address) => Box::new(address.open(scope)?),
            #[cfg(feature = "mysql")]
            Self::Mysql(address) => Box::new(address.open(scope)),
            #[cfg(feature = "postgres")]
            Self::Postgres(address) => Box::new(address.open(scope)),
            #[cfg(feature = "redis")]
            Self::Redis(address) => Box::new(address.open(scope)),
        })
    }
}
