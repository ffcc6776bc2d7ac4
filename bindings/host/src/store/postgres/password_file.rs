//! libpq's password file, whose lines are `host:port:database:user:password`.

use std::path::Path;

/// The password of the first line that matches. Like libpq, this ignores a file that others can read.
pub(super) fn find(path: &Path, wanted: [&str; 4]) -> Option<String> {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&path.metadata().ok()?) & 0o077 != 0 {
        return None;
    }
    let text = std::fs::read_to_string(path).ok()?;
    text.lines().filter(|line| !line.starts_with('#')).find_map(|line| {
        let mut characters = line.chars();
        let matches = wanted.iter().all(|wanted| {
            let is_wildcard = characters.as_str().starts_with("*:");
            field(&mut characters) == *wanted || is_wildcard
        });
        Some(field(&mut characters)).filter(|password| matches && !password.is_empty())
    })
}

/// Reads up to the next colon. A backslash escapes the next character.
fn field(characters: &mut std::str::Chars<'_>) -> String {
    let next = || match characters.next()? {
        ':' => None,
        '\\' => characters.next().or(Some('\\')),
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}
