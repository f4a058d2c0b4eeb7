//! The sizes past which input is refused. `docs/limits.md` lists them for users.

/// Bytes in a file, before and after decompression.
pub const FILE_BYTES: u64 = 2 << 30;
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
/// Faces that `faces` looks at, over all poses.
pub const FACES: usize = 5_000_000;
