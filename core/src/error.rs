//! Every error code. Each language's constants are generated from the list here.

use core::fmt;

use crate::inline::Inline;

/// The result of any call that can fail.
pub type Result<T> = core::result::Result<T, Error>;

macro_rules! error_codes {
    ($($number:literal $variant:ident $name:literal $sentence:literal,)*) => {
        /// Why a call failed. Names and numbers are stable and the same in every language.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        #[repr(u16)]
        pub enum ErrorCode {
            $(#[doc = $sentence] $variant = $number,)*
        }

        impl ErrorCode {
            /// Every code, by ascending number.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The stable snake_case name.
            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The cause and the remedy.
            pub const fn sentence(self) -> &'static str {
                match self { $(Self::$variant => $sentence,)* }
            }
        }
    };
}

error_codes! {
    1 ArgumentInvalid "argument_invalid" "an argument is not valid for this call",
    2 BufferTooSmall "buffer_too_small" "the output buffer is too small for the result; pass a larger one",
    3 InputTooLong "input_too_long" "the input is longer than its limit; shorten it",
    4 TextNotUnicode "text_not_unicode" "the text is not valid Unicode; remove the invalid UTF-8 bytes or the unpaired UTF-16 surrogate",
    5 Internal "internal" "Flakeline failed internally; please report this as a bug",
    6 OutOfMemory "out_of_memory" "there is not enough memory for the result; split the work into smaller calls",

    100 IdEmpty "id_empty" "the ID is empty; give at least one digit",
    101 IdInvalidCharacter "id_invalid_character" "the ID has a character that its encoding does not use; check that the text is only the ID, and that the encoding is right",
    102 IdLostPrecision "id_lost_precision" "the ID went through a float and may have lost digits; read it from its source as text or a 64-bit integer",
    103 IdNegative "id_negative" "the ID is negative, and IDs are unsigned; if it was stored as a signed 64-bit integer, convert it to unsigned first",
    104 IdTooLarge "id_too_large" "the ID is too large for a 64-bit integer; check that the value is a single ID",
    105 IdWrongLength "id_wrong_length" "the ID has the wrong length for its encoding; give 16 characters for hex, 13 for crockford32 or 11 for base62",
    106 IdOutsideLayout "id_outside_layout" "the ID does not fit this layout; check which layout made it",
    107 EncodingUnknown "encoding_unknown" "the encoding is unknown; use decimal, hex, crockford32, base62 or shortcode",
    108 ShardCountInvalid "shard_count_invalid" "the shard count is out of range; use 1 to 2147483647",
    109 DialectUnknown "dialect_unknown" "the SQL dialect is unknown; use postgres, mysql, duckdb or spark",
    110 ColumnNameInvalid "column_name_invalid" "the column name cannot be quoted in SQL; use 1 to 255 bytes with no NUL and, for Spark, no ${",

    120 LayoutUnknownPreset "layout_unknown_preset" "no preset has this name; use a preset such as twitter or discord, or a layout such as epoch=2025-01-01T00:00:00Z,tick=1ms,time:41,worker:10,sequence:12",
    121 LayoutSyntax "layout_syntax" "the layout is malformed; write it like epoch=2025-01-01T00:00:00Z,tick=1ms,time:41,worker:10,sequence:12",
    122 LayoutTickInvalid "layout_tick_invalid" "the tick is invalid; use a whole number of ms or s, such as 10ms, from 1ms to 86400s",
    123 LayoutTimeNotFirst "layout_time_not_first" "the layout's first field is not time; list the fields from the most significant bit, starting with time",
    124 LayoutFieldName "layout_field_name" "the field name is invalid; use a lower-case letter, then up to 15 of a-z, 0-9 and _",
    125 LayoutFieldWidth "layout_field_width" "the field width is invalid; use 1 to 32 bits, or up to 64 for time",
    126 LayoutTooManyFields "layout_too_many_fields" "the layout has more than 8 fields; merge some",
    127 LayoutTooWide "layout_too_wide" "the fields add up to more than 64 bits; narrow one",

    140 FieldMissing "field_missing" "a field of the layout has no value; give one for every field except time and sequence",
    141 FieldUnknown "field_unknown" "the layout has no such field to set; use the names of its fields, other than time and sequence",
    142 FieldRepeated "field_repeated" "a field is named twice; name each once",
    143 FieldOutOfRange "field_out_of_range" "a value does not fit its field; use a value in range or a wider field",
    144 TimeOutsideLayout "time_outside_layout" "the time is outside the period that the layout covers; check the layout's epoch, and that a number is in Unix milliseconds",

    200 TimestampSyntax "timestamp_syntax" "the timestamp is not RFC 3339; write it like 2025-03-04T05:06:07.120Z",
    201 TimestampInvalidDate "timestamp_invalid_date" "the date does not exist; check the month and the day",
    202 TimestampInvalidTime "timestamp_invalid_time" "the time of day does not exist; use 00:00:00 to 23:59:59, and second 60 only at 23:59 UTC",
    203 TimestampInvalidOffset "timestamp_invalid_offset" "the offset is out of range; use -23:59 to +23:59",
    204 TimestampMissingZone "timestamp_missing_zone" "the time has no zone; add Z or an offset such as +03:00",
    205 TimestampOutOfRange "timestamp_out_of_range" "the time is outside the years 0000 to 9999 UTC; check that a number is in Unix milliseconds",
    206 TimestampQuoted "timestamp_quoted" "the timestamp is inside quotes; write the bare text, not its JSON",
    207 TimestampStrictOffset "timestamp_strict_offset" "the timestamp has an offset, which strict parsing refuses; convert it to UTC and end it with Z",
    208 TimestampStrictFraction "timestamp_strict_fraction" "the timestamp does not have exactly three fraction digits, which strict parsing requires; write it like 2025-03-04T05:06:07.120Z",
    209 TimestampStrictForm "timestamp_strict_form" "the timestamp has a space, a lower-case t or z, or a leap second, which strict parsing refuses; write it like 2025-03-04T05:06:07.120Z",

    300 NodeInvalid "node_invalid" "the node name is empty or too long; use 1 to 255 bytes of UTF-8",
    301 NodeRepeated "node_repeated" "a node appears twice in the vector clock; give each once",
    302 CounterInvalid "counter_invalid" "a clock's counter is negative or not a whole number; write it as plain digits",
    303 CounterOverflow "counter_overflow" "a clock's counter would pass its limit of 9007199254740991; check where the counter came from, or start a new clock",
    304 ClockSyntax "clock_syntax" "the vector clock is not a JSON object of counters; write it like {\"a\":1,\"b\":2}",
    305 ClockTooLarge "clock_too_large" "the vector clock has more than 65536 entries; drop retired nodes",
    306 StampSyntax "stamp_syntax" "the stamp is malformed; pass the unchanged text that a clock of the same kind produced",
    307 StampTooFarAhead "stamp_too_far_ahead" "the remote stamp is too far ahead of this machine's clock; correct the clock that is wrong, or raise max_offset_ms",
    308 ClockForked "clock_forked" "the clock was made before a fork and would repeat its parent's stamps; make a clock with its own node name in each process",
    309 ClockTooFarAhead "clock_too_far_ahead" "the hybrid clock's last stamp is too far ahead of the wall clock, so peers would refuse the next; correct the wall clock, or start a new clock under a new node name",
    310 StampJumpTooLarge "stamp_jump_too_large" "the remote counter is too far ahead of this clock's; check its sender, or raise max_jump",

    350 LayoutNoSequence "layout_no_sequence" "the layout has no sequence field, which a generator needs; add one, or use another layout",
    351 SlotInvalid "slot_invalid" "the choice of slots is invalid; set at most one of slot, slots and fields, with values that fit the layout",
    352 SlotRequired "slot_required" "a file store cannot tell which slots other machines use; set slot, slots or fields to the ones reserved for this machine",
    353 NameInvalid "name_invalid" "the name of the pool, counter or claims is invalid; use 1 to 64 of A-Z, a-z, 0-9, _, . and -, starting with a letter or digit",
    354 StoreUrlInvalid "store_url_invalid" "the store URL is invalid; use file:, file:///folder, postgres://, mysql://, redis://, rediss://, etcd:// or memory:",
    355 StoreRequired "store_required" "no store is named; set store or FLAKELINE_STORE to a server's URL, or use store=\"file:\" if there is only one machine. When a counter changes store, set start above the highest number used",

    400 StateInvalid "state_invalid" "a state's name is empty or too long; use 1 to 255 bytes of UTF-8",
    401 StateUnknown "state_unknown" "the lifecycle has no such state; check its spelling, or add it",
    402 StateRepeated "state_repeated" "a state's successors are listed twice; list them once",
    403 LifecycleCycle "lifecycle_cycle" "the lifecycle has a cycle, so its states cannot show which event is later; number the events with a version instead",
    404 LifecycleSize "lifecycle_size" "the lifecycle has no states or too many; give it 1 to 256",
    405 VersionInvalid "version_invalid" "the version is negative or too large; use 0 to 2^64-1",

    420 KeyNoParts "key_no_parts" "the idempotency key has no parts; give at least one",
    421 KeyPartNegative "key_part_negative" "a part of the key is a negative integer; pass it as text",
    422 KeyEmpty "key_empty" "the key is empty, and the crc32 partitioner sends an empty key to a random partition; give a key of at least one byte",
    423 PartitionCountInvalid "partition_count_invalid" "the partition count is out of range; use 1 to 2147483647",
    424 PartitionerUnknown "partitioner_unknown" "the partitioner is unknown; use murmur2, crc32 or fnv1a",

    450 PublicIdInvalid "public_id_invalid" "the text is not a public ID made with this prefix and one of these keys; treat it as not found",
    451 PublicKeysInvalid "public_keys_invalid" "the keys for public IDs are too few, too many or too short; give 1 to 8 keys, each of at least 32 random bytes",
    452 PublicPrefixInvalid "public_prefix_invalid" "the prefix is invalid; use a lower-case letter, then up to 15 of a-z and 0-9",
    460 ClaimKeyInvalid "claim_key_invalid" "the key or the lock's name is empty or too long; use 1 to 255 bytes",

    1000 UnsupportedPlatform "unsupported_platform" "WebAssembly cannot reach a store; run generators and claims on a server, with the native package",
    1001 GeneratorClosed "generator_closed" "the generator is closed; open a new one",
    1002 LayoutExpired "layout_expired" "the layout has run out of IDs below 2^63 at the current time; check the clock, or move to a layout with a later end",
    1003 SlotBusy "slot_busy" "another generator holds the slot; close that generator, or allow a range with slots",
    1004 PoolExhausted "pool_exhausted" "other generators hold every allowed slot; close one of them, or allow more slots",
    1005 PoolMismatch "pool_mismatch" "the pool was made for another layout; use that layout, or another pool",
    1006 ClockRollback "clock_rollback" "the wall clock stepped back; retry when it has caught up, or choose another on_rollback policy",
    1007 ClockStalled "clock_stalled" "the wall clock is not advancing; check the system's clock or, in a test, advance the manual clock",
    1008 ClockSkew "clock_skew" "the wall clock is too far ahead of the store's clock; correct the one that is wrong. With a file store the wall clock jumped forward, so reopen the generator if the new time is right",
    1009 CeilingAhead "ceiling_ahead" "the slot is reserved up to a time that the wall clock has not reached; check the clock, or try again after that time",
    1010 SegmentsExhausted "segments_exhausted" "the counter has reached its limit of 2^63-1; use a counter with another name",

    1020 StoreUnreachable "store_unreachable" "the store did not answer; check that it is running, and that its address and TLS certificate are right",
    1021 StoreDenied "store_denied" "the store refused access; check the credentials and their permissions",
    1022 StoreReadOnly "store_read_only" "the store is read-only; use a writable folder, or the primary server and not a replica",
    1023 StoreFull "store_full" "the store is out of space; free some of its disk or memory, or raise its limit",
    1024 StoreCorrupt "store_corrupt" "the store's records are damaged or missing; do not delete what is left, since it says which IDs are used",
    1025 StoreFormatUnknown "store_format_unknown" "the store was written by a newer version of Flakeline; upgrade this program's Flakeline",
    1026 StoreNotDurable "store_not_durable" "the store may lose confirmed writes in a crash; change the setting named, or add durability=unchecked to its URL and accept that IDs may then repeat",
    1027 StoreFailed "store_failed" "the store could not complete the request",
    1028 StoreStateLost "store_state_lost" "the store has lost writes that it confirmed, as after a flush or a restored backup; restore its newest state. If you cannot, stop every generator, wait for window_ms, and reopen with each counter's start above the highest number used",

    1040 ClaimLost "claim_lost" "the caller does not hold the claim or lock, so nothing was changed; stop the work, since another caller may be doing it",
    1041 LockBusy "lock_busy" "another caller holds the lock; try later, or wait longer with wait_ms",
    1042 ClaimsClosed "claims_closed" "this Claims object is closed; open a new one",
}

