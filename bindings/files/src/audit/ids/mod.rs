//! Duplicates, time reversals, future IDs, float damage, full sequences and uneven `id % n`.

mod chance;
mod findings;
mod float;
mod reversal;
mod rows;
mod rules;

use std::cmp::Reverse;

pub use findings::{Evidence, Finding, Findings, Kind, Listed};
use flakeline_core::Timestamp;
pub use reversal::Order;
pub use rows::{Row, Rows};

pub struct Settings {
    /// The time that no ID should be after, by more than `tolerance_ms`.
    pub now: Timestamp,
    pub tolerance_ms: u64,
    /// The n of `id % n`, from 1 to 65,536.
    pub shards: u32,
    pub order: Order,
    /// The most findings to list of each kind.
    pub limit: usize,
}

impl Settings {
    pub const DEFAULT: Self = Self::new(Timestamp::MAX);

    pub const fn new(now: Timestamp) -> Self {
        Self { now, tolerance_ms: 60_000, shards: 16, order: Order::Auto, limit: 20 }
    }
}

pub struct Audit<'a> {
    /// Without repeats.
    pub rows: Rows<'a>,
    /// How many rows there were with them.
    pub count: usize,
    /// The order that the rows were taken to be in.
    pub order: Order,
    pub findings: Findings,
    shards: u32,
}

impl<'a> Rows<'a> {
    pub fn audit(mut self, settings: &Settings) -> Audit<'a> {
        let (count, mut findings) = (self.all().len(), Findings::new(settings.limit));
        self.sort_by_slot();
        rules::duplicates(&mut self, &mut findings);
        rules::future(&self, settings.now, settings.tolerance_ms, &mut findings);
        rules::saturation(&self, &mut findings);
        rules::skew(&self, settings.shards, &mut findings);
        float::damage(&self, &mut findings);
        let order = reversal::reversals(&mut self, settings.order, &mut findings);
        Audit { rows: self, count, order, findings, shards: settings.shards }
    }
}

impl Audit<'_> {
    /// The first findings of each kind, with faults first.
    pub fn listed(&self) -> Vec<&Finding> {
        let mut listed: Vec<_> =
            self.findings.kinds.values().flat_map(|kind| &kind.first).collect();
        listed.sort_unstable_by_key(|finding| (finding.evidence.kind(), *finding));
        listed
    }

    /// The count that a finding rests on, and a phrase for people.
    pub fn explain(&self, evidence: Evidence) -> (Option<u64>, String) {
        match evidence {
            Evidence::Printed { count, expected } => (
                Some(count),
                format!("ends in zeros like a printed float, as do {count} IDs where chance gives {expected}"),
            ),
            Evidence::Rounded { count, of } => (
                Some(count),
                format!("is exactly a float, as are {count} of the {of} IDs whose sequence is not 0"),
            ),
            Evidence::Repeat => (None, "the same ID as an earlier row".into()),
            Evidence::SlotRepeats(Reverse(count)) => {
                (Some(count), "the first of this slot's duplicates".into())
            }
            Evidence::Back { ms } => (None, format!("{ms} ms before the ID that its slot issued last")),
            Evidence::Ahead { ms } => (None, format!("{ms} ms in the future")),
            Evidence::AllFitFloats { count } => (
                Some(count),
                "every ID could have come from a float, which few IDs or quiet traffic cannot rule out".into(),
            ),
            Evidence::Mixed { against, steps } => (
                Some(against),
                format!("the first of {against} in {steps} steps that go the other way, so reversals are not looked for"),
            ),
            Evidence::LastSequence { count } => {
                let all = self.rows.layout.capacity().ids_per_tick;
                (Some(count), format!("the last of its tick's {all} IDs, of which the input has {count}"))
            }
            Evidence::Crowded { shard, count, mixed } => {
                let share = |count| 100.0 * count as f64 / self.rows.all().len() as f64;
                let (n, fullest, mixed) = (self.shards, share(count), share(mixed));
                (
                    Some(count),
                    format!("id % {n} is {shard} for {fullest:.1}% of IDs; shard(id, {n}) puts at most {mixed:.1}% together"),
                )
            }
        }
    }
}
