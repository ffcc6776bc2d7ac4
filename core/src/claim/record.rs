//! What a store keeps for one name, and the one way in which it changes.
//!
//! The memory and file stores run this code. The servers' statements and scripts say the same, and
//! one contract test holds them to it.

use alloc::vec::Vec;

/// How far a claim has come. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Its holder is at work, or was when its lease ran out.
    Held = 1,
    /// Finished, or for a token spent.
    Done = 2,
    /// Given up with nothing done, or for a lock unlocked.
    Abandoned = 3,
    /// Given up by a holder that took it over, so an earlier attempt may still have done the work.
    Unknown = 4,
}

impl State {
    /// The state that is stored as this number.
    pub fn from_number(number: i64) -> Option<Self> {
        [Self::Held, Self::Done, Self::Abandoned, Self::Unknown]
            .into_iter()
            .find(|&state| state as i64 == number)
    }
}

/// One name's record. Times are by the store's clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// How far it has come.
    pub state: State,
    /// Names its latest holder, and is above every earlier holder's.
    pub fence: u64,
    /// The random number of the call that last wrote it.
    pub request: u64,
    /// The SHA-256 of the request's fingerprint.
    pub fingerprint: [u8; 32],
    /// When its lease ends.
    pub lease_until_ms: i64,
    /// From when it counts as absent, and may be removed.
    pub expires_ms: i64,
    /// What it was finished with.
    pub result: Vec<u8>,
}

/// What a record must be for a swap to write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// Absent, or expired.
    Absent,
    /// As it was found, with this `request` and `lease_until_ms`. The first alone would not show
    /// that an extension has arrived a second time.
    Unchanged(u64, i64),
    /// Held under this fence, even if the lease has ended.
    Holder(u64),
}

impl Expect {
    /// No call has the number 0, so a swap with this only reads.
    pub const NEVER: Self = Self::Unchanged(0, 0);
}

/// A conditional write. It may be sent any number of times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap<'a> {
    /// The condition.
    pub expect: Expect,
    /// The new state.
    pub state: State,
    /// The call's random number, from 1 to 2^63−1.
    pub request: u64,
    /// Given by a new holder, for which the store draws a new fence. Otherwise both stay.
    pub fingerprint: Option<[u8; 32]>,
    /// How long from now the lease lasts.
    pub lease_ms: u64,
    /// How long after that the record is kept.
    pub keep_ms: u64,
    /// The new result.
    pub result: &'a [u8],
}

/// A store's reply to a swap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Written, and durable. This is the record's fence.
    Written(u64),
    /// Nothing changed. This is the record, unless it is absent or expired, and the store's time.
    Found(Option<Record>, i64),
}

impl Swap<'_> {
    /// The record to write, or else the reply. `last_fence` is the highest that was ever drawn.
    pub fn apply(
        &self,
        stored: Option<Record>,
        now_ms: i64,
        last_fence: &mut u64,
    ) -> Result<Record, Reply> {
        let stored = stored.filter(|record| record.expires_ms > now_ms);
        let expected = match (self.expect, &stored) {
            (Expect::Absent, None) => true,
            (Expect::Unchanged(request, until_ms), Some(record)) => {
                (record.request, record.lease_until_ms) == (request, until_ms)
            }
            (Expect::Holder(fence), Some(record)) => {
                (record.fence, record.state) == (fence, State::Held)
            }
            _ => false,
        };
        let (fence, fingerprint) = match (self.fingerprint, stored) {
            (Some(fingerprint), _) if expected => {
                *last_fence += 1;
                (*last_fence, fingerprint)
            }
            (None, Some(record)) if expected => (record.fence, record.fingerprint),
            (_, stored) => return Err(Reply::Found(stored, now_ms)),
        };
        let Self { state, request, lease_ms, keep_ms, result, .. } = *self;
        let lease_until_ms = now_ms + lease_ms as i64;
        let expires_ms = lease_until_ms + keep_ms as i64;
        Ok(Record {
            state,
            fence,
            request,
            fingerprint,
            lease_until_ms,
            expires_ms,
            result: result.into(),
        })
    }
}
