//! The readers of puzzle files.

mod dlx;
mod errors;
mod grids;
mod models;
mod other_programs;
mod programs;
mod shared_counts;
mod shared_dlx;
mod solid_grids;
