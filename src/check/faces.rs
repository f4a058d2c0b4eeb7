//! Checks sets of painted faces.
