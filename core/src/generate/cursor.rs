//! The lock-free path: more IDs in the millisecond that the last locked step has already judged.
//!
//! One word holds the last ID, so its tick, slot and sequence change together. An open word is always
//! an ID that was issued, and IDs never repeat, so a compare-and-swap that succeeds proves that nothing
//! was sealed in between.

use super::Run;
use super::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use super::atomic::{AtomicI64, AtomicU64};

/// Free to use as a flag, because generators stop at 2^63−1.
const SEALED: u64 = 1 << 63;

/// How long a thread that lost a race stands back. The winner then takes many IDs from its own cache,
/// which is several times as fast as passing the word between cores for each.
const BACKOFF_SPINS: u32 = 64;

/// The last ID issued, shared between threads.
#[derive(Debug)]
pub struct Cursor {
    last: AtomicU64,
    wall_ms: AtomicI64,
    sequence_shift: u32,
    sequence_max: u64,
}

impl Cursor {
    /// A sealed cursor for a sequence field of `bits` bits, `shift` bits up.
    pub fn new(shift: u32, bits: u32) -> Self {
        Self {
            last: AtomicU64::new(SEALED),
            wall_ms: AtomicI64::new(0),
            sequence_shift: shift,
            sequence_max: (1 << bits) - 1,
        }
    }

    /// Takes the next `count` IDs, if they are all in the open tick and the clock has not moved.
    #[inline]
    pub fn take(&self, wall_ms: i64, count: u64) -> Option<Run> {
        let stride = 1 << self.sequence_shift;
        let mut last = self.last.load(Acquire);
        loop {
            let room = !(last >> self.sequence_shift) & self.sequence_max;
            if last >= SEALED || count > room || wall_ms != self.wall_ms.load(Relaxed) {
                return None;
            }
            match self.last.compare_exchange(last, last + count * stride, AcqRel, Acquire) {
                Ok(_) => return Some(Run { first: last + stride, count, stride }),
                Err(_) => {
                    (0..BACKOFF_SPINS).for_each(|_| core::hint::spin_loop());
                    last = self.last.load(Acquire);
                }
            }
        }
    }

    /// Stops [`Self::take`] and, in the same step, reads the last ID if the cursor was open. The host
    /// does this whenever it takes the generator's lock.
    #[inline]
    pub fn seal(&self) -> Option<u64> {
        let last = self.last.fetch_or(SEALED, AcqRel);
        (last < SEALED).then_some(last)
    }

    /// Lets [`Self::take`] follow a run that was just issued under the lock, while the clock reads `wall_ms`.
    #[inline]
    pub fn open(&self, run: Run, wall_ms: i64) {
        if run.count > 0 {
            self.wall_ms.store(wall_ms, Relaxed);
            self.last.store(run.first + (run.count - 1) * run.stride, Release);
        }
    }
}
