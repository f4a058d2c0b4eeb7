//! Integer programs, and the back ends that solve them.

mod backends;
mod programs;
