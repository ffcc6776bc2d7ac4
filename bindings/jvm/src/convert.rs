//! From Java's signed integers and UTF-16 to what the core takes.

use flakeline::{ErrorCode, Result};

/// A field's value, or a count of failures.
#[derive(uniffi::Record)]
pub struct Entry {
    pub name: String,
    pub value: i64,
}

impl Entry {
    pub fn new((name, value): (&str, impl Into<u64>)) -> Self {
        Self { name: name.into(), value: value.into().cast_signed() }
    }

    /// A negative value becomes one that no field can hold, so the core picks the error.
    pub fn field(&self) -> (&str, u64) {
        (&self.name, self.value.cast_unsigned())
    }
}

/// An option, which may not be negative.
pub fn option(value: i64) -> Result<u64> {
    value.try_into().map_err(|_| ErrorCode::ArgumentInvalid.into())
}

/// A UTF-16 unit as a byte, for a parser that takes only ASCII. Any other unit stays outside ASCII,
/// so the text is refused, and [`utf8_up_to_fault`] then gives the bytes to explain why.
#[inline(always)]
pub fn narrow(unit: u16) -> u8 {
    unit.min(0xff) as u8
}

/// UTF-8 that ends at the first lone surrogate, if any, with a byte that the core refuses.
pub fn utf8_up_to_fault(units: &[u16]) -> Vec<u8> {
    let text: String = char::decode_utf16(units.iter().copied()).map_while(|c| c.ok()).collect();
    let whole = text.encode_utf16().count() == units.len();
    let mut bytes = text.into_bytes();
    bytes.extend((!whole).then_some(0xff));
    bytes
}
