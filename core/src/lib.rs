//! What a Snowflake ID, a timestamp and a logical clock mean.
//!
//! This crate does no I/O, never reads a clock and never sleeps. With no features it needs no
//! allocator. Programs with `std` use the `flakeline` crate, which adds the system's clocks.
//!
//! ```
//! use flakeline_core::{Id, Layout};
//!
//! let layout: Layout = "discord".parse()?;
//! let parts = layout.decode(Id(175928847299117063))?;
//! assert_eq!(parts.timestamp().to_string(), "2016-04-30T11:18:25.796Z");
//! assert_eq!(parts.field("worker"), Some(1));
//! # Ok::<(), flakeline_core::Error>(())
//! ```
//!
//! Features: `alloc` (vector clocks, timing headers, lifecycles), `std` (`SystemTime` conversions), `serde` (IDs, timestamps, layouts and stamps as strings)
//! and `chrono` (conversions).
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "alloc")]
pub mod chain;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod claim;
pub mod clock;
mod cpu;
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
mod enums;
mod error;
#[doc(hidden)]
pub mod generate;
pub mod id;
mod inline;
pub mod order;
mod public_id;
mod rows;
#[cfg(feature = "serde")]
mod serde_text;
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
mod settings;
pub mod time;

pub use error::{Error, ErrorCode, Result, utf8};
pub use id::{Id, Layout};
pub use public_id::{PublicIdText, PublicIds};
pub use rows::Rows;
pub use time::Timestamp;
