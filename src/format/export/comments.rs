//! Comments that stay comments, whatever text they are given.

use std::io::{self, Write};

/// Characters per line. Some readers have small buffers.
const WIDTH: usize = 100;
/// Lines of one comment in an LP file, past which it is cut. CBC's stack overflows on a long run of them.
const LP_LINES: usize = 200;

/// The comment lines of one format, known by the character that begins them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Comments(char);

impl Comments {
    pub const DLX: Self = Self('|');
    pub const LP: Self = Self('\\');
    pub const MPS: Self = Self('*');
    pub const OPB: Self = Self('*');

    /// Writes `text`, which should begin with words of our own: some comments are directives.
    pub fn write(self, text: &str, out: &mut impl Write) -> io::Result<()> {
        let harmless = |letter: char| match letter {
            _ if letter.is_whitespace() => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
            _ if letter.is_control() => '\u{fffd}',
            _ => letter,
        };
        let letters: Vec<char> = text.chars().map(harmless).collect();
        for (index, line) in letters.chunks(WIDTH).enumerate() {
            if self == Self::LP && index == LP_LINES {
                return writeln!(out, "{} ... and so on", self.0);
            }
            let lead = if index == 0 { "" } else { "... " };
            writeln!(out, "{} {lead}{}", self.0, String::from_iter(line).trim_end())?;
        }
        Ok(())
    }
}
