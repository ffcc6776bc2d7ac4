//! One contract, run on every store. The servers' runs need `./dev stores`, which starts them.

use std::sync::Barrier;
use std::time::Duration;

use flakeline_core::generate::{MAX_VALUE, Record};

use super::claims_contract::*;
use super::*;
use crate::{SystemClock, TimeSource};

/// One store, as any number of processes would open it.
pub(super) struct Place {
    url: String,
    name: String,
    pub now_ms: i64,
    _folder: tempfile::TempDir,
}

impl Place {
    fn new(kind: &str) -> Self {
        let (folder, name) =
            (tempfile::tempdir().unwrap(), format!("t{}", getrandom::u64().unwrap()));
        let url = match kind {
            "memory" => format!("memory:{name}"),
            "file" => url::Url::from_directory_path(folder.path()).unwrap().into(),
            server => std::env::var(format!("FLAKELINE_TEST_{}", server.to_uppercase())).unwrap(),
        };
        Self { url, name, now_ms: SystemClock.unix_ms(), _folder: folder }
    }

    fn open_with(&self, key: &str) -> Box<dyn Store> {
        self.open_scope(Scope { key: key.into(), ..Scope::counter(&self.name, 20_000).unwrap() })
    }

    pub fn open_claims(&self) -> Box<dyn Store> {
        self.open_scope(Scope::claims(&self.name, 20_000).unwrap())
    }

    fn open_scope(&self, scope: Scope) -> Box<dyn Store> {
        StoreUrl { option: Some(self.url.clone()), variable: None }
            .resolve()
            .unwrap()
            .0
            .open(&scope)
            .unwrap()
    }

    fn open(&self) -> Box<dyn Store> {
        self.open_with("key")
    }

    fn local(&self) -> Local {
        Local { wall_ms: self.now_ms, monotonic: Duration::ZERO }
    }

    /// Terms for a space too wide for a double, with a ceiling `ahead_ms` from now.
    fn terms(&self, request: u64, token: u64, ahead_ms: i64) -> Terms {
        Terms {
            space: (1 << 60) + 1,
            request: MAX_VALUE - request,
            next_request: MAX_VALUE - request,
            token,
            ceiling_ms: self.now_ms + ahead_ms,
            granted_ms: self.now_ms,
            lease_ms: 600_000,
            max_ahead_ms: 70_000,
            below_ms: i64::MAX,
        }
    }

    fn granted(&self, token: u64, previous: Option<i64>, ceiling: i64) -> Result<Answer> {
        let previous_ms = previous.map_or(Record::NEVER, |ahead_ms| self.now_ms + ahead_ms);
        Ok(Answer::Granted { token, previous_ms, ceiling_ms: self.now_ms + ceiling })
    }

    fn only_record(&self) -> Seen {
        let entries = self.open().list(self.local()).unwrap().entries;
        assert_eq!(entries.len(), 1);
        entries[0].seen
    }

    /// A holder that goes silent: its lease runs out, or its lock goes with its process.
    fn claim_and_die(&self, request: u64, ahead_ms: i64) {
        let answer = self
            .open()
            .claim(&Terms { lease_ms: 0, ..self.terms(request, 0, ahead_ms) }, self.local());
        assert!(matches!(answer, Ok(Answer::Granted { .. })));
    }
}

fn block(start: u64, count: u64) -> Block {
    Block { start, count, granted: 0 }
}

const REFUSED: Result<Answer> = Ok(Answer::Refused);

fn a_held_space_is_refused_and_a_retry_gets_its_grant(p: Place) {
    let (mut a, mut b) = (p.open(), p.open());
    assert!(a.list(p.local()).unwrap().entries.is_empty());
    assert_eq!(a.claim(&p.terms(1, 0, 100), p.local()), p.granted(1, None, 100));
    assert_eq!(b.claim(&p.terms(2, 0, 200), p.local()), REFUSED);
    assert_eq!(a.claim(&p.terms(1, 0, 50), p.local()), p.granted(1, None, 100));
    let seen = a.list(p.local()).unwrap().entries[0].seen;
    assert_eq!((seen.space, seen.alive_ms.is_some()), ((1 << 60) + 1, true));
}

fn a_renewal_never_lowers_the_ceiling(p: Place) {
    let mut a = p.open();
    a.claim(&p.terms(1, 0, 100), p.local()).unwrap();
    assert_eq!(a.renew(&p.terms(1, 1, 300), p.local()), p.granted(1, None, 300));
    assert_eq!(a.renew(&p.terms(1, 1, 200), p.local()), p.granted(1, None, 300));
    assert_eq!(p.only_record().ceiling_ms, p.now_ms + 300);
}

