//! Seeded schedules of faults around the real decision code: clock steps both ways, pauses, crashes,
//! copies of a running process, and lost, late and doubled messages. `FLAKELINE_SCHEDULES` says how many to run.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use flakeline_core::generate::{
    Call, Cursor, Decider, Issuer, Now, OnRollback, Plan, Request, Run, SegmentSettings, Segments,
    Settings, Slots, Step,
};
use flakeline_core::{ErrorCode, Id, Layout};

use crate::scripted::at;
use crate::store::{Response, Store};

const LAYOUTS: [&str; 3] = [
    crate::LAYOUT,
    "epoch=0,tick=3ms,time:40,sequence:2,worker:2",
    "epoch=0,time:40,clock_sequence:1,worker:2,sequence:2",
];
const TIMEOUT_MS: u64 = 10;
const STORM_MS: u64 = 320;

/// A decider that can be copied, as a snapshot of its machine would.
trait Image: Decider {
    fn copy(&self) -> Box<dyn Image>;
}

impl<T: Decider + Clone + 'static> Image for T {
    fn copy(&self) -> Box<dyn Image> {
        Box::new(self.clone())
    }
}

fn raise(ceilings: &mut BTreeMap<u64, i64>, space: u64, ceiling_ms: i64) {
    let highest = ceilings.entry(space).or_insert(ceiling_ms);
    *highest = ceiling_ms.max(*highest);
}

struct Process {
    name: u64,
    decider: Box<dyn Image>,
    cursor: Cursor,
    call: Call,
    policy: OnRollback,
    /// The request that is out, and when it times out.
    out: Option<(u64, u64)>,
    paused_until: u64,
    closing: bool,
    last: Option<u64>,
    issued_at: u64,
    /// The highest ceiling that it has asked for, in each space.
    asked: BTreeMap<u64, i64>,
}

enum Payload {
    Request(Request),
    Response(Response),
}

struct Message {
    due: u64,
    process: u64,
    serial: u64,
    payload: Payload,
}

struct World {
    rng: Rng,
    /// `None` in a world of segment generators.
    plan: Option<(Layout, Slots<'static>)>,
    time: u64,
    stormy: bool,
    store: Store,
    store_offset: i64,
    /// Each host's clock error outlives its processes.
    offsets: [i64; 3],
    messages: Vec<Message>,
    seen: HashSet<u64>,
    /// In a world that copies processes: the ceilings asked for before a copy, which are outside the promise.
    copied: Option<BTreeMap<u64, i64>>,
}

impl Process {
    fn sealed(&mut self) -> &mut dyn Decider {
        if let Some(last) = self.cursor.seal() {
            self.decider.absorb(last);
        }
        &mut *self.decider
    }
}

impl World {
    fn fault(&mut self, one_in: u32) -> bool {
        self.stormy && self.rng.u32(..one_in) == 0
    }

    fn true_ms(&self) -> i64 {
        1_000_000 + self.time as i64
    }

    fn spawn(&mut self) -> Process {
        let (name, policy) = (
            self.rng.u64(..),
            [OnRollback::Refuse, OnRollback::Hold, OnRollback::Switch][self.rng.usize(..3)],
        );
        let (decider, cursor): (Box<dyn Image>, _) = match self.plan {
            Some((layout, slots)) => {
                let settings = Settings {
                    on_rollback: policy,
                    max_wait_ms: 2,
                    max_lead_ms: 40,
                    max_skew_ms: 60,
                    window_ms: Some(15),
                    lease_ms: 20,
                    timeout_ms: TIMEOUT_MS,
                    open_timeout_ms: None,
                    spread: if layout == crate::LAYOUT.parse().unwrap() {
                        self.rng.u64(1..=3)
                    } else {
                        1
                    },
                };
                let plan = Plan::new(&layout, slots, settings, true).unwrap();
                let (shift, bits) = plan.spaces().sequence();
                (Box::new(Issuer::new(plan)), Cursor::new(shift, bits))
            }
            None => {
                let settings = SegmentSettings {
                    start: self.rng.u64(1..99),
                    step: 4,
                    max_step: Some(16),
                    timeout_ms: TIMEOUT_MS,
                };
                (Box::new(Segments::new(settings).unwrap()), Cursor::new(0, 0))
            }
        };
        Process {
            name,
            decider,
            cursor,
            call: Call::default(),
            policy,
            out: None,
            paused_until: 0,
            closing: false,
            last: None,
            issued_at: 0,
            asked: BTreeMap::new(),
        }
    }

