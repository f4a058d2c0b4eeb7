//! Life in any number of dimensions.
