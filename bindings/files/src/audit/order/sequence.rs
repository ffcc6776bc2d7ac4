//! The order in which a key's events belong: a counter's or a lifecycle's.

use std::collections::HashMap;

use flakeline_core::order::{Lifecycle, Verdict, check_version};

use crate::{Problem, Result};

/// The most missing states that a gap names.
const MAX_NAMED: usize = 8;

/// Numbers events as *steps*, such that an event that belongs before another has the lower one.
pub enum Sequence {
    /// A step is the version itself.
    Versions { first: u64 },
    /// A step is an index into `states`. Every verdict is worked out once, so that a row costs the
    /// same however many states there are.
    States {
        lifecycle: Lifecycle,
        states: Vec<String>,
        steps: HashMap<Vec<u8>, u64>,
        /// A row for no state, then one for each.
        verdicts: Vec<Vec<Verdict>>,
        rivals: Vec<States>,
    },
}

/// A set of a lifecycle's steps.
#[derive(Clone, Copy, Default)]
pub struct States([u64; 4]);

impl States {
    pub(super) fn contains(self, step: u64) -> bool {
        step < 256 && self.0[step as usize / 64] >> (step % 64) & 1 == 1
    }

    pub(super) fn add(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, bits)| *word |= bits);
    }
}

impl Sequence {
    pub fn of(lifecycle: Lifecycle) -> Self {
        let names: Vec<_> = lifecycle.states().collect();
        let mut order: Vec<_> = (0..names.len()).collect();
        // A state has more ancestors than any of its ancestors has.
        order.sort_by_cached_key(|&state| {
            lifecycle.verdicts(Some(state)).filter(|verdict| *verdict == Verdict::Stale).count()
        });
        let row = |current| {
            let by_name: Vec<_> = lifecycle.verdicts(current).collect();
            order.iter().map(|&state| by_name[state]).collect::<Vec<_>>()
        };
        let verdicts: Vec<_> =
            [None].into_iter().chain(order.iter().copied().map(Some)).map(row).collect();
        let mut rivals = vec![States::default(); names.len()];
        for (set, row) in rivals.iter_mut().zip(&verdicts[1..]) {
            (0..row.len())
                .filter(|&step| row[step] == Verdict::Illegal)
                .for_each(|step| set.0[step / 64] |= 1 << (step % 64));
        }
        let states: Vec<_> = order.iter().map(|&state| names[state].to_owned()).collect();
        let steps = states.iter().map(|state| state.clone().into_bytes()).zip(0..).collect();
        Self::States { lifecycle, states, steps, verdicts, rivals }
    }

    /// The steps that cannot share a history with this one.
    pub(super) fn rivals(&self, step: u64) -> States {
        match self {
            Self::Versions { .. } => States::default(),
            Self::States { rivals, .. } => rivals[step as usize],
        }
    }

    /// What the output calls a step.
    pub fn noun(&self) -> &'static str {
        if self.branches() { "state" } else { "version" }
    }

    /// Whether two steps can exclude each other. If so, there are at most 256 steps.
    pub fn branches(&self) -> bool {
        matches!(self, Self::States { .. })
    }

    pub fn step(&self, cell: &[u8]) -> Result<u64> {
        let text = String::from_utf8_lossy(cell);
        match self {
            Self::Versions { .. } => text
                .parse()
                .map_err(|_| Problem::new("a version is a whole number from 0 to 2^64-1")),
            Self::States { lifecycle, steps, .. } => match steps.get(cell) {
                Some(&step) => Ok(step),
                None => Err(lifecycle
                    .check(None, &text)
                    .map_or_else(Problem::from, |_| Problem::new("the state is not UTF-8"))),
            },
        }
    }

    pub fn check(&self, current: Option<u64>, incoming: u64) -> Verdict {
        match self {
            Self::Versions { first } => check_version(current, incoming, *first),
            Self::States { verdicts, .. } => {
                verdicts[current.map_or(0, |step| step as usize + 1)][incoming as usize]
            }
        }
    }

    /// The name of a step that is a state.
    pub fn state(&self, step: u64) -> Option<&str> {
        match self {
            Self::Versions { .. } => None,
            Self::States { states, .. } => Some(&states[step as usize]),
        }
    }

    /// Names what lies between two steps that are not neighbours. `None` is the start.
    pub fn between(&self, before: Option<u64>, after: u64) -> String {
        match self {
            Self::Versions { first } => match before.map_or(*first, |before| before + 1) {
                only if only == after - 1 => only.to_string(),
                lowest => format!("{lowest} to {}", after - 1),
            },
            Self::States { states, .. } => {
                let leads =
                    |from, to| matches!(self.check(from, to), Verdict::Apply | Verdict::Early);
                let steps = (before.unwrap_or(0)..after)
                    .filter(|&step| leads(before, step) && leads(Some(step), after));
                let names: Vec<_> =
                    steps.take(MAX_NAMED + 1).map(|step| &*states[step as usize]).collect();
                match names.len() > MAX_NAMED {
                    true => format!("{} and more", names[..MAX_NAMED].join(", ")),
                    false => names.join(", "),
                }
            }
        }
    }
}
