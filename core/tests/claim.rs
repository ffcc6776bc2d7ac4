//! Seeded schedules around the real decisions of claims and tokens: pauses, crashes, and lost, late
//! and doubled messages. `FLAKELINE_SCHEDULES` says how many to run.

use fastrand::Rng;
use flakeline_core::claim::{Answer, BeginSettings, Call, Operation, Record, Reply, State, Ticket};

const TOKEN: usize = 3;
const LEASE_MS: u64 = 12;
const TOKEN_LIFE_MS: u64 = 40;

/// What really happened to one name, judged from the store's writes alone.
#[derive(Default)]
struct History {
    record: Option<Record>,
    /// Whether an attempt has ended without saying that it did nothing.
    in_doubt: bool,
    /// For each fence, whether that was so when it was drawn.
    grants: Vec<(u64, bool)>,
    /// The calls that finished it or spent it.
    finishers: Vec<u64>,
}

struct Client {
    name: usize,
    operation: Operation,
    call: Call,
    serial: u64,
    resend_at: u64,
}

#[derive(Default)]
struct World {
    time: u64,
    last_fence: u64,
    names: [History; 4],
    /// Each has its due time, its client and its serial number.
    requests: Vec<(u64, usize, u64, usize, Call)>,
    replies: Vec<(u64, usize, u64, Reply)>,
    answers: [u64; 6],
}

/// When each copy of a message arrives: perhaps never, late or twice.
fn arrivals(rng: &mut Rng, time: u64) -> Vec<u64> {
    let copies = usize::from(rng.u8(..8) > 0) + usize::from(rng.u8(..8) == 0);
    (0..copies).map(|_| time + if rng.u8(..8) == 0 { rng.u64(..40) } else { 1 }).collect()
}

impl World {
    fn serve(&mut self, name: usize, call: &Call) -> Reply {
        let (history, swap, now_ms) = (&mut self.names[name], call.swap(), self.time as i64);
        let new = match swap.apply(history.record.clone(), now_ms, &mut self.last_fence) {
            Ok(record) => record,
            Err(reply) => return reply,
        };
        let old = history.record.replace(new.clone());
        if let Some(old) = &old {
            assert_ne!(old.state, State::Done, "a finished record was changed");
            assert_eq!(old.fingerprint, new.fingerprint);
            let running = old.state == State::Held && old.lease_until_ms > now_ms;
            assert!(
                new.fence == old.fence || new.fence > old.fence && !running,
                "a live holder was ousted"
            );
            history.in_doubt |= new.fence != old.fence && old.state == State::Held;
        }
        if swap.fingerprint.is_some() {
            history.grants.push((new.fence, history.in_doubt));
        }
        history.finishers.extend((new.state == State::Done).then_some(swap.request));
        Reply::Written(new.fence)
    }

    /// Checks an answer, and gives the ticket if the client holds the claim.
    fn check(&mut self, client: &Client, answer: Answer) -> Option<Ticket> {
        let history = &self.names[client.name];
        let (record, finished) = (
            history.record.as_ref().unwrap(),
            history.finishers.contains(&client.call.swap().request),
        );
        let (kind, ticket) = match (&client.operation, answer) {
            (_, Answer::Granted(ticket)) => {
                assert!(
                    history.grants.contains(&(ticket.fence, ticket.taken_over)),
                    "first and takeover were confused"
                );
                (usize::from(ticket.taken_over), Some(ticket))
            }
            (Operation::Begin { fingerprint, .. }, answer) => {
                assert_eq!(answer == Answer::Mismatch, *fingerprint != record.fingerprint);
                if let Answer::Done(result) = answer {
                    assert_eq!((record.state, &record.result), (State::Done, &result));
                }
                (2, None)
            }
            (Operation::Finish(..) | Operation::Spend, answer) => {
                assert_eq!(answer == Answer::Changed, finished, "the answer is not what happened");
                (3 + usize::from(finished), None)
            }
            (Operation::Extend(ticket), Answer::Changed) => (5, Some(*ticket)),
            _ => (5, None),
        };
        self.answers[kind] += 1;
        ticket
    }
}

