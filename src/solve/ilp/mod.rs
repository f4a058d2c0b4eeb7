//! Integer programs.
