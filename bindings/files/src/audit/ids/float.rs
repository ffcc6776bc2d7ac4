//! The signs that IDs have been through a 64-bit float, which holds 53 of their bits.
//!
//! No one ID proves it, so each sign is counted over the whole input and compared with chance.

use flakeline_core::Id;

use super::chance::is_beyond;
use super::findings::{Evidence, Findings};
use super::rows::{Row, Rows};

const LARGEST_SAFE: Id = Id(2u64.pow(f64::MANTISSA_DIGITS));
/// A float is printed with at most this many significant digits.
const PRINTED_DIGITS: u32 = 17;
/// Real IDs are not quite uniform, and among millions the slightest excess would pass for proof.
const MARGIN: f64 = 1.5;

pub fn damage(rows: &Rows<'_>, findings: &mut Findings) {
    let large = || rows.all().iter().copied().filter(|row| row.id > LARGEST_SAFE);
    let all_fit = large().all(|row| error(row.id) == 0 || ends_in_zeros(row.id));
    let is_printed = printed(rows, large, all_fit, findings);
    let is_rounded = rounded(rows, large, findings);
    // Quiet traffic has the sequence 0, so its IDs are all floats whether or not they have been.
    if all_fit
        && !is_printed
        && !is_rounded
        && let Some(first) = large().min()
    {
        findings.add(first, None, Evidence::AllFitFloats { count: large().count() as u64 });
    }
}

/// JavaScript and spreadsheets print a float's leading digits, and fill up with zeros.
///
/// The low bits of sound IDs are far from random, but their time makes them uniform modulo 5. So
/// of those that can be divided by 2^z, one in 5^z ends in z zeros.
fn printed<I: Iterator<Item = Row>>(
    rows: &Rows<'_>,
    large: impl Fn() -> I,
    all_fit: bool,
    findings: &mut Findings,
) -> bool {
    let is_trial = |row: &Row| error(row.id) != 0 && row.id.0.trailing_zeros() >= zeros(row.id);
    let trials = || large().filter(is_trial);
    let hits = || trials().filter(|row| ends_in_zeros(row.id));
    // A coarse clock's times are not uniform. That matters where some IDs are surely sound.
    let chances = if all_fit { [1.0, 0.2, 0.04, 0.008] } else { likeliest_remainders(rows) };
    let (tried, expected) = trials().fold((0, 0.0), |(tried, expected), row| {
        (tried + 1, expected + chances[zeros(row.id) as usize])
    });
    let count = hits().count() as u64;
    // IDs made at exact intervals can all end in zeros, but then miss their floats by one amount.
    let mut errors = hits().map(|row| error(row.id));
    let is_varied = errors.next().is_some_and(|first| errors.any(|error| error != first));
    let is_damaged = is_varied && is_beyond(MARGIN * expected / tried as f64, count, tried);
    if is_damaged {
        let evidence = Evidence::Printed { count, expected: expected.round() as u64 };
        hits().for_each(|row| findings.add(row, None, evidence));
    }
    is_damaged
}

/// For z up to 3, the share of IDs whose ticks have the commonest remainder modulo 5^z.
fn likeliest_remainders(rows: &Rows<'_>) -> [f64; 4] {
    let mut counts = [0u64; 125];
    for &row in rows.all() {
        let tick = rows.parts(row).unix_ms().div_euclid(rows.layout.tick_ms().into());
        counts[tick.rem_euclid(125) as usize] += 1;
    }
    [1, 5, 25, 125].map(|modulus| {
        let sums = (0..modulus).map(|rest| counts[rest..].iter().step_by(modulus).sum::<u64>());
        sums.max().unwrap_or(0) as f64 / rows.all().len() as f64
    })
}

/// pandas and SQL casts turn a float back into an integer, whose low bits are then 0. Where those
/// are the sequence's, it jumps from 0 to a multiple of 64 or so, with nothing between.
fn rounded<I: Iterator<Item = Row>>(
    rows: &Rows<'_>,
    large: impl Fn() -> I,
    findings: &mut Findings,
) -> bool {
    // Another field's low bits may well be the same in every ID.
    if rows.layout.fields().last().is_none_or(|field| field.name() != "sequence") {
        return false;
    }
    let trials = || large().filter(|row| rows.parts(*row).sequence() != 0);
    let hits = || trials().filter(|row| error(row.id) == 0);
    let (count, of) = (hits().count() as u64, trials().count() as u64);
    // Just above 2^53, every second integer is a float.
    let is_damaged = is_beyond(MARGIN / 2.0, count, of);
    if is_damaged {
        hits().for_each(|row| findings.add(row, None, Evidence::Rounded { count, of }));
    }
    is_damaged
}

/// How far an ID is from the nearest float.
fn error(id: Id) -> i128 {
    i128::from(id.0) - id.0 as f64 as i128
}

fn ends_in_zeros(id: Id) -> bool {
    id.0.is_multiple_of(10u64.pow(zeros(id)))
}

/// How many zeros a printed float of this size ends in, if it is not exact.
fn zeros(id: Id) -> u32 {
    (id.0.ilog10() + 1).saturating_sub(PRINTED_DIGITS).max(1)
}
