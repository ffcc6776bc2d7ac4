//! Lamport and hybrid stamps. C can read and write their members, so each is checked on the way in.

use std::ffi::c_char;

use flakeline::{HybridStamp, LamportStamp, Result, Timestamp};
use flakeline_core::utf8;

use crate::Status;
use crate::boundary::{OutputBuffer, invalid, parsed, terminated, unsigned, value, write_result};
use crate::error::flakeline_error;

/// A capacity that holds the text of any stamp.
pub const FLAKELINE_STAMP_TEXT_SIZE: usize = 286;

/// A node's name.
#[repr(C)]
pub struct flakeline_node {
    /// From 1 to 255.
    pub length: u8,
    /// UTF-8. The library adds a NUL.
    pub name: [c_char; 256],
}

impl flakeline_node {
    fn new(name: &str) -> Self {
        Self { length: name.len() as u8, name: terminated(name) }
    }

    fn name(&self) -> Result<&str> {
        match self.length {
            0 => Err(invalid("the stamp or clock is not set")),
            length => utf8(&unsigned(&self.name)[..length.into()]),
        }
    }
}

/// A Lamport clock's stamp. Its text is like `0000000000000042-node`.
#[repr(C)]
pub struct flakeline_lamport_stamp {
    /// The logical time.
    pub counter: u64,
    /// The node that made the stamp.
    pub node: flakeline_node,
}

impl flakeline_lamport_stamp {
    pub(crate) fn checked(&self) -> Result<LamportStamp> {
        LamportStamp::new(self.counter, self.node.name()?)
    }
}

impl From<LamportStamp> for flakeline_lamport_stamp {
    fn from(stamp: LamportStamp) -> Self {
        Self { counter: stamp.counter(), node: flakeline_node::new(stamp.node()) }
    }
}

/// A hybrid clock's stamp. Its text is like `2025-03-04T05:06:07.120Z-000a-node`.
#[repr(C)]
pub struct flakeline_hybrid_stamp {
    /// The highest wall-clock reading that led to this stamp.
    pub unix_ms: i64,
    /// Orders the events within one millisecond.
    pub counter: u16,
    /// The node that made the stamp.
    pub node: flakeline_node,
}

impl flakeline_hybrid_stamp {
    pub(crate) fn checked(&self) -> Result<HybridStamp> {
        HybridStamp::new(Timestamp::from_unix_ms(self.unix_ms)?, self.counter, self.node.name()?)
    }
}

impl From<HybridStamp> for flakeline_hybrid_stamp {
    fn from(stamp: HybridStamp) -> Self {
        let node = flakeline_node::new(stamp.node());
        Self { unix_ms: stamp.timestamp().unix_ms(), counter: stamp.counter(), node }
    }
}

/// Reads a Lamport stamp's text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lamport_stamp_parse(
    text: *const c_char,
    text_length: usize,
    out: *mut flakeline_lamport_stamp,
    error: *mut flakeline_error,
) -> Status {
    let parse = |text: &[u8]| Ok(LamportStamp::parse(text)?.into());
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || parsed(text, text_length, parse)) }
}

/// Writes a Lamport stamp's text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lamport_stamp_format(
    stamp: *const flakeline_lamport_stamp,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        OutputBuffer(out, capacity, length)
            .write_result(error, || Ok(value(stamp)?.checked()?.to_string()))
    }
}

/// Gives -1, 0 or 1 as `a` sorts before, with or after `b`, which is the order of their texts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_lamport_stamp_compare(
    a: *const flakeline_lamport_stamp,
    b: *const flakeline_lamport_stamp,
    out: *mut i32,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || Ok(value(a)?.checked()?.cmp(&value(b)?.checked()?) as i32))
    }
}

/// Reads a hybrid stamp's text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_hybrid_stamp_parse(
    text: *const c_char,
    text_length: usize,
    out: *mut flakeline_hybrid_stamp,
    error: *mut flakeline_error,
) -> Status {
    let parse = |text: &[u8]| Ok(HybridStamp::parse(text)?.into());
    // SAFETY: the header's rules.
    unsafe { write_result(out, error, || parsed(text, text_length, parse)) }
}

/// Writes a hybrid stamp's text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_hybrid_stamp_format(
    stamp: *const flakeline_hybrid_stamp,
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        OutputBuffer(out, capacity, length)
            .write_result(error, || Ok(value(stamp)?.checked()?.to_string()))
    }
}

/// Gives -1, 0 or 1 as `a` sorts before, with or after `b`, which is the order of their texts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_hybrid_stamp_compare(
    a: *const flakeline_hybrid_stamp,
    b: *const flakeline_hybrid_stamp,
    out: *mut i32,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        write_result(out, error, || Ok(value(a)?.checked()?.cmp(&value(b)?.checked()?) as i32))
    }
}
