//! The engines. They know covers, groups and programs, and nothing of puzzles.

pub(crate) mod cover;
mod engine;
#[cfg(feature = "ilp")]
pub(crate) mod ilp;
mod monitor;
mod random;
mod settings;
#[cfg(feature = "files")]
pub(crate) mod temporary;

pub use cover::bits::Simd;
pub(crate) use engine::Ability;
pub use engine::Engine;
pub use monitor::Monitor;
pub(crate) use random::Random;
pub(crate) use settings::Settings;
#[cfg(feature = "files")]
pub use temporary::remove_temporaries;
