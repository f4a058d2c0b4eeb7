//! BurrTools files.
