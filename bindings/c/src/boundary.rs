//! Pointers, buffers and panics. Every `unsafe fn` here relies on the header's rules: a pointer is
//! NULL, or valid for its type and length until the exported call returns.

use std::ffi::c_char;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use flakeline::{Error, ErrorCode, GenerateError, Result};
use flakeline_bridge::Failure;
use flakeline_core::utf8;

use crate::error::{flakeline_error, status_of};
use crate::{FLAKELINE_OK, Status};

pub(crate) const fn invalid(note: &'static str) -> Error {
    Error::new(ErrorCode::ArgumentInvalid).note(note)
}

/// The result of a call that may use a store.
pub(crate) type StoreResult<T> = std::result::Result<T, GenerateError>;

/// An enum that C knows by numbers.
pub(crate) trait Numbered: Copy + PartialEq + 'static {
    const VALUES: &[Self];
    /// The number of the first value. The others count up from it.
    const FIRST: u32;
    const UNKNOWN: Error = Error::new(ErrorCode::ArgumentInvalid);

    fn number(self) -> u32 {
        Self::FIRST + Self::VALUES.iter().take_while(|&&value| value != self).count() as u32
    }

    fn from_number(number: u32) -> Result<Self> {
        Self::VALUES.get(number.wrapping_sub(Self::FIRST) as usize).copied().ok_or(Self::UNKNOWN)
    }

    /// Reads a member of an option struct, where 0 asks for the default.
    fn unless_zero(number: u32) -> Result<Option<Self>> {
        (number != 0).then(|| Self::from_number(number)).transpose()
    }
}

/// Runs the body of an exported function, and turns its error or panic into a status.
#[inline(always)]
pub(crate) unsafe fn call<E: Into<Failure>>(
    error: *mut flakeline_error,
    body: impl FnOnce() -> std::result::Result<(), E>,
) -> Status {
    // SAFETY: the header's rules.
    let fail = |failure| unsafe { report(failure, error) };
    let run = || body().map_or_else(|cause| fail(cause.into()), |()| FLAKELINE_OK);
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| fail(ErrorCode::Internal.into()))
}

#[cold]
unsafe fn report(failure: Failure, error: *mut flakeline_error) -> Status {
    let status = status_of(failure.error.code());
    if !error.is_null() {
        // SAFETY: the header's rules.
        unsafe { error.write(failure.into()) };
    }
    status
}

/// [`call`] with one result. `out` is checked first, so a refused call changes no clock, and
/// written last, so it may be one of the inputs.
#[inline(always)]
pub(crate) unsafe fn write_result<T>(
    out: *mut T,
    error: *mut flakeline_error,
    body: impl FnOnce() -> Result<T>,
) -> Status {
    // SAFETY: the header's rules.
    unsafe { call(error, || usable(out).and_then(|()| body()).map(|result| out.write(result))) }
}

/// [`call`] that gives C a new object to free, or NULL on failure.
pub(crate) unsafe fn write_handle<T>(
    out: *mut *mut T,
    error: *mut flakeline_error,
    make: impl FnOnce() -> StoreResult<T>,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        call(error, || {
            usable(out)?;
            out.write(ptr::null_mut());
            make().map(|made| out.write(into_handle(made)))
        })
    }
}

pub(crate) fn into_handle<T>(object: T) -> *mut T {
    Box::into_raw(Box::new(object))
}

/// Frees what [`into_handle`] made. NULL is ignored.
pub(crate) fn free_handle<T>(handle: Option<Box<T>>) {
    _ = catch_unwind(AssertUnwindSafe(|| drop(handle)));
}

/// An `out, capacity, length` triple.
pub(crate) struct OutputBuffer<T>(pub *mut T, pub usize, pub *mut usize);

impl<T> OutputBuffer<T> {
    /// Tells the caller how much is needed, and fails if there is less.
    #[inline]
    pub(crate) unsafe fn reserve(&self, needed: usize) -> Result<()> {
        let &Self(out, capacity, length) = self;
        usable(length)?;
        usable_array(out, capacity)?;
        // SAFETY: the header's rules.
        unsafe { length.write(needed) };
        if capacity < needed { Err(ErrorCode::BufferTooSmall.into()) } else { Ok(()) }
    }

    /// The first `needed` entries, not cleared.
    pub(crate) unsafe fn column<'a>(self, needed: usize) -> Result<&'a mut [T]> {
        // SAFETY: the header's rules, and the capacity is at least `needed`.
        unsafe {
            self.reserve(needed)?;
            array_mut(self.0, needed)
        }
    }

    pub(crate) unsafe fn fill(self, items: impl Iterator<Item = T>) -> Result<()> {
        let items: Vec<T> = items.collect();
        // SAFETY: the header's rules, and the capacity holds every item.
        unsafe {
            self.reserve(items.len())?;
            items.into_iter().enumerate().for_each(|(index, item)| self.0.add(index).write(item));
        }
        Ok(())
    }
}

impl OutputBuffer<c_char> {
    /// [`call`] with text as its result.
    #[inline(always)]
    pub(crate) unsafe fn write_result<S: Deref<Target = str>>(
        self,
        error: *mut flakeline_error,
        body: impl FnOnce() -> Result<S>,
    ) -> Status {
        // SAFETY: the header's rules.
        unsafe { call(error, || self.write(&body()?)) }
    }

