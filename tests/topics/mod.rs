//! The topics, each with its commands.

mod faces;
mod life;
mod nets;
mod paint;
