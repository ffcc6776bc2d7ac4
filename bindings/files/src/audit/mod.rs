//! Checks of IDs, of each key's order of events, and of timing headers.

// Most items here are plain records, whose fields say what they hold.
#![allow(missing_docs)]

pub mod headers;
pub mod ids;
pub mod order;
