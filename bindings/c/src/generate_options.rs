//! How a generator is opened.

use std::ffi::c_char;

use flakeline::{ErrorCode, IdOptions, OnRollback, Result, SegmentOptions};

use crate::Status;
use crate::boundary::{answer, array, invalid, optional, sized, string};
use crate::error::flakeline_error;
use crate::layout::flakeline_field;
use crate::manual_clock::{Lent, flakeline_manual_clock};

/// What to do when the wall clock steps back too far to wait: a `FLAKELINE_ON_ROLLBACK_` constant.
pub type flakeline_on_rollback = u32;

/// Fail, with the distance, until the clock has caught up.
pub const FLAKELINE_ON_ROLLBACK_REFUSE: flakeline_on_rollback = 1;
/// Count on from the last tick, ahead of the clock.
pub const FLAKELINE_ON_ROLLBACK_HOLD: flakeline_on_rollback = 2;
/// Move to another `clock_sequence` value, or another slot, whose ceiling is behind the clock.
pub const FLAKELINE_ON_ROLLBACK_SWITCH: flakeline_on_rollback = 3;

const POLICIES: [(flakeline_on_rollback, OnRollback); 3] = [
    (FLAKELINE_ON_ROLLBACK_REFUSE, OnRollback::Refuse),
    (FLAKELINE_ON_ROLLBACK_HOLD, OnRollback::Hold),
    (FLAKELINE_ON_ROLLBACK_SWITCH, OnRollback::Switch),
];

/// A number that may be absent, since 0 is a value like any other. Give one as `{7, true}`.
#[repr(C)]
pub struct flakeline_optional {
    /// The number. It must be 0 unless `set`.
    pub value: u64,
    /// Whether there is one.
    pub set: bool,
}

impl From<Option<u64>> for flakeline_optional {
    fn from(value: Option<u64>) -> Self {
        Self { value: value.unwrap_or(0), set: value.is_some() }
    }
}

impl flakeline_optional {
    pub(crate) fn get(&self) -> Result<Option<u64>> {
        if !self.set && self.value != 0 {
            return Err(invalid("an option has a value but is not set; write {value, true}"));
        }
        Ok(self.set.then_some(self.value))
    }
}

/// An ID generator's options. A member left at zero takes its default, so start from
/// `{.size = sizeof options}`. At most one of `slot`, the range and `fields` may be given.
#[repr(C)]
pub struct flakeline_id_options {
    /// `sizeof(flakeline_id_options)`.
    pub size: usize,
    /// The store's URL. The default is the variable FLAKELINE_STORE. With neither, only a single
    /// slot opens, on files in the user's state folder.
    pub store: *const c_char,
    /// Its length.
    pub store_length: usize,
    /// The pool's name. By default all layouts that can make the same IDs share one pool.
    pub pool: *const c_char,
    /// Its length.
    pub pool_length: usize,
    /// Leases only this slot.
    pub slot: flakeline_optional,
    /// Leases only a slot from this one to `last_slot`.
    pub first_slot: flakeline_optional,
    /// The end of that range, included.
    pub last_slot: flakeline_optional,
    /// Leases only a slot in which these fields have these values.
    pub fields: *const flakeline_field,
    /// How many there are.
    pub field_count: usize,
    /// What to do when the clock steps back by more than `max_wait_ms`. The default is to refuse.
    pub on_rollback: flakeline_on_rollback,
    /// The largest step back that is simply waited out. The default is 5.
    pub max_wait_ms: flakeline_optional,
    /// How far ahead of the clock holding may count. The default is 60,000.
    pub max_lead_ms: flakeline_optional,
    /// How far ahead of the store's clock the wall clock may be. The default is 60,000.
    pub max_skew_ms: flakeline_optional,
    /// How far ahead each renewal reserves: 10,000 by default, or 2,000 for files.
    pub window_ms: flakeline_optional,
    /// How long a server keeps the slot of a holder that has gone silent. The default is 20,000.
    pub lease_ms: flakeline_optional,
    /// The limit on one connection attempt or request. The default is 3,000.
    pub timeout_ms: flakeline_optional,
    /// How long to wait for a slot and its floor. The default is the lease, the window and a tick.
    pub open_timeout_ms: flakeline_optional,
    /// Read instead of the system's clock. It must live until the generator is freed.
    pub clock: *const flakeline_manual_clock,
}

