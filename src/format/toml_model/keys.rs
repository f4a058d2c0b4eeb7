//! The keys at the top of a packing. Other tables know them, to say when one is misplaced.

pub const PACK_KEYS: [&str; 18] = [
    "version",
    "kind",
    "description",
    "expect",
    "grid",
    "box",
    "target",
    "optional",
    "holes",
    "pieces",
    "copies",
    "piece",
    "flip",
    "colours",
    "colour_fits",
    "equal_colours_fit",
    "matches",
    "border",
];
