//! The command line as a whole.

mod commands;
mod limits;
mod shipping;
