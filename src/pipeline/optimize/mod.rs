//! Finds the best solution of a puzzle.
