//! The characters that stand for stickers on the net of a snake cube.

use super::snake::Sticker;

/// Each sticker's characters. We draw the first, and read them all.
const GLYPHS: [(&str, &str); 14] = [
    ("-", "·.•"),
    ("EW", "─━═-"),
    ("NS", "│┃║|"),
    ("NE", "└╰┗╚L"),
    ("NW", "┘╯┛╝J"),
    ("SW", "┐╮┓╗7"),
    ("ES", "┌╭┏╔F"),
    ("NS,EW", "┼╋╬+"),
    ("NE,SW", "╲\\"),
    ("NW,ES", "╱/"),
    ("N*", "╵╹v"),
    ("E*", "╶╺<"),
    ("S*", "╷╻^"),
    ("W*", "╴╸>"),
];

/// The sticker that a character stands for, in the notation of model files.
pub fn meaning(glyph: char) -> Option<&'static str> {
    GLYPHS.iter().find(|(_, glyphs)| glyphs.contains(glyph)).map(|&(notation, _)| notation)
}

/// The character for a sticker, if it has one.
pub fn of(sticker: &Sticker) -> Option<char> {
    let notation = sticker.to_string();
    GLYPHS.iter().find(|(known, _)| *known == notation).and_then(|(_, glyphs)| glyphs.chars().next())
}
