//! A generator's options, checked against its layout.

use core::fmt;

use super::choose::Candidates;
use super::{MAX_OPTION_MS, MAX_VALUE, OnRollback, Settings, require};
use crate::error::{Error, ErrorCode as Code, Result};
use crate::id::Layout;

/// Which slots may be leased.
#[derive(Clone, Copy, Debug)]
pub enum Slots<'a> {
    /// All.
    Any,
    /// An inclusive range.
    Range(u64, u64),
    /// Those whose fields have these values.
    Fields(&'a [(&'a str, u64)]),
}

/// A run of bits.
#[derive(Clone, Copy, Debug, Default)]
struct Bits {
    shift: u32,
    count: u32,
}

impl Bits {
    fn mask(self) -> u64 {
        ((1 << self.count) - 1) << self.shift
    }

    /// Opens a gap of zeros here.
    fn insert(self, value: u64) -> u64 {
        (value >> self.shift << self.count << self.shift) | value & ((1 << self.shift) - 1)
    }

    /// Closes the gap that these bits fill.
    fn remove(self, value: u64) -> u64 {
        (value >> self.shift >> self.count << self.shift) | value & ((1 << self.shift) - 1)
    }
}

/// How a layout's slots map to spaces. A space is an ID without its time and sequence; a slot is a
/// space without its `clock_sequence`. Records are kept by space, so two layouts that can make the same
/// IDs share records whatever their fields are called.
#[derive(Clone, Copy, Debug)]
pub struct Spaces {
    layout: Layout,
    /// Within an ID.
    sequence: Bits,
    /// Within a space.
    clock_sequence: Bits,
}

impl Spaces {
    /// Fails if the layout has no sequence.
    pub fn of(layout: &Layout) -> Result<Self> {
        let sequence = Bits { shift: layout.sequence().shift(), count: layout.sequence().bits() };
        if sequence.count == 0 {
            return Err(Code::LayoutNoSequence.into());
        }
        let clock_sequence =
            layout.named_fields().find(|field| field.is("clock_sequence")).map(|field| Bits {
                shift: sequence.remove(1 << field.shift()).trailing_zeros(),
                count: field.bits(),
            });
        Ok(Self { layout: *layout, sequence, clock_sequence: clock_sequence.unwrap_or_default() })
    }

    /// The shift and width of the sequence.
    pub fn sequence(&self) -> (u32, u32) {
        (self.sequence.shift, self.sequence.count)
    }

    /// A space's slot and `clock_sequence` value.
    pub fn split(&self, space: u64) -> (u64, u64) {
        (
            self.clock_sequence.remove(space),
            (space & self.clock_sequence.mask()) >> self.clock_sequence.shift,
        )
    }

    /// The space of a slot and a `clock_sequence` value.
    pub fn join(&self, slot: u64, clock_sequence: u64) -> Result<u64> {
        if slot >= self.layout.capacity().slots || clock_sequence >> self.clock_sequence.count != 0
        {
            return Err(Error::new(Code::SlotInvalid).note("the layout has no such slot"));
        }
        Ok(self.clock_sequence.insert(slot) | clock_sequence << self.clock_sequence.shift)
    }

    /// What names an unnamed pool, and what a named one records: the epoch, the tick and the bit
    /// positions. The time's width is left out, since it does not change which ID a time gets.
    pub fn pool_key(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let (layout, Bits { shift, count }) = (&self.layout, self.sequence);
            let (epoch, tick, time) =
                (layout.epoch().unix_ms(), layout.tick_ms(), layout.time_shift());
            write!(f, "epoch{epoch}_tick{tick}_time{time}_sequence{shift}+{count}")
        })
    }

    fn candidates(&self, slots: Slots<'_>) -> Result<Candidates> {
        let (mut first, mut last) = (0, self.layout.capacity().slots - 1);
        let (mut mask, mut value) = (self.clock_sequence.mask(), 0);
        match slots {
            Slots::Any => {}
            Slots::Range(low, high) if low <= high => (first, last) = (low, high),
            Slots::Range(..) => {
                return Err(Error::new(Code::SlotInvalid).note("the range is empty"));
            }
            Slots::Fields(given) => {
                for (field, given) in
                    self.layout.named_fields().zip(self.layout.arrange(given.iter().copied())?)
                {
                    let Some(given) = given else { continue };
                    if field.is("clock_sequence") {
                        return Err(Error::new(Code::SlotInvalid)
                            .note("the generator sets clock_sequence itself"));
                    }
                    value |= self.sequence.remove(field.place(given)?);
                    mask |= self.sequence.remove(field.place(field.max())?);
                }
            }
        }
        Ok(Candidates {
            first: self.join(first, 0)? | value,
            last: self.join(last, 0)? & !mask | value,
            mask,
            value,
        })
    }

    /// The same slot's later, and then earlier, `clock_sequence` values, if the layout has that field.
    pub(super) fn siblings(&self, space: u64) -> Option<[Candidates; 2]> {
        let (bits, one) = (self.clock_sequence.mask(), 1 << self.clock_sequence.shift);
        let all = Candidates {
            first: space & !bits,
            last: space | bits,
            mask: MAX_VALUE & !bits,
            value: space & !bits,
        };
        (bits != 0).then_some([
            Candidates { first: space + one, ..all },
            Candidates { last: space, ..all },
        ])
    }
}

