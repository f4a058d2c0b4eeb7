//! A reason as JSON.
