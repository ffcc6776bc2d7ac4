//! Getting, keeping and giving back a grant.

use super::call::{Call, Line};
use super::choose::pick;
use super::plan::Plan;
use super::record::{Answer, Seen, Terms};
use super::{Counts, MAX_VALUE, Now, Reply, Request, Step};
use crate::error::{Error, ErrorCode as Code, Result};

/// A search that has lost this many races goes on with a pause before each attempt.
const QUICK_RACES: u32 = 32;

/// The right to issue in one space, from `floor` to `ceiling`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grant {
    pub space: u64,
    request: u64,
    token: u64,
    /// A renewal that may have taken effect. It is repeated unchanged, ceiling and all, so that two
    /// copies of this process can share nothing that was asked for after they parted.
    unanswered: Option<Terms>,
    pub floor: i64,
    /// Only ever a value that the store has acknowledged.
    pub ceiling: i64,
    /// The tick and sequence of the last ID issued under this grant.
    pub used: Option<(i64, u64)>,
    renewed_ms: u64,
}

impl Grant {
    /// The store is to keep what this grant used, and what earlier holders did.
    fn release(&self, plan: &Plan) -> Terms {
        let Self { space, request, token, floor, used, .. } = *self;
        let ceiling_ms = plan.start_of(used.map_or(floor - 1, |(tick, _)| tick));
        let next_request = self.unanswered.map_or(request, |renewal| renewal.next_request);
        Terms { space, request, next_request, token, ceiling_ms, ..Terms::default() }
    }
}

/// The next step towards a grant.
#[derive(Clone, Copy, Debug)]
enum Search {
    List,
    /// Claim this space, if its ceiling is behind the clock.
    Ready(u64),
    /// Claim this space, and wait for the clock to pass its ceiling.
    Waiting(u64),
    /// Repeat a claim that may have taken effect, unchanged like an unanswered renewal.
    Unanswered(Terms),
}

#[derive(Clone, Debug)]
pub(super) struct Lease {
    pub grant: Option<Grant>,
    /// The rollback's distance, while another space is sought in place of the one held.
    pub switching: Option<i64>,
    /// The highest tick that a caller has needed.
    pub needed: i64,
    pub closed: bool,
    pub line: Line,
    out: Option<Request>,
    search: Search,
    /// How many races this search has lost, and the random number of the last lost claim.
    lost: Option<(u32, u64)>,
    /// The space that was lost, which is the first choice.
    former: Option<u64>,
    /// The store's time when this search first found the pool full.
    watching_ms: Option<i64>,
    to_release: Option<Terms>,
}

impl Lease {
    pub fn new() -> Self {
        Self {
            grant: None,
            switching: None,
            needed: -1,
            closed: false,
            line: Line::default(),
            out: None,
            search: Search::List,
            lost: None,
            former: None,
            watching_ms: None,
            to_release: None,
        }
    }

    pub fn wait(&mut self, plan: &Plan, call: &mut Call, now: Now) -> Result<Step> {
        self.line.wait(call, now, plan.patience_ms, plan.settings.timeout_ms)
    }

    pub fn give_back(&mut self, plan: &Plan) {
        self.to_release = self.grant.take().map(|grant| grant.release(plan)).or(self.to_release);
    }

    pub fn next_request(&self, plan: &Plan, now: Now, random: u64) -> Option<Request> {
        if !self.line.is_idle() {
            return None;
        } else if let Some(terms) = self.to_release {
            return Some(Request::Release(terms));
        } else if self.closed {
            return self.grant.map(|grant| Request::Release(grant.release(plan)));
        } else if !self.line.can_send(now) {
            return None;
        }
        let number = random % MAX_VALUE + 1;
        let wanted = self.line.urgent || self.line.is_down() || self.switching.is_some();
        match self.grant {
            Some(grant) if self.switching.is_none() => {
                grant.unanswered.or(self.renewal(plan, &grant, now, number)).map(Request::Renew)
            }
            _ => (wanted || plan.networked).then(|| self.search(plan, now, number)),
        }
    }

    pub fn send(&mut self, request: Request, now: Now) -> u64 {
        self.out = Some(request);
        if matches!(request, Request::Release(_)) && self.to_release.take().is_none() {
            self.grant = None;
        }
        self.line.send(now)
    }

