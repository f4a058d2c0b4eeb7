//! Counts, optima, reasons and proofs, and what each result claims.

mod claims;
mod estimates;
mod optimize;
mod proofs;
mod questions;
mod reasons;
