//! Orders of events that are too rare for random schedules.

use flakeline_core::generate::{
    Block, Call, Counts, Decider, Issuer, Now, Plan, Request, SegmentSettings, Segments, Settings,
    Slots, Step,
};
use flakeline_core::{ErrorCode, Result};

use crate::store::{Response, Store, ask};

const T: i64 = 1_000_000;

pub fn at(ms: i64) -> Now {
    Now { wall_ms: T + ms, steady_ms: ms.max(0) as u64 }
}

pub fn id(ms: i64, slot: u64, sequence: u64) -> u64 {
    (T + ms) as u64 * 16 + slot * 4 + sequence
}

pub fn issuer(last_slot: u64) -> Issuer {
    let settings = Settings { window_ms: Some(300), lease_ms: 600, ..Settings::default() };
    Issuer::new(
        Plan::new(&crate::LAYOUT.parse().unwrap(), Slots::Range(0, last_slot), settings, true)
            .unwrap(),
    )
}

fn step(decider: &mut dyn Decider, now: Now) -> Result<Step> {
    decider.step(&mut Call::default(), now, 1)
}

/// One call, on a store that answers at once and whose clock agrees with the monotonic one.
pub fn call(decider: &mut dyn Decider, store: &mut Store, now: Now) -> Result<Step> {
    let mut call = Call::default();
    while decider.step(&mut call, now, 0)? == Step::AwaitStore && decider.wants_store(now) {
        store.drain(decider, now, T + now.steady_ms as i64);
    }
    decider.step(&mut call, now, 1)
}

