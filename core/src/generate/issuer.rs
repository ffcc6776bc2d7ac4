//! Which ID comes next, given the clock and the grant.

use fastrand::Rng;

use super::call::Call;
use super::lease::{Grant, Lease};
use super::plan::Plan;
use super::{Counts, Decider, Now, OnRollback, Reply, Request, Run, Step};
use crate::error::{Error, ErrorCode as Code, Result};

/// The decisions of one ID generator.
#[derive(Clone, Debug)]
pub struct Issuer {
    plan: Plan,
    lease: Lease,
    counts: Counts,
    /// The highest reading of the wall clock that a call has succeeded at. A wild reading that the
    /// store refused does not count, or putting the clock right would look like a rollback.
    high_ms: i64,
    /// The last tick issued under any grant since the last switch. A new grant starts above it.
    last_tick: i64,
    behind: bool,
    /// Whether ticks are being issued ahead of the clock.
    holding: bool,
    /// The last tick that was counted as exhausted.
    exhausted: i64,
    /// Draws the first sequence of each tick. The first request seeds it.
    starts: Option<Rng>,
}

impl Issuer {
    /// A generator with no grant yet.
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            lease: Lease::new(),
            counts: Counts::default(),
            high_ms: i64::MIN,
            last_tick: -1,
            behind: false,
            holding: false,
            exhausted: -1,
            starts: None,
        }
    }

    /// Applies the rollback policy. Gives a step if the call cannot go on to issue.
    fn judge_clock(&mut self, call: &mut Call, now: Now, tick: i64) -> Result<Option<Step>> {
        let behind_ms = self.high_ms.saturating_sub(now.wall_ms);
        self.counts.rollbacks += u64::from(behind_ms > 0 && !self.behind);
        self.behind = behind_ms > 0;
        if !self.behind {
            self.holding &= tick < self.last_tick;
            return Ok(None);
        }
        self.counts.max_rollback_ms = self.counts.max_rollback_ms.max(behind_ms as u64);
        match self.plan.settings.on_rollback {
            _ if self.holding => {}
            _ if behind_ms as u64 <= self.plan.settings.max_wait_ms => {
                return call.sleep(now, behind_ms).map(Some);
            }
            OnRollback::Hold => self.holding = true,
            OnRollback::Switch if tick >= 0 => {
                let step = self.lease.wait(&self.plan, call, now)?;
                self.lease.switching = Some(behind_ms);
                return Ok(Some(step));
            }
            _ => return Err(Error::by(Code::ClockRollback, behind_ms)),
        }
        Ok(None)
    }

    /// The lowest tick and sequence that follow everything issued.
    fn lowest(&self, grant: &Grant) -> (i64, u64) {
        match grant.used {
            Some((tick, sequence)) if sequence < self.plan.layout().sequence().max() => {
                (tick, sequence + 1)
            }
            _ => (grant.floor.max(self.last_tick + 1), 0),
        }
    }

    /// Waits for the clock to come `distance_ms` closer to the next usable tick.
    fn await_tick(
        &mut self,
        call: &mut Call,
        now: Now,
        grant: &Grant,
        distance_ms: i64,
    ) -> Result<Step> {
        let Plan { settings, patience_ms, .. } = self.plan;
        if self.holding && distance_ms > settings.max_wait_ms as i64 + self.plan.tick_ms() {
            return Err(Error::by(Code::ClockRollback, distance_ms + settings.max_lead_ms as i64));
        } else if grant.used.is_some() || self.holding {
            return call.sleep(now, distance_ms);
        }
        // A floor ahead of the clock is not a rollback: the last holder may have issued up to it.
        if call.elapsed_ms(now) + distance_ms as u64 > patience_ms {
            self.lease.give_back(&self.plan);
            return Err(Error::by(Code::CeilingAhead, distance_ms));
        }
        Ok(Step::Sleep(distance_ms as u64))
    }

    fn issue(&mut self, mut grant: Grant, tick: i64, sequence: u64, wanted: u64) -> Run {
        let (field, spread) = (self.plan.layout().sequence(), self.plan.settings.spread);
        let starts = self.starts.as_mut().filter(|_| sequence == 0);
        let sequence = starts.map_or(sequence, |starts| starts.u64(..spread));
        let count = wanted.min(field.max() - sequence + 1);
        let run = Run {
            first: self.plan.id(tick, grant.space, sequence),
            count,
            stride: 1 << field.shift(),
        };
        grant.used = Some((tick, sequence + count - 1));
        self.lease.grant = Some(grant);
        self.last_tick = tick;
        self.counts.issued += count;
        self.counts.sequence_peak = self.counts.sequence_peak.max(sequence + count - 1);
        run
    }
}

