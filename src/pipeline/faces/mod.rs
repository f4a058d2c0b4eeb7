//! Finds the most faces that can be painted.
