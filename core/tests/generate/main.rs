//! The generators' decisions, against a model store.

mod scripted;
mod simulation;
mod spread;
mod store;
mod threads;

// The real cursor again, on loom's atomics.
use flakeline_core::generate::Run;
use loom::sync::atomic;
#[path = "../../src/generate/cursor.rs"]
mod cursor;

/// Four slots and four IDs a tick, so that everything runs out all the time.
const LAYOUT: &str = "epoch=0,time:40,worker:2,sequence:2";
