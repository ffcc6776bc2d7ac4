//! The npm package's WebAssembly back end: the shared glue, which is built for size, and the fast
//! path, which is built for speed. Only that package calls it.
#![cfg(target_arch = "wasm32")]

#[cfg(not(target_feature = "simd128"))]
compile_error!("build with -C target-feature=+simd128, or the core leaves out its vector kernels");

#[cfg(any(feature = "id", feature = "time"))]
pub mod fast_path;

pub use flakeline_js::*;
