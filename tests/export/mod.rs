//! Files for other programs.

mod commands;
mod formats;
