//! Collects which rows of a result are null. Arrow's own builder aborts when memory runs out.

use arrow_buffer::bit_mask::set_bits;
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer};

use crate::memory;

#[derive(Default)]
pub struct NullsBuilder {
    /// A set bit for each null row, as far as the last.
    bits: Vec<u8>,
    pub len: usize,
}

impl NullsBuilder {
    pub fn append(&mut self, present: &[bool]) -> flakeline::Result<()> {
        let start = self.len;
        self.len += present.len();
        // A fold has no early exit, so it runs on many flags at once.
        if !present.iter().fold(true, |all, &flag| all & flag) {
            self.cover_all_rows()?;
            let nulls = BooleanBuffer::collect_bool(present.len(), |row| !present[row]);
            set_bits(&mut self.bits, nulls.values(), start, 0, present.len());
        }
        Ok(())
    }

    /// `None` if no row is null.
    pub fn finish(mut self) -> flakeline::Result<Option<NullBuffer>> {
        if self.bits.is_empty() {
            return Ok(None);
        }
        self.cover_all_rows()?;
        self.bits.iter_mut().for_each(|byte| *byte = !*byte);
        Ok(Some(BooleanBuffer::new(Buffer::from_vec(self.bits), 0, self.len).into()))
    }

    fn cover_all_rows(&mut self) -> flakeline::Result<()> {
        let more = self.len.div_ceil(8) - self.bits.len();
        memory::reserve(&mut self.bits, more)?;
        self.bits.resize(self.len.div_ceil(8), 0);
        Ok(())
    }
}
