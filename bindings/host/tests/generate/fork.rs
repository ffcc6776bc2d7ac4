#![allow(unsafe_code)]

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use flakeline::{
    ClaimOptions, Claims, ErrorCode, Id, IdGenerator, IdOptions, LockOptions, ManualClock,
    SegmentGenerator, SegmentOptions, list_slots,
};

use crate::{Folder, T, twitter};

/// Starts a child, which leaves without running anything of the test harness's.
fn fork(work: impl FnOnce()) -> libc::pid_t {
    // SAFETY: the child runs `work` and exits; the product is what must make that safe.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::alarm(60);
            libc::_exit(catch_unwind(AssertUnwindSafe(work)).is_err().into());
        }
        child
    }
}

fn in_child(work: impl FnOnce()) {
    let mut status = -1;
    // SAFETY: waits for the child that was just started.
    unsafe { libc::waitpid(fork(work), &mut status, 0) };
    assert_eq!(status, 0);
}

fn slot(id: Id) -> u64 {
    id.0 / 4096 % 1024
}

#[test]
fn a_child_takes_its_own_slot_even_while_other_threads_hold_the_lock() {
    let (folder, stop) = (Folder::new(), AtomicBool::new(false));
    let ids =
        IdGenerator::open(&twitter(), folder.options().slots(0..=40).clock(ManualClock::new(T)))
            .unwrap();
    let first = ids.next().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !stop.load(Relaxed) {
                ids.stats();
            }
        });
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            (0..20).for_each(|_| in_child(|| assert_ne!(slot(ids.next().unwrap()), 0)))
        }));
        stop.store(true, Relaxed);
        outcome.unwrap();
    });
    assert_eq!(ids.next().unwrap().0, first.0 + 1);
}

#[test]
fn a_child_that_fails_or_closes_leaves_the_parent_its_slot() {
    let folder = Folder::new();
    let ids =
        IdGenerator::open(&twitter(), folder.options().slot(7).clock(ManualClock::new(T))).unwrap();
    ids.next().unwrap();
    in_child(|| assert_eq!(ids.next().unwrap_err().code(), ErrorCode::SlotBusy));
    in_child(|| {
        ids.close();
        assert_eq!(ids.next().unwrap_err().code(), ErrorCode::GeneratorClosed);
    });
    assert_eq!(folder.open(7).unwrap_err().code(), ErrorCode::SlotBusy);
    assert_eq!(slot(ids.next().unwrap()), 7);
}

#[test]
fn a_killed_holder_frees_its_slot_though_its_child_lives_and_nothing_is_reissued() {
    let folder = Folder::new();
    let (mut ours, mut theirs) = UnixStream::pair().unwrap();
    in_child(|| {
        let ids =
            IdGenerator::open(&twitter(), folder.options().slot(7).clock(ManualClock::new(T)))
                .unwrap();
        ids.next().unwrap();
        fork(|| theirs.write_all(b"!").and_then(|()| theirs.read_exact(&mut [0])).unwrap());
        std::mem::forget(ids);
    });
    ours.read_exact(&mut [0]).unwrap();
    let restarted = folder.options().slot(7).clock(ManualClock::new(T - 2000)).open_timeout_ms(100);
    let error = IdGenerator::open(&twitter(), restarted).unwrap_err();
    ours.write_all(b"!").unwrap();
    assert_eq!((error.code(), error.distance_ms()), (ErrorCode::CeilingAhead, Some(4001)));
}

#[test]
fn a_child_drops_its_parents_segments_and_cannot_use_its_memory_store() {
    let folder = Folder::new();
    let numbers = SegmentGenerator::open("c", SegmentOptions::new().store(&folder.url())).unwrap();
    let ids = IdGenerator::open(&twitter(), IdOptions::new().store("memory:")).unwrap();
    in_child(|| {
        assert_eq!(
            (numbers.next(), ids.next().unwrap_err().code()),
            (Ok(1001), ErrorCode::StoreUrlInvalid)
        )
    });
    assert_eq!(numbers.next(), Ok(1));
}

#[test]
fn a_child_neither_holds_nor_unlocks_its_parents_lock_and_can_use_its_claims() {
    let folder = Folder::new();
    let claims = Claims::open("c", ClaimOptions::new().store(&folder.url())).unwrap();
    let lock = claims.lock("nightly", LockOptions::new()).unwrap();
    in_child(|| {
        assert_eq!((lock.held(), lock.unlock()), (false, Ok(())));
        assert_eq!(
            claims.lock("nightly", LockOptions::new()).unwrap_err().code(),
            ErrorCode::LockBusy
        );
        claims.close();
    });
    assert_eq!(claims.lock("nightly", LockOptions::new()).unwrap_err().code(), ErrorCode::LockBusy);
    assert_eq!((lock.held(), lock.unlock()), (true, Ok(())));
}

/// A broken connection would be replaced without an error, so the test compares the sockets.
#[cfg(target_os = "linux")]
fn sockets() -> std::collections::BTreeSet<std::path::PathBuf> {
    let links = std::fs::read_dir("/proc/self/fd")
        .unwrap()
        .flat_map(|entry| entry.unwrap().path().read_link());
    links.filter(|link| link.to_string_lossy().starts_with("socket:")).collect()
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs the servers: ./dev stores"]
fn a_child_leaves_its_parents_connection_and_lease_alone() {
    for server in ["FLAKELINE_TEST_POSTGRES", "FLAKELINE_TEST_REDIS"] {
        let clock = ManualClock::new(flakeline::now().unwrap().unix_ms());
        let options = IdOptions::new()
            .store(&std::env::var(server).unwrap())
            .pool(&format!("fork{}", std::process::id()))
            .clock(clock.clone());
        let ids = IdGenerator::open(&twitter(), options.clone()).unwrap();
        ids.next().unwrap();
        let before = sockets();
        in_child(|| ids.close());
        in_child(|| {
            assert_eq!(slot(ids.next().unwrap()), 1);
            ids.close();
        });
        let held: Vec<_> = list_slots(&twitter(), &options)
            .unwrap()
            .iter()
            .map(|status| status.holder.is_some())
            .collect();
        clock.advance(Duration::from_secs(20));
        assert_eq!(
            (held, slot(ids.next().unwrap()), ids.stats().lease_losses),
            (vec![true, false], 0, 0)
        );
        assert_eq!(sockets(), before);
    }
}
