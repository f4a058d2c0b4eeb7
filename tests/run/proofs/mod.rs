//! Proofs, tested by what the checker derives from true ones and by what it refuses.

mod bounds;
mod counts;
mod faces;
mod forgeries;
mod optimum;
mod veripb;
