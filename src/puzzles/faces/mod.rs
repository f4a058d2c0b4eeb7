//! Painted faces as a set-packing program.
