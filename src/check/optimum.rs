//! Checks the value of a solution.
