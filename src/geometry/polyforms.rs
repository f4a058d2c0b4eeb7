//! Generates polyforms.
