//! A service's part in a chain of Kafka messages, timed by real clocks.

use std::time::Duration;

use flakeline_core::chain::{Begun, Others, Outgoing};

use crate::{Anomaly, ChainOptions, Figures, Result, SystemClock, TimeSource};

/// The handling of one message, from its arrival to each message that it causes.
///
/// It borrows the incoming headers: pairs of a name and an optional value.
///
/// ```
/// use flakeline::Stage;
///
/// let first = Stage::origin();
/// let sent = first.send();
/// let headers: Vec<_> = sent.headers().collect();
///
/// let second = Stage::begin(&headers);
/// assert_eq!(second.send().figures().origin_created_at, sent.figures().origin_created_at);
/// ```
#[derive(Clone, Debug)]
pub struct Stage<'a, N = &'static str, V = &'static [u8]> {
    begun: Begun,
    headers: &'a [(N, Option<V>)],
    clock: &'a dyn TimeSource,
    began: Duration,
}

impl<'a> Stage<'a> {
    /// Begins a chain.
    pub fn origin() -> Self {
        Self::origin_with(ChainOptions::default(), &SystemClock)
    }

    /// [`Self::origin`], with options and a clock.
    pub fn origin_with(options: ChainOptions, clock: &'a dyn TimeSource) -> Self {
        let (began, now_ms) = (clock.monotonic(), clock.unix_ms());
        Self { begun: Begun::origin(now_ms, options), headers: &[], clock, began }
    }
}

impl<'a, N: AsRef<str> + AsRef<[u8]>, V: AsRef<[u8]>> Stage<'a, N, V> {
    /// Begins to handle a message. Bad headers never fail: see [`Self::anomalies`].
    #[inline]
    pub fn begin(headers: &'a [(N, Option<V>)]) -> Self {
        Self::begin_with(headers, ChainOptions::default(), &SystemClock)
    }

    /// [`Self::begin`], with options and a clock.
    #[inline]
    pub fn begin_with(
        headers: &'a [(N, Option<V>)],
        options: ChainOptions,
        clock: &'a dyn TimeSource,
    ) -> Self {
        let (began, now_ms) = (clock.monotonic(), clock.unix_ms());
        Self { begun: Begun::begin(headers, now_ms, options), headers, clock, began }
    }

    /// Begins to handle several messages together. Everything is inherited from the one with the
    /// oldest valid origin. It fails only if there is none.
    pub fn join(parents: &[&'a [(N, Option<V>)]]) -> Result<Self> {
        Self::join_with(parents, ChainOptions::default(), &SystemClock)
    }

    /// [`Self::join`], with options and a clock.
    pub fn join_with(
        parents: &[&'a [(N, Option<V>)]],
        options: ChainOptions,
        clock: &'a dyn TimeSource,
    ) -> Result<Self> {
        Ok(Self::begin_with(parents[Begun::eldest(parents.iter().copied())?], options, clock))
    }

    /// What was wrong on arrival.
    pub fn anomalies(&self) -> &[Anomaly] {
        self.begun.anomalies()
    }

    /// The headers for a message sent now. It may be called again, and changes nothing.
    #[inline]
    pub fn send(&self) -> Sent<'a, N, V> {
        self.send_with(&[])
    }

    /// [`Self::send`], for a message with headers of its own. They replace incoming ones of the
    /// same name, in any letter case, but not the timing headers.
    #[inline]
    pub fn send_with<M, W>(&self, own: &'a [(M, Option<W>)]) -> Sent<'a, N, V, M, W> {
        let elapsed = self.clock.monotonic().saturating_sub(self.began);
        let outgoing = self.begun.send(self.clock.unix_ms(), elapsed.as_nanos() as u64);
        Sent { outgoing, incoming: self.headers, own, others: self.begun.others() }
    }
}

/// What to put on an outgoing message.
#[derive(Clone, Debug)]
pub struct Sent<'a, N = &'static str, V = &'static [u8], M = &'static str, W = &'static [u8]> {
    outgoing: Outgoing,
    incoming: &'a [(N, Option<V>)],
    own: &'a [(M, Option<W>)],
    others: Others,
}

fn pair<N: AsRef<str>, V: AsRef<[u8]>>((name, value): &(N, Option<V>)) -> (&str, Option<&[u8]>) {
    (name.as_ref(), value.as_ref().map(V::as_ref))
}

fn names<N: AsRef<str>, V>(headers: &[(N, V)]) -> impl Iterator<Item = &[u8]> + Clone {
    headers.iter().map(|(name, _)| name.as_ref().as_bytes())
}

impl<N: AsRef<str>, V: AsRef<[u8]>, M: AsRef<str>, W: AsRef<[u8]>> Sent<'_, N, V, M, W> {
    /// The other incoming headers, in order and byte for byte, then the sender's own, then the
    /// timing headers.
    #[inline]
    pub fn headers(&self) -> impl Iterator<Item = (&str, Option<&[u8]>)> + Clone {
        let Self { incoming, own, .. } = *self;
        let others = self.others.select(names(incoming), names(own)).map(move |index| {
            incoming.get(index).map_or_else(|| pair(&own[index - incoming.len()]), pair)
        });
        others.chain(self.outgoing.headers().map(|(name, value)| (name as &str, value)))
    }

    /// The values that were written.
    pub fn figures(&self) -> Figures {
        self.outgoing.timing.figures
    }

    /// What was wrong on arrival, then what is wrong now.
    pub fn anomalies(&self) -> &[Anomaly] {
        &self.outgoing.timing.anomalies
    }
}
