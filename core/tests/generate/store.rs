//! A store made of the core's own records, whose replies can be held back.

use std::cell::RefCell;
use std::collections::BTreeMap;

use fastrand::Rng;
use flakeline_core::ErrorCode;
use flakeline_core::generate::{Answer, Decider, Now, Record, Reply, Request, Seen};

#[derive(Clone, Debug)]
pub enum Response {
    Listed(i64, Vec<Seen>),
    Answered(Answer),
    Reserved(Option<u64>),
    TimedOut,
}

impl Response {
    pub fn deliver(&self, decider: &mut dyn Decider, serial: u64, now: Now) {
        let reply = match self {
            Self::Listed(now_ms, records) => Reply::Listed(*now_ms, records),
            Self::Answered(answer) => Reply::Answered(*answer),
            Self::Reserved(previous) => Reply::Reserved(*previous),
            Self::TimedOut => Reply::Failed(ErrorCode::StoreUnreachable.into()),
        };
        decider.reply(serial, reply, now);
    }
}

/// The next request, with a number that no other has.
pub fn ask(decider: &mut dyn Decider, now: Now) -> Option<(u64, Request)> {
    thread_local!(static RANDOM: RefCell<Rng> = const { RefCell::new(Rng::with_seed(1)) });
    decider.request(now, RANDOM.with_borrow_mut(|rng| rng.u64(..)))
}

#[derive(Clone, Default)]
pub struct Store {
    pub records: BTreeMap<u64, Record>,
    pub counter: u64,
}

impl Store {
    fn record(&mut self, space: u64) -> &mut Record {
        self.records.entry(space).or_insert(Record::NEW)
    }

    pub fn serve(&mut self, request: Request, now_ms: i64) -> Response {
        match request {
            Request::List => Response::Listed(
                now_ms,
                self.records.iter().map(|(&space, record)| record.seen(space, now_ms)).collect(),
            ),
            Request::Claim(terms) => {
                Response::Answered(self.record(terms.space).claim(&terms, now_ms))
            }
            Request::Renew(terms) => {
                Response::Answered(self.record(terms.space).renew(&terms, now_ms))
            }
            Request::Release(terms) => Response::Answered(self.record(terms.space).release(&terms)),
            Request::Reserve(block) => Response::Reserved(block.reserve(&mut self.counter)),
        }
    }

    /// Answers every request at once.
    pub fn drain(&mut self, decider: &mut dyn Decider, now: Now, store_ms: i64) {
        while let Some((serial, request)) = ask(decider, now) {
            self.serve(request, store_ms).deliver(decider, serial, now);
        }
    }
}
