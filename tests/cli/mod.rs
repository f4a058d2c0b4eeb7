//! The command line as a whole.

mod batches;
mod commands;
mod limits;
mod programs;
mod shipping;
