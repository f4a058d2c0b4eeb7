//! The file that holds a proof.

use super::atomic::{unwritable, write_atomically};
use crate::model::proof::MAGIC;
use crate::model::{Error, ProofWriter, unreadable};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Refuses to replace anything but a proof or an empty file: `--prove mine.toml soma` is an easy slip.
fn require_replaceable(path: &Path) -> Result<(), Error> {
    if !path.is_file() {
        return Ok(());
    }
    let mut beginning = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAGIC.len() as u64 + 2).read_to_end(&mut beginning))
        .map_err(unreadable)?;
    let version = beginning.strip_prefix(MAGIC.as_bytes());
    if beginning.is_empty() || matches!(version, Some([b'1'..=b'9', b'\n'])) {
        return Ok(());
    }
    Err(Error::input(
        "this file is no proof, so a proof will not replace it",
        "name a new file for the proof, or remove this one",
    ))
}

/// Says before a long search what would keep [`write`] from replacing the file.
pub fn check(path: &Path) -> Result<(), Error> {
    require_replaceable(path).map_err(|error| error.in_file(&path.to_string_lossy()))
}

/// Writes a proof. If `fill` fails or is stopped, `path` stays as it was.
pub fn write<T>(path: &Path, fill: impl FnOnce(&mut ProofWriter) -> Result<T, Error>) -> Result<T, Error> {
    let in_file = |error: Error| error.in_file(&path.to_string_lossy());
    check(path)?;
    let (mut result, mut is_fill_at_fault) = (None, false);
    let written = write_atomically(path, |file| {
        let mut out = ProofWriter::new(file);
        let outcome = fill(&mut out);
        let length = out.finish().map_err(unwritable)?;
        is_fill_at_fault = outcome.is_err();
        result = Some(outcome?);
        // The search may have taken days.
        require_replaceable(path)?;
        file.get_ref().set_len(length).map_err(unwritable)
    });
    written.map_err(|error| if is_fill_at_fault { error } else { in_file(error) })?;
    Ok(result.expect("the proof has been filled"))
}
