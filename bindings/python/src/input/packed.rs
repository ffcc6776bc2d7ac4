//! Rows in memory that does not change, which can be read without the GIL.

use std::ops::Range;

use arrow_array::ArrowNativeTypeOp;
use arrow_buffer::{ArrowNativeType, BooleanBuffer, Buffer, NullBuffer, ScalarBuffer, i256};
use arrow_data::{ByteView, MAX_INLINE_VIEW_LEN};
use flakeline::{Error, ErrorCode};

/// A run of a column's rows.
pub struct PackedArray {
    pub len: usize,
    pub nulls: Nulls,
    pub cells: Cells,
}

pub enum Nulls {
    None,
    /// Arrow's: a set bit is a value.
    Bits(NullBuffer),
    /// numpy's and pandas': a set byte is a null.
    Mask(Items),
}

pub enum Cells {
    Nulls,
    Integers(Integers),
    /// Decimals with places, and how many.
    Decimals(Integers, u32),
    Texts(Texts),
    /// The text of decimals, which may end in a point and zeros.
    DecimalTexts(Texts),
    /// Each row is the number of a row of the other array, which is not empty.
    Dictionary(Integers, Box<PackedArray>),
}

/// Items of one width, one after another.
pub struct Items {
    pub bytes: Buffer,
    pub width: usize,
    /// Whether numbers have the other byte order than this machine's.
    pub swapped: bool,
}

impl Items {
    #[inline(always)]
    fn starting_at(&self, row: usize) -> &[u8] {
        &self.bytes[row * self.width..]
    }

    #[inline(always)]
    fn item(&self, row: usize) -> &[u8] {
        &self.starting_at(row)[..self.width]
    }

    /// The first `N` bytes, in this machine's order.
    #[inline(always)]
    fn native<const N: usize>(&self, bytes: &[u8]) -> [u8; N] {
        let mut number = *bytes.first_chunk().expect("an item is within its buffer");
        if self.swapped {
            number.reverse();
        }
        number
    }
}

pub struct Integers {
    pub items: Items,
    pub signed: bool,
}

impl Integers {
    /// The rows where they lie, if they are a plain array of 64-bit words.
    pub fn words<T: ArrowNativeType>(&self, rows: &Picks) -> Option<ScalarBuffer<T>> {
        let (Picks::Range(rows), items) = (rows, &self.items) else { return None };
        let plain = (items.width, items.swapped) == (8, false)
            && items.bytes.as_ptr().cast::<T>().is_aligned();
        plain.then(|| ScalarBuffer::new(items.bytes.clone(), rows.start, rows.len()))
    }

    /// Converts each row, given its place among `rows` and its value.
    #[inline(always)]
    pub fn map<T>(&self, rows: &Picks, mut convert: impl FnMut(usize, i128) -> T) -> Vec<T> {
        let items = &self.items;
        macro_rules! each {
            ($read:expr) => {
                rows.map(|at, row| convert(at, $read(items.native(items.starting_at(row))).into()))
            };
        }
        match (items.width, self.signed) {
            (1, true) => each!(i8::from_ne_bytes),
            (1, false) => each!(u8::from_ne_bytes),
            (2, true) => each!(i16::from_ne_bytes),
            (2, false) => each!(u16::from_ne_bytes),
            (4, true) => each!(i32::from_ne_bytes),
            (4, false) => each!(u32::from_ne_bytes),
            (8, true) => each!(i64::from_ne_bytes),
            (8, false) => each!(u64::from_ne_bytes),
            (16, _) => each!(i128::from_ne_bytes),
            _ => each!(|bytes| saturated(i256::from_le_bytes(bytes))),
        }
    }

    /// The value of each decimal of so many `places`, or `None` if it has a fraction.
    pub fn whole(&self, rows: &Picks, places: u32) -> Vec<Option<i128>> {
        let one = i256::from_i128(10).checked_pow(places).unwrap_or(i256::MAX);
        let divide = |int: i256| (int % one == i256::ZERO).then(|| saturated(int / one));
        match self.items.width {
            32 => rows
                .map(|_, row| divide(i256::from_le_bytes(self.items.native(self.items.item(row))))),
            _ => self.map(rows, |_, int| divide(i256::from_i128(int))),
        }
    }
}

fn saturated(int: i256) -> i128 {
    int.to_i128().unwrap_or(if int.is_negative() { i128::MIN } else { i128::MAX })
}

pub enum Texts {
    /// Where each row starts in the bytes, and where the last ends.
    Offsets(ScalarBuffer<i32>, Buffer),
    LargeOffsets(ScalarBuffer<i64>, Buffer),
    /// Arrow's 16-byte views, and the buffers that long ones point into.
    Views(Items, Vec<Buffer>),
    /// numpy's `S`: bytes, filled up with NULs.
    Padded(Items),
    /// numpy's `U`: 32-bit characters, filled up with NULs.
    Wide(Items),
}

impl Texts {
    /// The rows as one slice, if each has `N` bytes and follows the one before.
    pub fn even<const N: usize>(&self, rows: &Picks) -> Option<&[[u8; N]]> {
        let Picks::Range(rows) = rows else { return None };
        let ends = rows.start..=rows.end;
        let bytes = match self {
            Self::Offsets(offsets, bytes) => bytes.get(even_span(&offsets[ends], N)?),
            Self::LargeOffsets(offsets, bytes) => bytes.get(even_span(&offsets[ends], N)?),
            _ => None,
        };
        Some(bytes?.as_chunks().0)
    }

