//! Counts, optima, reasons and proofs, and what each result claims.

mod apart;
mod claims;
mod estimates;
mod finding;
mod optimize;
mod proofs;
mod questions;
mod reasons;