    fn copy(&mut self, original: &mut Process) -> Process {
        original.sealed();
        for (&space, &ceiling_ms) in &original.asked {
            raise(self.copied.as_mut().unwrap(), space, ceiling_ms);
        }
        let Process { name, cursor, .. } = self.spawn();
        Process {
            name,
            cursor,
            decider: original.decider.copy(),
            asked: original.asked.clone(),
            ..*original
        }
    }

    fn post(&mut self, process: u64, serial: u64, payload: impl Fn() -> Payload) {
        for _ in 0..usize::from(!self.fault(12)) + usize::from(self.fault(8)) {
            let due =
                self.time + if self.fault(8) { self.rng.u64(..80) } else { self.rng.u64(..2) };
            self.messages.push(Message { due, process, serial, payload: payload() });
        }
    }

    fn take_due(&mut self, wanted: impl Fn(&Message) -> bool) -> Vec<Message> {
        let time = self.time;
        self.messages.extract_if(.., |message| message.due <= time && wanted(message)).collect()
    }

    fn run_store(&mut self) {
        if self.fault(150) {
            self.store_offset = self.rng.i64(-30..30);
        }
        for Message { process, serial, payload, .. } in
            self.take_due(|message| matches!(message.payload, Payload::Request(_)))
        {
            let Payload::Request(request) = payload else { unreachable!() };
            let response = self.store.serve(request, self.true_ms() + self.store_offset);
            self.post(process, serial, || Payload::Response(response.clone()));
        }
    }

    fn check(&mut self, process: &mut Process, run: Run) {
        for value in run.values() {
            let (mut switched, mut copied) = (false, false);
            if let Some((layout, _)) = &self.plan {
                let space = |value| {
                    let parts = layout.decode(Id(value)).unwrap();
                    u64::from(
                        parts.field("clock_sequence").unwrap_or(0) * 4
                            + parts.field("worker").unwrap(),
                    )
                };
                let (unix_ms, record) = (
                    layout.decode(Id(value)).unwrap().unix_ms(),
                    self.store.records[&space(value)],
                );
                copied = self.copied.as_ref().and_then(|copied| copied.get(&space(value)))
                    >= Some(&unix_ms);
                assert!(
                    copied || unix_ms <= record.ceiling_ms,
                    "{value} is above the stored ceiling"
                );
                assert!(unix_ms <= self.true_ms() + 30 + 60 + 15, "{value} is past the skew limit");
                switched = process.policy == OnRollback::Switch
                    && process.decider.counts(at(0)).rollbacks > 0;
            }
            assert!(self.seen.insert(value) || copied, "{value} was issued twice");
            assert!(switched || process.last < Some(value), "{value} follows {:?}", process.last);
            (process.last, process.issued_at) = (Some(value), self.time);
        }
    }

    /// One call's turn, as the host takes it.
    fn call(&mut self, process: &mut Process, now: Now) {
        let wanted = self.rng.u64(1..4);
        if let Some(run) = process.cursor.take(now.wall_ms, wanted) {
            return self.check(process, run);
        }
        process.sealed();
        match process.decider.step(&mut process.call, now, wanted) {
            Ok(Step::Issue(run)) => {
                assert!(!process.closing, "issued after close");
                process.cursor.open(run, now.wall_ms);
                self.check(process, run);
            }
            Ok(_) => {}
            Err(error) => {
                assert_ne!(error.code(), ErrorCode::StoreStateLost, "this store loses nothing");
                process.call = Call::default();
            }
        }
    }

