//! What a store keeps for one space, and how each request changes it.
//!
//! The memory and file stores run this code. The servers' statements and scripts say the same, and
//! one contract test holds them to it. A store knows no layout: a ceiling is the Unix millisecond at
//! which its tick starts.

use crate::time::Timestamp;

/// The arguments of a claim, a renewal or a release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// Which record.
    pub space: u64,
    /// The number of this claim, or of the grant's last acknowledged claim or renewal. Each is
    /// random, from 1 to 2^63−1, and the same for every retry.
    pub request: u64,
    /// The number of this renewal, which replaces `request` in the record. Of two copies of one
    /// process, only the first to renew can therefore go on. A release names any unanswered one.
    pub next_request: u64,
    /// The store's counter for the grant. A claim has none yet.
    pub token: u64,
    /// The ceiling to store.
    pub ceiling_ms: i64,
    /// The ceiling that the store last acknowledged for this grant.
    pub granted_ms: i64,
    /// How long until the space may be offered again.
    pub lease_ms: i64,
    /// How far past the store's own clock the ceiling may be.
    pub max_ahead_ms: i64,
    /// A claim takes the space only if its stored ceiling is below this.
    pub below_ms: i64,
}

impl Terms {
    /// The refusal of a ceiling that is too far ahead of the store's clock.
    pub fn skew(&self, store_ms: i64) -> Option<Answer> {
        let excess_ms = self.ceiling_ms - store_ms - self.max_ahead_ms;
        (excess_ms > 0).then_some(Answer::Skewed { ahead_ms: self.ceiling_ms - store_ms })
    }
}

/// A store's answer to [`Terms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Done, and durable.
    Granted {
        /// The store's counter for the grant.
        token: u64,
        /// The ceiling before the grant began. The grant starts above it.
        previous_ms: i64,
        /// The ceiling now stored.
        ceiling_ms: i64,
    },
    /// The space is not, or is no longer, the caller's. Nothing changed.
    Refused,
    /// The record is older than what the store has acknowledged. Nothing changed.
    StateLost,
    /// The ceiling is too far ahead of the store's clock. Nothing changed.
    Skewed {
        /// By how much it is ahead.
        ahead_ms: i64,
    },
}

/// One space's record. It is made on first use and never removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// No ID of this space has a later tick.
    pub ceiling_ms: i64,
    /// The ceiling before the current grant, for answering a retried claim.
    pub previous_ms: i64,
    /// Raised by each new grant.
    pub token: u64,
    /// The holder's latest request, or 0 after a release.
    pub request: u64,
    /// The store's time of the last claim or renewal.
    pub renewed_ms: i64,
    /// The store's time from which the space is offered again.
    pub expires_ms: i64,
}

impl Record {
    /// Before any time.
    pub const NEVER: i64 = Timestamp::MIN.unix_ms() - 1;

    /// Stands for a record that cannot be read: any tick may have been used.
    pub const DAMAGED: Self = Self { ceiling_ms: Timestamp::MAX.unix_ms() + 1, ..Self::NEW };

    /// A space that nobody has held.
    pub const NEW: Self = Self {
        ceiling_ms: Self::NEVER,
        previous_ms: Self::NEVER,
        token: 0,
        request: 0,
        renewed_ms: Self::NEVER,
        expires_ms: Self::NEVER,
    };

    /// Takes a free space. A retry gets the grant that it already has.
    pub fn claim(&mut self, terms: &Terms, store_ms: i64) -> Answer {
        if let Some(refusal) = terms.skew(store_ms) {
            return refusal;
        }
        if self.request != terms.request {
            if self.expires_ms > store_ms || self.ceiling_ms >= terms.below_ms {
                return Answer::Refused;
            }
            (self.token, self.request, self.previous_ms) =
                (self.token + 1, terms.request, self.ceiling_ms);
        }
        self.extend(terms, store_ms)
    }

    /// Extends a grant. An expired one still can be, until somebody else claims the space.
    pub fn renew(&mut self, terms: &Terms, store_ms: i64) -> Answer {
        if let Some(refusal) = self.refuse_renewal(terms, store_ms) {
            return refusal;
        }
        self.request = terms.next_request;
        self.extend(terms, store_ms)
    }

    /// Why this record cannot be renewed, if it cannot. A missing record counts as [`Self::NEW`].
    pub fn refuse_renewal(&self, terms: &Terms, store_ms: i64) -> Option<Answer> {
        let same_grant = self.token == terms.token && self.request != 0;
        if self.token < terms.token || same_grant && self.ceiling_ms < terms.granted_ms {
            return Some(Answer::StateLost);
        }
        terms.skew(store_ms).or((!self.is_held_by(terms)).then_some(Answer::Refused))
    }

    /// Frees the space, and lowers its ceiling to what was used.
    pub fn release(&mut self, terms: &Terms) -> Answer {
        if !self.is_held_by(terms) {
            return Answer::Refused;
        }
        self.free(terms.ceiling_ms);
        self.granted()
    }

    /// Ends any grant and sets the ceiling.
    pub fn free(&mut self, ceiling_ms: i64) {
        (self.ceiling_ms, self.request, self.expires_ms) = (ceiling_ms, 0, Self::NEVER);
    }

    /// The record as a listing shows it.
    pub fn seen(&self, space: u64, store_ms: i64) -> Seen {
        let alive_ms = (self.expires_ms > store_ms).then_some(self.renewed_ms);
        Seen { space, ceiling_ms: self.ceiling_ms, alive_ms }
    }

    fn is_held_by(&self, terms: &Terms) -> bool {
        self.token == terms.token && [terms.request, terms.next_request].contains(&self.request)
    }

    fn extend(&mut self, terms: &Terms, store_ms: i64) -> Answer {
        self.ceiling_ms = self.ceiling_ms.max(terms.ceiling_ms);
        (self.renewed_ms, self.expires_ms) = (store_ms, store_ms + terms.lease_ms);
        self.granted()
    }

    /// The answer that describes the current grant.
    pub fn granted(&self) -> Answer {
        Answer::Granted {
            token: self.token,
            previous_ms: self.previous_ms,
            ceiling_ms: self.ceiling_ms,
        }
    }
}

/// What choosing a space needs to know of its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    /// Which record.
    pub space: u64,
    /// Its stored ceiling.
    pub ceiling_ms: i64,
    /// When its holder was last known to be alive, by the store's clock; `None` if it is free.
    pub alive_ms: Option<i64>,
}

impl Seen {
    /// Whether this is [`Record::DAMAGED`].
    pub fn is_damaged(&self) -> bool {
        self.ceiling_ms == Record::DAMAGED.ceiling_ms
    }
}
