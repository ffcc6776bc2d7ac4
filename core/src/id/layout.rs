//! Where each field sits in an ID, and the arithmetic between times and IDs.

use core::ops::RangeInclusive;

use super::Id;
use crate::error::{Detail, Error, ErrorCode as Code, Result};
use crate::inline::Inline;
use crate::time::{Timestamp, format_timestamp};

type FieldName = Inline<16>;

/// A named run of bits in an ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    name: FieldName,
    bits: u8,
    shift: u8,
}

impl Field {
    const NO_SEQUENCE: Self = Self { name: FieldName::new(b"sequence"), bits: 0, shift: 0 };

    /// The field's name.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// Its width.
    pub const fn bits(&self) -> u32 {
        self.bits as u32
    }

    /// How many bits lie below it.
    pub const fn shift(&self) -> u32 {
        self.shift as u32
    }

    pub(crate) fn is(&self, name: &str) -> bool {
        self.name.as_bytes() == name.as_bytes()
    }

    /// The largest value of any field but `time`.
    #[inline]
    pub(crate) const fn max(&self) -> u64 {
        1u64.wrapping_shl(self.bits as u32) - 1
    }

    #[inline]
    pub(crate) const fn read(&self, id: Id) -> u32 {
        (id.0.wrapping_shr(self.shift as u32) & self.max()) as u32
    }

    pub(crate) fn error(&self, code: Code) -> Error {
        Error::new(code).with(Detail::Field { name: self.name, bits: self.bits })
    }

    pub(crate) fn place(&self, value: u64) -> Result<u64> {
        if value > self.max() {
            return Err(self.error(Code::FieldOutOfRange));
        }
        Ok(value << self.shift)
    }
}

/// What a layout can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Capacity {
    /// How many values the fields other than `time`, `sequence` and `clock_sequence` have together.
    pub slots: u64,
    /// How many IDs one slot has in one tick.
    pub ids_per_tick: u64,
    /// The first Unix millisecond after the layout's life.
    pub expires_at_ms: i64,
    /// The first Unix millisecond whose IDs may not fit a JavaScript number.
    pub js_safe_until_ms: i64,
}

/// How an ID's bits are divided. Parse one from a preset's name or from its text.
///
/// ```
/// use flakeline_core::Layout;
///
/// let layout: Layout = "epoch=2025-01-01T00:00:00Z,tick=1s,time:32,worker:4,sequence:16".parse()?;
/// let id = layout.compose("2025-01-01T00:00:01.999Z".parse()?, 7, [("worker", 2)])?;
/// assert_eq!(id.0, 1 << 20 | 2 << 16 | 7);
/// # Ok::<(), flakeline_core::Error>(())
/// ```
// Integers only and no padding, because C and Go hold and compare a layout as plain memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layout {
    epoch_ms: i64,
    /// The last tick that fits the time field and starts before the year 10000.
    last_tick: u64,
    tick_ms: u32,
    len: u8,
    fields: [Field; Self::MAX_FIELDS],
    sequence: Field,
}

const _: () = assert!(size_of::<Layout>() == 8 + 8 + 4 + 1 + 9 * size_of::<Field>());

impl Layout {
    /// The most fields in a layout, `time` and `sequence` included.
    pub const MAX_FIELDS: usize = 8;

    /// Assembles parts that the caller has validated. `time` is the first field.
    pub(super) const fn assemble(epoch_ms: i64, tick_ms: u32, widths: &[(&[u8], u8)]) -> Self {
        let mut fields = [Field::NO_SEQUENCE; Self::MAX_FIELDS];
        let mut sequence = Field::NO_SEQUENCE;
        let (mut index, mut shift) = (widths.len(), 0);
        while index > 0 {
            index -= 1;
            let (name, bits) = widths[index];
            fields[index] = Field { name: FieldName::new(name), bits, shift };
            if matches!(name, b"sequence") {
                sequence = fields[index];
            }
            shift += bits;
        }
        let by_width = u64::MAX >> (64 - fields[0].bits);
        let by_year = (Timestamp::MAX.0 - epoch_ms) as u64 / tick_ms as u64;
        let last_tick = if by_width < by_year { by_width } else { by_year };
        Self { epoch_ms, last_tick, tick_ms, len: widths.len() as u8, fields, sequence }
    }

    /// The time of tick 0.
    pub const fn epoch(&self) -> Timestamp {
        Timestamp(self.epoch_ms)
    }

    /// The length of one tick.
    pub const fn tick_ms(&self) -> u32 {
        self.tick_ms
    }

    /// Every field, from the most significant. The first is `time`.
    #[inline]
    pub fn fields(&self) -> &[Field] {
        &self.fields[..usize::from(self.len).min(Self::MAX_FIELDS)]
    }

    /// The fields other than `time` and `sequence`: those of [`Parts::fields`](super::Parts::fields).
    #[inline]
    pub fn named_fields(&self) -> impl Iterator<Item = &Field> + Clone {
        // A field's place tells it apart, for far less than comparing its name.
        let place = |field: &Field| (field.bits, field.shift);
        let sequence = place(&self.sequence);
        self.fields().iter().skip(1).filter(move |field| place(field) != sequence)
    }

