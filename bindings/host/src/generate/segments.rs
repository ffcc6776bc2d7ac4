//! The generator of clock-free numbers.

use flakeline_core::generate::{Cursor, MAX_VALUE, SegmentSettings, Segments};

use super::engine::Parts;
use super::{Generator, Result, SegmentOptions, Stats};
use crate::ErrorCode;
use crate::store::{Origin, Scope, last_in_state_folder};

/// Issues numbers from blocks of a named counter: unique, and increasing within one generator, with
/// gaps. No wall clock is involved.
///
/// ```
/// use flakeline::{SegmentGenerator, SegmentOptions};
///
/// let numbers = SegmentGenerator::open("invoices", SegmentOptions::new().store("memory:").start(500))?;
/// assert_eq!(numbers.take(3)?, [500, 501, 502]);
/// # Ok::<(), flakeline::GenerateError>(())
/// ```
#[derive(Debug)]
pub struct SegmentGenerator(Generator);

impl SegmentGenerator {
    /// Reserves the first block.
    pub fn open(name: &str, options: SegmentOptions) -> Result<Self> {
        Generator::segments(name, options)?.opened().map(Self)
    }

    /// The next number. It waits only if the store has not kept up.
    pub fn next(&self) -> Result<u64> {
        self.0.next_locked()
    }

    /// The next `count` numbers, at most 10,000,000: all of them, or an error and none.
    pub fn take(&self, count: usize) -> Result<Vec<u64>> {
        self.0.take(count)
    }

    /// Counts since opening, or since a fork.
    pub fn stats(&self) -> Stats {
        self.0.stats()
    }

    /// Stops issuing. What is left of its blocks becomes a gap.
    pub fn close(&self) {
        self.0.close();
    }
}

impl Generator {
    /// Checks the options of a segment generator. Nothing is reserved until the first poll.
    pub fn segments(name: &str, options: SegmentOptions) -> Result<Self> {
        let ((address, origin), settings) = (options.store.resolve()?, options.settings);
        let mut segments = Segments::new(settings)?;
        let scope = Scope::counter(name, settings.timeout_ms)?;
        match origin {
            Origin::Option => {}
            Origin::Default => return Err(ErrorCode::StoreRequired.into()),
            // The same program may have counted in the state folder before the variable applied.
            Origin::Variable => match last_in_state_folder(&scope)? {
                MAX_VALUE.. => return Err(ErrorCode::SegmentsExhausted.into()),
                last => {
                    let start = settings.start.max(last + 1);
                    segments = Segments::new(SegmentSettings { start, ..settings })?;
                }
            },
        }
        Self::new(None, String::new(), move || {
            Ok(Parts {
                decider: Box::new(segments.clone()),
                // No sequence bits, so there is never room on the lock-free path.
                cursor: Cursor::new(0, 0),
                store: address.open(&scope)?,
                clock: None,
                heartbeat: None,
                timeout: scope.timeout,
            })
        })
    }
}