    fn run_process(&mut self, host: usize, process: &mut Process) {
        if self.fault(60) {
            self.offsets[host] =
                [0, self.rng.i64(-4..4), self.rng.i64(-50..50), self.rng.i64(-200..200)]
                    [self.rng.usize(..4)];
        }
        if self.fault(250) {
            *process = self.spawn();
        } else if self.fault(200) {
            process.paused_until = self.time + self.rng.u64(..70);
        } else if self.fault(100) {
            process.sealed().close();
            process.closing = true;
        }
        if self.time < process.paused_until {
            return;
        }
        let now = Now { wall_ms: self.true_ms() + self.offsets[host], steady_ms: self.time };
        for _ in 0..self.rng.u8(..3) {
            self.call(process, now);
        }
        let name = process.name;
        for message in self.take_due(|message| {
            message.process == name && matches!(message.payload, Payload::Response(_))
        }) {
            let Payload::Response(response) = message.payload else { unreachable!() };
            response.deliver(process.sealed(), message.serial, now);
            process.out.take_if(|(serial, _)| *serial == message.serial);
        }
        if let Some((serial, _)) = process.out.take_if(|(_, deadline)| *deadline <= self.time) {
            Response::TimedOut.deliver(process.sealed(), serial, now);
        }
        if let Some((serial, request)) = process.decider.request(now, self.rng.u64(..)) {
            if let Request::Claim(terms) | Request::Renew(terms) = request {
                raise(&mut process.asked, terms.space, terms.ceiling_ms);
            }
            process.out = Some((serial, self.time + TIMEOUT_MS));
            self.post(name, serial, || Payload::Request(request));
        } else if process.closing && process.out.is_none() {
            *process = self.spawn();
        }
    }
}

/// Returns how many values were issued.
fn run_schedule(seed: u64) -> usize {
    let mut rng = Rng::with_seed(seed);
    let (layout, slots) = (LAYOUTS[rng.usize(..3)].parse().unwrap(), rng.u64(2..=4));
    let plan = (!seed.is_multiple_of(8)).then_some((layout, Slots::Range(0, slots - 1)));
    let mut world = World {
        rng,
        plan,
        time: 0,
        stormy: true,
        store: Store::default(),
        store_offset: 0,
        offsets: [0; 3],
        messages: Vec::new(),
        seen: HashSet::new(),
        copied: (seed % 4 == 1).then(BTreeMap::new),
    };
    let mut processes = [(); 3].map(|()| world.spawn());
    // Once the storm is over and the clocks are right, every process that has a slot to take recovers.
    let recovered = |processes: &[Process]| {
        processes.iter().filter(|process| process.issued_at > STORM_MS + 80).count()
            >= slots.min(3) as usize
    };
    while !recovered(&processes) {
        world.time += 1;
        assert!(world.time < STORM_MS + 3000, "no recovery");
        if world.time == STORM_MS {
            (world.stormy, world.offsets, world.store_offset) = (false, [0; 3], 0);
        }
        if world.copied.is_some() && world.fault(60) {
            let host = world.rng.usize(..3);
            processes[(host + 1) % 3] = world.copy(&mut processes[host]);
        }
        world.run_store();
        for (host, process) in processes.iter_mut().enumerate() {
            world.run_process(host, process);
        }
    }
    world.seen.len()
}

#[test]
fn no_schedule_of_faults_repeats_or_reorders_an_id_or_prevents_recovery() {
    let schedules: u64 =
        std::env::var("FLAKELINE_SCHEDULES").map_or(4000, |count| count.parse().unwrap());
    let run = |seed| {
        std::panic::catch_unwind(|| run_schedule(seed))
            .unwrap_or_else(|_| panic!("seed {seed} failed"))
    };
    let issued: usize = (0..schedules).map(run).sum();
    println!("{schedules} schedules issued {issued} values");
    assert!(issued as u64 > schedules * 500, "the schedules issue too little to show anything");
}
