//! Cube nets.
