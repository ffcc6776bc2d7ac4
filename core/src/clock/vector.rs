//! Vector clocks.

use alloc::{boxed::Box, collections::BTreeMap, sync::Arc, vec::Vec};
use core::{cmp::Ordering, fmt};

use super::names::{Names, Run};
use super::{Causality, check_counter, check_node};
use crate::cpu::widest;
use crate::error::{ErrorCode, Result};

/// An immutable vector clock. A zero entry equals a missing one.
///
/// ```
/// use flakeline_core::clock::{Causality, VectorClock};
///
/// let a = VectorClock::new().increment("a")?;
/// let b = VectorClock::from_json(r#"{"b": 2, "c": 0}"#)?;
/// assert_eq!(a.compare(&b), Causality::Concurrent);
/// assert_eq!(a.merge(&b)?.to_json(), r#"{"a":1,"b":2}"#);
/// # Ok::<(), flakeline_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct VectorClock {
    /// Shared between clocks of the same nodes, which then differ only in their counters.
    names: Arc<Names>,
    /// One for each name. None is zero.
    counters: Vec<u64>,
}

/// Collects entries in any order, checking each as it arrives.
#[derive(Default)]
pub(super) struct Builder(BTreeMap<Box<str>, u64>);

impl Builder {
    /// Adds a node, and returns the place for its counter.
    pub(super) fn add(&mut self, name: &str) -> Result<&mut u64> {
        if self.0.contains_key(check_node(name)?) {
            return Err(ErrorCode::NodeRepeated.into());
        } else if self.0.len() == VectorClock::MAX_ENTRIES {
            return Err(ErrorCode::ClockTooLarge.into());
        }
        Ok(self.0.entry(name.into()).or_default())
    }

    pub(super) fn finish(self) -> VectorClock {
        let entries = self.0.iter().filter(|(_, counter)| **counter > 0);
        let (names, counters): (Names, _) =
            entries.map(|(name, counter)| (&**name, *counter)).unzip();
        VectorClock { names: names.into(), counters }
    }
}

impl VectorClock {
    /// The most entries in a clock, or in the input that one is built from.
    pub const MAX_ENTRIES: usize = 65_536;

    /// A clock that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// A clock from node names and counters, in any order. A repeated name is an error.
    pub fn from_entries<N: AsRef<str>>(
        entries: impl IntoIterator<Item = (N, u64)>,
    ) -> Result<Self> {
        let mut builder = Builder::default();
        for (name, counter) in entries {
            let place = builder.add(name.as_ref())?;
            *place = check_counter(counter)?;
        }
        Ok(builder.finish())
    }

    /// A node's counter, or 0.
    pub fn get(&self, node: &str) -> u64 {
        self.names.find(node).map_or(0, |index| self.counters[index])
    }

    /// The entries above zero, sorted by the UTF-8 bytes of their names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, u64)> {
        self.counters.iter().enumerate().map(|(index, counter)| (self.names.get(index), *counter))
    }

    /// The clock after one more event at `node`.
    pub fn increment(&self, node: &str) -> Result<Self> {
        let Some(index) = self.names.find(check_node(node)?) else {
            return self.merge(&Self::from_entries([(node, 1)])?);
        };
        let mut next = self.clone();
        next.counters[index] = check_counter(next.counters[index] + 1)?;
        Ok(next)
    }

    /// The clock that has seen everything either has.
    pub fn merge(&self, other: &Self) -> Result<Self> {
        let (ours, theirs) = (&self.counters, &other.counters);
        if self.names == other.names {
            let counters = widest(
                #[inline(always)]
                || {
                    let mut counters = ours.clone();
                    counters.iter_mut().zip(theirs).for_each(|(a, b)| *a = (*a).max(*b));
                    counters
                },
            );
            return Ok(Self { names: self.names.clone(), counters });
        }
        let mut counters = Vec::with_capacity(ours.len() + theirs.len());
        for run in self.names.align(&other.names) {
            match run {
                Run::Ours(rows) => counters.extend_from_slice(&ours[rows]),
                Run::Theirs(rows) => counters.extend_from_slice(&theirs[rows]),
                Run::Both(rows, from) => {
                    counters.extend(ours[rows].iter().zip(&theirs[from..]).map(|(a, b)| a.max(b)));
                }
            }
        }
        // Most often one of the two already knows every node.
        let names = match counters.len() {
            len if len == ours.len() => self.names.clone(),
            len if len == theirs.len() => other.names.clone(),
            len if len > Self::MAX_ENTRIES => return Err(ErrorCode::ClockTooLarge.into()),
            _ => self.names.union(&other.names).into(),
        };
        Ok(Self { names, counters })
    }

    /// How this clock stands to `other`.
    pub fn compare(&self, other: &Self) -> Causality {
        let (ours, theirs) = (&self.counters[..], &other.counters[..]);
        let (mut behind, mut ahead);
        if self.names == other.names {
            (behind, ahead) = differences(ours, theirs);
        } else {
            // The lists differ, so one that is not the shorter has a node that the other lacks.
            (behind, ahead) = (ours.len() <= theirs.len(), ours.len() >= theirs.len());
            let mut runs = self.names.align(&other.names);
            while !(behind && ahead)
                && let Some(run) = runs.next()
            {
                let (less, more) = match run {
                    Run::Ours(_) => (false, true),
                    Run::Theirs(_) => (true, false),
                    Run::Both(rows, from) => differences(&ours[rows], &theirs[from..]),
                };
                (behind, ahead) = (behind | less, ahead | more);
            }
        }
        match (behind, ahead) {
            (false, false) => Causality::Equal,
            (true, false) => Causality::Before,
            (false, true) => Causality::After,
            (true, true) => Causality::Concurrent,
        }
    }
}

/// Whether any of our counters is lower than its twin, and whether any is higher.
#[inline]
fn differences(ours: &[u64], theirs: &[u64]) -> (bool, bool) {
    // Counters have 53 bits, so a difference has its top bit set just when it is negative.
    let (less, more) = ours.iter().zip(theirs).fold((0, 0), |(less, more), (a, b)| {
        (less | a.wrapping_sub(*b), more | b.wrapping_sub(*a))
    });
    (less >> 63 != 0, more >> 63 != 0)
}

impl PartialOrd for VectorClock {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match self.compare(other) {
            Causality::Before => Some(Ordering::Less),
            Causality::After => Some(Ordering::Greater),
            Causality::Equal => Some(Ordering::Equal),
            Causality::Concurrent => None,
        }
    }
}

impl fmt::Debug for VectorClock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VectorClock({self})")
    }
}