pub fn next(decider: &mut dyn Decider, store: &mut Store, now: Now) -> u64 {
    match call(decider, store, now) {
        Ok(Step::Issue(run)) => run.first,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_successor_waits_for_a_dead_holder_and_starts_above_its_ceiling() {
    let (mut store, mut b) = (Store::default(), issuer(0));
    next(&mut issuer(0), &mut store, at(0));
    assert_eq!(call(&mut b, &mut store, at(100)), Ok(Step::AwaitStore));
    let rolled_back = Now { steady_ms: 700, ..at(-200) };
    assert_eq!(call(&mut b, &mut store, rolled_back), Ok(Step::Sleep(501)));
    assert_eq!(next(&mut b, &mut store, Now { steady_ms: 1201, ..at(301) }), id(301, 0, 0));
}

#[test]
fn a_holder_that_is_seen_to_renew_fails_the_opening_at_once() {
    let (mut store, mut a, mut b) = (Store::default(), issuer(0), issuer(0));
    next(&mut a, &mut store, at(0));
    assert_eq!(call(&mut b, &mut store, at(10)), Ok(Step::AwaitStore));
    store.drain(&mut a, at(100), T + 100);
    assert_eq!(call(&mut b, &mut store, at(110)).unwrap_err().code(), ErrorCode::SlotBusy);
}

#[test]
fn a_crash_loop_does_not_push_the_ceiling_ahead() {
    let mut store = Store::default();
    for crash in 0..20 {
        _ = call(&mut issuer(0), &mut store, Now { wall_ms: T, steady_ms: crash * 700 });
    }
    assert_eq!((store.records[&0].token, store.records[&0].ceiling_ms), (20, T + 300));
}

#[test]
fn a_ceiling_is_not_used_until_it_is_acknowledged() {
    let (mut store, mut a) = (Store::default(), issuer(0));
    next(&mut a, &mut store, at(0));
    let (serial, renewal) = ask(&mut a, at(301)).unwrap();
    let response = store.serve(renewal, T + 301);
    assert_eq!(step(&mut a, at(301)), Ok(Step::AwaitStore));
    response.deliver(&mut a, serial, at(301));
    assert_eq!(next(&mut a, &mut store, at(301)), id(301, 0, 0));
}

#[test]
fn a_stale_reply_extends_nothing() {
    let (mut store, mut a) = (Store::default(), issuer(0));
    next(&mut a, &mut store, at(0));
    // Renewed with a fast clock, for a grant that is then lost; the reply turns up much later.
    let (old_serial, renewal) = ask(&mut a, Now { wall_ms: T + 5000, steady_ms: 200 }).unwrap();
    let late = store.serve(renewal, T + 200);
    Response::TimedOut.deliver(&mut a, old_serial, at(200));
    let (serial, _) = ask(&mut a, at(900)).unwrap();
    late.deliver(&mut a, old_serial, at(900));
    assert_eq!(step(&mut a, at(900)).unwrap_err().code(), ErrorCode::StoreUnreachable);
    assert!(serial > old_serial && !a.wants_store(at(900)));
}

#[test]
fn a_new_slot_starts_above_the_last_tick_of_the_lost_one() {
    let (mut store, mut a, mut blocker) = (Store::default(), issuer(1), issuer(0));
    next(&mut blocker, &mut store, at(0));
    assert_eq!(next(&mut a, &mut store, at(5)), id(5, 1, 0));
    blocker.close();
    store.drain(&mut blocker, at(5), T + 5);
    let taken = store.records.get_mut(&1).unwrap();
    (taken.token, taken.request) = (2, 99);

    let same_tick = Now { steady_ms: 200, ..at(5) };
    store.drain(&mut a, same_tick, T + 5);
    assert_eq!((a.counts(same_tick).lease_losses, a.counts(same_tick).slot), (1, Some(0)));
    assert_eq!(step(&mut a, same_tick), Ok(Step::Sleep(1)));
    assert_eq!(next(&mut a, &mut store, Now { steady_ms: 201, ..at(6) }), id(6, 0, 0));
}

#[test]
fn a_wild_clock_is_refused_and_putting_it_right_is_no_rollback() {
    let (mut store, mut a) = (Store::default(), issuer(0));
    next(&mut a, &mut store, at(0));
    let (wild, mut waiting) = (Now { steady_ms: 1, ..at(3_600_000) }, Call::default());
    assert_eq!(a.step(&mut waiting, wild, 1), Ok(Step::AwaitStore));
    store.drain(&mut a, wild, T);
    let error = a.step(&mut waiting, wild, 1).unwrap_err();
    assert_eq!((error.code(), error.distance_ms()), (ErrorCode::ClockSkew, Some(3_600_000)));
    assert_eq!(next(&mut a, &mut store, at(2)), id(2, 0, 0));
    store.drain(&mut a, at(600), T + 600);
    assert_eq!(store.records[&0].ceiling_ms, T + 900);
}

#[test]
fn the_step_of_segments_follows_the_rate() {
    let settings = SegmentSettings { step: 10, max_step: Some(40), ..SegmentSettings::default() };
    let (mut store, mut segments, mut counts) =
        (Store::default(), Segments::new(settings).unwrap(), Vec::new());
    for ms in [0, 1, 2, 3, 30_000, 100_000, 200_000, 300_000] {
        while !segments.wants_store(at(ms)) {
            step(&mut segments, at(ms)).unwrap();
        }
        let Some((serial, request @ Request::Reserve(Block { count, .. }))) =
            ask(&mut segments, at(ms))
        else {
            panic!()
        };
        if !counts.is_empty() {
            assert!(
                matches!(step(&mut segments, at(ms)), Ok(Step::Issue(_))),
                "the next block is asked for early"
            );
        }
        store.serve(request, T).deliver(&mut segments, serial, at(ms));
        counts.push(count);
    }
    assert_eq!(counts, [10, 20, 40, 40, 40, 20, 10, 10]);
}

#[test]
fn a_store_that_is_down_fails_calls_at_once_and_is_retried_with_no_caller() {
    let (mut store, mut a) = (Store::default(), issuer(0));
    next(&mut a, &mut store, at(0));
    let (serial, renewal) = ask(&mut a, at(200)).unwrap();
    Response::TimedOut.deliver(&mut a, serial, at(210));
    let health = |counts: Counts| (counts.renewal_failures, counts.last_error, counts.headroom_ms);
    assert_eq!(health(a.counts(at(210))), (1, Some(ErrorCode::StoreUnreachable), Some(90)));
    assert!(matches!(step(&mut a, at(300)), Ok(Step::Issue(_))));
    assert_eq!(step(&mut a, at(301)).unwrap_err().code(), ErrorCode::StoreUnreachable);

    let (serial, retry) = ask(&mut a, at(1000)).unwrap();
    assert_eq!(retry, renewal);
    store.serve(retry, T + 1000).deliver(&mut a, serial, at(1000));
    store.drain(&mut a, at(1000), T + 1000);
    assert_eq!(health(a.counts(at(1000))), (1, None, Some(300)));
}

#[test]
fn copies_made_while_a_request_was_unanswered_share_only_what_it_asked_for() {
    for has_grant in [false, true] {
        let (mut store, mut a) = (Store::default(), issuer(1));
        if has_grant {
            next(&mut a, &mut store, at(0));
        } else {
            let (serial, list) = ask(&mut a, at(0)).unwrap();
            store.serve(list, T).deliver(&mut a, serial, at(0));
        }
        let (serial, _) = ask(&mut a, at(200)).unwrap();
        Response::TimedOut.deliver(&mut a, serial, at(200));
        let mut copies = [a.clone(), a];
        for copy in &mut copies {
            let (serial, retry) = ask(copy, at(5000)).unwrap();
            store.serve(retry, T + 5000).deliver(copy, serial, at(5000));
        }
        let ids = copies.map(|mut copy| {
            store.drain(&mut copy, at(5000), T + 5000);
            next(&mut copy, &mut store, at(5000))
        });
        assert_eq!(ids, [id(5000, 0, 0), id(5000, 1, 0)]);
    }
}

#[test]
fn lost_state_stops_a_generator_for_good_even_below_its_ceiling() {
    let settings = SegmentSettings { step: 2, ..SegmentSettings::default() };
    let deciders: [Box<dyn Decider>; 2] =
        [Box::new(issuer(0)), Box::new(Segments::new(settings).unwrap())];
    for mut decider in deciders {
        let mut store = Store::default();
        next(&mut *decider, &mut store, at(0));
        Store::default().drain(&mut *decider, at(200), T + 200);
        for ms in [200, 9000] {
            assert_eq!(
                call(&mut *decider, &mut store, at(ms)).unwrap_err().code(),
                ErrorCode::StoreStateLost
            );
        }
        decider.close();
        assert_eq!(ask(&mut *decider, at(9000)), None);
    }
}

#[test]
fn a_crowd_that_opens_in_step_needs_few_requests_each() {
    let plan =
        Plan::new(&"twitter".parse().unwrap(), Slots::Any, Settings::default(), true).unwrap();
    let now = Now { wall_ms: 1741064767120, steady_ms: 0 };
    let (mut store, mut crowd, mut requests) = (Store::default(), vec![Issuer::new(plan); 1000], 0);
    while !crowd.is_empty() {
        for issuer in &mut crowd {
            let (serial, request) = ask(issuer, now).unwrap();
            store.serve(request, now.wall_ms).deliver(issuer, serial, now);
        }
        requests += crowd.len();
        crowd.retain(|issuer| issuer.counts(now).slot.is_none());
    }
    assert!(requests < 6000 && store.records.len() == 1000, "{requests} requests");
}
