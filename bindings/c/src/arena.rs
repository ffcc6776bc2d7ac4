//! Results that hold pointers, laid out in the caller's storage so that nothing needs freeing.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::{ptr, slice};

use crate::Status;
use crate::boundary::{OutputBuffer, StoreResult, call, usable};
use crate::error::flakeline_error;

const ALIGN: usize = 8;

/// Collects what a result points to. The caller's storage is written only at the end, so it may be
/// an input too.
pub(crate) struct Arena {
    /// Where the bytes will go. Its capacity is checked only at the end.
    start: *mut u8,
    bytes: Vec<MaybeUninit<u8>>,
}

impl Arena {
    /// [`call`] with a result that points into `storage`.
    pub unsafe fn write_result<T>(
        out: *mut T,
        storage: OutputBuffer<u8>,
        error: *mut flakeline_error,
        body: impl FnOnce(&mut Self) -> StoreResult<T>,
    ) -> Status {
        let start = storage.0.wrapping_add(storage.0.addr().wrapping_neg() % ALIGN);
        // SAFETY: the header's rules, and the capacity holds the bytes after any padding.
        unsafe {
            call(error, || -> StoreResult<()> {
                usable(out)?;
                let mut arena = Self { start, bytes: Vec::with_capacity(512) };
                let result = body(&mut arena)?;
                // The worst padding is counted, so that the length suits storage at any address.
                storage.reserve(ALIGN - 1 + arena.bytes.len())?;
                ptr::copy_nonoverlapping(arena.bytes.as_ptr(), start.cast(), arena.bytes.len());
                out.write(result);
                Ok(())
            })
        }
    }

    /// Adds the items, and says where they will be.
    pub fn array<T: Copy>(&mut self, items: &[T]) -> *const T {
        const { assert!(align_of::<T>() <= ALIGN) };
        let offset = self.bytes.len().next_multiple_of(align_of::<T>());
        self.bytes.resize(offset, MaybeUninit::new(0));
        // SAFETY: any memory, padding included, may be read as `MaybeUninit` bytes.
        let bytes = unsafe { slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items)) };
        self.bytes.extend_from_slice(bytes);
        self.start.wrapping_add(offset).cast()
    }

    /// Adds the bytes and a NUL. `None` is NULL.
    pub fn text(&mut self, text: Option<&[u8]>) -> *const c_char {
        text.map_or(ptr::null(), |text| {
            let start = self.array(text);
            self.bytes.push(MaybeUninit::new(0));
            start.cast()
        })
    }
}
