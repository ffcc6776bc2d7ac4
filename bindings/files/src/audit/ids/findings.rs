//! What the rules find. All are counted, and the first few of each kind are held.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::rows::Row;

/// In the order of the output, where faults come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    FloatDamage,
    Duplicate,
    DuplicateSlot,
    Reversal,
    Future,
    FloatPossible,
    Unordered,
    Saturation,
    Skew,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::FloatDamage => "float_damage",
            Self::Duplicate => "duplicate",
            Self::DuplicateSlot => "duplicate_slot",
            Self::Reversal => "reversal",
            Self::Future => "future",
            Self::FloatPossible => "float_possible",
            Self::Unordered => "unordered",
            Self::Saturation => "saturation",
            Self::Skew => "skew",
        }
    }

    /// The others are worth knowing, but sound IDs have them too.
    pub fn is_fault(self) -> bool {
        self <= Self::Future
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// It ends in the zeros of a printed float, as do `count` IDs where chance gives `expected`.
    Printed {
        count: u64,
        expected: u64,
    },
    /// It is exactly a float though its sequence is not 0, as are `count` of `of` such IDs.
    Rounded {
        count: u64,
        of: u64,
    },
    Repeat,
    /// The slot with the most sorts first.
    SlotRepeats(Reverse<u64>),
    Back {
        ms: u64,
    },
    Ahead {
        ms: u64,
    },
    /// No ID of the `count` that are above 2^53 shows that it never was a float.
    AllFitFloats {
        count: u64,
    },
    /// `against` of the `steps` within slots go against the others.
    Mixed {
        against: u64,
        steps: u64,
    },
    /// The input has `count` IDs of the tick.
    LastSequence {
        count: u64,
    },
    /// The fullest shard has `count` IDs by `id % n`, and `mixed` by `shard`.
    Crowded {
        shard: u32,
        count: u64,
        mixed: u64,
    },
}

impl Evidence {
    pub fn kind(self) -> Kind {
        match self {
            Self::Printed { .. } | Self::Rounded { .. } => Kind::FloatDamage,
            Self::Repeat => Kind::Duplicate,
            Self::SlotRepeats(_) => Kind::DuplicateSlot,
            Self::Back { .. } => Kind::Reversal,
            Self::Ahead { .. } => Kind::Future,
            Self::AllFitFloats { .. } => Kind::FloatPossible,
            Self::Mixed { .. } => Kind::Unordered,
            Self::LastSequence { .. } => Kind::Saturation,
            Self::Crowded { .. } => Kind::Skew,
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    /// Puts the worst slots first. Other kinds are in the order of their rows.
    rank: Reverse<u64>,
    pub row: Row,
    pub other: Option<Row>,
    pub evidence: Evidence,
}

#[derive(Default)]
pub struct Listed {
    pub count: u64,
    pub first: BinaryHeap<Finding>,
}

pub struct Findings {
    limit: usize,
    pub kinds: BTreeMap<Kind, Listed>,
}

impl Findings {
    pub fn new(limit: usize) -> Self {
        Self { limit, kinds: BTreeMap::new() }
    }

    pub fn add(&mut self, row: Row, other: Option<Row>, evidence: Evidence) {
        let rank = if let Evidence::SlotRepeats(count) = evidence { count } else { Reverse(0) };
        let finding = Finding { rank, row, other, evidence };
        let listed = self.kinds.entry(evidence.kind()).or_default();
        listed.count += 1;
        if listed.first.len() < self.limit {
            listed.first.push(finding);
        } else if let Some(mut last) = listed.first.peek_mut()
            && finding < *last
        {
            *last = finding;
        }
    }

    pub fn count(&self, kind: Kind) -> u64 {
        self.kinds.get(&kind).map_or(0, |listed| listed.count)
    }
}
