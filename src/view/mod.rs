//! Drawings for people.
