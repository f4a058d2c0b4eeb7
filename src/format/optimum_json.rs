//! An optimum as JSON.
