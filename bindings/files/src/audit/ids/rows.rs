//! Every ID of the input, in 16 bytes each.

use flakeline_core::id::{Id, Layout, Parts};

use crate::{Problem, Result};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    /// Counts the good rows from 0. Those of a JSON array may share a line.
    pub arrival: u32,
    pub line: u32,
    pub id: Id,
}

pub struct Rows<'a> {
    pub layout: &'a Layout,
    /// The bits of every field but `time` and `sequence`. One clock and one counter stand behind
    /// each value of these.
    slot_bits: u64,
    all: Vec<Row>,
}

impl<'a> Rows<'a> {
    pub fn new(layout: &'a Layout) -> Result<Self> {
        let largest = layout.named_fields().map(|field| (field.name(), 2u64.pow(field.bits()) - 1));
        let slot_bits = layout.compose(layout.epoch(), 0, largest)?.0;
        Ok(Self { layout, slot_bits, all: Vec::new() })
    }

    /// Takes an ID that the layout decodes.
    pub fn push(&mut self, line: u64, id: Id) -> Result {
        let counted = |count: u64| {
            u32::try_from(count).map_err(|_| {
                Problem::coded(
                    "input_too_long",
                    "there are over 4 billion rows; split the input by time",
                )
            })
        };
        self.all.try_reserve(1)?;
        self.all.push(Row { arrival: counted(self.all.len() as u64)?, line: counted(line)?, id });
        Ok(())
    }

    pub fn all(&self) -> &[Row] {
        &self.all
    }

    pub fn parts(&self, row: Row) -> Parts<'a> {
        self.layout.decode(row.id).expect("only IDs that decode are kept")
    }

    /// Sorts by slot, then by ID, which is by time and sequence, then by arrival.
    pub fn sort_by_slot(&mut self) {
        let bits = self.slot_bits;
        self.all.sort_unstable_by_key(|row| (row.id.0 & bits, row.id, row.arrival));
    }

    /// After [`Self::sort_by_slot`], keeps only the first row of each ID.
    pub fn drop_repeats(&mut self) {
        self.all.dedup_by_key(|row| row.id);
    }

    /// After [`Self::sort_by_slot`], puts each slot's rows back in the input's order.
    pub fn sort_slots_by_arrival(&mut self) {
        let bits = self.slot_bits;
        for slot in self.all.chunk_by_mut(|a, b| a.id.0 & bits == b.id.0 & bits) {
            slot.sort_unstable_by_key(|row| row.arrival);
        }
    }

    /// After [`Self::sort_by_slot`], the rows of each slot.
    pub fn slots(&self) -> impl Iterator<Item = &[Row]> {
        self.all.chunk_by(|a, b| a.id.0 & self.slot_bits == b.id.0 & self.slot_bits)
    }
}
