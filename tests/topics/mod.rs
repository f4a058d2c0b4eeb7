//! The topics, each with its commands.

mod design;
mod faces;
mod life;
mod nets;
mod paint;
