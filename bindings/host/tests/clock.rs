//! Clocks shared between threads, and inherited by forked children.

use std::collections::BTreeSet;

use flakeline::{HybridClock, LamportClock, ManualClock};

fn from_four_threads<S: Ord + Send>(tick: impl Fn() -> S + Sync) -> BTreeSet<S> {
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..4).map(|_| scope.spawn(|| (0..5000).map(|_| tick()).collect::<Vec<_>>())).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn threads_never_get_the_same_stamp() {
    let lamport = LamportClock::new("a", None).unwrap();
    assert_eq!(from_four_threads(|| lamport.tick().unwrap()).len(), 20_000);
    let hybrid = HybridClock::new("a", None).unwrap().with_clock(ManualClock::new(0));
    assert_eq!(from_four_threads(|| hybrid.tick().unwrap()).len(), 20_000);
}

#[cfg(unix)]
#[test]
#[allow(unsafe_code)]
fn a_child_is_refused_inherited_clocks_even_while_a_thread_holds_their_locks() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    let lamport = LamportClock::new("a", None).unwrap();
    let hybrid = HybridClock::new("a", None).unwrap();
    let (early, late) = (lamport.tick().unwrap(), hybrid.tick().unwrap());
    let in_child = || {
        let errors = [
            lamport.tick().err(),
            lamport.observe(&early).err(),
            hybrid.tick().err(),
            hybrid.observe(&late).err(),
        ];
        errors == [Some(flakeline::ErrorCode::ClockForked.into()); 4]
            && LamportClock::new("child", Some(&early)).and_then(|own| own.tick()).is_ok()
    };
    // SAFETY: the child leaves without running anything of the test harness's.
    let status_of_child = || unsafe {
        let (child, mut status) = (libc::fork(), -1);
        if child == 0 {
            libc::alarm(10);
            libc::_exit((!in_child()).into());
        }
        libc::waitpid(child, &mut status, 0);
        status
    };
    let stop = AtomicBool::new(false);
    let failure = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !stop.load(Relaxed) {
                lamport.tick().and(hybrid.tick()).unwrap();
            }
        });
        let failure = (0..40).map(|_| status_of_child()).find(|&status| status != 0);
        stop.store(true, Relaxed);
        failure
    });
    assert_eq!(failure, None);
    assert!(lamport.tick().unwrap() > early && hybrid.tick().unwrap() > late);
}