    /// Each row's bytes. Those that must be encoded first are kept in `spare`.
    pub fn bytes<'a>(
        &'a self,
        rows: &Picks,
        spare: &'a mut Vec<u8>,
        mut refuse: impl FnMut(usize, Error),
    ) -> Vec<&'a [u8]> {
        match self {
            Self::Offsets(offsets, bytes) => between(offsets, bytes, rows),
            Self::LargeOffsets(offsets, bytes) => between(offsets, bytes, rows),
            Self::Views(views, buffers) => {
                rows.map(|_, row| viewed(views.item(row), buffers).unwrap_or_default())
            }
            Self::Padded(items) => rows.map(|_, row| unpadded(items.item(row), 0)),
            Self::Wide(items) => {
                let spans = rows.map(|at, row| {
                    let start = spare.len();
                    if !encode(items, row, spare) {
                        refuse(at, Error::at(ErrorCode::TextNotUnicode, spare.len() - start));
                    }
                    start..spare.len()
                });
                spans.into_iter().map(|span| &spare[span]).collect()
            }
        }
    }
}

/// From the first offset to the last, if each is `step` after the one before.
fn even_span<T: ArrowNativeTypeOp>(offsets: &[T], step: usize) -> Option<Range<usize>> {
    let (pairs, step) = (offsets.iter().zip(&offsets[1..]), T::usize_as(step));
    let even = pairs.fold(true, |all, (&start, &end)| all & (end.sub_wrapping(start) == step));
    even.then(|| offsets[0].as_usize()..offsets[offsets.len() - 1].as_usize())
}

fn between<'a, T: ArrowNativeType>(offsets: &[T], bytes: &'a [u8], rows: &Picks) -> Vec<&'a [u8]> {
    let text = |ends: &[T]| bytes.get(ends[0].as_usize()..ends[1].as_usize()).unwrap_or_default();
    match rows {
        Picks::Range(rows) => offsets[rows.start..=rows.end].windows(2).map(text).collect(),
        Picks::Keys(rows) => rows.iter().map(|&row| text(&offsets[row..])).collect(),
    }
}

/// A null row's view may point nowhere.
#[inline(always)]
fn viewed<'a>(view: &'a [u8], buffers: &'a [Buffer]) -> Option<&'a [u8]> {
    let ByteView { length, buffer_index, offset, .. } =
        u128::from_ne_bytes(*view.first_chunk()?).into();
    let start = match length {
        ..=MAX_INLINE_VIEW_LEN => &view[4..],
        _ => buffers.get(buffer_index as usize)?.get(offset as usize..)?,
    };
    start.get(..length as usize)
}

fn unpadded<T: PartialEq>(units: &[T], nul: T) -> &[T] {
    &units[..units.iter().rposition(|unit| *unit != nul).map_or(0, |last| last + 1)]
}

/// Appends a row as UTF-8, and says whether all of it was Unicode.
fn encode(items: &Items, row: usize, out: &mut Vec<u8>) -> bool {
    let units = unpadded(items.item(row).as_chunks::<4>().0, [0; 4]);
    let points = units.iter().map(|unit| u32::from_ne_bytes(items.native(unit)));
    if points.clone().fold(0, |all, point| all | point) < 0x80 {
        out.extend(points.map(|point| point as u8));
        return true;
    }
    points.map(char::from_u32).all(|character| {
        character.map(|c| out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes())).is_some()
    })
}

/// Some of an array's rows.
pub enum Picks {
    Range(Range<usize>),
    Keys(Vec<usize>),
}

impl Picks {
    /// Converts each row, given its place among these and its number in the array.
    #[inline(always)]
    pub fn map<T>(&self, mut convert: impl FnMut(usize, usize) -> T) -> Vec<T> {
        let (len, keys, start) = match self {
            Self::Range(rows) => (rows.len(), &[][..], rows.start),
            Self::Keys(rows) => (rows.len(), &rows[..], 0),
        };
        (0..len).map(|at| convert(at, keys.get(at).map_or(start + at, |&row| row))).collect()
    }
}

/// A flag for each bit, and some more to fill a word.
fn unpacked(bits: &BooleanBuffer) -> Vec<bool> {
    let words = bits.bit_chunks();
    let flags = |word: u64| std::array::from_fn::<_, 64, _>(|bit| word & 1 << bit != 0);
    words.iter_padded().map(flags).collect::<Vec<_>>().into_flattened()
}

impl PackedArray {
    /// Clears the flags of the null rows, and looks the rows up if this is a dictionary.
    pub fn resolve(&self, rows: Picks, present: &mut [bool]) -> (&Cells, Picks) {
        let flags = match &self.nulls {
            Nulls::None => Vec::new(),
            Nulls::Bits(bits) => match &rows {
                Picks::Range(rows) => unpacked(&bits.inner().slice(rows.start, rows.len())),
                Picks::Keys(_) => rows.map(|_, row| bits.is_valid(row)),
            },
            Nulls::Mask(mask) => rows.map(|_, row| mask.starting_at(row)[0] == 0),
        };
        present.iter_mut().zip(flags).for_each(|(present, flag)| *present &= flag);
        match &self.cells {
            Cells::Nulls => present.fill(false),
            Cells::Dictionary(keys, values) => {
                // A null row's key may be anything.
                let keys = keys.map(&rows, |at, key| if present[at] { key as usize } else { 0 });
                return values.resolve(Picks::Keys(keys), present);
            }
            _ => {}
        }
        (&self.cells, rows)
    }
}