    fn terms(plan: &Plan, space: u64, request: u64, from_tick: i64) -> Terms {
        Terms {
            space,
            request,
            next_request: request,
            token: 0,
            granted_ms: 0,
            ceiling_ms: plan
                .start_of(from_tick.saturating_add(plan.window).clamp(-1, plan.last_tick)),
            lease_ms: plan.settings.lease_ms as i64,
            max_ahead_ms: plan.window * plan.tick_ms() + plan.settings.max_skew_ms as i64,
            below_ms: i64::MAX,
        }
    }

    fn renewal(&self, plan: &Plan, grant: &Grant, now: Now, number: u64) -> Option<Terms> {
        let front = plan.tick_at(now.wall_ms).max(self.needed);
        // Without expiry, only IDs being taken are a reason to reserve more.
        let reached = if plan.networked { front } else { self.needed };
        let running_low =
            grant.ceiling < plan.last_tick && grant.ceiling - reached.max(-1) < plan.window / 2;
        let expiring =
            plan.networked && now.steady_ms >= grant.renewed_ms + plan.renewal_interval_ms();
        (running_low || expiring).then(|| Terms {
            next_request: number,
            token: grant.token,
            granted_ms: plan.start_of(grant.ceiling),
            ..Self::terms(plan, grant.space, grant.request, front)
        })
    }

    fn search(&self, plan: &Plan, now: Now, number: u64) -> Request {
        let (space, below_ms) = match self.search {
            Search::List => return Request::List,
            Search::Unanswered(terms) => return Request::Claim(terms),
            Search::Ready(space) => (space, this_tick_ms(plan, now)),
            Search::Waiting(space) => (space, i64::MAX),
        };
        // From the clock and not from the floor, or a crash loop would push the ceiling ever further.
        let terms = Self::terms(plan, space, number, plan.tick_at(now.wall_ms));
        Request::Claim(Terms { below_ms, ..terms })
    }

    /// Applies a reply. Returns whether it completed a switch.
    pub fn reply(
        &mut self,
        plan: &Plan,
        counts: &mut Counts,
        serial: u64,
        reply: Reply<'_>,
        now: Now,
    ) -> bool {
        if !self.line.accept(serial, now) {
            return false;
        }
        let Some(request) = self.out.take() else { return false };
        let search = core::mem::replace(&mut self.search, Search::List);
        if let (Request::Renew(terms), Some(grant)) = (request, &mut self.grant) {
            grant.unanswered =
                (plan.networked && matches!(reply, Reply::Failed(_))).then_some(terms);
        }
        match (request, reply) {
            // If it failed, the lease expires and the higher ceiling stays: both are safe.
            (Request::Release(_), _) => self.search = search,
            (_, Reply::Failed(error)) => {
                self.store_failed(error);
                if let (Request::Claim(terms), None) = (request, self.grant)
                    && self.line.is_down()
                {
                    self.search = Search::Unanswered(terms);
                }
            }
            (_, Reply::Answered(Answer::StateLost)) => {
                self.grant = None;
                self.store_failed(Code::StoreStateLost.into());
            }
            (_, Reply::Answered(Answer::Skewed { ahead_ms })) => {
                // A tick that the store will not grant is no longer needed once the clock is put right.
                self.needed = self.grant.and_then(|grant| grant.used).map_or(-1, |(tick, _)| tick);
                let skew_ms = ahead_ms - plan.window * plan.tick_ms();
                self.store_failed(Error::by(Code::ClockSkew, skew_ms));
            }
            (_, Reply::Listed(store_ms, records)) => {
                self.choose(plan, counts, store_ms, records, now)
            }
            (
                Request::Claim(Terms { space, request, .. }),
                Reply::Answered(Answer::Granted { token, previous_ms, ceiling_ms }),
            ) => {
                let grant = Grant {
                    space,
                    request,
                    token,
                    unanswered: None,
                    floor: (plan.tick_at(previous_ms) + 1).max(0),
                    ceiling: plan.tick_at(ceiling_ms),
                    used: None,
                    renewed_ms: now.steady_ms,
                };
                return self.accept(plan, grant);
            }
            (Request::Claim(terms), _) => {
                counts.lease_conflicts += 1;
                let races = self.lost.map_or(1, |(races, _)| races.saturating_add(1));
                self.lost = Some((races, terms.request));
                if races >= QUICK_RACES {
                    self.line.delay(full(plan));
                }
            }
            (Request::Renew(terms), Reply::Answered(Answer::Granted { ceiling_ms, .. })) => {
                counts.lease_renewals += 1;
                self.line.urgent = false;
                if let Some(grant) = &mut self.grant {
                    (grant.ceiling, grant.renewed_ms) = (plan.tick_at(ceiling_ms), now.steady_ms);
                    grant.request = terms.next_request;
                }
            }
            _ => {
                counts.lease_losses += 1;
                (self.former, self.switching) = (self.grant.take().map(|grant| grant.space), None);
            }
        }
        false
    }

