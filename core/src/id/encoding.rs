//! IDs as text.

use core::{fmt, ops::Deref};

use super::{Encoding, Id};
use crate::error::{Error, ErrorCode as Code, Result};

impl Encoding {
    const fn alphabet(self) -> &'static [u8] {
        match self {
            Self::Decimal => b"0123456789",
            Self::Hex => b"0123456789abcdef",
            Self::Crockford32 => b"0123456789ABCDEFGHJKMNPQRSTVWXYZ",
            Self::Base62 => b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
            Self::Shortcode => b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_",
        }
    }

    const fn width(self) -> Option<usize> {
        match self {
            Self::Hex => Some(16),
            Self::Crockford32 => Some(13),
            Self::Base62 => Some(11),
            Self::Decimal | Self::Shortcode => None,
        }
    }

    fn digit(self, byte: u8) -> Option<u64> {
        let byte = match (self, byte.to_ascii_uppercase()) {
            (Self::Hex, _) => byte.to_ascii_lowercase(),
            (Self::Crockford32, b'O') => b'0',
            (Self::Crockford32, b'I' | b'L') => b'1',
            (Self::Crockford32, upper) => upper,
            _ => byte,
        };
        self.alphabet().iter().position(|&b| b == byte).map(|digit| digit as u64)
    }
}

/// An ID's text, stored in place. It dereferences to `str`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IdText {
    /// Right-aligned, as the digits are made.
    bytes: [u8; 24],
    start: u8,
}

impl Deref for IdText {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        str::from_utf8(self.as_ref()).unwrap_or_default()
    }
}

impl AsRef<[u8]> for IdText {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        &self.bytes[self.start.into()..]
    }
}

impl fmt::Debug for IdText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

impl fmt::Display for IdText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

/// Writes an ID, without allocating.
#[inline]
pub fn format_id(id: Id, encoding: Encoding) -> IdText {
    if encoding == Encoding::Decimal { format_decimal(id.0) } else { format_any(id, encoding) }
}

/// Eight digits at a time, with no branch on their number.
#[inline]
fn format_decimal(value: u64) -> IdText {
    let eight = |number: u64| {
        let quads = (number / 10_000) | ((number % 10_000) << 32);
        let hundreds = ((quads * 10_486) >> 20) & 0x0000_007f_0000_007f;
        let pairs = hundreds | ((quads - hundreds * 100) << 16);
        let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
        (tens | ((pairs - tens * 10) << 8) | 0x3030_3030_3030_3030).to_le_bytes()
    };
    let (mut bytes, high) = ([b'0'; 24], value / 100_000_000);
    bytes[16..].copy_from_slice(&eight(value % 100_000_000));
    if high > 0 {
        bytes[8..16].copy_from_slice(&eight(high % 100_000_000));
        bytes[..8].copy_from_slice(&eight(high / 100_000_000));
    }
    IdText { bytes, start: 23 - (value | 1).ilog10() as u8 }
}

fn format_any(id: Id, encoding: Encoding) -> IdText {
    let alphabet = encoding.alphabet();
    let mut text = [alphabet[0]; 24];
    let (mut rest, mut start) = (id.0, text.len());
    while rest > 0 {
        start -= 1;
        text[start] = alphabet[(rest % alphabet.len() as u64) as usize];
        rest /= alphabet.len() as u64;
    }
    IdText { bytes: text, start: start.min(text.len() - encoding.width().unwrap_or(1)) as u8 }
}

/// Reads an ID from text or bytes. Nothing is masked, wrapped or rounded.
#[inline]
pub fn parse_id(text: impl AsRef<[u8]>, encoding: Encoding) -> Result<Id> {
    let text = text.as_ref();
    if encoding == Encoding::Decimal
        && let Some(id) = plain_decimal(text)
    {
        return Ok(Id(id));
    }
    parse_any(text, encoding)
}

/// The usual case: up to 19 digits, which cannot overflow, read eight at a time.
#[inline]
pub(crate) fn plain_decimal(text: &[u8]) -> Option<u64> {
    if text.is_empty() || text.len() > 19 {
        return None;
    }
    let (chunks, rest) = text.as_chunks();
    let mut value = 0u64;
    for chunk in chunks {
        let digits = u64::from_le_bytes(*chunk) ^ 0x3030_3030_3030_3030;
        if (digits | digits.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080 != 0 {
            return None;
        }
        let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let quads = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
        value = value * 100_000_000 + (quads & 0xffff) * 10_000 + (quads >> 32);
    }
    rest.iter().try_fold(value, |value, byte| {
        byte.is_ascii_digit().then(|| value * 10 + u64::from(byte - b'0'))
    })
}

#[inline(never)]
fn parse_any(text: &[u8], encoding: Encoding) -> Result<Id> {
    let decimal = encoding == Encoding::Decimal;
    let body = if decimal { text.trim_ascii() } else { text };
    if body.is_empty() {
        return Err(Error::at(Code::IdEmpty, 0));
    }
    let start = if decimal { text.len() - text.trim_ascii_start().len() } else { 0 };
    let base = encoding.alphabet().len() as u64;
    let mut value = 0u64;
    for (index, &byte) in body.iter().enumerate() {
        let fault = |code| Error::at(code, start + index);
        if Some(index) == encoding.width() {
            return Err(fault(Code::IdWrongLength).note("it is too long"));
        }
        let Some(digit) = encoding.digit(byte) else {
            return Err(fault(if decimal {
                decimal_fault(body, index)
            } else {
                Code::IdInvalidCharacter
            }));
        };
        let next = value.checked_mul(base).and_then(|v| v.checked_add(digit));
        value = next.ok_or(fault(Code::IdTooLarge))?;
    }
    match encoding.width() {
        Some(width) if body.len() < width => Err(Error::at(Code::IdWrongLength, body.len())
            .note("it is too short, and may have lost leading zeros")),
        _ => Ok(Id(value)),
    }
}

/// Names what the first non-digit of a decimal ID means.
fn decimal_fault(body: &[u8], index: usize) -> Code {
    match (index, &body[index..]) {
        (0, [b'-', b'0'..=b'9', ..]) => Code::IdNegative,
        (1.., rest) if is_float_tail(rest) => Code::IdLostPrecision,
        _ => Code::IdInvalidCharacter,
    }
}

/// `.0`, `e18`, `.89679E+18`, or `,89679E+18` from a spreadsheet with a decimal comma.
fn is_float_tail(tail: &[u8]) -> bool {
    let all_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
    let Some(e) = tail.iter().position(|byte| matches!(byte, b'e' | b'E')) else {
        return matches!(tail, [b'.', fraction @ ..] if all_digits(fraction));
    };
    let fraction_ok = match &tail[..e] {
        [] => true,
        [point, fraction @ ..] => matches!(point, b'.' | b',') && all_digits(fraction),
    };
    let ([b'+' | b'-', exponent @ ..] | exponent) = &tail[e + 1..];
    fraction_ok && !exponent.is_empty() && all_digits(exponent)
}
