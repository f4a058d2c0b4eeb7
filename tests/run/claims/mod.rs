//! A result says no more than is true.

mod expect;
mod labels;
mod saved;
mod stopped;
