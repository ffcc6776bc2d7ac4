//! The states that an entity passes through.

use alloc::{vec, vec::Vec};
use core::fmt;

use super::Verdict;
use crate::error::{Detail, Error, ErrorCode as Code, Result};

const MAX_STATES: usize = 256;
/// A verdict's byte is its index here.
const VERDICTS: [Verdict; 5] =
    [Verdict::Apply, Verdict::Duplicate, Verdict::Stale, Verdict::Early, Verdict::Illegal];

/// States, and which may directly follow which. It has no cycles.
///
/// A shortcut edge hides reordering: with `created → shipped` beside `created → paid → shipped`, a
/// `shipped` that overtook `paid` is applied. Versions have no such blind spot.
///
/// ```
/// use flakeline_core::order::{Lifecycle, Verdict};
///
/// let orders = Lifecycle::new([("created", &["paid", "cancelled"][..]), ("paid", &["shipped"])])?;
/// assert_eq!(orders.check(Some("created"), "shipped")?, Verdict::Early);
/// assert_eq!(orders.check(None, "created")?, Verdict::Apply);
/// # Ok::<(), flakeline_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Lifecycle(
    /// Flat, so that other languages can hold it as bytes: the number of states less one; each name,
    /// sorted, after its length; then a row of verdicts for no state, and one for each state.
    Vec<u8>,
);

fn named(code: Code, name: &str) -> Error {
    Error::new(code).with(Detail::name(name))
}

/// The sorted names, and the verdicts.
fn split(table: &[u8]) -> Option<(impl Iterator<Item = &[u8]> + Clone, usize, &[u8])> {
    let (&last, mut rest) = table.split_first()?;
    let count = usize::from(last) + 1;
    let verdicts = rest.get(rest.len().checked_sub(count * (count + 1))?..)?;
    let names = core::iter::from_fn(move || {
        let (&length, after) = rest.split_first()?;
        let name;
        (name, rest) = after.split_at_checked(length.into())?;
        Some(name)
    });
    Some((names.take(count), count, verdicts))
}

/// Every name, sorted. Faults are found in an order that does not depend on a language's maps.
fn states<'a>(edges: &[(&'a str, Vec<&'a str>)]) -> Result<Vec<&'a str>> {
    let mut names = Vec::new();
    for name in edges.iter().flat_map(|(state, next)| next.iter().chain([state])) {
        match names.binary_search(name) {
            Err(_) if names.len() == MAX_STATES => return Err(Code::LifecycleSize.into()),
            Err(index) => names.insert(index, *name),
            Ok(_) => {}
        }
    }
    if names.is_empty() {
        return Err(Code::LifecycleSize.into());
    } else if names.iter().any(|name| !(1..=255).contains(&name.len())) {
        return Err(Code::StateInvalid.into());
    }
    let repeated =
        names.iter().find(|name| edges.iter().filter(|(state, _)| state == *name).count() > 1);
    match repeated {
        Some(name) => Err(named(Code::StateRepeated, name)),
        None => Ok(names),
    }
}

impl Lifecycle {
    /// From each state and its direct successors. A final state needs no entry. At most 256 states.
    pub fn new<S: AsRef<str>, L: IntoIterator<Item: AsRef<str>>>(
        edges: impl IntoIterator<Item = (S, L)>,
    ) -> Result<Self> {
        let owned: Vec<(S, Vec<L::Item>)> =
            edges.into_iter().map(|(state, next)| (state, next.into_iter().collect())).collect();
        let edges: Vec<_> = owned
            .iter()
            .map(|(state, next)| (state.as_ref(), next.iter().map(AsRef::as_ref).collect()))
            .collect();
        Self::build(&edges)
    }

    fn build(edges: &[(&str, Vec<&str>)]) -> Result<Self> {
        let names = states(edges)?;
        let (count, index) = (names.len(), |name| names.partition_point(|known| *known < name));
        let mut direct = vec![false; count * count];
        for (state, next) in edges {
            next.iter().for_each(|next| direct[index(*state) * count + index(*next)] = true);
        }
        let mut reaches = direct.clone();
        for (via, from) in (0..count).flat_map(|via| (0..count).map(move |from| (via, from))) {
            if reaches[from * count + via] {
                (0..count).for_each(|to| reaches[from * count + to] |= reaches[via * count + to]);
            }
        }
        if let Some(state) = (0..count).find(|state| reaches[state * count + state]) {
            return Err(named(Code::LifecycleCycle, names[state]));
        }

        let mut table = vec![(count - 1) as u8];
        for name in &names {
            table.push(name.len() as u8);
            table.extend(name.bytes());
        }
        let is_root = |to: usize| (0..count).all(|from| !direct[from * count + to]);
        table.extend(
            (0..count).map(|to| if is_root(to) { Verdict::Apply } else { Verdict::Early } as u8),
        );
        table.extend((0..count * count).map(|cell| match (cell / count, cell % count) {
            (from, to) if from == to => Verdict::Duplicate,
            _ if direct[cell] => Verdict::Apply,
            _ if reaches[cell] => Verdict::Early,
            (from, to) if reaches[to * count + from] => Verdict::Stale,
            _ => Verdict::Illegal,
        } as u8));
        Ok(Self(table))
    }

    /// Judges an event. `current` is `None` before any has been applied, which precedes the roots.
    pub fn check(&self, current: Option<&str>, incoming: &str) -> Result<Verdict> {
        Self::check_in(&self.0, current, incoming)
    }

    /// The states, sorted by their UTF-8 bytes.
    pub fn states(&self) -> impl Iterator<Item = &str> + Clone {
        split(&self.0)
            .into_iter()
            .flat_map(|(names, ..)| names)
            .filter_map(|name| str::from_utf8(name).ok())
    }

    /// The verdict on each of [`Self::states`], for the current one's index among them.
    #[doc(hidden)]
    pub fn verdicts(&self, current: Option<usize>) -> impl Iterator<Item = Verdict> {
        let row = current.map_or(0, |index| index + 1);
        let cells = split(&self.0).and_then(|(_, count, cells)| cells.chunks(count).nth(row));
        cells.into_iter().flatten().map(|cell| VERDICTS[usize::from(*cell)])
    }

    /// The lifecycle as plain bytes, for Flakeline's own bindings. It is not a stored format.
    #[doc(hidden)]
    pub fn table(&self) -> &[u8] {
        &self.0
    }

    /// [`Self::check`] on a [`Self::table`]. Other bytes give an error or a verdict, never a panic.
    #[doc(hidden)]
    pub fn check_in(table: &[u8], current: Option<&str>, incoming: &str) -> Result<Verdict> {
        let damaged = Error::new(Code::ArgumentInvalid).note("these bytes are not a lifecycle");
        let (names, count, verdicts) = split(table).ok_or(damaged)?;
        let index = |name: &str| {
            names
                .clone()
                .position(|known| known == name.as_bytes())
                .ok_or_else(|| named(Code::StateUnknown, name))
        };
        let row = current.map(index).transpose()?.map_or(0, |index| index + 1);
        VERDICTS.get(usize::from(verdicts[row * count + index(incoming)?])).copied().ok_or(damaged)
    }
}

impl fmt::Debug for Lifecycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Lifecycle")?;
        f.debug_set().entries(self.states()).finish()
    }
}