/// A segment generator's options. A member left at zero takes its default, so start from
/// `{.size = sizeof options}`.
#[repr(C)]
pub struct flakeline_segment_options {
    /// `sizeof(flakeline_segment_options)`.
    pub size: usize,
    /// The store's URL. The default is the variable FLAKELINE_STORE; one of the two is needed.
    pub store: *const c_char,
    /// Its length.
    pub store_length: usize,
    /// No number is below this. It raises a counter and never lowers one. The default is 1.
    pub start: flakeline_optional,
    /// The first and smallest size of a block. The default is 1,000.
    pub step: flakeline_optional,
    /// The size up to which blocks grow with the rate. The default is 1,000,000.
    pub max_step: flakeline_optional,
    /// The limit on one connection attempt or request. The default is 3,000.
    pub timeout_ms: flakeline_optional,
}

/// Calls the setter of each option that was given.
macro_rules! apply {
    ($options:ident: $($name:ident = $value:expr),* $(,)?) => {
        $(if let Some(value) = $value {
            $options = $options.$name(value);
        })*
    };
}

pub(crate) unsafe fn optional_string<'a>(
    text: *const c_char,
    len: usize,
) -> Result<Option<&'a str>> {
    // SAFETY: the header's rules.
    (!text.is_null() || len > 0).then(|| unsafe { string(text, len) }).transpose()
}

fn policy(
    wanted: impl Fn(&(flakeline_on_rollback, OnRollback)) -> bool,
) -> Result<(flakeline_on_rollback, OnRollback)> {
    POLICIES.into_iter().find(wanted).ok_or(invalid("no rollback policy has this number"))
}

pub(crate) unsafe fn id_options(given: *const flakeline_id_options) -> Result<IdOptions> {
    let mut options = IdOptions::new();
    // SAFETY: the header's rules, and the clock's own: it lives until the generator is freed.
    unsafe {
        let Some(given) = sized(given)? else { return Ok(options) };
        let slots = match (given.first_slot.get()?, given.last_slot.get()?) {
            (Some(first), Some(last)) => Some(first..=last),
            (None, None) => None,
            _ => return Err(ErrorCode::SlotInvalid.into()),
        };
        let on_rollback = (given.on_rollback != 0).then(|| policy(|it| it.0 == given.on_rollback));
        apply!(options:
            store = optional_string(given.store, given.store_length)?,
            pool = optional_string(given.pool, given.pool_length)?,
            slot = given.slot.get()?,
            slots = slots,
            on_rollback = on_rollback.transpose()?.map(|it| it.1),
            max_wait_ms = given.max_wait_ms.get()?,
            max_lead_ms = given.max_lead_ms.get()?,
            max_skew_ms = given.max_skew_ms.get()?,
            window_ms = given.window_ms.get()?,
            lease_ms = given.lease_ms.get()?,
            timeout_ms = given.timeout_ms.get()?,
            open_timeout_ms = given.open_timeout_ms.get()?,
            clock = optional(given.clock.cast())?.map(Lent),
        );
        array(given.fields, given.field_count)?.iter().try_fold(options, |options, field| {
            field.entry().map(|(name, value)| options.field(name, value))
        })
    }
}

pub(crate) unsafe fn segment_options(
    given: *const flakeline_segment_options,
) -> Result<SegmentOptions> {
    let mut options = SegmentOptions::new();
    // SAFETY: the header's rules.
    unsafe {
        let Some(given) = sized(given)? else { return Ok(options) };
        apply!(options:
            store = optional_string(given.store, given.store_length)?,
            start = given.start.get()?,
            step = given.step.get()?,
            max_step = given.max_step.get()?,
            timeout_ms = given.timeout_ms.get()?,
        );
    }
    Ok(options)
}

/// Reads a rollback policy's name: `refuse`, `hold` or `switch`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flakeline_on_rollback_parse(
    text: *const c_char,
    text_length: usize,
    out: *mut flakeline_on_rollback,
    error: *mut flakeline_error,
) -> Status {
    // SAFETY: the header's rules.
    unsafe {
        answer(out, error, || {
            let named: OnRollback = string(text, text_length)?.parse()?;
            Ok(policy(|it| it.1 == named)?.0)
        })
    }
}
