//! Runs the manual's Rust examples as doctests. `test_docs.py` runs the other languages.
#![cfg_attr(doctest, doc = include_str!("../../../docs/rust.md"))]
