//! Finds why a puzzle has no solution.
