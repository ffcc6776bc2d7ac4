//! The lock-free path against the locked one, in every interleaving of up to three preemptions (or
//! `LOOM_MAX_PREEMPTIONS`).

use flakeline_core::generate::{Decider, Issuer, Now, Step};
use loom::sync::{Arc, Mutex};
use loom::thread;

use crate::cursor::Cursor;
use crate::scripted::{at, call, id, issuer};
use crate::store::Store;

fn model(test: fn()) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound.get_or_insert(3);
    builder.check(test);
}

struct Generator {
    cursor: Cursor,
    state: Mutex<(Issuer, Store)>,
}

impl Generator {
    /// Has issued one ID in slot 0, and is open.
    fn new() -> Arc<Self> {
        let generator =
            Self { cursor: Cursor::new(0, 2), state: Mutex::new((issuer(1), Store::default())) };
        assert_eq!(generator.next(at(0)), Some(id(0, 0, 0)));
        Arc::new(generator)
    }

    fn sealed<T>(&self, then: impl FnOnce(&mut Issuer, &mut Store) -> T) -> T {
        let (issuer, store) = &mut *self.state.lock().unwrap();
        if let Some(last) = self.cursor.seal() {
            issuer.absorb(last);
        }
        then(issuer, store)
    }

    fn next(&self, now: Now) -> Option<u64> {
        let run = self.cursor.take(now.wall_ms, 1).or_else(|| {
            self.sealed(|issuer, store| {
                let Ok(Step::Issue(run)) = call(issuer, store, now) else { return None };
                self.cursor.open(run, now.wall_ms);
                Some(run)
            })
        });
        run.map(|run| run.first)
    }

    fn spawn(this: &Arc<Self>, calls: usize) -> thread::JoinHandle<Vec<u64>> {
        let this = this.clone();
        thread::spawn(move || (0..calls).filter_map(|_| this.next(at(0))).collect())
    }
}

#[test]
fn threads_share_out_a_tick_exactly_while_it_is_sealed_and_reopened() {
    model(|| {
        let generator = Generator::new();
        let other = Generator::spawn(&generator, 2);
        generator.sealed(|_, _| ());
        let mut ids: Vec<_> = (0..2).filter_map(|_| generator.next(at(0))).collect();
        ids.extend(other.join().unwrap());
        ids.sort();
        assert_eq!(ids, [1, 2, 3].map(|sequence| id(0, 0, sequence)));
    });
}

#[test]
fn close_counts_every_id_and_none_follows_it() {
    model(|| {
        let generator = Generator::new();
        let other = Generator::spawn(&generator, 2);
        let counted = generator.sealed(|issuer, _| (issuer.close(), issuer.counts(at(0)).issued).1);
        assert_eq!(generator.next(at(0)), None);
        assert_eq!(counted, 1 + other.join().unwrap().len() as u64);
    });
}

#[test]
fn an_id_never_mixes_the_old_slot_with_the_new() {
    model(|| {
        let generator = Generator::new();
        let other = Generator::spawn(&generator, 1);
        let later = Now { steady_ms: 200, ..at(1) };
        generator.sealed(|issuer, store| {
            store.records.get_mut(&0).unwrap().token += 1;
            store.records.get_mut(&0).unwrap().request += 99;
            store.drain(issuer, later, later.wall_ms);
        });
        assert_eq!(generator.next(later), Some(id(1, 1, 0)));
        assert!(other.join().unwrap().iter().all(|&value| value == id(0, 0, 1)));
    });
}
