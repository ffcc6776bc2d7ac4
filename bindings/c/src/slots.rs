//! The slots of a pool.

use std::ffi::{c_char, c_void};

use flakeline::{SlotStatus, list_slots};

use crate::arena::Arena;
use crate::boundary::OutputBuffer;
use crate::chain::flakeline_figure;
use crate::error::{flakeline_error, status_of};
use crate::generated::options::flakeline_id_options;
use crate::layout::{flakeline_layout, layout_at};
use crate::options::read_options;
use crate::{FLAKELINE_OK, Status};

/// One record of a pool. Its text is NUL-terminated.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct flakeline_slot {
    /// The slot.
    pub slot: u64,
    /// The `clock_sequence` value, or 0 if the layout has no such field. Each has its own record.
    pub clock_sequence: u64,
    /// The host and process that hold it, or NULL if it is free.
    pub holder: *const c_char,
    /// When the lease runs out, in Unix milliseconds by the store's clock. A file's lock lasts as
    /// long as its process.
    pub expires_at: flakeline_figure,
    /// No ID of this slot has a later time, in Unix milliseconds.
    pub ceiling: flakeline_figure,
    /// Why the record cannot be read, or `FLAKELINE_OK`. Generators leave such a slot alone.
    pub damage: Status,
    /// That error's message, or NULL.
    pub damage_message: *const c_char,
}

/// A list of slots.
#[repr(C)]
pub struct flakeline_slots {
    /// The records, by slot and then by `clock_sequence`.
    pub items: *const flakeline_slot,
    /// How many there are.
    pub count: usize,
}

impl Arena {
    fn slot(&mut self, status: &SlotStatus) -> flakeline_slot {
        let message = status.damage.as_ref().map(ToString::to_string);
        flakeline_slot {
            slot: status.slot,
            clock_sequence: status.clock_sequence,
            holder: self.text(status.holder.as_deref().map(str::as_bytes)),
            expires_at: status.expires_at.map(i64::from).into(),
            ceiling: status.ceiling.map(i64::from).into(),
            damage: status.damage.as_ref().map_or(FLAKELINE_OK, |error| status_of(error.code())),
            damage_message: self.text(message.as_deref().map(str::as_bytes)),
        }
    }
}

/// Lists every slot that has been used in the store and pool that `options` name, which may be
/// NULL. Each call asks the store anew: after a short buffer, retry in a loop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_list_slots(
    layout: *const flakeline_layout,
    options: *const flakeline_id_options,
    out: *mut flakeline_slots,
    storage: *mut c_void,
    capacity: usize,
    length: *mut usize,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        Arena::write_result(out, OutputBuffer(storage.cast(), capacity, length), error, |arena| {
            let statuses = list_slots(layout_at(layout)?, &read_options(options)?)?;
            let items: Vec<_> = statuses.iter().map(|status| arena.slot(status)).collect();
            Ok(flakeline_slots { items: arena.array(&items), count: items.len() })
        })
    }
}