impl Decider for Issuer {
    fn step(&mut self, call: &mut Call, now: Now, wanted: u64) -> Result<Step> {
        if self.lease.closed {
            return Err(Code::GeneratorClosed.into());
        } else if self.lease.line.is_state_lost() {
            return Err(Code::StoreStateLost.into());
        }
        let clock_tick = self.plan.tick_at(now.wall_ms);
        if let Some(step) = self.judge_clock(call, now, clock_tick)? {
            return Ok(step);
        } else if clock_tick > self.plan.last_tick {
            return Err(Code::LayoutExpired.into());
        } else if clock_tick < 0 && !self.holding {
            return Err(self.plan.layout().life_error(Code::TimeOutsideLayout));
        }
        let Some(grant) = self.lease.grant else { return self.lease.wait(&self.plan, call, now) };

        let lowest = self.lowest(&grant);
        let (tick, sequence) = lowest.max((clock_tick, 0));
        if wanted == 0 && grant.used.is_some() {
            return Ok(Step::Issue(Run::EMPTY));
        } else if tick > self.plan.last_tick {
            return Err(Code::LayoutExpired.into());
        }
        if grant.used.is_some()
            && lowest.1 == 0
            && tick > clock_tick
            && self.exhausted != self.last_tick
        {
            self.exhausted = self.last_tick;
            self.counts.sequence_exhaustions += 1;
        }
        let max_lead_ms = if self.holding { self.plan.settings.max_lead_ms as i64 } else { 0 };
        let distance_ms = self.plan.start_of(tick).saturating_sub(now.wall_ms) - max_lead_ms;
        if distance_ms > 0 {
            return self.await_tick(call, now, &grant, distance_ms);
        }
        self.lease.needed = tick;
        if tick > grant.ceiling {
            return self.lease.wait(&self.plan, call, now);
        }
        self.high_ms = self.high_ms.max(now.wall_ms);
        *call = Call::default();
        Ok(Step::Issue(if wanted == 0 {
            Run::EMPTY
        } else {
            self.issue(grant, tick, sequence, wanted)
        }))
    }

    fn wants_store(&self, now: Now) -> bool {
        self.lease.next_request(&self.plan, now, 0).is_some()
    }

    fn request(&mut self, now: Now, random: u64) -> Option<(u64, Request)> {
        self.starts.get_or_insert(Rng::with_seed(random));
        let request = self.lease.next_request(&self.plan, now, random)?;
        Some((self.lease.send(request, now), request))
    }

    fn reply(&mut self, serial: u64, reply: Reply<'_>, now: Now) {
        let switched = self.lease.reply(&self.plan, &mut self.counts, serial, reply, now);
        if switched {
            (self.high_ms, self.last_tick, self.exhausted, self.behind) = (i64::MIN, -1, -1, false);
        }
    }

    fn absorb(&mut self, last: u64) {
        let latest = u64::from(self.plan.layout().sequence().read(last.into()));
        if let Some(Grant { used: Some((_, sequence)), .. }) = &mut self.lease.grant {
            self.counts.issued += latest - *sequence;
            self.counts.sequence_peak = self.counts.sequence_peak.max(latest);
            *sequence = latest;
        }
    }

    fn close(&mut self) {
        self.lease.closed = true;
    }

    fn counts(&self, now: Now) -> Counts {
        let grant = self.lease.grant.filter(|_| !self.lease.closed);
        let headroom = |grant: Grant| self.plan.start_of(grant.ceiling).saturating_sub(now.wall_ms);
        self.lease.line.report(Counts {
            slot: grant.map(|grant| self.plan.spaces.split(grant.space).0),
            headroom_ms: Some(grant.map_or(0, headroom).max(0) as u64),
            ..self.counts
        })
    }
}