fn a_release_keeps_what_was_used_and_ends_the_grant(p: Place) {
    let (mut a, mut b) = (p.open(), p.open());
    a.claim(&p.terms(1, 0, 100), p.local()).unwrap();
    a.release(&p.terms(1, 1, 40)).unwrap();
    assert_eq!((p.only_record().ceiling_ms, p.only_record().alive_ms), (p.now_ms + 40, None));
    assert_eq!(a.renew(&p.terms(1, 1, 900), p.local()), REFUSED);
    assert_eq!(
        b.claim(&Terms { below_ms: p.now_ms + 40, ..p.terms(2, 0, 30) }, p.local()),
        REFUSED
    );
    assert_eq!(b.claim(&p.terms(2, 0, 30), p.local()), p.granted(2, Some(40), 40));
}

/// A claim that arrives again after its grant ended makes a new grant under the old request. Only
/// the store's own counter tells the two apart.
fn messages_of_an_earlier_grant_change_nothing(p: Place) {
    let mut a = p.open();
    a.claim(&p.terms(1, 0, 100), p.local()).unwrap();
    a.release(&p.terms(1, 1, 10)).unwrap();
    assert_eq!(a.claim(&p.terms(1, 0, 100), p.local()), p.granted(2, Some(10), 100));
    for stale in [p.terms(1, 1, 10), p.terms(9, 2, 10)] {
        assert_eq!(a.release(&stale), REFUSED);
        assert_eq!(a.renew(&stale, p.local()), REFUSED);
    }
    assert_eq!(
        (p.only_record().ceiling_ms, p.only_record().alive_ms.is_some()),
        (p.now_ms + 100, true)
    );
}

fn only_one_copy_of_a_holder_can_renew(p: Place) {
    let mut a = p.open();
    a.claim(&p.terms(1, 0, 100), p.local()).unwrap();
    let renewal = |next_request, ahead_ms| Terms { next_request, ..p.terms(1, 1, ahead_ms) };
    for _retry in 0..2 {
        assert_eq!(a.renew(&renewal(5, 200), p.local()), p.granted(1, None, 200));
    }
    assert_eq!(a.renew(&renewal(6, 300), p.local()), REFUSED);
    assert_eq!(a.release(&p.terms(1, 1, 10)), REFUSED);
    // The first copy never got its answer, and closes.
    assert_eq!(a.release(&renewal(5, 10)), p.granted(1, None, 10));
}

fn a_store_that_is_behind_its_grants_says_so_and_writes_nothing(p: Place) {
    let (mut a, lost) = (p.open(), Ok(Answer::StateLost));
    assert_eq!(a.renew(&p.terms(1, 1, 100), p.local()), lost);
    assert_eq!(a.claim(&p.terms(1, 0, 100), p.local()), p.granted(1, None, 100));
    for request in [1, 2] {
        let higher = Terms { granted_ms: p.now_ms + 101, ..p.terms(request, 1, 900) };
        assert_eq!(a.renew(&higher, p.local()), lost);
    }
    assert_eq!(a.renew(&p.terms(1, 2, 900), p.local()), lost);
    assert_eq!(p.only_record().ceiling_ms, p.now_ms + 100);

    let after = |granted| Block { granted, ..block(1, 10) };
    assert_eq!(
        [1, 0, 11, 10].map(|granted| a.reserve(&after(granted)).unwrap()),
        [None, Some(0), None, Some(10)]
    );
}

fn a_pool_refuses_another_key_once_it_is_used(p: Place) {
    p.open_with("other").list(p.local()).unwrap();
    p.open().claim(&p.terms(1, 0, 100), p.local()).unwrap();
    let mut other = p.open_with("other");
    assert_eq!(other.list(p.local()).unwrap_err().code(), ErrorCode::PoolMismatch);
    assert_eq!(
        other.claim(&p.terms(2, 0, 0), p.local()).unwrap_err().code(),
        ErrorCode::PoolMismatch
    );
}

fn only_a_free_space_can_be_repaired(p: Place) {
    let (mut a, mut b, terms) = (p.open(), p.open(), p.terms(1, 1, 60_000));
    a.claim(&terms, p.local()).unwrap();
    assert_eq!(b.repair(terms.space, p.local()), Ok(false));
    a.release(&terms).unwrap();
    assert_eq!(b.repair(terms.space, p.local()), Ok(true));
    assert!((p.now_ms..=SystemClock.unix_ms() + 1).contains(&p.only_record().ceiling_ms));
}

