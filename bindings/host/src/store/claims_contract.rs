//! The contract of claims' records, which `contract.rs` runs on every store.

use std::time::Duration;

use flakeline_core::claim::{Expect, Name, Record, Reply, State, Swap};

use super::Store;
use super::contract::{Place, in_eight_processes};

fn name(key: &str) -> Name {
    Name::key(key.as_bytes()).unwrap()
}

fn begin(expect: Expect, request: u64) -> Swap<'static> {
    let (request, fingerprint) = (request + (1 << 60), Some([request as u8; 32]));
    Swap {
        expect,
        state: State::Held,
        request,
        fingerprint,
        lease_ms: 50_000,
        keep_ms: 70_000,
        result: &[],
    }
}

fn read(store: &mut dyn Store, name: &Name) -> Option<Record> {
    match store.swap(name, &begin(Expect::NEVER, 0)) {
        Ok(Reply::Found(record, _)) => record,
        other => panic!("{other:?}"),
    }
}

fn written(store: &mut dyn Store, name: &Name, swap: Swap<'_>) -> Option<u64> {
    if let Reply::Written(fence) = store.swap(name, &swap).unwrap() { Some(fence) } else { None }
}

pub fn a_swap_writes_only_what_it_expects(p: Place) {
    let (store, key) = (&mut *p.open_claims(), &Name::key(b"\0\xff 'k").unwrap());
    assert_eq!((written(store, key, begin(Expect::Holder(1), 1)), read(store, key)), (None, None));
    let first = written(store, key, begin(Expect::Absent, 1)).unwrap();
    let held = read(store, key).unwrap();
    assert_eq!(
        (held.state, held.fence, held.request, held.fingerprint),
        (State::Held, first, (1 << 60) + 1, [1; 32])
    );
    assert!((50_000..60_000).contains(&(held.lease_until_ms + 1 - p.now_ms)));
    assert_eq!(held.expires_ms - held.lease_until_ms, 70_000);
    for wrong in [
        Expect::Absent,
        Expect::Unchanged(1 << 60, held.lease_until_ms),
        Expect::Unchanged(held.request, 5),
        Expect::Holder(first + 1),
    ] {
        assert!(
            matches!(store.swap(key, &begin(wrong, 2)), Ok(Reply::Found(Some(found), _)) if found == held)
        );
    }

    let second =
        written(store, key, begin(Expect::Unchanged(held.request, held.lease_until_ms), 2))
            .unwrap();
    let result: Vec<u8> = (0..1 << 20).map(|index| index as u8).collect();
    let finish = |fence| Swap {
        state: State::Done,
        fingerprint: None,
        result: &result,
        ..begin(Expect::Holder(fence), 3)
    };
    assert_eq!(
        [first, second, second].map(|fence| written(store, key, finish(fence))),
        [None, Some(second), None]
    );
    let done = read(&mut *p.open_claims(), key).unwrap();
    assert!(second > first && done.result == result);
    assert_eq!((done.state, done.fence, done.fingerprint), (State::Done, second, [2; 32]));
}

pub fn an_expired_record_is_absent_and_purging_keeps_the_rest_and_the_fence(p: Place) {
    let store = &mut *p.open_claims();
    let brief = Swap { lease_ms: 0, keep_ms: 1, ..begin(Expect::Absent, 1) };
    let fences = ["a", "b", "c"].map(|key| written(store, &name(key), brief).unwrap());
    std::thread::sleep(Duration::from_millis(5));
    assert_eq!(read(store, &name("c")), None);
    assert_eq!(written(store, &name("c"), begin(Expect::Holder(fences[2]), 2)), None);
    let again = written(store, &name("a"), begin(Expect::Absent, 2)).unwrap();
    let purged: Vec<_> = (0..5).map(|_| store.purge(1).unwrap()).collect();
    assert!(purged.iter().sum::<usize>() == 2 && !purged.contains(&2), "{purged:?}");
    assert_eq!(read(store, &name("a")).unwrap().fence, again);
    assert!(fences[2] < again && Some(again) < written(store, &name("b"), brief));
}

pub fn each_race_for_a_claim_has_one_winner(p: Place) {
    let mut won = in_eight_processes(&p, Place::open_claims, |store, n, barrier| {
        let mut race = |key: &Name, expect, round: u64| {
            barrier.wait();
            let fence = written(store, key, begin(expect, n + round * 8));
            barrier.wait();
            (fence, read(store, key).unwrap())
        };
        let rounds = (0..15).flat_map(|key| {
            let key = name(&key.to_string());
            let (first, held) = race(&key, Expect::Absent, 1);
            [first, race(&key, Expect::Unchanged(held.request, held.lease_until_ms), 2).0]
        });
        rounds.flatten().collect()
    });
    let count = won.len();
    won.sort();
    won.dedup();
    assert_eq!((count, won.len()), (30, 30));
}
