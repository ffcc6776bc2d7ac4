//! Memory for a result, filled a chunk at a time.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::panic::RefUnwindSafe;
use std::ptr::NonNull;
use std::slice::from_raw_parts_mut;
use std::sync::Arc;

use arrow_buffer::Buffer;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::memory;

const HUGE_PAGE: usize = 2 << 20;

/// # Safety
///
/// The type has no padding, and zeros are one of its values.
pub unsafe trait Entry: Copy + Send + Sync + RefUnwindSafe + 'static {}

macro_rules! entries {
    ($($type:ty),*) => {$(
        // SAFETY: it is an integer, or an array of them.
        unsafe impl Entry for $type {}
    )*};
}

entries!(u32, i32, i64, [u8; 24]);

/// Like a `Vec`, but a long one lies on whole huge pages. With small pages, the first writes to
/// fresh memory cost more than any of the column calls.
pub struct OutputBuffer<T> {
    /// The entries are initialized from `start` on, and what is before that is never touched.
    slots: Vec<MaybeUninit<T>>,
    start: usize,
}

/// How many bytes of huge pages to ask for. The last is used only if little would be wasted.
fn on_huge_pages(size: usize) -> usize {
    let allowed = if cfg!(target_os = "linux") { size.saturating_add(size / 8) } else { 0 };
    size.div_ceil(HUGE_PAGE).min(allowed / HUGE_PAGE) * HUGE_PAGE
}

impl<T: Entry> OutputBuffer<T> {
    /// Empty, with room for `len` entries. It grows past that if it must.
    pub fn new(len: usize) -> PyResult<Self> {
        let size = len.saturating_mul(size_of::<T>());
        let huge = on_huge_pages(size);
        // Space to start at a page's edge, and to end at one.
        let spare = if huge > 0 { HUGE_PAGE + huge.saturating_sub(size) } else { 0 };
        let mut slots = Vec::<MaybeUninit<T>>::new();
        (slots.try_reserve_exact(len.saturating_add(spare.div_ceil(size_of::<T>()))))
            .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        let base = slots.as_mut_ptr().cast::<u8>();
        let skip = if huge > 0 { base.addr().wrapping_neg() % HUGE_PAGE } else { 0 };
        #[cfg(target_os = "linux")]
        if huge > 0 {
            // SAFETY: the range is within the allocation, and the advice changes no contents.
            unsafe { libc::madvise(base.add(skip).cast(), huge, libc::MADV_HUGEPAGE) };
        }
        let start = skip.div_ceil(size_of::<T>());
        // SAFETY: that is within the capacity, and a slot needs no value.
        unsafe { slots.set_len(start) };
        Ok(Self { slots, start })
    }

    /// Adds `len` zeros, for the core to overwrite while they are in the cache.
    #[inline]
    pub fn grow(&mut self, len: usize) -> flakeline::Result<&mut [T]> {
        memory::reserve(&mut self.slots, len)?;
        let end = self.slots.len();
        // SAFETY: the slots have just been reserved, and zeros are a `T`.
        unsafe {
            let added = self.slots.as_mut_ptr().add(end);
            added.write_bytes(0, len);
            self.slots.set_len(end + len);
            Ok(from_raw_parts_mut(added.cast(), len))
        }
    }

    #[inline]
    pub fn extend(&mut self, entries: impl ExactSizeIterator<Item = T>) -> flakeline::Result<()> {
        memory::reserve(&mut self.slots, entries.len())?;
        self.slots.extend(entries.map(MaybeUninit::new));
        Ok(())
    }

    #[inline]
    pub fn extend_from_slice(&mut self, entries: &[T]) -> flakeline::Result<()> {
        memory::reserve(&mut self.slots, entries.len())?;
        // SAFETY: a `T` is laid out as an initialized slot, and these are only read.
        self.slots
            .extend_from_slice(unsafe { &*(entries as *const [T] as *const [MaybeUninit<T>]) });
        Ok(())
    }

    pub fn finish(self) -> Buffer {
        let entries = &self.slots[self.start..];
        let (first, size) = (NonNull::from(entries).cast(), size_of_val(entries));
        // SAFETY: the entries are initialized, and the buffer owns the vector that holds them.
        unsafe { Buffer::from_custom_allocation(first, size, Arc::new(self.slots)) }
    }
}
