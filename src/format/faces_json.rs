//! Sets of faces as JSON.
