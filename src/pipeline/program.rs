//! Solves integer programs, and has the results checked.
