//! The keys at the top of a packing. Other tables know them, to say when one is misplaced.

pub const PACK_KEYS: [&str; 31] = [
    "version",
    "kind",
    "grid",
    "target",
    "pieces",
    "piece",
    "description",
    "expect",
    "box",
    "optional",
    "holes",
    "copies",
    "flip",
    "colours",
    "colour_fits",
    "equal_colours_fit",
    "matches",
    "border",
    "rotate",
    "only",
    "without",
    "wrap",
    "names",
    "blocked",
    "stacked",
    "on_border",
    "off_border",
    "touching",
    "not_touching",
    "symmetric",
    "one_hole_among",
];

/// So many of them, from the first, hold for every target of a file.
const SHARED: usize = 6;

/// Those of a `[[target]]`.
pub fn target_keys() -> [&'static str; PACK_KEYS.len() - SHARED + 2] {
    let mut keys = ["name", "shape"].into_iter().chain(PACK_KEYS.into_iter().skip(SHARED));
    std::array::from_fn(|_| keys.next().unwrap_or_default())
}
