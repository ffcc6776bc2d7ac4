use std::thread::{scope, sleep};
use std::time::Duration;

use flakeline::ClaimVerdict::{Done, First, Mismatch, Running, Takeover};
use flakeline::{BeginOptions, Claim, ClaimOptions, Claims, ErrorCode, LockOptions};

use crate::Folder;

fn open(url: &str) -> Claims {
    Claims::open("c", ClaimOptions::new().store(url)).unwrap()
}

fn begin(claims: &Claims, key: &str) -> Claim {
    claims.begin(key, "request", BeginOptions::new()).unwrap()
}

/// A claim whose holder has gone silent.
fn lapsed(claims: &Claims, key: &str) -> Claim {
    let claim = claims.begin(key, "request", BeginOptions::new().lease_ms(1)).unwrap();
    sleep(Duration::from_millis(3));
    claim
}

#[test]
fn a_request_is_first_then_running_then_done_and_another_is_a_mismatch() {
    let claims = open("memory:");
    let (first, second) = (begin(&claims, "k"), begin(&claims, "k"));
    assert_eq!((first.verdict(), second.verdict(), second.fence()), (First, Running, None));
    assert!((20_000..=30_000).contains(&second.retry_after_ms().unwrap()));
    assert_eq!(second.finish("x").unwrap_err().code(), ErrorCode::ClaimLost);
    assert_eq!([first.finish("paid"), first.finish("paid")], [Ok(()), Ok(())]);
    assert_eq!(first.finish("other").unwrap_err().code(), ErrorCode::ClaimLost);
    let done = begin(&claims, "k");
    assert_eq!((done.verdict(), done.result()), (Done, Some(&b"paid"[..])));
    assert_eq!(claims.begin("k", "another", BeginOptions::new()).unwrap().verdict(), Mismatch);
}

#[test]
fn a_late_holder_changes_nothing_and_an_abandoned_takeover_stays_one() {
    let claims = open("memory:");
    let (late, second) = (lapsed(&claims, "k"), begin(&claims, "k"));
    assert!(second.verdict() == Takeover && second.fence() > late.fence());
    for outcome in [late.finish("x"), late.extend(), late.abandon()] {
        assert_eq!(outcome.unwrap_err().code(), ErrorCode::ClaimLost);
    }
    second.abandon().unwrap();
    assert_eq!(begin(&claims, "k").verdict(), Takeover);
    begin(&claims, "fresh").abandon().unwrap();
    assert_eq!(begin(&claims, "fresh").verdict(), First);
    assert_eq!(lapsed(&claims, "unrivalled").finish("x"), Ok(()));
}

#[test]
fn keys_locks_and_tokens_do_not_meet_and_an_expired_token_is_not_spent() {
    let claims = open("memory:");
    let (token, brief) = (claims.issue_token(60_000).unwrap(), claims.issue_token(1).unwrap());
    let _lock = claims.lock(&token, LockOptions::new()).unwrap();
    assert_eq!(lapsed(&claims, &token).verdict(), First);
    assert_eq!(
        [&*brief, "", &token, &token].map(|token| claims.spend_token(token).unwrap()),
        [false, false, true, false]
    );
}

#[test]
fn a_lock_outlasts_its_lease_excludes_others_and_ends_with_its_claims() {
    let folder = Folder::new();
    let (claims, others) = (open(&folder.url()), open(&folder.url()));
    let lock = claims.lock("job", LockOptions::new().lease_ms(900)).unwrap();
    assert_eq!(
        others.lock("job", LockOptions::new().wait_ms(1200)).unwrap_err().code(),
        ErrorCode::LockBusy
    );
    scope(|threads| {
        let next =
            threads.spawn(|| others.lock("job", LockOptions::new().wait_ms(20_000)).unwrap());
        assert!(lock.held());
        claims.close();
        assert!(!lock.held() && next.join().unwrap().fence() > lock.fence());
    });
    assert_eq!(claims.issue_token(1).unwrap_err().code(), ErrorCode::ClaimsClosed);
    assert!(others.lock("job", LockOptions::new()).is_ok());
}

#[test]
fn a_call_that_is_cancelled_gives_back_what_it_got() {
    let claims = open("memory:");
    let (sender, done) = std::sync::mpsc::channel();
    let job = claims.start_begin(b"k", b"request", BeginOptions::new()).unwrap();
    job.when_done(move || sender.send(()).unwrap());
    done.recv().unwrap();
    drop((job, claims.start_lock(b"job", LockOptions::new())));
    let pause = |_: &_| sleep(Duration::from_millis(2));
    let mut verdicts = (0..5000).map(|_| begin(&claims, "k").verdict()).inspect(pause);
    assert_eq!(verdicts.find(|&verdict| verdict != Running), Some(First));
    assert!(claims.lock("job", LockOptions::new().wait_ms(10_000)).is_ok());
}

#[test]
fn a_store_that_has_forgotten_its_claims_is_not_believed() {
    let folder = Folder::new();
    let claims = open(&folder.url());
    begin(&claims, "k").finish("paid").unwrap();
    std::fs::remove_dir_all(folder.0.path().join("claims")).unwrap();
    for key in ["k", "other", "third"] {
        assert_eq!(
            claims.begin(key, "request", BeginOptions::new()).unwrap_err().code(),
            ErrorCode::StoreStateLost
        );
    }
}
