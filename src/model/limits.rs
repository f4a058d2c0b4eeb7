//! The sizes past which input is refused. `docs/reference/limits.md` lists them for users.

use super::Error;

/// Bytes in a file.
pub const FILE_BYTES: u64 = 2 << 30;
/// Bytes in a gzipped file once it is unpacked.
pub const UNPACKED_BYTES: u64 = 256 << 20;
/// XML elements inside one another. The parser spends a stack frame on each.
pub const XML_DEPTH: usize = 500;
/// Elements, attributes and comments in an XML file.
pub const XML_PARTS: usize = 10_000_000;
/// Attributes of one XML element. The parser compares every pair.
pub const XML_ATTRIBUTES: usize = 100;
/// Items in a cover.
pub const ITEMS: usize = 50_000_000;
/// Options in a cover.
pub const OPTIONS: usize = 50_000_000;
/// Entries in all the options of a cover. Counters in the engines rely on this being below 2^30.
pub const ENTRIES: usize = 500_000_000;
/// Cells in a target, or in all the pieces together.
pub const CELLS: usize = 10_000_000;
/// The size of a coordinate, which keeps the arithmetic of motions within `i32`.
pub const COORDINATE: i32 = 10_000_000;
/// The size of a cost, coefficient or bound, which floating-point back ends still hold exactly.
pub const NUMBER: i64 = 1_000_000_000_000_000;
/// The size of a coefficient or a side, once a row that was read in decimals has been made whole.
pub const COEFFICIENT: i64 = 1 << 62;
/// Faces that `faces` looks at, over all poses.
pub const FACES: usize = 5_000_000;
/// Shards of one count.
pub const SHARDS: usize = 100_000;
/// Pieces in an assembly that is taken apart.
pub const PIECES_APART: usize = 1024;
/// The length of its target, and of all its pieces end to end.
pub const LENGTH_APART: usize = 60_000;
/// Pairs of placements of two pieces that must touch, or must not.
const PAIRS_IN_CONTACT: usize = 200_000_000;

pub fn require_few_pairs(ours: usize, theirs: usize) -> Result<(), Error> {
    if ours.saturating_mul(theirs) <= PAIRS_IN_CONTACT {
        return Ok(());
    }
    let message = format!("a rule on touching is about more than {PAIRS_IN_CONTACT} pairs of placements");
    Err(Error::input(message, "use a smaller target, or leave the rule out"))
}
