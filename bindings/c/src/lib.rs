//! Flakeline's C library. `include/flakeline.h` is generated from this crate.
//!
//! # Safety
//!
//! Every function has one contract, "the header's rules", stated in `cbindgen.toml`: a pointer is
//! NULL, or valid for its type and length.
#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc)]

mod arena;
mod boundary;
pub mod chain;
pub mod claim;
pub mod claims;
pub mod clock;
pub mod error;
pub mod fast_path;
pub mod generate;
pub mod generate_poll;
pub mod generate_stats;
pub mod generated;
pub mod id;
pub mod job;
pub mod layout;
pub mod lock;
pub mod manual_clock;
pub mod options;
pub mod order;
pub mod public_id;
pub mod rows;
pub mod slots;
pub mod sql;
pub mod stage;
pub mod stamp;
pub mod time;
pub mod vector;

/// `FLAKELINE_OK`, or an error's code.
pub type Status = i32;

/// The call succeeded.
pub const FLAKELINE_OK: Status = 0;