pub(super) fn in_eight_processes<T: Send>(
    p: &Place,
    open: fn(&Place) -> Box<dyn Store>,
    work: impl Fn(&mut dyn Store, u64, &Barrier) -> Vec<T> + Sync,
) -> Vec<T> {
    let (work, barrier) = (&work, &Barrier::new(8));
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..8).map(|n| scope.spawn(move || work(&mut *open(p), n, barrier))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

fn each_race_for_a_space_has_one_winner(p: Place) {
    let answers = in_eight_processes(&p, Place::open, |store, n, barrier| {
        let race = |space| {
            barrier.wait();
            (space, store.claim(&Terms { space, ..p.terms(n, 0, 100) }, p.local()))
        };
        let answers = (0..60).map(race).collect();
        barrier.wait();
        answers
    });
    let mut won: Vec<_> = answers
        .into_iter()
        .filter(|(_, answer)| *answer.as_ref().unwrap() != Answer::Refused)
        .map(|(space, _)| space)
        .collect();
    won.sort();
    assert_eq!(won, (0..60).collect::<Vec<_>>());
}

fn blocks_of_a_counter_never_overlap(p: Place) {
    let mut starts = in_eight_processes(&p, Place::open, |store, _, _| {
        (0..20).map(|_| store.reserve(&block(1, 10)).unwrap().unwrap()).collect()
    });
    starts.sort();
    assert_eq!(starts, (0..160).map(|n| n * 10).collect::<Vec<_>>());
}

fn a_counter_is_exact_up_to_its_end(p: Place) {
    let mut a = p.open();
    let calls = [(100, 5), (1, 5), (MAX_VALUE - 6, 4), (1, 3), (1, 9), (1, 1)];
    let expected = [99, 104, MAX_VALUE - 7, MAX_VALUE - 3, MAX_VALUE, MAX_VALUE];
    assert_eq!(
        calls.map(|(start, count)| a.reserve(&block(start, count)).unwrap().unwrap()),
        expected
    );
}

fn a_successor_starts_above_the_stored_ceiling(p: Place) {
    p.claim_and_die(1, 5000);
    std::thread::sleep(Duration::from_millis(2));
    assert_eq!(p.only_record().alive_ms, None);
    let mut b = p.open();
    assert_eq!(b.claim(&p.terms(2, 0, 100), p.local()), p.granted(2, Some(5000), 5000));
    assert_eq!(p.open().renew(&p.terms(1, 1, 6000), p.local()), REFUSED);
    assert_eq!(p.open().release(&p.terms(1, 1, 0)), REFUSED);
    assert_eq!(p.only_record().ceiling_ms, p.now_ms + 5000);
}

fn a_ceiling_far_past_the_store_clock_is_refused(p: Place) {
    let mut a = p.open();
    assert!(matches!(a.claim(&p.terms(1, 0, 600_000), p.local()), Ok(Answer::Skewed { .. })));
    assert_eq!(a.claim(&p.terms(1, 0, 70_000), p.local()), p.granted(1, None, 70_000));
    let jumped = Local { wall_ms: p.now_ms + 600_000, ..p.local() };
    assert!(matches!(a.renew(&p.terms(1, 1, 600_000), jumped), Ok(Answer::Skewed { .. })));
    assert_eq!(p.only_record().ceiling_ms, p.now_ms + 70_000);
}

macro_rules! tests {
    ($kind:ident $attributes:tt: $($test:ident),*) => { $(tests!(@one $kind $attributes $test);)* };
    (@one $kind:ident [$($attribute:meta)?] $test:ident) => {
        #[test]
        $(#[$attribute])?
        fn $test() {
            super::$test(super::Place::new(stringify!($kind)));
        }
    };
}

macro_rules! contract {
    ($kind:ident $attributes:tt: $($part:ident),*) => {
        mod $kind {
            tests!($kind $attributes:
                a_held_space_is_refused_and_a_retry_gets_its_grant,
                a_renewal_never_lowers_the_ceiling,
                a_release_keeps_what_was_used_and_ends_the_grant,
                messages_of_an_earlier_grant_change_nothing,
                only_one_copy_of_a_holder_can_renew,
                a_store_that_is_behind_its_grants_says_so_and_writes_nothing,
                a_pool_refuses_another_key_once_it_is_used,
                only_a_free_space_can_be_repaired,
                each_race_for_a_space_has_one_winner,
                blocks_of_a_counter_never_overlap,
                a_counter_is_exact_up_to_its_end
            );
            $(contract!(@$part $kind $attributes);)*
        }
    };
    (@durable $kind:ident $attributes:tt) => {
        tests!($kind $attributes:
            a_successor_starts_above_the_stored_ceiling,
            a_ceiling_far_past_the_store_clock_is_refused
        );
    };
    (@claims $kind:ident $attributes:tt) => {
        tests!($kind $attributes:
            a_swap_writes_only_what_it_expects,
            an_expired_record_is_absent_and_purging_keeps_the_rest_and_the_fence,
            each_race_for_a_claim_has_one_winner
        );
    };
}

contract!(memory []: claims);
contract!(file []: durable, claims);
#[cfg(feature = "etcd")]
contract!(etcd [ignore = "needs a server: ./dev stores"]: durable);
#[cfg(feature = "mysql")]
contract!(mariadb [ignore = "needs a server: ./dev stores"]: durable, claims);
#[cfg(feature = "mysql")]
contract!(mysql [ignore = "needs a server: ./dev stores"]: durable, claims);
#[cfg(feature = "postgres")]
contract!(postgres [ignore = "needs a server: ./dev stores"]: durable, claims);
#[cfg(feature = "redis")]
contract!(redis [ignore = "needs a server: ./dev stores"]: durable, claims);
