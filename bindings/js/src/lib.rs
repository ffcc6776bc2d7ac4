//! The functions that the npm package calls in both of its back ends: through napi in the addon,
//! and through wasm-bindgen in WebAssembly.
//!
//! They use only types that both convert, and leave nothing to free. The package has checked that
//! text is well formed and that numbers are whole. A cast from `f64` saturates, so a number that is
//! too large stays one that the core refuses.

// One topic alone does not use all of the helpers.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

mod binder;
#[cfg(feature = "chain")]
pub mod chain;
#[cfg(feature = "clock")]
pub mod clock;
pub mod error;
#[cfg(feature = "id")]
pub mod id;
mod json;
#[cfg(feature = "order")]
pub mod order;
mod pack;
#[cfg(feature = "public")]
pub mod public;
#[cfg(any(feature = "id", feature = "time"))]
pub mod time;
#[cfg(feature = "clock")]
pub mod vector;
