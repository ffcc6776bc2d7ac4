//! Reads a connection string into names and values: libpq's URL and `host=… dbname=…` forms, and the
//! URLs of SQLAlchemy and JDBC.

use crate::error::Result;
use crate::store::invalid_url;
use crate::store::network::split_query;

/// In the order written. A later value replaces an earlier one.
pub(super) type Pairs = Vec<(String, String)>;

pub(super) fn read(text: &str) -> Result<Pairs> {
    let scheme = text.split_once(':').filter(|(scheme, _)| !scheme.contains('='));
    let pairs = match scheme {
        None => read_keywords(text),
        // JDBC has no credentials before the host, and writes a space as `+`.
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("jdbc") => {
            let rest = rest.trim_start_matches("postgresql:");
            let (base, query) = rest.split_once('?').unwrap_or((rest, ""));
            read_url(base, &query.replace('+', " "))
        }
        Some((_, rest)) => split_query(rest).map(|(base, query)| read_url(base, query))?,
    };
    pairs.ok_or(invalid_url(
        "expected postgres://user:password@host:port/database, or host=… dbname=…",
    ))
}

fn decode(text: &str) -> Option<String> {
    Some(percent_encoding::percent_decode_str(text).decode_utf8().ok()?.into())
}

fn read_url(base: &str, query: &str) -> Option<Pairs> {
    let base = base.strip_prefix("//")?;
    let (credentials, place) = base.split_once('@').unwrap_or(("", base));
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (hosts, database) = place.split_once('/').unwrap_or((place, ""));
    let mut pairs = read_hosts(&decode(hosts)?);
    for (name, value) in [("user", user), ("password", password), ("dbname", database)] {
        pairs.push((name.into(), decode(value)?));
    }
    let mut hosts = Vec::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=')?;
        match (decode(name)?, decode(value)?) {
            // SQLAlchemy repeats `host=name:port` for each server.
            (name, value) if name == "host" => hosts.push(value),
            pair => pairs.push(pair),
        }
    }
    pairs.extend(read_hosts(&hosts.join(",")));
    Some(pairs)
}

/// Splits `a:1,[::1]:2` into a list of hosts and a list of ports.
fn read_hosts(list: &str) -> Pairs {
    let split = list.split(',').map(|item| match item.rsplit_once(':') {
        Some((host, port))
            if !host.starts_with('/') && (host.ends_with(']') || !host.contains(':')) =>
        {
            (host, port)
        }
        _ => (item, ""),
    });
    let (hosts, ports): (Vec<_>, Vec<_>) =
        split.map(|(host, port)| (host.trim_matches(['[', ']']), port)).unzip();
    let lists = [("host", hosts), ("port", ports)].into_iter();
    let given = lists.filter(|(_, list)| list.iter().any(|item| !item.is_empty()));
    given.map(|(name, list)| (name.into(), list.join(","))).collect()
}

/// A value may be in single quotes, and a backslash escapes the next character.
fn read_keywords(mut text: &str) -> Option<Pairs> {
    let mut pairs = Pairs::new();
    while !text.trim_start().is_empty() {
        let (name, rest) = text.split_once('=')?;
        let quoted = rest.trim_start().strip_prefix('\'');
        let (mut characters, mut value) =
            (quoted.unwrap_or(rest.trim_start()).chars(), String::new());
        loop {
            match (characters.next(), quoted) {
                (None, Some(_)) => return None,
                (None, None) | (Some('\''), Some(_)) => break,
                (Some(space), None) if space.is_whitespace() => break,
                (Some('\\'), _) => value.push(characters.next()?),
                (Some(character), _) => value.push(character),
            }
        }
        pairs.push((name.trim().into(), value));
        text = characters.as_str();
    }
    Some(pairs)
}
