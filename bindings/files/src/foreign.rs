//! Other kinds of ID that hold a time.

use std::sync::LazyLock;

use flakeline_core::Timestamp;
use regex_lite::Regex;

const HEX: &[u8] = b"0123456789abcdef";
/// Other text can have the shape of such an ID, so its time must be from 1990 up to 2100.
const PLAUSIBLE_MS: std::ops::Range<i128> = 631_152_000_000..4_102_444_800_000;
/// A UUIDv1 counts in 100 ns from 15 October 1582.
const GREGORIAN_MS: i128 = -12_219_292_800_000;

/// The kind and time of a UUID of version 1, 6 or 7, a ULID, an ObjectId or a Bluesky TID.
pub fn read(text: &[u8]) -> Option<(&'static str, Timestamp)> {
    let mut text = text.get(..text.len().min(40))?.to_ascii_lowercase();
    if text.len() == 36 && [8, 13, 18, 23].iter().all(|&at| text[at] == b'-') {
        text.retain(|byte| *byte != b'-');
    }
    let number = |alphabet: &[u8]| {
        text.iter().try_fold(0u128, |value, byte| {
            let digit = alphabet.iter().position(|digit| digit == byte)?;
            value.checked_mul(alphabet.len() as u128)?.checked_add(digit as u128)
        })
    };
    let (kind, unix_ms) = match text.len() {
        32 => uuid(number(HEX)?)?,
        26 => ("ULID", (number(b"0123456789abcdefghjkmnpqrstvwxyz")? >> 80) as i128),
        24 => ("ObjectId", (number(HEX)? >> 64) as i128 * 1000),
        13 => ("Bluesky TID", (number(b"234567abcdefghijklmnopqrstuvwxyz")? >> 10) as i128 / 1000),
        _ => return None,
    };
    PLAUSIBLE_MS.contains(&unix_ms).then_some((kind, Timestamp::from_unix_ms(unix_ms as i64).ok()?))
}

/// Whether text has the shape of one of Flakeline's public IDs.
pub fn is_public(text: &[u8]) -> bool {
    static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
        crate::link::regex("(?i)^[a-z][a-z0-9]{0,15}_[0-7][0-9a-hjkmnp-tv-z]{25}$")
    });
    (28..=43).contains(&text.len()) && SHAPE.is_match(&String::from_utf8_lossy(text))
}

/// RFC 9562, section 5.
fn uuid(bits: u128) -> Option<(&'static str, i128)> {
    let part = |shift: u32, width: u32| ((bits >> shift) & ((1 << width) - 1)) as i128;
    let gregorian = |ticks: i128| ticks / 10_000 + GREGORIAN_MS;
    match (part(76, 4), part(62, 2)) {
        (1, 2) => {
            Some(("UUIDv1", gregorian(part(64, 12) << 48 | part(80, 16) << 32 | part(96, 32))))
        }
        (6, 2) => Some(("UUIDv6", gregorian(part(80, 48) << 12 | part(64, 12)))),
        (7, 2) => Some(("UUIDv7", part(80, 48))),
        _ => None,
    }
}
