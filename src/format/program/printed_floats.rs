//! Numbers as HiGHS prints them, with all 17 digits of a float: `0.29999999999999999` for 0.3.
//!
//! Read exactly, those would break rows that the author's own numbers keep.

use crate::model::{Decimal, Error};

/// The text with its fractions rounded to 15 digits in their places, and a warning, if the file was printed so.
///
/// One fraction with another spelling, such as `0.3`, shows that it was not.
pub fn rounded(text: &str) -> Option<(String, Error)> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with(['*', '\\']));
    let words = lines.flat_map(str::split_whitespace).map(|word| word.trim_start_matches(['+', '-']));
    let is_fraction = |word: &&str| {
        word.starts_with(|first: char| first.is_ascii_digit() || first == '.')
            && (word.contains('.') || word.contains("e-"))
    };
    let (mut rounded, mut copied, mut witness) = (String::new(), 0, None);
    for word in words.filter(is_fraction) {
        let (float, exact) = (word.parse::<f64>().ok()?, word.parse::<Decimal>());
        (format!("{float:.16e}").parse::<Decimal>().ok() == exact.as_ref().ok().copied()).then_some(())?;
        let short = format!("{float:.14e}").parse::<f64>().ok()?;
        if float < 1e12 && short.to_string().parse() != exact {
            witness = witness.or((short == float).then_some((word, short)));
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            rounded += &format!("{}{:2$}", &text[copied..start], format!("{short:?}"), word.len());
            copied = start + word.len();
        }
    }
    let (word, short) = witness?;
    let message =
        format!("the numbers are printed floats, so they are rounded to 15 digits, as `{word}` to {short}");
    let warning =
        Error::input(message, "to have them read exactly, write any one fraction in its short form");
    Some((rounded + &text[copied..], warning.at_part(text, word)))
}
