//! Writers for other solvers.
