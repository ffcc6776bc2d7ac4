//! Which headers go out beside the timing headers.

use super::{is_flags, timing_index};

/// A stage's choice among the incoming headers and the sender's own.
///
/// A name such as `Created-At` is read as `created-at` only where that is absent. Beside the
/// lower-case name it is an ordinary header, so it goes out only where that name is written too.
#[derive(Clone, Copy, Debug)]
pub struct Others {
    pub(super) mark: bool,
    /// For each timing header, whether it arrived with a lower-case name.
    pub(super) arrived: [bool; 6],
    /// For each, whether the stage can compute it.
    pub(super) written: [bool; 6],
}

impl Others {
    /// Whether an incoming header passes through, unless the sender replaces it.
    #[inline]
    pub fn forwards(self, name: &[u8]) -> bool {
        self.allows(name, self.arrived)
    }

    #[inline]
    fn allows(self, name: &[u8], ordinary: [bool; 6]) -> bool {
        match timing_index(name) {
            Some((index, lower_case)) => !lower_case && ordinary[index] && self.written[index],
            None => !(self.mark && is_flags(name)),
        }
    }

    /// The headers that go before the timing headers, as indexes into `incoming` followed by `own`.
    ///
    /// One of `own` replaces every incoming header of its name, in any letter case. It cannot
    /// replace a header that the stage writes.
    #[inline]
    pub fn select<'a>(
        self,
        incoming: impl Iterator<Item = &'a [u8]> + Clone,
        own: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> impl Iterator<Item = usize> + Clone {
        let own_names = own.clone();
        let replaced = move |name| own_names.clone().any(|own| own.eq_ignore_ascii_case(name));
        let incoming = incoming.map(move |name| self.forwards(name) && !replaced(name));
        let own = own.map(move |name| self.allows(name, [true; 6]));
        incoming.chain(own).enumerate().filter_map(|(index, kept)| kept.then_some(index))
    }

    /// The headers that [`Self::select`] chooses.
    pub fn headers<'a, N: AsRef<[u8]>, V>(
        self,
        incoming: &'a [(N, V)],
        own: &'a [(N, V)],
    ) -> impl Iterator<Item = &'a (N, V)> {
        let names = |headers: &'a [(N, V)]| headers.iter().map(|(name, _)| name.as_ref());
        self.select(names(incoming), names(own))
            .map(|index| incoming.get(index).unwrap_or_else(|| &own[index - incoming.len()]))
    }
}
