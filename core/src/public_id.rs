//! Public IDs: an ID enciphered, so that it shows neither its time nor its neighbours.
//!
//! The text is a stored format. The cipher key is HMAC-SHA256(key, `flakeline public id 1`, a zero
//! byte, the prefix). The block is the ID as 8 big-endian bytes and 8 zero bytes, enciphered once
//! with AES-256, and written as one big-endian number in 26 digits.

use core::{fmt, ops::Deref};

use aes::Aes256;
use aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use hmac::{Hmac, Mac};
use sha2::Sha256;
use subtle::ConstantTimeEq;

use crate::error::{Error, ErrorCode, Result};
use crate::id::Id;
use crate::inline::Inline;

const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const DIGITS: usize = 26;
const MAX_PREFIX: usize = 16;
const MAX_KEYS: usize = 8;
const MIN_KEY_BYTES: usize = 32;

/// Each byte's value as a digit in either case, or 255.
const VALUES: [u8; 256] = {
    let (mut values, mut value) = ([u8::MAX; 256], 0);
    while value < ALPHABET.len() {
        values[ALPHABET[value] as usize] = value as u8;
        values[ALPHABET[value].to_ascii_uppercase() as usize] = value as u8;
        value += 1;
    }
    values
};

/// Turns the IDs of one kind of thing into public text, and back.
///
/// This hides an ID, and does not authorise whoever has it.
///
/// ```
/// use flakeline_core::{Id, PublicIds};
///
/// let orders = PublicIds::new("ord", &["an example key of at least 32 bytes"])?;
/// let text = orders.encode(Id(175928847299117063));
/// assert!(text.starts_with("ord_"));
/// assert_eq!(orders.decode(&text)?, Id(175928847299117063));
/// # Ok::<(), flakeline_core::Error>(())
/// ```
#[derive(Clone)]
pub struct PublicIds {
    prefix: Inline<MAX_PREFIX>,
    current: Aes256,
    older: [Option<Aes256>; MAX_KEYS - 1],
}

impl PublicIds {
    /// The length of the longest text.
    pub const MAX_TEXT: usize = MAX_PREFIX + 1 + DIGITS;

    /// Takes 1 to 8 keys of at least 32 bytes. The first encodes, and all decode.
    pub fn new(prefix: &str, keys: &[impl AsRef<[u8]>]) -> Result<Self> {
        let allowed = |(index, byte): (usize, u8)| {
            index < MAX_PREFIX && (byte.is_ascii_lowercase() || index > 0 && byte.is_ascii_digit())
        };
        let fault = prefix.bytes().enumerate().position(|entry| !allowed(entry));
        if let Some(position) = fault.or(prefix.is_empty().then_some(0)) {
            return Err(Error::at(ErrorCode::PublicPrefixInvalid, position));
        } else if !(1..=MAX_KEYS).contains(&keys.len())
            || keys.iter().any(|key| key.as_ref().len() < MIN_KEY_BYTES)
        {
            return Err(ErrorCode::PublicKeysInvalid.into());
        }
        let cipher = |key: &[u8]| {
            let mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
            Aes256::new(
                &mac.chain_update(b"flakeline public id 1\0")
                    .chain_update(prefix)
                    .finalize()
                    .into_bytes(),
            )
        };
        Ok(Self {
            prefix: Inline::new(prefix.as_bytes()),
            current: cipher(keys[0].as_ref()),
            older: core::array::from_fn(|index| {
                keys.get(index + 1).map(|key| cipher(key.as_ref()))
            }),
        })
    }

    /// What each text starts with, before its `_`.
    pub fn prefix(&self) -> &str {
        self.prefix.as_str()
    }

    /// The prefix, `_` and 26 characters.
    #[inline]
    pub fn encode(&self, id: Id) -> PublicIdText {
        let mut block = (u128::from(id.0) << 64).to_be_bytes().into();
        self.current.encrypt_block(&mut block);
        let (number, prefix) = (u128::from_be_bytes(block.into()), self.prefix.as_bytes());
        let mut text = [b'_'; Self::MAX_TEXT];
        text[..prefix.len()].copy_from_slice(prefix);
        let digits: [u8; DIGITS] = core::array::from_fn(|index| {
            ALPHABET[(number >> (5 * (DIGITS - 1 - index))) as usize % 32]
        });
        text[prefix.len() + 1..][..DIGITS].copy_from_slice(&digits);
        PublicIdText(Inline::new(&text[..prefix.len() + 1 + DIGITS]))
    }

    /// Reads a text in any letter case, under any of the keys. A typo, a guess and a text made for
    /// another prefix all get the same error.
    #[inline]
    pub fn decode(&self, text: impl AsRef<[u8]>) -> Result<Id> {
        let read = || {
            let (prefix, [b'_', digits @ ..]) =
                text.as_ref().split_last_chunk::<{ DIGITS + 1 }>()?
            else {
                return None;
            };
            let values = digits.map(|digit| VALUES[usize::from(digit)]);
            let well_formed = values.iter().fold(0, |all, value| all | value) < 32 && values[0] < 8;
            if !well_formed || !prefix.eq_ignore_ascii_case(self.prefix.as_bytes()) {
                return None;
            }
            let number =
                values.iter().fold(0, |number: u128, &value| number << 5 | u128::from(value));
            core::iter::once(&self.current).chain(self.older.iter().flatten()).find_map(|cipher| {
                let mut block = number.to_be_bytes().into();
                cipher.decrypt_block(&mut block);
                let plain = u128::from_be_bytes(block.into());
                bool::from((plain as u64).ct_eq(&0)).then_some(Id((plain >> 64) as u64))
            })
        };
        read().ok_or(ErrorCode::PublicIdInvalid.into())
    }
}

/// Shows no key.
impl fmt::Debug for PublicIds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicIds").field("prefix", &self.prefix).finish_non_exhaustive()
    }
}

/// A public ID's text, with no allocation. It derefs to `str`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PublicIdText(Inline<{ PublicIds::MAX_TEXT }>);

impl Deref for PublicIdText {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.0.as_str()
    }
}

impl AsRef<[u8]> for PublicIdText {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl fmt::Display for PublicIdText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
