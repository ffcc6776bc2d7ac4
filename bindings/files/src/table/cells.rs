//! Splits one record into cells.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};
use memchr::{memchr, memchr2_iter};

use crate::MAX_COLUMNS;

/// The cells of a record.
pub struct Cells {
    reader: Reader,
    delimiter: u8,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How many bytes lie between two cells.
    gap: usize,
    pub(super) count: usize,
}

impl Cells {
    pub(super) fn new(delimiter: u8, quotes: bool) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).quoting(quotes).terminator(Terminator::Any(b'\n'));
        Self {
            reader: builder.build(),
            delimiter,
            bytes: Vec::new(),
            gap: 0,
            ends: vec![0; MAX_COLUMNS + 1],
            count: 0,
        }
    }

    /// Splits text that ends with LF, up to one cell past the limit. It is false if a quote is open.
    pub(super) fn split(&mut self, record: &[u8]) -> bool {
        if self.bytes.len() <= record.len() {
            self.bytes.resize(record.len() + 1, 0);
        }
        // With no quotes there is nothing to undo, and this is several times as fast.
        self.gap = usize::from(record.ends_with(b"\n") && memchr(b'"', record).is_none());
        if self.gap == 1 {
            self.bytes[..record.len()].copy_from_slice(record);
            let found = memchr2_iter(self.delimiter, b'\n', record);
            self.count = self.ends.iter_mut().zip(found).map(|(end, at)| *end = at).count();
            return true;
        }
        self.reader.reset();
        let (result, _, _, count) =
            self.reader.read_record(record, &mut self.bytes, &mut self.ends);
        self.count = count;
        result != ReadRecordResult::InputEmpty
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&[u8]> {
        let start = || index.checked_sub(1).map_or(0, |before| self.ends[before] + self.gap);
        (index < self.count).then(|| &self.bytes[start()..self.ends[index]])
    }

    /// Each cell, without its CSV quoting.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let mut next = 0;
        self.ends[..self.count]
            .iter()
            .map(move |&end| &self.bytes[std::mem::replace(&mut next, end + self.gap)..end])
    }
}
