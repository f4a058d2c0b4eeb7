//! The command line as a whole.

mod commands;
mod limits;
mod programs;
mod shipping;
