//! Which space to claim, given a listing of the pool.

use super::record::Seen;

/// How many spaces generators spread over once they have met in a race.
const SPREAD: usize = 1024;

/// The first of `spaces`. After a lost race it is a random one instead, so that a crowd that starts
/// together does not race for each space in turn.
pub(super) fn pick(spaces: impl Iterator<Item = u64> + Clone, random: Option<u64>) -> Option<u64> {
    let mut spaces = spaces.take(if random.is_some() { SPREAD } else { 1 });
    let index = random.unwrap_or(0).checked_rem(spaces.clone().count() as u64)?;
    spaces.nth(index as usize)
}

/// The spaces from `first` to `last` whose bits under `mask` equal `value`. Both ends are members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidates {
    pub first: u64,
    pub last: u64,
    pub mask: u64,
    pub value: u64,
}

impl Candidates {
    fn contains(&self, space: u64) -> bool {
        (self.first..=self.last).contains(&space) && space & self.mask == self.value
    }

    /// The next member after a member.
    fn after(&self, space: u64) -> Option<u64> {
        let next = ((space | self.mask) + 1) & !self.mask | self.value;
        (self.contains(space) && next <= self.last).then_some(next)
    }

    pub fn among(self, records: &[Seen]) -> impl Iterator<Item = &Seen> + Clone {
        records.iter().filter(move |seen| self.contains(seen.space))
    }

    /// The spaces that can issue at once: free ones whose ceiling is below `below_ms`, then those
    /// that have no record yet. Each group ascends.
    pub fn ready(self, records: &[Seen], below_ms: i64) -> impl Iterator<Item = u64> + Clone {
        let first = (self.first <= self.last).then_some(self.first);
        let unused = core::iter::successors(first, move |&space| self.after(space))
            .filter(|space| records.binary_search_by_key(space, |seen| seen.space).is_err());
        self.free_below(records, below_ms).chain(unused)
    }

    /// The free spaces whose ceiling is below `below_ms`.
    pub fn free_below(self, records: &[Seen], below_ms: i64) -> impl Iterator<Item = u64> + Clone {
        self.among(records).filter(move |seen| seen.is_ready(below_ms)).map(|seen| seen.space)
    }

    /// The free space that will be able to issue soonest.
    pub fn soonest(self, records: &[Seen]) -> Option<&Seen> {
        self.among(records)
            .filter(|seen| seen.alive_ms.is_none())
            .min_by_key(|seen| seen.ceiling_ms)
    }
}

impl Seen {
    pub(super) fn is_ready(&self, below_ms: i64) -> bool {
        self.alive_ms.is_none() && self.ceiling_ms < below_ms
    }
}
