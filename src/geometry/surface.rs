//! The surfaces of boxes.
