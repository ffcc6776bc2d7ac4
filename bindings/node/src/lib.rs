//! The npm package's native back end: the shared glue, and what needs a store. Only that package
//! calls it.

pub mod claim;
pub mod generate;
pub mod job;
mod options;
pub mod pages;

// Linking the shared glue registers its functions.
use flakeline_js as _;
