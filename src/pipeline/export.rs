//! Writes a puzzle in another format.
