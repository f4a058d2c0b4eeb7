//! The file that holds the plan of some shards.

use super::atomic::{unwritable, write_atomically};
use crate::model::{Error, unreadable};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

/// Replaces only an empty file, or one that begins as a plan does: the puzzle and the plan are easily swapped.
pub fn write(path: &Path, magic: &str, bytes: &[u8]) -> Result<(), Error> {
    let in_file = |error: Error| error.in_file(&path.to_string_lossy());
    let mut beginning = Vec::new();
    if path.is_file() {
        let read =
            File::open(path).and_then(|file| file.take(magic.len() as u64).read_to_end(&mut beginning));
        read.map_err(unreadable).map_err(in_file)?;
    }
    if !beginning.is_empty() && beginning != magic.as_bytes() {
        return Err(in_file(Error::input(
            "this file is no plan, so a plan will not replace it",
            "name a new file for the plan, or remove this one",
        )));
    }
    write_atomically(path, |file| file.write_all(bytes).map_err(unwritable)).map_err(in_file)
}
