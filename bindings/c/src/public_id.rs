//! Public IDs.

use std::ffi::c_char;

use flakeline::{Id, PublicIds, Result};

use crate::Status;
use crate::boundary::{
    OutputBuffer, array, free_handle, string, value, write_handle, write_result,
};
use crate::error::flakeline_error;
use crate::order::flakeline_bytes;

/// A capacity that holds any public ID.
pub const FLAKELINE_PUBLIC_ID_SIZE: usize = 44;

const _: () = assert!(FLAKELINE_PUBLIC_ID_SIZE == PublicIds::MAX_TEXT + 1);

/// Turns the IDs of one kind of thing into public text, and back. Threads may share one. Release
/// it with `flakeline_public_ids_free`.
pub struct flakeline_public_ids(PublicIds);

/// Takes a prefix that matches `[a-z][a-z0-9]{0,15}`, and 1 to 8 keys of at least 32 bytes. The
/// first key encodes, and all of them decode. On failure `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_public_ids_new(
    prefix: *const c_char,
    prefix_length: usize,
    keys: *const flakeline_bytes,
    key_count: usize,
    out: *mut *mut flakeline_public_ids,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_handle(out, error, || {
            let keys = array(keys, key_count)?.iter().map(|key| array(key.data.cast(), key.length));
            let keys = keys.collect::<Result<Vec<&[u8]>>>()?;
            Ok(flakeline_public_ids(PublicIds::new(string(prefix, prefix_length)?, &keys)?))
        })
    }
}

/// Writes the prefix, `_` and 26 characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_public_ids_encode(
    public_ids: *const flakeline_public_ids,
    id: u64,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    let out = OutputBuffer(out, capacity, length);
    // SAFETY: the header's rules.
    unsafe { out.write_result(error, || Ok(value(public_ids)?.0.encode(Id(id)))) }
}

/// Reads a text in any letter case, under any of the keys. A typo, a guess, a text made for another
/// prefix and bytes that are not UTF-8 all get `FLAKELINE_PUBLIC_ID_INVALID`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_public_ids_decode(
    public_ids: *const flakeline_public_ids,
    text: *const c_char,
    text_length: usize,
    out: *mut u64,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || {
            Ok(value(public_ids)?.0.decode(array::<u8>(text.cast(), text_length)?)?.0)
        })
    }
}

/// Frees the memory. No other thread may be using it. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn flakeline_public_ids_free(public_ids: Option<Box<flakeline_public_ids>>) {
    free_handle(public_ids);
}
