//! Checks a reason why there is no solution.
