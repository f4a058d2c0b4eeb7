//! Groups of symmetries: finding them, and breaking them.

pub(crate) mod automorphisms;
pub(crate) mod group;
pub(crate) mod leaders;
pub(crate) mod orbits;
