//! Arguments and results in memory that Java and Rust share, so that a call needs no JNI function.
//!
//! With the `jni` crate's arrays, formatting a timestamp takes 2.4 times as long, and parsing one 3.4.
//!
//! Java's `SharedBuffer` writes the arguments at the start, and the results follow them. A number is
//! eight bytes. Bytes and text follow their length, which is -1 for null.
#![allow(unsafe_code)]

use std::fmt::{self, Write};
use std::slice;

use flakeline::{ErrorCode, Result};
use flakeline_core::utf8;

use crate::error::{caught, serialized};

/// Runs an operation. Returns the length of its results, or the complement of the length of its
/// error's report. If that does not fit, Java calls again with a larger buffer.
///
/// # Safety
///
/// `capacity` bytes at `address` must be valid, and unused by anyone else until this returns.
#[inline(always)]
pub unsafe fn call(
    address: i64,
    length: i32,
    capacity: i32,
    operation: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> i32 {
    // SAFETY: the caller's promise.
    let buffer = unsafe { slice::from_raw_parts_mut(address as *mut u8, capacity as usize) };
    let (arguments, space) = buffer.split_at_mut(length as usize);
    let mut output = Output { space, length: 0 };
    let outcome = caught(|| operation(&mut Input(arguments), &mut output));
    if let Err(error) = outcome {
        output.length = 0;
        output.append(&serialized([error]));
    }
    let length = output.length.try_into().unwrap_or(i32::MAX);
    if outcome.is_ok() { length } else { !length }
}

/// The arguments that have not been read yet. Reading past them is a bug, and panics.
pub struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    #[inline]
    fn take(&mut self, length: usize) -> &'a [u8] {
        self.0.split_off(..length).expect("Java wrote this argument")
    }

    #[inline]
    pub fn number(&mut self) -> i64 {
        bytemuck::pod_read_unaligned(self.take(8))
    }

    #[inline]
    pub fn unsigned(&mut self) -> u64 {
        self.number().cast_unsigned()
    }

    #[inline]
    pub fn flag(&mut self) -> bool {
        self.number() != 0
    }

    #[inline]
    pub fn optional(&mut self) -> Option<u64> {
        self.flag().then(|| self.unsigned())
    }

    /// One of an enum's values, by its ordinal. Both languages' enums come from one table.
    #[inline]
    pub fn one_of<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.number() as usize]
    }

    #[inline]
    pub fn nullable_bytes(&mut self) -> Option<&'a [u8]> {
        usize::try_from(self.number()).ok().map(|length| self.take(length))
    }

    #[inline]
    pub fn bytes(&mut self) -> &'a [u8] {
        self.nullable_bytes().unwrap_or_default()
    }

    pub fn nullable_text(&mut self) -> Result<Option<&'a str>> {
        self.nullable_bytes().map(utf8).transpose()
    }

    pub fn text(&mut self) -> Result<&'a str> {
        self.nullable_text()?.ok_or(ErrorCode::Internal.into())
    }

    /// A count, and then that many items.
    #[inline]
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.number()).map(|_| item(self)).collect()
    }
}

/// The results. What does not fit is only counted.
pub struct Output<'a> {
    space: &'a mut [u8],
    length: usize,
}

impl Output<'_> {
    #[inline]
    fn write_at(&mut self, start: usize, bytes: &[u8]) {
        if let Some(place) = self.space.get_mut(start..start + bytes.len()) {
            place.copy_from_slice(bytes);
        }
    }

    /// Bytes with no length before them.
    #[inline]
    pub fn append(&mut self, bytes: &[u8]) {
        self.write_at(self.length, bytes);
        self.length += bytes.len();
    }

    #[inline]
    pub fn number(&mut self, number: impl Into<i64>) {
        self.append(&number.into().to_ne_bytes());
    }

    #[inline]
    pub fn unsigned(&mut self, number: u64) {
        self.number(number.cast_signed());
    }

    #[inline]
    pub fn count(&mut self, count: usize) {
        self.number(count as i64);
    }

    #[inline]
    pub fn optional(&mut self, number: Option<i64>) {
        self.number(number.is_some());
        number.into_iter().for_each(|number| self.number(number));
    }

    #[inline]
    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.count(bytes.as_ref().len());
        self.append(bytes.as_ref());
    }

    #[inline]
    pub fn nullable_bytes(&mut self, bytes: Option<impl AsRef<[u8]>>) {
        match bytes {
            Some(bytes) => self.bytes(bytes),
            None => self.number(-1),
        }
    }

    /// Bytes that `write` appends in several steps.
    #[inline]
    pub fn bytes_from<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.length;
        self.length += 8;
        let outcome = write(self);
        self.write_at(start, &((self.length - start - 8) as i64).to_ne_bytes());
        outcome
    }

    pub fn text(&mut self, value: impl fmt::Display) {
        self.bytes_from(|output| write!(output, "{value}")).expect("appending cannot fail");
    }
}

impl Write for Output<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.append(text.as_bytes());
        Ok(())
    }
}
