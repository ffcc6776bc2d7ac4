//! Errors as text, which the package turns back into a `FlakelineError`.

use std::fmt::{self, Write};

use flakeline_js_columns::Chunk;

/// What an exported function returns.
pub type Result<T> = std::result::Result<T, Failure>;

/// Prints as `flakeline|code|position|row|distance|message`, with absent numbers empty.
pub struct Failure(flakeline_bridge::Failure);

impl<E: Into<flakeline_bridge::Failure>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flakeline_bridge::Failure { error, message } = &self.0;
        let wide = |index: Option<usize>| index.map(|index| index as u64);
        write!(f, "flakeline|{}|", error.code().as_str())?;
        for number in [wide(error.position()), wide(error.row()), error.distance_ms()] {
            number.map_or(Ok(()), |number| write!(f, "{number}"))?;
            f.write_str("|")?;
        }
        f.write_str(message)
    }
}

/// What a column call returns: a line for each bad row of its chunk.
pub(crate) fn bad_rows(chunk: &Chunk) -> String {
    let mut lines = String::new();
    chunk.bad_rows.iter().for_each(|&error| _ = writeln!(lines, "{}", Failure::from(error)));
    lines
}
