//! One call, from its first swap to its answer.

use alloc::vec::Vec;

use super::{
    BeginSettings, ClaimVerdict as Verdict, Expect, LockSettings, Record, Reply, State, Swap,
    digest,
};
use crate::error::{Error, ErrorCode, Result};
use crate::generate::{MAX_OPTION_MS, MAX_VALUE, require};

const MAX_RESULT_BYTES: usize = 1 << 20;
const MAX_KEEP_MS: u64 = 3650 * MAX_OPTION_MS;
/// How long a lock's or token's record outlasts its use, so that a retry still finds it.
const RETRY_KEEP_MS: u64 = 600_000;

/// What the holder of a claim needs in order to finish, extend or abandon it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Ticket {
    pub fence: u64,
    pub lease_ms: u64,
    pub keep_ms: u64,
    pub taken_over: bool,
}

/// What a caller wants. Its constructors check the arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Operation {
    Begin { fingerprint: [u8; 32], lease_ms: u64, keep_ms: u64 },
    Finish(Ticket, Vec<u8>),
    Extend(Ticket),
    Abandon(Ticket),
    Spend,
}

impl Operation {
    /// Begins an idempotent request.
    pub fn begin(
        fingerprint: &[u8],
        BeginSettings { lease_ms, keep_ms }: BeginSettings,
    ) -> Result<Self> {
        require((1..=MAX_OPTION_MS).contains(&lease_ms), "lease_ms must be 1 to 86400000")?;
        require((1..=MAX_KEEP_MS).contains(&keep_ms), "keep_ms must be 1 ms to 3650 days")?;
        Ok(Self::Begin { fingerprint: digest(fingerprint), lease_ms, keep_ms })
    }

    /// One attempt to take a lock.
    pub fn lock(LockSettings { lease_ms, wait_ms }: LockSettings) -> Result<Self> {
        require(wait_ms <= MAX_OPTION_MS, "wait_ms must be at most 86400000")?;
        Self::begin(&[], BeginSettings { lease_ms, keep_ms: RETRY_KEEP_MS })
    }

    /// Stores a new token. Its lease is its life.
    pub fn issue_token(ttl_ms: u64) -> Result<Self> {
        require((1..=MAX_KEEP_MS).contains(&ttl_ms), "ttl_ms must be 1 ms to 3650 days")?;
        Ok(Self::Begin { fingerprint: digest(&[]), lease_ms: ttl_ms, keep_ms: 0 })
    }

    /// Finishes a claim.
    pub fn finish(ticket: Ticket, result: &[u8]) -> Result<Self> {
        if result.len() > MAX_RESULT_BYTES {
            return Err(Error::new(ErrorCode::InputTooLong).note("a result is at most 1 MiB"));
        }
        Ok(Self::Finish(ticket, result.into()))
    }
}

/// What came of a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The caller holds the claim: `first` or `takeover`.
    Granted(Ticket),
    /// Another holds it, for this many more milliseconds.
    Running(u64),
    /// It was finished with this result.
    Done(Vec<u8>),
    /// The key was used with another fingerprint.
    Mismatch,
    /// The claim was finished, extended or abandoned, or the token was spent.
    Changed,
    /// The caller no longer holds the claim, or the token cannot be spent. Nothing changed.
    Lost,
}

impl Answer {
    /// The verdict, if this answers a beginning.
    pub fn verdict(&self) -> Option<Verdict> {
        Some(match self {
            Self::Granted(Ticket { taken_over: false, .. }) => Verdict::First,
            Self::Granted(_) => Verdict::Takeover,
            Self::Running(_) => Verdict::Running,
            Self::Done(_) => Verdict::Done,
            Self::Mismatch => Verdict::Mismatch,
            Self::Changed | Self::Lost => return None,
        })
    }
}

