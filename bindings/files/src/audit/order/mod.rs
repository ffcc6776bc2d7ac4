//! Each key's inversions, duplicates, gaps and ties, in rows that are in the order consumed.

mod history;
mod rules;
mod sequence;

pub use history::{Event, History, KeyList, Row};
pub use rules::{Fault, Finding, findings};
pub use sequence::Sequence;