    fn store_failed(&mut self, error: Error) {
        self.line.failures += 1;
        self.fail(error);
    }

    fn fail(&mut self, error: Error) {
        (self.switching, self.watching_ms) = (None, None);
        self.line.fail(error);
    }

    fn accept(&mut self, plan: &Plan, grant: Grant) -> bool {
        self.give_back(plan);
        self.grant = Some(grant);
        (self.former, self.watching_ms, self.lost) = (None, None, None);
        (self.needed, self.line.urgent) = (-1, false);
        self.switching.take().is_some()
    }

    fn choose(
        &mut self,
        plan: &Plan,
        counts: &mut Counts,
        store_ms: i64,
        records: &[Seen],
        now: Now,
    ) {
        let (below_ms, random) = (this_tick_ms(plan, now), self.lost.map(|(_, random)| random));
        let former =
            plan.candidates.free_below(records, below_ms).find(|&space| Some(space) == self.former);
        let siblings = self.grant.and_then(|grant| plan.spaces.siblings(grant.space));
        let ready = former.or_else(|| match siblings {
            Some(siblings) => {
                siblings.iter().find_map(|spaces| spaces.ready(records, below_ms).next())
            }
            None => pick(plan.candidates.ready(records, below_ms), random),
        });
        if let Some(space) = ready {
            self.search = Search::Ready(space);
            return;
        } else if let Some(distance_ms) = self.switching {
            return self.fail(Error::by(Code::ClockRollback, distance_ms));
        }

        let soonest = plan.candidates.soonest(records);
        let in_reach_ms = now.wall_ms.saturating_add(plan.patience_ms as i64 - plan.tick_ms() + 1);
        let in_reach = match random {
            Some(_) => pick(plan.candidates.free_below(records, in_reach_ms), random),
            None => soonest.filter(|seen| seen.is_ready(in_reach_ms)).map(|seen| seen.space),
        };
        if let Some(space) = in_reach {
            self.search = Search::Waiting(space);
            return;
        }
        counts.lease_conflicts += u64::from(self.watching_ms.is_none() && soonest.is_none());
        let error = soonest.filter(|seen| !seen.is_damaged()).map_or(full(plan), |seen| {
            Error::by(Code::CeilingAhead, seen.ceiling_ms + plan.tick_ms() - now.wall_ms)
        });
        // A holder that has renewed since we began to watch is alive, so its lease will not run out.
        let since_ms = *self.watching_ms.get_or_insert(store_ms);
        if plan.candidates.among(records).any(|seen| seen.alive_ms.is_some_and(|ms| ms <= since_ms))
        {
            self.line.delay(error);
        } else if let Some(damaged) = soonest.filter(|seen| seen.is_damaged()) {
            // Nothing else is left. The store refuses this claim, and says what is wrong.
            self.search = Search::Ready(damaged.space);
        } else {
            self.fail(error);
        }
    }
}

fn this_tick_ms(plan: &Plan, now: Now) -> i64 {
    plan.start_of(plan.tick_at(now.wall_ms).clamp(0, plan.last_tick))
}

fn full(plan: &Plan) -> Error {
    Error::new(if plan.candidates.first == plan.candidates.last {
        Code::SlotBusy
    } else {
        Code::PoolExhausted
    })
}
