//! Writers for other solvers' formats.

mod comments;
mod constraints;
mod dlx;
mod lp;
mod mps;
mod opb;
#[cfg(test)]
mod tests;
mod veripb;

pub(crate) use comments::Comments;
pub(crate) use constraints::is_plain;
pub(crate) use dlx::write_dlx;
pub(crate) use lp::{write_annotated_lp, write_lp};
pub(crate) use mps::write_mps;
pub(crate) use opb::{write_opb, write_opb_size};
pub(crate) use veripb::VeriPb;