impl ErrorCode {
    /// The stable number, which is the status in C.
    pub const fn number(self) -> u16 {
        self as u16
    }

    /// Whether the caller's input is at fault, and not a generator's clock, lease or store.
    pub const fn is_input(self) -> bool {
        self.number() < 1000
    }

    /// The code that has this number.
    pub fn from_number(number: u16) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.number() == number)
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What a message says beyond its code's sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    None,
    Note(&'static str),
    Expected(u8),
    /// The start of a name, and whether there was more.
    #[cfg(feature = "alloc")]
    Name(Inline<{ Detail::NAME_BYTES }>, bool),
    Field {
        name: Inline<16>,
        bits: u8,
    },
    /// A layout's first and last time, each as the 17 digits of its text. The text would not fit.
    Life([u64; 2]),
    Distance(u64),
}

#[cfg(feature = "alloc")]
impl Detail {
    const NAME_BYTES: usize = 29;

    pub(crate) fn name(name: &str) -> Self {
        let start = &name[..name.floor_char_boundary(Self::NAME_BYTES)];
        Self::Name(Inline::new(start.as_bytes()), start.len() < name.len())
    }
}

fn time_text(digits: u64) -> impl fmt::Display {
    let pair = move |place| digits / 10u64.pow(place) % 100;
    let [century, year, month, day, hour, minute, second] = [15, 13, 11, 9, 7, 5, 3].map(pair);
    fmt::from_fn(move |f| {
        write!(
            f,
            "{century:02}{year:02}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{:03}Z",
            digits % 1000
        )
    })
}

