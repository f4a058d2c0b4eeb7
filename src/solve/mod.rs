//! The engines. They know covers, groups and programs, and nothing of puzzles.

pub(crate) mod cover;
pub(crate) mod ilp;
mod monitor;
mod random;
mod settings;
pub(crate) mod temporary;

pub use cover::bits::Simd;
pub use monitor::Monitor;
pub(crate) use random::Random;
pub use settings::Engine;
pub(crate) use settings::Settings;
pub use temporary::remove_temporaries;
