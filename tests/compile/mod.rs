//! The puzzles that are no packings.

mod commands;
mod snake;
mod stack;
