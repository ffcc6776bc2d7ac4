//! Time that goes back within a slot. That means something only if the rows are in the order issued.

use super::findings::{Evidence, Findings};
use super::rows::{Row, Rows};

/// Rows are taken to be in order if at most one step in this many goes against the others.
const STEPS_PER_REVERSAL: u64 = 10;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Order {
    /// Whichever way nine in ten steps within slots go, else none
    #[default]
    Auto,
    OldestFirst,
    NewestFirst,
    /// The order of the rows means nothing
    None,
}

/// Returns the order that the rows were taken to be in.
pub fn reversals(rows: &mut Rows<'_>, order: Order, findings: &mut Findings) -> Order {
    if order == Order::None {
        return order;
    }
    rows.sort_slots_by_arrival();
    let (forward, back) = steps(rows).fold((0, 0), |(forward, back), (_, _, ms)| {
        (forward + u64::from(ms > 0), back + u64::from(ms < 0))
    });
    let is_newest_first = order == Order::NewestFirst || order == Order::Auto && back > forward;
    // Each is the row issued later, the row issued just before it, and how far time went back.
    let against = steps(rows).filter_map(|(above, below, ms)| match is_newest_first {
        true => (ms > 0).then_some((above, below, ms.unsigned_abs())),
        false => (ms < 0).then_some((below, above, ms.unsigned_abs())),
    });
    let (fewer, steps) = (forward.min(back), forward + back);
    if order == Order::Auto && (steps == 0 || fewer * STEPS_PER_REVERSAL > steps) {
        if let Some((row, other, _)) = against.min() {
            findings.add(row, Some(other), Evidence::Mixed { against: fewer, steps });
        }
        return Order::None;
    }
    against.for_each(|(row, other, ms)| findings.add(row, Some(other), Evidence::Back { ms }));
    if is_newest_first { Order::NewestFirst } else { Order::OldestFirst }
}

/// Each row, the next of its slot, and the milliseconds from one to the other.
fn steps(rows: &Rows<'_>) -> impl Iterator<Item = (Row, Row, i64)> {
    let time = |row| rows.parts(row).unix_ms();
    let pairs = rows.slots().flat_map(|slot| slot.windows(2));
    pairs.map(move |pair| (pair[0], pair[1], time(pair[1]) - time(pair[0])))
}
