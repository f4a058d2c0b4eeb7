//! Files of solids.
