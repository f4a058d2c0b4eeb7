//! The files of `models/` and `data/`, compiled in so that an installed binary needs neither folder.

macro_rules! files {
    ($folder:literal: $($name:literal . $extension:ident),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../", $folder, "/", $name, ".", stringify!($extension))))),*]
    };
}

/// The name and the text of each built-in model.
pub const MODELS: &[(&str, &str)] = files!("models":
    "soma".toml,
    "ball-pyramid".toml,
    "bedlam".toml,
    "calendar".toml,
    "chequers".toml,
    "diabolical".toml,
    "dominoes-4x4".toml,
    "hex-tower".toml,
    "hexiamonds".toml,
    "instant-insanity".toml,
    "interlock-4x4x4-3".toml,
    "interlock-4x4x4-6".toml,
    "interlock-5x5x5-6".toml,
    "interlock-6x6x6-5".toml,
    "islands".toml,
    "jigsaw".toml,
    "kanoodle".toml,
    "macmahon".toml,
    "one-sided-pentominoes".toml,
    "open-box".toml,
    "pentominoes-3x20".toml,
    "pentominoes-3x4x5".toml,
    "pentominoes-6x10".toml,
    "polyhex-star".toml,
    "prisms".toml,
    "queens-8".dlx,
    "scott".toml,
    "slothouber-graatsma".toml,
    "snake".toml,
    "snake-crossing".toml,
    "snake-pocket".toml,
    "soma-head-start".toml,
    "stack-30".toml,
    "tetracubes".toml,
    "tetris-cube".toml,
    "tetrominoes-twice".toml,
);

/// The name and the text of each named set of pieces.
pub const PIECE_SETS: &[(&str, &str)] = files!("data": "soma".toml, "bedlam".toml, "conway".toml, "diabolical".toml, "kanoodle".toml, "slothouber-graatsma".toml, "tetris-cube".toml);
