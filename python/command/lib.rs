//! The command line as a library. It is mounted here, since an sdist drops a target that lies outside its package.

#[path = "../../src/cli/main.rs"]
mod cli;

pub use cli::*;
