//! A window on the input, as UTF-8 in which every line ends with LF.

use std::io::{Cursor, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr_iter};

use crate::source::Source;
use crate::{Problem, Result};

pub const CHUNK: usize = 64 << 10;
/// The most bytes in a line, a CSV record or a JSON row.
pub const MAX_ROW_BYTES: usize = 4 << 20;

pub struct Text<'a> {
    /// `None` once it has ended.
    source: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    at: usize,
    last_byte: u8,
    /// The line at which [`Self::rest`] starts.
    pub line: u64,
    pub limit: usize,
}

impl<'a> Text<'a> {
    pub fn new(source: Source<'a>, limit: usize) -> Self {
        let (source, buffer): (Box<dyn Read>, _) = match source {
            Source::Stream(bytes) => {
                let mut decoder = DecodeReaderBytesBuilder::new();
                (Box::new(decoder.utf8_passthru(true).strip_bom(true).build(bytes)), Vec::new())
            }
            Source::Sheet(csv, _) => (Box::new(Cursor::new("\n")), csv),
        };
        Self { source: Some(source), buffer, at: 0, last_byte: b'\n', line: 1, limit }
    }

    /// Text that needs no decoding.
    pub fn of(text: &[u8]) -> Self {
        Self::new(Source::Sheet(text.to_vec(), None), usize::MAX)
    }

    /// What has been read and not yet passed.
    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.at..]
    }

    pub fn advance(&mut self, count: usize) {
        self.line += memchr_iter(b'\n', &self.rest()[..count]).count() as u64;
        self.at += count;
    }

    /// As [`Self::advance`], for exactly one line.
    pub fn advance_line(&mut self, count: usize) {
        self.line += 1;
        self.at += count;
    }

    /// Reads once more. It is false at the end of the input.
    pub fn more(&mut self) -> Result<bool> {
        let Some(source) = &mut self.source else { return Ok(false) };
        self.buffer.drain(..std::mem::take(&mut self.at));
        self.buffer.try_reserve(CHUNK)?;
        let mut chunk = [0; CHUNK];
        let chunk = match source.read(&mut chunk) {
            Ok(0) if matches!(self.last_byte, b'\n' | b'\r') => {
                self.source = None;
                return Ok(false);
            }
            Ok(0) => {
                self.source = None;
                b"\n"
            }
            Ok(count) => &chunk[..count],
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(Problem::new(error)),
        };
        let mut start = usize::from(self.last_byte == b'\r' && chunk[0] == b'\n');
        for end in memchr_iter(b'\r', chunk) {
            self.buffer.extend_from_slice(&chunk[start..end]);
            self.buffer.push(b'\n');
            start = end + 1 + usize::from(chunk.get(end + 1) == Some(&b'\n'));
        }
        self.buffer.extend_from_slice(&chunk[start..]);
        self.last_byte = chunk[chunk.len() - 1];
        Ok(true)
    }

    /// As [`Self::more`], but a long rest is doubled, so that it is not parsed again for each chunk.
    pub fn double(&mut self) -> Result<bool> {
        let (known, has_more) = (self.rest().len(), self.more()?);
        while known > CHUNK && self.rest().len() <= self.limit.min(2 * known) && self.more()? {}
        Ok(has_more)
    }

    /// The index in [`Self::rest`] after the end of the line that starts at `start`.
    pub fn line_end(&mut self, start: usize) -> Result<Option<usize>> {
        let mut searched = start;
        loop {
            let found = memchr(b'\n', &self.rest()[searched..]);
            searched = found.map_or(self.rest().len(), |at| searched + at);
            if searched - start > self.limit {
                return Err(self.too_long());
            } else if found.is_some() || !self.more()? {
                return Ok(found.map(|_| searched + 1));
            }
        }
    }

    pub fn too_long(&self) -> Problem {
        let cause = format!("the row is longer than {} MiB; check its line ends", self.limit >> 20);
        Problem::coded("input_too_long", cause).at(self.line)
    }
}
