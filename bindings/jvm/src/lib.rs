//! Private glue under the Java classes of `packages/jvm`.
//!
//! uniffi carries the calls that wait or are rare, and costs microseconds. JNI carries columns, and
//! what is called for each message: see `native`.
//!
//! Java cannot call Kotlin that has unsigned types, so every integer here is signed, and an ID
//! crosses with its bits unchanged.

mod chain;
mod claim;
mod clock;
mod column;
mod convert;
mod error;
mod generate;
mod id;
mod native;
mod options;
mod order;
mod public_id;
mod shared_buffer;
mod time;
mod vector;
mod vector_fast_path;

uniffi::setup_scaffolding!("glue");
