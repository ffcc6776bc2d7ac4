//! Claims, one-time tokens and locks: the core's decisions, carried out on a store.

mod claims;
mod job;
mod lock;
mod options;
mod request;
mod session;

pub use claims::Claims;
pub use job::Job;
pub use lock::Lock;
pub use options::{BeginOptions, ClaimOptions, LockOptions};
pub use request::Claim;