fn next_client(rng: &mut Rng, held: Option<(usize, Ticket)>, time: u64) -> Client {
    let (name, settings) =
        (rng.usize(..4), BeginSettings { lease_ms: LEASE_MS, keep_ms: 1_000_000 });
    let (name, operation) = match (held, rng.u8(..8)) {
        (Some((name, ticket)), 0) => {
            (name, Operation::finish(ticket, &ticket.fence.to_le_bytes()).unwrap())
        }
        (Some((name, ticket)), 1..=2) => (name, Operation::Extend(ticket)),
        (Some((name, ticket)), 3..=6) => (name, Operation::Abandon(ticket)),
        _ if name == TOKEN => (name, Operation::Spend),
        _ => (name, Operation::begin(&[u8::from(rng.u8(..20) == 0)], settings).unwrap()),
    };
    let pause = if rng.u8(..4) == 0 { rng.u64(..3 * LEASE_MS) } else { 0 };
    Client {
        name,
        call: Call::new(operation.clone(), rng.u64(..)),
        operation,
        serial: rng.u64(..),
        resend_at: time + pause,
    }
}

fn run_schedule(seed: u64) -> [u64; 6] {
    let (mut rng, mut world) = (Rng::with_seed(seed), World::default());
    world.serve(TOKEN, &Call::new(Operation::issue_token(rng.u64(1..TOKEN_LIFE_MS)).unwrap(), 0));
    let token_ends_ms = world.names[TOKEN].record.as_ref().unwrap().lease_until_ms as u64;
    let mut clients = [(); 4].map(|()| next_client(&mut rng, None, 0));
    for time in 1..200 {
        world.time = time;
        let due: Vec<_> = world.requests.extract_if(.., |request| request.0 <= time).collect();
        for (_, client, serial, name, call) in due {
            let reply = world.serve(name, &call);
            assert!(
                name != TOKEN || time < token_ends_ms || !matches!(reply, Reply::Written(_)),
                "spent too late"
            );
            world.replies.extend(
                arrivals(&mut rng, time)
                    .into_iter()
                    .map(|due| (due, client, serial, reply.clone())),
            );
        }
        let due: Vec<_> = world.replies.extract_if(.., |reply| reply.0 <= time).collect();
        for (_, index, serial, reply) in due {
            let client = &mut clients[index];
            if serial == client.serial {
                (client.serial, client.resend_at) = (rng.u64(..), time);
                let is_own = matches!(&reply, Reply::Found(Some(found), _) if found.request == client.call.swap().request);
                let answer = client.call.reply(reply);
                assert!(
                    !is_own || matches!(answer, Some(Answer::Granted(_) | Answer::Changed)),
                    "a retry was refused"
                );
                if let Some(answer) = answer {
                    let held = world.check(client, answer).map(|ticket| (client.name, ticket));
                    *client = next_client(&mut rng, held, time);
                }
            }
        }
        for (index, client) in
            clients.iter_mut().enumerate().filter(|(_, client)| client.resend_at <= time)
        {
            (client.serial, client.resend_at) = (rng.u64(..), time + 5);
            let request = |due| (due, index, client.serial, client.name, client.call.clone());
            world.requests.extend(arrivals(&mut rng, time).into_iter().map(request));
        }
    }
    world.answers
}

#[test]
fn no_schedule_finishes_twice_ousts_a_holder_or_gives_a_wrong_answer() {
    let schedules: u64 =
        std::env::var("FLAKELINE_SCHEDULES").map_or(4000, |count| count.parse().unwrap());
    let mut answers = [0; 6];
    for seed in 0..schedules {
        let own = std::panic::catch_unwind(|| run_schedule(seed))
            .unwrap_or_else(|_| panic!("seed {seed} failed"));
        answers.iter_mut().zip(own).for_each(|(all, own)| *all += own);
    }
    assert!(
        answers.iter().all(|&count| count > schedules / 2),
        "some answers are too rare: {answers:?}"
    );
}