/// An operation under way. The host sends [`Self::swap`] until [`Self::reply`] gives an answer.
/// If a reply is lost, it sends the same swap again.
#[derive(Clone, Debug)]
pub struct Call {
    operation: Operation,
    request: u64,
    expect: Expect,
    taken_over: bool,
}

impl Call {
    /// `random` must be drawn from the system for this call.
    pub fn new(operation: Operation, random: u64) -> Self {
        let expect = match &operation {
            Operation::Begin { .. } => Expect::Absent,
            Operation::Finish(ticket, _)
            | Operation::Extend(ticket)
            | Operation::Abandon(ticket) => Expect::Holder(ticket.fence),
            // Whether the token has expired is decided here, so it is read first.
            Operation::Spend => Expect::NEVER,
        };
        Self { operation, request: random % MAX_VALUE + 1, expect, taken_over: false }
    }

    /// What to send next.
    pub fn swap(&self) -> Swap<'_> {
        let Self { expect, request, .. } = *self;
        let swap = |state, lease_ms, keep_ms| Swap {
            expect,
            state,
            request,
            fingerprint: None,
            lease_ms,
            keep_ms,
            result: &[],
        };
        match &self.operation {
            &Operation::Begin { fingerprint, lease_ms, keep_ms } => {
                Swap { fingerprint: Some(fingerprint), ..swap(State::Held, lease_ms, keep_ms) }
            }
            Operation::Finish(ticket, result) => {
                Swap { result, ..swap(State::Done, 0, ticket.keep_ms) }
            }
            Operation::Extend(ticket) => swap(State::Held, ticket.lease_ms, ticket.keep_ms),
            Operation::Abandon(ticket) if ticket.taken_over => {
                swap(State::Unknown, 0, ticket.keep_ms)
            }
            Operation::Abandon(ticket) => swap(State::Abandoned, 0, ticket.keep_ms),
            Operation::Spend => swap(State::Done, 0, RETRY_KEEP_MS),
        }
    }

    /// Takes the reply to the last swap. `None` means that there is another to send.
    pub fn reply(&mut self, reply: Reply) -> Option<Answer> {
        let (record, now_ms) = match reply {
            Reply::Written(fence) => return Some(self.written(fence)),
            Reply::Found(Some(record), _) if record.request == self.request => {
                return Some(self.written(record.fence));
            }
            Reply::Found(record, now_ms) => (record, now_ms),
        };
        let is_running =
            |record: &Record| record.state == State::Held && record.lease_until_ms > now_ms;
        (self.expect, self.taken_over) = match (&self.operation, record) {
            (Operation::Begin { .. }, None) => (Expect::Absent, false),
            (Operation::Begin { fingerprint, .. }, Some(record)) => match record.state {
                _ if record.fingerprint != *fingerprint => return Some(Answer::Mismatch),
                _ if is_running(&record) => {
                    return Some(Answer::Running((record.lease_until_ms - now_ms) as u64));
                }
                State::Done => return Some(Answer::Done(record.result)),
                state => (
                    Expect::Unchanged(record.request, record.lease_until_ms),
                    state != State::Abandoned,
                ),
            },
            (Operation::Spend, Some(record)) if is_running(&record) => {
                (Expect::Unchanged(record.request, record.lease_until_ms), false)
            }
            (_, record) => {
                let repeated = record.is_some_and(|record| self.is_repeat_of(&record));
                return Some(if repeated { Answer::Changed } else { Answer::Lost });
            }
        };
        None
    }

    /// A holder may call again after an error, not knowing that the first call took effect.
    fn is_repeat_of(&self, record: &Record) -> bool {
        let swap = self.swap();
        self.expect == Expect::Holder(record.fence)
            && (swap.state, swap.result) == (record.state, &record.result)
    }

    fn written(&self, fence: u64) -> Answer {
        match self.operation {
            Operation::Begin { lease_ms, keep_ms, .. } => {
                Answer::Granted(Ticket { fence, lease_ms, keep_ms, taken_over: self.taken_over })
            }
            _ => Answer::Changed,
        }
    }
}
