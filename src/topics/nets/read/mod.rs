//! Reads maps and the sizes of boxes, and writes foldings, walks and nets as JSON.

mod map;

use crate::format::encoding;
use crate::model::Error;
use crate::model::net::{BoxSize, NetMap};
use itertools::Itertools;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

const BUILTIN: [(&str, &str); 3] = [
    ("monkey-map", include_str!("../../../../models/nets/monkey-map.txt")),
    ("staircase", include_str!("../../../../models/nets/staircase.txt")),
    ("two-boxes", include_str!("../../../../models/nets/two-boxes.txt")),
];

impl NetMap {
    /// Reads a map from a file.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a map.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        encoding::parse_file(path.as_ref())
    }

    /// Reads a map in UTF-8 or UTF-16, gzipped or not.
    ///
    /// # Errors
    /// If reading fails, or the text is not a map.
    pub fn from_reader(source: impl Read) -> Result<Self, Error> {
        encoding::parse_stream(source)
    }

    /// The names of the built-in maps.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILTIN.iter().map(|&(name, _)| name)
    }

    /// A built-in map.
    ///
    /// # Errors
    /// If there is none of this name.
    pub fn builtin(name: &str) -> Result<Self, Error> {
        match BUILTIN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, text)) => text.parse(),
            None => Err(Error::input(
                format!("there is no built-in map `{name}`"),
                format!("the built-in maps are {}", Self::builtin_names().join(", ")),
            )),
        }
    }
}

impl FromStr for NetMap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        map::parse(&encoding::tidy(text))
    }
}

impl FromStr for BoxSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |part: &str| {
            let is_number = !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| part.parse().unwrap_or(u32::MAX))
        };
        match text.split(['x', 'X', '×', '*', ',']).map(str::trim).map(side).collect_array() {
            Some([Some(a), Some(b), Some(c)]) => Self::new([a, b, c]),
            _ => {
                Err(Error::input(format!("`{text}` is not a box"), "give three whole numbers, such as 1x2x3"))
            }
        }
    }
}
