//! Well-known layouts. A preset never changes once released.

use super::{Id, Layout, Parts};
use crate::time::Timestamp;

struct Preset {
    name: &'static str,
    layout: Layout,
    /// No ID of this kind is older.
    launch_ms: i64,
}

const fn preset(name: &'static str, epoch_ms: i64, tick_ms: u32, widths: &[(&[u8], u8)]) -> Preset {
    Preset { name, layout: Layout::assemble(epoch_ms, tick_ms, widths), launch_ms: epoch_ms }
}

impl Preset {
    /// For layouts that count from 1970: 1 January of the year in which the service began.
    const fn launched(self, launch_ms: i64) -> Self {
        Self { launch_ms, ..self }
    }
}

const YEAR_2003: i64 = 1_041_379_200_000;
const YEAR_2016: i64 = 1_451_606_400_000;

#[rustfmt::skip]
static PRESETS: [Preset; 16] = [
    preset("twitter", 1288834974657, 1, &[(b"time", 41), (b"datacenter", 5), (b"worker", 5), (b"sequence", 12)]),
    preset("classic", 1288834974657, 1, &[(b"time", 41), (b"worker", 10), (b"sequence", 12)]),
    preset("discord", 1420070400000, 1, &[(b"time", 42), (b"worker", 5), (b"process", 5), (b"sequence", 12)]),
    preset("instagram", 1314220021721, 1, &[(b"time", 41), (b"shard", 13), (b"sequence", 10)]),
    preset("mastodon", 0, 1, &[(b"time", 48), (b"sequence", 16)]).launched(YEAR_2016),
    preset("tiktok", 0, 1000, &[(b"time", 32), (b"opaque", 32)]).launched(YEAR_2016),
    preset("linkedin", 0, 1, &[(b"time", 41), (b"opaque", 22)]).launched(YEAR_2003),
    preset("sonyflake-v1", 1409529600000, 10, &[(b"time", 39), (b"sequence", 8), (b"machine", 16)]),
    preset("sonyflake-v2", 1735689600000, 10, &[(b"time", 39), (b"sequence", 8), (b"machine", 16)]),
    preset("tsid", 1577836800000, 1, &[(b"time", 42), (b"node", 10), (b"sequence", 12)]),
    preset("cosid", 1577203200000, 1, &[(b"time", 41), (b"machine", 10), (b"sequence", 12)]),
    preset("baidu", 1463673600000, 1000, &[(b"time", 28), (b"worker", 22), (b"sequence", 13)]),
    preset("js-safe", 1735689600000, 1, &[(b"time", 41), (b"worker", 4), (b"sequence", 8)]),
    preset("yitter", 1582136402000, 1, &[(b"time", 41), (b"worker", 6), (b"sequence", 6)]),
    preset("yitter-dotnet", 1582165202020, 1, &[(b"time", 41), (b"worker", 6), (b"sequence", 6)]),
    preset("shardingsphere", 1477958400000, 1, &[(b"time", 41), (b"worker", 10), (b"sequence", 12)]),
];

/// A smaller number is a count, or an ID from before its service had this layout: the last such
/// tweet is about 3 × 10^10. Every preset dates it within five hours of its epoch.
#[doc(hidden)]
pub const SMALLEST_PRESET_ID: Id = Id(1 << 36);

/// Every preset's name and layout.
pub fn presets() -> impl Iterator<Item = (&'static str, &'static Layout)> + Clone {
    PRESETS.iter().map(|preset| (preset.name, &preset.layout))
}

/// A preset under which an ID has a plausible time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Guess {
    /// The preset's name.
    pub preset: &'static str,
    /// The ID as that preset decodes it.
    pub parts: Parts<'static>,
}

/// Each preset that dates `id` between its launch and `now`, inclusive. An ID does not say which
/// layout made it, so this never picks one. A number below 2^36 is too small to hold a time, and has none.
pub fn guess_layouts(id: Id, now: Timestamp) -> impl Iterator<Item = Guess> {
    PRESETS.iter().filter(move |_| id >= SMALLEST_PRESET_ID).filter_map(move |preset| {
        let parts = preset.layout.decode(id).ok()?;
        (preset.launch_ms..=now.0)
            .contains(&parts.unix_ms())
            .then_some(Guess { preset: preset.name, parts })
    })
}
