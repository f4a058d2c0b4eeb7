//! Lattices and their motions.