    #[inline(always)]
    pub(crate) unsafe fn write(self, text: &str) -> Result<()> {
        // SAFETY: the header's rules, and the capacity holds the text and its NUL.
        unsafe {
            self.reserve(text.len() + 1)?;
            ptr::copy_nonoverlapping(text.as_ptr().cast(), self.0, text.len());
            self.0.add(text.len()).write(0);
            self.2.write(text.len());
        }
        Ok(())
    }
}

#[inline]
pub(crate) fn usable<T>(pointer: *const T) -> Result<()> {
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(invalid("a pointer is NULL or misaligned"));
    }
    Ok(())
}

#[inline]
fn usable_array<T>(pointer: *const T, len: usize) -> Result<()> {
    match len {
        0 => Ok(()),
        _ if len > isize::MAX as usize / size_of::<T>() => {
            Err(invalid("a length is negative or larger than memory"))
        }
        _ => usable(pointer),
    }
}

#[inline]
pub(crate) unsafe fn value<'a, T>(pointer: *const T) -> Result<&'a T> {
    // SAFETY: the header's rules.
    usable(pointer).map(|()| unsafe { &*pointer })
}

pub(crate) unsafe fn optional<'a, T>(pointer: *const T) -> Result<Option<&'a T>> {
    // SAFETY: the header's rules.
    (!pointer.is_null()).then(|| unsafe { value(pointer) }).transpose()
}

/// An option struct, which begins with its size. NULL means the defaults.
pub(crate) unsafe fn sized<'a, T>(options: *const T) -> Result<Option<&'a T>> {
    // SAFETY: the header's rules. No more than the size is read until that is known to be right.
    unsafe {
        if optional(options.cast::<usize>())?.is_some_and(|&size| size != size_of::<T>()) {
            return Err(invalid("set the options' size to their sizeof"));
        }
        optional(options)
    }
}

#[inline]
pub(crate) unsafe fn array<'a, T>(pointer: *const T, len: usize) -> Result<&'a [T]> {
    usable_array(pointer, len)?;
    // SAFETY: the header's rules.
    Ok(if len == 0 { &[] } else { unsafe { slice::from_raw_parts(pointer, len) } })
}

/// An output array. It is not cleared, which would take as long as some of the column calls.
pub(crate) unsafe fn array_mut<'a, T>(pointer: *mut T, len: usize) -> Result<&'a mut [T]> {
    usable_array(pointer, len)?;
    // SAFETY: the header's rules.
    Ok(if len == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(pointer, len) } })
}

/// An output that starts as zeros, which must be a valid `T`.
pub(crate) unsafe fn zeroed<'a, T>(pointer: *mut T, len: usize) -> Result<&'a mut [T]> {
    usable_array(pointer, len)?;
    // SAFETY: the header's rules.
    unsafe {
        if len > 0 {
            pointer.write_bytes(0, len);
        }
        array_mut(pointer, len)
    }
}

pub(crate) unsafe fn string<'a>(text: *const c_char, len: usize) -> Result<&'a str> {
    // SAFETY: the header's rules.
    utf8(unsafe { array(text.cast(), len) }?)
}

/// NULL with a length of 0 is `None`.
pub(crate) unsafe fn optional_string<'a>(
    text: *const c_char,
    len: usize,
) -> Result<Option<&'a str>> {
    // SAFETY: the header's rules.
    (!text.is_null() || len > 0).then(|| unsafe { string(text, len) }).transpose()
}

/// Runs a parser that accepts only valid UTF-8, so that just a failure needs the check.
#[inline(always)]
pub(crate) unsafe fn parsed<T>(
    text: *const c_char,
    len: usize,
    parse: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<T> {
    // SAFETY: the header's rules.
    let text = unsafe { array(text.cast(), len) }?;
    parse(text).map_err(|error| utf8(text).err().unwrap_or(error))
}

/// `count` texts laid end to end, with `count + 1` offsets, as a function from a row to its text.
pub(crate) unsafe fn texts<'a>(
    text: *const c_char,
    len: usize,
    offsets: *const usize,
    count: usize,
) -> Result<impl Fn(usize) -> &'a [u8] + Copy> {
    // SAFETY: the header's rules.
    let (text, offsets): (&[u8], _) =
        unsafe { (array(text.cast(), len)?, array(offsets, count.saturating_add(1))?) };
    if !offsets.is_sorted() || offsets[count] > len {
        return Err(invalid("offsets must ascend and stay inside the text"));
    }
    Ok(move |row: usize| &text[offsets[row]..offsets[row + 1]])
}

/// Text as a NUL-terminated member of a struct, which has room for it.
#[inline]
pub(crate) fn terminated<const N: usize>(text: &str) -> [c_char; N] {
    let mut out = [0; N];
    out[..N - 1].iter_mut().zip(text.bytes()).for_each(|(out, byte)| *out = byte as c_char);
    out
}

pub(crate) fn unsigned(text: &[c_char]) -> &[u8] {
    // SAFETY: both types are one byte, with no invalid value.
    unsafe { slice::from_raw_parts(text.as_ptr().cast(), text.len()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        // SAFETY: the error may be NULL.
        let status = unsafe { call(ptr::null_mut(), || -> Result<()> { panic!("on purpose") }) };
        assert_eq!(status, crate::generated::codes::FLAKELINE_INTERNAL);
    }

    #[test]
    fn every_code_and_sentence_fits_the_error_with_room_for_details() {
        for &code in ErrorCode::ALL {
            let error = flakeline_error::from(Failure::from(code));
            assert!(code.as_str().len() < error.code.len(), "{code}");
            assert!(code.sentence().len() + 200 < error.message.len(), "{code}");
        }
    }
}
