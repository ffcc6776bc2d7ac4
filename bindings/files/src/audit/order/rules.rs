//! What is wrong with each key's history. It is judged whole, since only the end of the input tells
//! an event that is late from one that is lost.

use flakeline_core::order::Verdict;

use super::history::Event;
use super::sequence::{Sequence, States};
use crate::Result;

/// What is wrong with a row. The other row is the one that each variant names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// It arrived before an event that belongs before it.
    Overtook,
    /// Its time is before that of an event that belongs before it.
    Backdated,
    /// It repeats the first delivery of its step.
    Duplicate,
    /// Something never arrived between it and the event before, or the start.
    Gap,
    /// Its time is that of an event that arrived before it.
    Tie,
    /// It cannot share a history with an event that arrived before it, or with any.
    Illegal,
    /// As `Backdated`, but by no more than the clocks may differ.
    WithinSkew,
}

impl Fault {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Overtook | Self::Backdated => "inversion",
            Self::Duplicate => "duplicate",
            Self::Gap => "gap",
            Self::Tie => "tie",
            Self::Illegal => "illegal",
            Self::WithinSkew => "undecidable",
        }
    }
}

/// Its rows are indexes into the events.
pub struct Finding {
    pub fault: Fault,
    pub row: u32,
    /// The same as `row` if there is no other.
    pub other: u32,
}

/// Takes events sorted by key, step and arrival, and gives findings in the order of their rows' arrival.
pub fn findings(events: &[Event], sequence: &Sequence, skew_ms: u64) -> Result<Vec<Finding>> {
    let mut judge = Judge { events, sequence, skew_ms, findings: Vec::new() };
    let (mut rows, mut start) = (Vec::new(), 0);
    for history in events.chunk_by(|a, b| a.key == b.key) {
        let end = start + history.len() as u32;
        rows.clear();
        rows.try_reserve(history.len())?;
        // A row has at most one finding by each of four rules.
        judge.findings.try_reserve(4 * history.len())?;
        rows.extend(start..end);
        judge.drop_duplicates(&mut rows);
        judge.drop_illegal(&mut rows);
        judge.gaps(&rows);
        judge.overtakers(&rows);
        judge.backdated(&rows);
        judge.ties(&mut rows);
        start = end;
    }
    let mut findings = judge.findings;
    findings.sort_unstable_by_key(|finding| (events[finding.row as usize].arrival, finding.fault));
    Ok(findings)
}

/// Each rule takes one key's rows in the order of their steps.
struct Judge<'a> {
    events: &'a [Event],
    sequence: &'a Sequence,
    skew_ms: u64,
    findings: Vec<Finding>,
}

impl Judge<'_> {
    fn at(&self, row: u32) -> Event {
        self.events[row as usize]
    }

    fn report(&mut self, fault: Fault, row: u32, other: u32) {
        self.findings.push(Finding { fault, row, other });
    }

    fn check(&self, current: Option<u32>, incoming: u32) -> Verdict {
        self.sequence.check(current.map(|row| self.at(row).step), self.at(incoming).step)
    }

    fn drop_duplicates(&mut self, rows: &mut Vec<u32>) {
        rows.dedup_by(|&mut row, &mut first| {
            let is_duplicate = self.check(Some(first), row) == Verdict::Duplicate;
            if is_duplicate {
                self.report(Fault::Duplicate, row, first);
            }
            is_duplicate
        });
    }

    /// Of two branches, the one that arrived first stands.
    fn drop_illegal(&mut self, rows: &mut Vec<u32>) {
        if self.sequence.branches() {
            rows.sort_unstable_by_key(|&row| self.at(row).arrival);
        }
        let (mut standing, mut excluded) = (0, States::default());
        for index in 0..rows.len() {
            let row = rows[index];
            let step = self.at(row).step;
            let rivals = if excluded.contains(step) { &rows[..standing] } else { &[] };
            let mut currents = rivals.iter().copied().map(Some).chain([None]);
            match currents.find(|&current| self.check(current, row) == Verdict::Illegal) {
                Some(rival) => self.report(Fault::Illegal, row, rival.unwrap_or(row)),
                None => {
                    rows[standing] = row;
                    standing += 1;
                    excluded.add(self.sequence.rivals(step));
                }
            }
        }
        rows.truncate(standing);
        rows.sort_unstable();
    }

    fn gaps(&mut self, rows: &[u32]) {
        let mut before = None;
        for &row in rows {
            if self.check(before, row) == Verdict::Early {
                self.report(Fault::Gap, row, before.unwrap_or(row));
            }
            before = Some(row);
        }
    }

    /// Each is paired with the last to arrive of those it overtook: the one that it must wait for.
    fn overtakers(&mut self, rows: &[u32]) {
        let Some((&(mut last), rest)) = rows.split_first() else { return };
        for &row in rest {
            if self.at(row).arrival < self.at(last).arrival {
                self.report(Fault::Overtook, row, last);
            } else {
                last = row;
            }
        }
    }

    /// Only a step back is reported, so that one wild time is one finding. It is measured from the
    /// latest time so far, so that small steps cannot add up unseen.
    fn backdated(&mut self, rows: &[u32]) {
        let Some(&(mut latest)) = rows.first() else { return };
        for (&before, &row) in rows.iter().zip(&rows[1..]) {
            let (event, other) = (self.at(row), self.at(latest));
            if event.time >= other.time {
                latest = row;
            // If it also arrived before the other, that pair is already an inversion.
            } else if event.time < self.at(before).time && event.arrival > other.arrival {
                let is_within = other.time.unix_ms().abs_diff(event.time.unix_ms()) <= self.skew_ms;
                self.report(
                    if is_within { Fault::WithinSkew } else { Fault::Backdated },
                    row,
                    latest,
                );
            }
        }
    }

    fn ties(&mut self, rows: &mut [u32]) {
        let events = self.events;
        let at = |row: u32| events[row as usize];
        rows.sort_unstable_by_key(|&row| (at(row).time, at(row).arrival));
        for tied in rows.chunk_by(|&a, &b| at(a).time == at(b).time) {
            tied[1..].iter().for_each(|&row| self.report(Fault::Tie, row, tied[0]));
        }
    }
}
