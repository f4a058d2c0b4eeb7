//! What the tests share.

pub mod command;
pub mod packings;
pub mod random;
pub mod shell;
pub mod solvers;
pub mod spoiling;
