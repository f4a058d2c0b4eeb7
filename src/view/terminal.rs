//! Colour, and text that is safe to print.

/// Backgrounds from the 256-colour palette on which black can be read, with neighbours in the list far apart.
const BACKGROUNDS: [u8; 14] = [210, 114, 221, 111, 176, 80, 215, 250, 148, 218, 141, 180, 159, 72];

/// Whether a drawing may use a terminal's colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Plain text.
    #[default]
    Plain,
    /// Text with ANSI colour codes.
    Colour,
}

impl Ink {
    /// Writes `text` on the background with this number, if colour is allowed.
    pub(crate) fn paint(self, text: &str, number: usize) -> String {
        match self {
            Self::Plain => text.to_owned(),
            Self::Colour => format!("\x1b[30;48;5;{}m{text}\x1b[0m", BACKGROUNDS[number % BACKGROUNDS.len()]),
        }
    }
}

/// A user's text, without the characters that steer a terminal or reverse its direction.
pub(crate) fn printable(text: &str) -> String {
    let steers = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(steers, "\u{fffd}")
}
