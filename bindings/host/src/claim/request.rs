//! One idempotent request.

use std::sync::Arc;

use flakeline_core::claim::{Answer, ClaimVerdict, Name, Operation, Ticket};

use super::Job;
use super::session::Session;
use crate::error::Result;
use crate::{Error, ErrorCode};

/// What [`Claims::begin`](crate::Claims::begin) found. Dropping it changes nothing: if it is held,
/// its lease runs out and the next caller takes it over.
#[derive(Clone)]
pub struct Claim {
    pub(super) session: Arc<Session>,
    pub(super) name: Name,
    pub(super) answer: Answer,
}

impl Claim {
    /// What the caller should do.
    pub fn verdict(&self) -> ClaimVerdict {
        self.answer.verdict().expect("a claim is the answer to a beginning")
    }

    /// For `First` and `Takeover`: a number above that of every earlier holder.
    pub fn fence(&self) -> Option<u64> {
        self.ticket().ok().map(|ticket| ticket.fence)
    }

    /// For `Done`: what the request was finished with.
    pub fn result(&self) -> Option<&[u8]> {
        if let Answer::Done(result) = &self.answer { Some(result) } else { None }
    }

    /// For `Running`: how long the holder's lease still lasts.
    pub fn retry_after_ms(&self) -> Option<u64> {
        if let Answer::Running(ms) = self.answer { Some(ms) } else { None }
    }

    /// Stores the result, of at most 1 MiB, for those who repeat the request. After an error it may
    /// be called again with the same result.
    pub fn finish(&self, result: impl AsRef<[u8]>) -> Result<()> {
        self.start_finish(result.as_ref())?.wait()
    }

    /// Starts the lease again.
    pub fn extend(&self) -> Result<()> {
        self.start_extend()?.wait()
    }

    /// Says that this attempt did nothing, so that the next caller may try at once.
    pub fn abandon(&self) -> Result<()> {
        self.start_abandon()?.wait()
    }

    fn ticket(&self) -> Result<Ticket> {
        match self.answer {
            Answer::Granted(ticket) => Ok(ticket),
            _ => Err(Error::new(ErrorCode::ClaimLost)
                .note("its verdict was not first or takeover")
                .into()),
        }
    }

    fn start(&self, operation: Operation) -> Result<Job<()>> {
        self.session.check_open()?;
        let (session, name) = (Arc::clone(&self.session), self.name.clone());
        Job::start(drop, move || session.change(&name, operation))
    }
}

/// The same calls without blocking, for the language bindings.
#[doc(hidden)]
#[allow(missing_docs)]
impl Claim {
    pub fn start_finish(&self, result: &[u8]) -> Result<Job<()>> {
        self.start(Operation::finish(self.ticket()?, result)?)
    }

    pub fn start_extend(&self) -> Result<Job<()>> {
        self.start(Operation::Extend(self.ticket()?))
    }

    pub fn start_abandon(&self) -> Result<Job<()>> {
        self.start(Operation::Abandon(self.ticket()?))
    }

    /// Numbers for a language that keeps a claim as a plain value, with its key.
    pub fn to_ticket(&self) -> Option<Ticket> {
        self.ticket().ok()
    }
}

/// Shows no key or result.
impl std::fmt::Debug for Claim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Claim")
            .field("verdict", &self.verdict())
            .field("fence", &self.fence())
            .finish()
    }
}
