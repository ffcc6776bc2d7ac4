//! The rules that need nothing but rows sorted by slot.

use std::cmp::Reverse;

use flakeline_core::Timestamp;
use flakeline_core::id::shard;

use super::chance::is_beyond;
use super::findings::{Evidence, Findings};
use super::rows::{Row, Rows};

/// A shard is crowded with this many times its fair share.
const CROWDED: f64 = 1.25;

/// Drops the repeats too, so that no other rule counts an ID twice.
pub fn duplicates(rows: &mut Rows<'_>, findings: &mut Findings) {
    for slot in rows.slots() {
        let (mut count, mut earliest) = (0, None);
        for same in slot.chunk_by(|a, b| a.id == b.id) {
            for &repeat in &same[1..] {
                findings.add(repeat, Some(same[0]), Evidence::Repeat);
                count += 1;
                if earliest.is_none_or(|(row, _)| repeat < row) {
                    earliest = Some((repeat, same[0]));
                }
            }
        }
        if let Some((repeat, first)) = earliest {
            findings.add(repeat, Some(first), Evidence::SlotRepeats(Reverse(count)));
        }
    }
    rows.drop_repeats();
}

pub fn future(rows: &Rows<'_>, now: Timestamp, tolerance_ms: u64, findings: &mut Findings) {
    for &row in rows.all() {
        if let Ok(ms) = u64::try_from(rows.parts(row).unix_ms() - now.unix_ms())
            && ms > tolerance_ms
        {
            findings.add(row, None, Evidence::Ahead { ms });
        }
    }
}

/// Some generators never reset their sequence, or draw it at random, and reach its last value when
/// idle. So that value counts only if most of its tick is there, or most ticks start at 0.
pub fn saturation(rows: &Rows<'_>, findings: &mut Findings) {
    let ids_per_tick = rows.layout.capacity().ids_per_tick;
    if ids_per_tick == 1 {
        return;
    }
    let same_tick = |a: &Row, b: &Row| rows.parts(*a).unix_ms() == rows.parts(*b).unix_ms();
    let ticks = || rows.slots().flat_map(|slot| slot.chunk_by(same_tick));
    let (from_zero, all) = ticks().fold((0, 0u64), |(from_zero, all), tick| {
        (from_zero + u64::from(rows.parts(tick[0]).sequence() == 0), all + 1)
    });
    for tick in ticks() {
        let (last, count) = (tick[tick.len() - 1], tick.len() as u64);
        if u64::from(rows.parts(last).sequence()) == ids_per_tick - 1
            && (2 * count > ids_per_tick || 2 * from_zero > all)
        {
            findings.add(last, (count > 1).then_some(tick[0]), Evidence::LastSequence { count });
        }
    }
}

pub fn skew(rows: &Rows<'_>, shards: u32, findings: &mut Findings) {
    let by_remainder = |row: &Row| (row.id.0 % u64::from(shards)) as u32;
    let fullest = |place: &dyn Fn(&Row) -> u32| {
        let mut counts = vec![0u64; shards as usize];
        rows.all().iter().for_each(|row| counts[place(row) as usize] += 1);
        counts.into_iter().zip(0..shards).rev().max_by_key(|(count, _)| *count).unwrap_or_default()
    };
    let (count, crowded) = fullest(&by_remainder);
    if is_beyond(CROWDED / f64::from(shards), count, rows.all().len() as u64)
        && let Some(&first) = rows.all().iter().filter(|row| by_remainder(row) == crowded).min()
    {
        let (mixed, _) = fullest(&|row| shard(row.id, shards).expect("the count is in range"));
        findings.add(first, None, Evidence::Crowded { shard: crowded, count, mixed });
    }
}
