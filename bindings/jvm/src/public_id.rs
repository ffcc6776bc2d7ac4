//! Public IDs. The ciphers stay here, so no Java object holds a key.

use flakeline::{Id, PublicIds, Result};

use crate::error::Outcome;
use crate::shared_buffer::{Input, Output};

#[derive(uniffi::Object)]
pub struct RawPublicIds(PublicIds);

#[uniffi::export]
impl RawPublicIds {
    #[uniffi::constructor]
    fn new(prefix: &str, keys: Vec<Vec<u8>>) -> Outcome<Self> {
        Ok(Self(PublicIds::new(prefix, &keys)?))
    }

    /// The first argument of the calls below.
    fn address(&self) -> i64 {
        std::ptr::from_ref(&self.0) as i64
    }
}

#[allow(unsafe_code)]
fn public_ids<'a>(input: &mut Input<'a>) -> &'a PublicIds {
    // SAFETY: Java passes `RawPublicIds::address`, and keeps that object reachable.
    unsafe { &*(input.number() as *const PublicIds) }
}

pub fn public_encode(input: &mut Input, output: &mut Output) -> Result<()> {
    output.bytes(public_ids(input).encode(Id(input.unsigned())));
    Ok(())
}

pub fn public_decode(input: &mut Input, output: &mut Output) -> Result<()> {
    output.unsigned(public_ids(input).decode(input.bytes())?.0);
    Ok(())
}
