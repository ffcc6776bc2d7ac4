//! What `./dev generate` writes from the tables.

/// The statuses of errors.
pub mod codes;
pub mod enums;
pub mod options;
pub mod stats;
