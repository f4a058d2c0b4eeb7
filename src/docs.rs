//! Makes doc tests of the Rust in the manual.

#[doc = include_str!("../README.md")]
struct Readme;

#[doc = include_str!("../docs/guides/cookbook.md")]
struct Cookbook;

#[doc = include_str!("../docs/guides/rust.md")]
struct RustGuide;
