//! What the bindings of Python, Node, WebAssembly, C and the JVM share. Each of those only converts,
//! calls and converts. Nothing here is public API.

#[cfg(feature = "host")]
mod by_name;
mod bytes;
pub mod clock;
pub mod column;
mod failure;
#[cfg(feature = "host")]
pub mod generator;
pub mod stage;

pub use failure::Failure;
