//! Splits one record into cells.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};

use crate::MAX_COLUMNS;

/// The cells of a record.
pub struct Cells {
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    pub(super) count: usize,
}

impl Cells {
    pub(super) fn new(delimiter: u8, quotes: bool) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).quoting(quotes).terminator(Terminator::Any(b'\n'));
        Self {
            reader: builder.build(),
            bytes: Vec::new(),
            ends: vec![0; MAX_COLUMNS + 1],
            count: 0,
        }
    }

    /// Splits text that ends with LF, up to one cell past the limit. It is false if a quote is open.
    pub(super) fn split(&mut self, record: &[u8]) -> bool {
        if self.bytes.len() <= record.len() {
            self.bytes.resize(record.len() + 1, 0);
        }
        self.reader.reset();
        let (result, _, _, count) =
            self.reader.read_record(record, &mut self.bytes, &mut self.ends);
        self.count = count;
        result != ReadRecordResult::InputEmpty
    }

    pub(super) fn get(&self, index: usize) -> Option<&[u8]> {
        let start = || index.checked_sub(1).map_or(0, |before| self.ends[before]);
        (index < self.count).then(|| &self.bytes[start()..self.ends[index]])
    }

    /// Each cell, without its CSV quoting.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.count).filter_map(|index| self.get(index))
    }
}
