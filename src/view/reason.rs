//! Says why a puzzle has no solution.
