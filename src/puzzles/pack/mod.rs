//! Packings as covers.
