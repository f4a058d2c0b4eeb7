//! Reports as JSON.

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};
use std::io::{self, Write};

/// A report, or any other result, as one line of JSON.
///
/// # Panics
/// If the value has no JSON form. All of this crate's have one.
pub fn to_json(report: &impl Serialize) -> String {
    let mut line = Vec::with_capacity(256);
    report
        .serialize(&mut Serializer::with_formatter(&mut line, ShortNumbers))
        .expect("a report has a JSON form");
    String::from_utf8(line).expect("JSON is text")
}

/// The listing of a matrix is mostly numbers of a few digits. A copy of a fixed length is inlined, unlike `serde_json`'s.
struct ShortNumbers;

impl Formatter for ShortNumbers {
    #[inline(always)]
    fn write_u64<W: ?Sized + Write>(&mut self, out: &mut W, number: u64) -> io::Result<()> {
        let digit = |place: u64| b'0' + (number / place % 10) as u8;
        match number {
            0..10 => out.write_all(&[digit(1)]),
            10..100 => out.write_all(&[10, 1].map(digit)),
            100..1000 => out.write_all(&[100, 10, 1].map(digit)),
            _ => CompactFormatter.write_u64(out, number),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_written_as_serde_json_writes_them() {
        let signed: Vec<i32> = (-1100..1100).chain([i32::MIN, i32::MAX]).collect();
        let numbers = (signed, (0..1100).chain([u64::MAX]).collect::<Vec<u64>>());
        assert_eq!(super::to_json(&numbers), serde_json::to_string(&numbers).unwrap());
    }
}
