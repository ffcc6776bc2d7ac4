//! Reading the option structs, which are in `generated/options.rs`.

use flakeline::{ErrorCode, IdOptions, Result};

use crate::boundary::{array, invalid, optional, sized};
use crate::generated::options::flakeline_id_options;
use crate::manual_clock::BorrowedClock;

/// A number that may be absent, since 0 is a value like any other. Give one as `{7, true}`.
#[repr(C)]
#[derive(Clone, Copy)]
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

/// A C struct of options, which begins with its size.
pub(crate) trait OptionStruct {
    /// The same options in Rust.
    type Options: Default;

    unsafe fn read(&self) -> Result<Self::Options>;
}

/// NULL means the defaults.
pub(crate) unsafe fn read_options<T: OptionStruct>(given: *const T) -> Result<T::Options> {
    // SAFETY: the header's rules.
    unsafe { sized(given)?.map_or_else(|| Ok(Default::default()), |given| given.read()) }
}

/// Adds the options that are not in the table.
pub(crate) unsafe fn with_slots_and_clock(
    given: &flakeline_id_options,
    mut options: IdOptions,
) -> Result<IdOptions> {
    match (given.first_slot.get()?, given.last_slot.get()?) {
        (Some(first), Some(last)) => options = options.slots(first..=last),
        (None, None) => {}
        _ => return Err(ErrorCode::SlotInvalid.into()),
    }
    // SAFETY: the header's rules, and the clock's own: it lives until the generator is freed.
    let (clock, fields) =
        unsafe { (optional(given.clock.cast())?, array(given.fields, given.field_count)?) };
    if let Some(clock) = clock {
        options = options.clock(BorrowedClock(clock));
    }
    fields.iter().try_fold(options, |options, field| {
        field.entry().map(|(name, value)| options.field(name, value))
    })
}
