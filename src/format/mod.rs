//! Readers and writers.

pub(crate) mod dlx;
mod suggest;
