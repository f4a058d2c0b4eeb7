//! Puzzles that are built in code.

mod packing_builder;
