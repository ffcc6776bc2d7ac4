//! Generators: the core's decisions, carried out with real clocks, threads and stores.

#[cfg(test)]
mod copies;
mod engine;
mod generator;
mod ids;
mod options;
mod segments;
mod slots;
mod stats;

pub use engine::{Pending, close_all};
pub use generator::{Generator, take_buffer};
pub use ids::IdGenerator;
pub(crate) use options::setters;
pub use options::{IdOptions, SegmentOptions};
pub use segments::SegmentGenerator;
pub use slots::{SlotStatus, list_slots, repair_slot};
pub use stats::Stats;

use crate::error::{GenerateError, Result};
