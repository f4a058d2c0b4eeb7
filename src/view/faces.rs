//! Draws a set of faces.
