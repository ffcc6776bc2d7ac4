//! `spread` makes `id % n` even where each tick has one ID.

use flakeline_core::generate::{Call, Decider, Issuer, Plan, Settings, Slots, Step};

use crate::scripted::{at, next};
use crate::store::Store;

fn issuer(spread: u64) -> Issuer {
    let layout = "epoch=0,time:41,worker:10,sequence:12".parse().unwrap();
    let settings = Settings { spread, window_ms: Some(100_000), ..Settings::default() };
    Issuer::new(Plan::new(&layout, Slots::Any, settings, true).unwrap())
}

/// How many of 1,600 IDs, 50 ms apart, each of several streams that take turns puts in 16 shards.
fn shards(spread: u64, streams: usize) -> Vec<[u32; 16]> {
    let (mut store, mut ids, mut counts) =
        (Store::default(), issuer(spread), vec![[0; 16]; streams]);
    for turn in 0..1600 * streams {
        let id = next(&mut ids, &mut store, at((turn * 50 / streams) as i64));
        counts[turn % streams][id as usize % 16] += 1;
    }
    counts
}

#[test]
fn quiet_traffic_fills_every_shard_and_so_do_streams_that_take_turns() {
    assert_eq!(shards(1, 1)[0][0], 1600);
    for counts in [shards(16, 1), shards(16, 2)].concat() {
        // Within 3.5 standard deviations of 100.
        assert!(counts.iter().all(|count| (66..=134).contains(count)), "{counts:?}");
    }
}

#[test]
fn a_tick_counts_on_from_its_start_and_loses_fewer_than_n() {
    let (mut store, mut ids) = (Store::default(), issuer(16));
    for ms in 0..200 {
        let first = next(&mut ids, &mut store, at(ms));
        let Ok(Step::Issue(rest)) = ids.step(&mut Call::default(), at(ms), 5000) else { panic!() };
        assert!(first % 4096 < 16);
        assert_eq!((rest.first, first % 4096 + 1 + rest.count), (first + 1, 4096));
    }
}