    pub(crate) fn slot_fields(&self) -> impl Iterator<Item = &Field> + Clone {
        self.named_fields().filter(|field| !field.is("clock_sequence"))
    }

    #[inline]
    pub(crate) const fn sequence(&self) -> &Field {
        &self.sequence
    }

    #[inline]
    pub(crate) const fn time_shift(&self) -> u32 {
        self.fields[0].shift as u32
    }

    #[inline]
    pub(crate) const fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// The largest ID that decodes. Up to it, a binding may decode with the fields' shifts alone.
    #[doc(hidden)]
    pub const fn last_id(&self) -> Id {
        Id(self.last_tick << self.time_shift() | ((1 << self.time_shift()) - 1))
    }

    /// The Unix millisecond at which a tick starts.
    #[inline]
    pub(crate) const fn start_of(&self, tick: u64) -> i64 {
        self.epoch_ms + (tick * self.tick_ms as u64) as i64
    }

    fn expires_at_ms(&self) -> i64 {
        self.start_of(self.last_tick + 1).min(Timestamp::MAX.0 + 1)
    }

    pub(crate) fn life_error(&self, code: Code) -> Error {
        let digits = |time| {
            let text = format_timestamp(time);
            text.bytes()
                .filter(u8::is_ascii_digit)
                .fold(0, |all, digit| all * 10 + u64::from(digit - b'0'))
        };
        Error::new(code)
            .with(Detail::Life([self.epoch(), Timestamp(self.expires_at_ms() - 1)].map(digits)))
    }

    /// Builds the ID of a time, floored to the tick. Give each of [`Self::named_fields`] once.
    pub fn compose<N: AsRef<str>>(
        &self,
        time: Timestamp,
        sequence: u64,
        fields: impl IntoIterator<Item = (N, u64)>,
    ) -> Result<Id> {
        if time.0 < self.epoch_ms || time.0 >= self.expires_at_ms() {
            return Err(self.life_error(Code::TimeOutsideLayout));
        }
        let tick = (time.0 - self.epoch_ms) as u64 / u64::from(self.tick_ms);
        let mut id = tick << self.time_shift() | self.sequence.place(sequence)?;
        for (field, value) in self.named_fields().zip(self.arrange(fields)?) {
            id |= field.place(value.ok_or_else(|| field.error(Code::FieldMissing))?)?;
        }
        Ok(Id(id))
    }

    /// Puts named values in the order of [`Self::named_fields`], so that which fault is reported
    /// does not depend on the order of a language's maps.
    pub(crate) fn arrange<N: AsRef<str>>(
        &self,
        given: impl IntoIterator<Item = (N, u64)>,
    ) -> Result<[Option<u64>; Self::MAX_FIELDS]> {
        let mut values = [None; Self::MAX_FIELDS];
        for (name, value) in given {
            let found = self.named_fields().enumerate().find(|(_, field)| field.is(name.as_ref()));
            let (index, field) = found.ok_or(Code::FieldUnknown)?;
            if values[index].replace(value).is_some() {
                return Err(field.error(Code::FieldRepeated));
            }
        }
        Ok(values)
    }

    /// The IDs whose decoded time is in `[start, end)`, up to 2^63−1 so that they fit a BIGINT.
    ///
    /// Each end is a [`Timestamp`] or Unix milliseconds, and is clipped to the layout's life.
    pub fn bounds(&self, start: impl Into<i64>, end: impl Into<i64>) -> Option<RangeInclusive<Id>> {
        let (first, last) = self.bounds_unsigned(start, end)?.into_inner();
        let last = last.min(Id(i64::MAX as u64));
        (first <= last).then_some(first..=last)
    }

    /// Like [`Self::bounds`], up to 2^64−1.
    pub fn bounds_unsigned(
        &self,
        start: impl Into<i64>,
        end: impl Into<i64>,
    ) -> Option<RangeInclusive<Id>> {
        let first_tick_from = |unix_ms: i64| {
            let since_epoch = unix_ms.clamp(self.epoch_ms, self.expires_at_ms()) - self.epoch_ms;
            (since_epoch as u64).div_ceil(u64::from(self.tick_ms))
        };
        let (first, after) = (first_tick_from(start.into()), first_tick_from(end.into()));
        let shift = self.time_shift();
        (first < after).then(|| Id(first << shift)..=Id((after - 1) << shift | ((1 << shift) - 1)))
    }

    /// How many slots and IDs the layout has, and how long it lasts.
    pub fn capacity(&self) -> Capacity {
        let safe_ticks = ((1u64 << 53) >> self.time_shift()).min(self.last_tick + 1);
        Capacity {
            slots: 1 << self.slot_fields().map(Field::bits).sum::<u32>(),
            ids_per_tick: self.sequence.max() + 1,
            expires_at_ms: self.expires_at_ms(),
            js_safe_until_ms: self.start_of(safe_ticks).min(self.expires_at_ms()),
        }
    }
}