/// Stands for "no position" and "no row", which keeps the error small.
const ABSENT: usize = usize::MAX;

/// A failure: a stable [`ErrorCode`], a message and, for text and columns, where it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Error {
    code: ErrorCode,
    position: usize,
    row: usize,
    detail: Detail,
}

impl Error {
    /// An error with no position.
    pub const fn new(code: ErrorCode) -> Self {
        Self::at(code, ABSENT)
    }

    /// An error `position` UTF-8 bytes into the input.
    pub const fn at(code: ErrorCode, position: usize) -> Self {
        Self { code, position, row: ABSENT, detail: Detail::None }
    }

    /// The same error, found in this row of a column.
    #[must_use]
    pub const fn in_row(self, row: usize) -> Self {
        Self { row, ..self }
    }

    /// The same error, with a remark added to its message.
    #[must_use]
    pub const fn note(self, note: &'static str) -> Self {
        self.with(Detail::Note(note))
    }

    pub(crate) const fn by(code: ErrorCode, distance_ms: i64) -> Self {
        Self::new(code).with(Detail::Distance(distance_ms.unsigned_abs()))
    }

    pub(crate) const fn with(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Rebases an error from a piece that starts `offset` bytes into the whole input.
    pub(crate) fn shifted(self, offset: usize) -> Self {
        Self { position: self.position().unwrap_or(0) + offset, ..self }
    }

    /// Why the call failed.
    pub const fn code(&self) -> ErrorCode {
        self.code
    }

    /// The leftmost fault, in UTF-8 bytes into the text as given.
    pub fn position(&self) -> Option<usize> {
        (self.position != ABSENT).then_some(self.position)
    }

    /// The bad row of a column, from zero.
    pub fn row(&self) -> Option<usize> {
        (self.row != ABSENT).then_some(self.row)
    }

    /// How far apart two clocks were, where that is the cause.
    pub const fn distance_ms(&self) -> Option<u64> {
        match self.detail {
            Detail::Distance(ms) => Some(ms),
            _ => None,
        }
    }
}

impl From<ErrorCode> for Error {
    fn from(code: ErrorCode) -> Self {
        Self::new(code)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(row) = self.row() {
            write!(f, "row {row}: ")?;
        }
        f.write_str(self.code.sentence())?;
        match self.detail {
            Detail::None => {}
            Detail::Note(note) => write!(f, " ({note})")?,
            Detail::Expected(byte) => write!(f, " (expected '{}')", char::from(byte))?,
            #[cfg(feature = "alloc")]
            Detail::Name(name, cut) => {
                use fmt::Write;
                f.write_str(" ('")?;
                name.as_str()
                    .chars()
                    .try_for_each(|c| f.write_char(if c.is_control() { '?' } else { c }))?;
                f.write_str(if cut { "...')" } else { "')" })?;
            }
            Detail::Field { name, bits } => {
                write!(f, " ({} takes 0 to {})", name.as_str(), (1u64 << bits) - 1)?;
            }
            Detail::Life([first, last]) => {
                write!(f, " (it covers {} to {})", time_text(first), time_text(last))?
            }
            Detail::Distance(ms) => write!(f, " (by {ms} ms)")?,
        }
        match self.position() {
            Some(position) => write!(f, " [byte {position}]"),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {self}", self.code)
    }
}

impl core::error::Error for Error {}

/// Reads bytes as text, or fails with `text_not_unicode` at the first invalid byte.
pub fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|e| Error::at(ErrorCode::TextNotUnicode, e.valid_up_to()))
}
