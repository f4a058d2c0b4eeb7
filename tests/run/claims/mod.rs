//! A result says no more than is true.

mod expect;
mod labels;
mod reports;
mod saved;
mod stopped;
