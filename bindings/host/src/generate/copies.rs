//! A test that copies a running generator, as a snapshot of its machine would, on real servers.

use std::collections::HashSet;
use std::io::Write;
use std::time::{Duration, Instant};

use flakeline_core::generate::{Cursor, Decider, Issuer, Now, Plan, Settings, Slots};
use serde_json::{Value, json};

use super::Generator;
use super::engine::{Parts, exchange};
use crate::store::{Local, Scope, StoreUrl};
use crate::{Id, Layout, SystemClock, TimeSource};

/// What both copies issue past the ceiling that they were copied with.
fn issue_from_two_copies(job: &Value) -> Vec<u64> {
    let (layout, number) =
        ("twitter".parse::<Layout>().unwrap(), |value: &Value| value.as_u64().unwrap());
    let settings = Settings {
        window_ms: job["window_ms"].as_u64(),
        lease_ms: number(&job["lease_ms"]),
        ..Settings::default()
    };
    let plan =
        Plan::new(&layout, Slots::Range(0, number(&job["slots"][1])), settings, true).unwrap();
    let scope = Scope::pool(plan.spaces(), None, settings.timeout_ms).unwrap();
    let url = StoreUrl { option: job["url"].as_str().map(String::from), variable: None };
    let open = move || url.resolve()?.0.open(&scope);

    let (mut holder, mut store) = (Issuer::new(plan), open().unwrap());
    let mut now = Now { wall_ms: 0, steady_ms: 0 };
    while holder.counts(now).slot.is_none() {
        // A new one has no pause to wait out after a setback.
        holder = Issuer::new(plan);
        now.wall_ms = SystemClock.unix_ms();
        while let Some((serial, request)) = holder.request(now, getrandom::u64().unwrap()) {
            let local = Local { wall_ms: now.wall_ms, monotonic: Duration::ZERO };
            exchange(&mut *store, request, local, |reply| {
                holder.reply(serial, reply.unwrap(), now)
            });
        }
    }
    let ceiling_ms = now.wall_ms + holder.counts(now).headroom_ms.unwrap() as i64;

    let copies = [(); 2].map(|()| {
        let (holder, open) = (holder.clone(), open.clone());
        let parts = move || {
            Ok(Parts {
                decider: Box::new(holder.clone()),
                cursor: Cursor::new(0, 12),
                store: open()?,
                clock: None,
                heartbeat: Some(Duration::from_millis(20)),
                timeout: Duration::from_secs(3),
            })
        };
        Generator::new(None, String::new(), parts).unwrap()
    });
    let (mut issued, started) = ([vec![], vec![]], Instant::now());
    while issued.iter().any(|ids| ids.len() < 20_000) {
        assert!(started.elapsed().as_secs() < 60, "a copy never found a slot of its own");
        for (copy, ids) in copies.iter().zip(&mut issued) {
            let batch = copy.take::<u64>(50).unwrap_or_default().into_iter();
            ids.extend(batch.filter(|&id| layout.decode(Id(id)).unwrap().unix_ms() > ceiling_ms));
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(copies.iter().any(|copy| copy.stats().lease_losses > 0));
    issued.concat()
}

/// The fleet test runs this in its own pool, and checks the IDs against all the others.
#[test]
#[ignore = "needs the servers: ./dev stores"]
fn two_copies_of_a_holder_repeat_nothing_past_their_ceiling() {
    let alone = |server| json!({"url": std::env::var(server).unwrap(), "slots": [0, 1], "window_ms": 200, "lease_ms": 600});
    let jobs = match std::env::var("FLAKELINE_TEST_FLEET") {
        Ok(job) => vec![serde_json::from_str(&job).unwrap()],
        Err(_) => ["FLAKELINE_TEST_POSTGRES", "FLAKELINE_TEST_REDIS"].map(alone).into(),
    };
    for job in jobs {
        let ids = issue_from_two_copies(&job);
        assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len());
        if let Some(path) = job["out"].as_str() {
            let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
            file.write_all(&ids.iter().flat_map(|id| id.to_le_bytes()).collect::<Vec<_>>())
                .unwrap();
        }
    }
}
