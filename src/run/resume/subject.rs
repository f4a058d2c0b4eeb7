//! What the checkpoint of a listing or a census is of.

use crate::run::compilation::Compilation;
use crate::store::checkpoint::Subject;
use sha2::{Digest, Sha256};

/// Names work on the solver's own matrix, whose result depends on more than that matrix.
pub fn listing_subject(Compilation { puzzle, encoding, .. }: &Compilation, purpose: String) -> Subject {
    let mut hash = Sha256::new_with_prefix(encoding.cover().fingerprint());
    hash.update([u8::from(puzzle.side_rule().is_some())]);
    for item in encoding.cover().items() {
        hash.update(&item.name);
        hash.update([0]);
    }
    let matrix = hash.chain_update(encoding.legend()).finalize().into();
    Subject { purpose, matrix, beyond_matrix: puzzle.statement_fingerprint() }
}