/// Everything that stays fixed in a generator's life.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub(super) spaces: Spaces,
    pub(super) candidates: Candidates,
    pub(super) settings: Settings,
    /// Whether leases expire, and so are renewed with no caller waiting.
    pub(super) networked: bool,
    /// How many ticks each request reserves.
    pub(super) window: i64,
    /// The last tick whose IDs are all below 2^63.
    pub(super) last_tick: i64,
    /// How long a call waits for a slot and its floor.
    pub(super) patience_ms: u64,
}

impl Plan {
    /// Checks the options.
    pub fn new(
        layout: &Layout,
        slots: Slots<'_>,
        settings: Settings,
        networked: bool,
    ) -> Result<Self> {
        let spaces = Spaces::of(layout)?;
        let candidates = spaces.candidates(slots)?;
        let window_ms = settings.window_ms.unwrap_or(if networked { 10_000 } else { 2000 });
        let Settings {
            max_wait_ms,
            max_lead_ms,
            max_skew_ms,
            lease_ms,
            timeout_ms,
            open_timeout_ms,
            ..
        } = settings;
        let spans = [
            max_wait_ms,
            max_lead_ms,
            max_skew_ms,
            window_ms,
            lease_ms,
            timeout_ms,
            open_timeout_ms.unwrap_or(0),
        ];
        require(
            spans.iter().all(|&ms| ms <= MAX_OPTION_MS),
            "each option in milliseconds must be at most 86400000",
        )?;
        require(
            window_ms.min(lease_ms).min(timeout_ms) >= 10,
            "window_ms, lease_ms and timeout_ms must be at least 10",
        )?;
        let can_switch = candidates.first != candidates.last || spaces.clock_sequence.count > 0;
        require(
            settings.on_rollback != OnRollback::Switch || can_switch,
            "the rollback policy switch needs several slots or a clock_sequence field",
        )?;
        let Bits { shift, count } = spaces.sequence;
        require(
            (1..=1 << count).contains(&settings.spread),
            "spread must be from 1 to the number of IDs in a tick",
        )?;
        require(
            settings.spread == 1 || shift == 0,
            "spread needs a layout whose lowest field is the sequence",
        )?;

        let tick_ms = u64::from(layout.tick_ms());
        let window = window_ms.div_ceil(tick_ms).max(2);
        Ok(Self {
            spaces,
            candidates,
            settings,
            networked,
            window: window as i64,
            last_tick: layout.last_tick().min(MAX_VALUE >> layout.time_shift()) as i64,
            patience_ms: open_timeout_ms.unwrap_or(lease_ms + (window + 1) * tick_ms),
        })
    }

    /// How the layout's slots map to spaces.
    pub fn spaces(&self) -> &Spaces {
        &self.spaces
    }

    /// How often a networked lease is renewed.
    pub fn renewal_interval_ms(&self) -> u64 {
        self.settings.lease_ms.min((self.window * self.tick_ms()) as u64) / 3
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.spaces.layout
    }

    pub(super) fn tick_ms(&self) -> i64 {
        self.layout().tick_ms().into()
    }

    /// The tick that holds a time. It is negative before the epoch.
    pub(super) fn tick_at(&self, unix_ms: i64) -> i64 {
        unix_ms.saturating_sub(self.layout().epoch().unix_ms()).div_euclid(self.tick_ms())
    }

    pub(super) fn start_of(&self, tick: i64) -> i64 {
        self.layout().epoch().unix_ms() + tick * self.tick_ms()
    }

    pub(super) fn id(&self, tick: i64, space: u64, sequence: u64) -> u64 {
        let bits = self.spaces.sequence;
        (tick as u64) << self.layout().time_shift() | bits.insert(space) | sequence << bits.shift
    }
}
