//! Files that outlast a run: atomic writes, locks and checkpoints.

pub(crate) mod atomic;
pub(crate) mod checkpoint;
pub(crate) mod listing_output;
pub(crate) mod listing_record;
pub(crate) mod plan_file;
pub(crate) mod proof_file;
