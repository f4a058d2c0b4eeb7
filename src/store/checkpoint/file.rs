//! The file that holds a checkpoint: locked while it is in use, replaced whole, and refused unless it is ours.

use super::lock::Lock;
use crate::model::fingerprint::{Fingerprint, joined};
use crate::model::{Error, unreadable};
use crate::solve::cover::task::{Damaged, Reader, Writer};
use crate::store::atomic::{beside, write_atomically_via};
use sha2::{Digest, Sha256};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const MAGIC: &str = "tenfold checkpoint ";
const VERSION: &str = "2";
const REMEDY: &str = "name another file, or remove this one to start afresh";
/// By default a tenth of the run so far is at risk, but within these bounds.
const INTERVALS: (Duration, Duration) = (Duration::from_millis(200), Duration::from_secs(60));
/// Unless an interval is set, the search runs at least this many times as long as saving takes.
const RUN_PER_SAVE: u32 = 30;

/// Where a run is saved, and how often.
pub type Saving<'a> = (&'a Path, Option<Duration>);

/// What a checkpoint is of.
pub struct Subject {
    /// One line that says what is being done with the puzzle.
    pub purpose: String,
    pub matrix: Fingerprint,
    /// Covers all else that decides the result, such as the symmetries. Version 1 did not record it.
    pub beyond_matrix: Fingerprint,
}

impl Subject {
    fn fingerprint(&self) -> Fingerprint {
        joined(&[self.matrix, self.beyond_matrix])
    }
}

/// What a checkpoint held.
pub enum Stored<T> {
    Nothing,
    /// It is of this matrix, but may be of a puzzle with other symmetries.
    Version1(T),
    Current(T),
}

pub fn of_another_puzzle() -> Error {
    Error::input("the checkpoint is of another puzzle", REMEDY)
}

pub struct Checkpoint {
    path: PathBuf,
    header: Vec<u8>,
    interval: Option<Duration>,
    begun: Instant,
    last_save: Duration,
    _lock: Lock,
}

impl Checkpoint {
    /// Takes the file over, and reads it if it is there.
    pub fn open<T>(
        (path, interval): Saving,
        subject: &Subject,
        read: impl FnOnce(&mut Reader) -> Result<T, Damaged>,
    ) -> Result<(Self, Stored<T>), Error> {
        let in_file = |error: Error| error.in_file(&path.to_string_lossy());
        let header =
            [format!("{MAGIC}{VERSION}\n{}\n", subject.purpose).as_bytes(), &subject.fingerprint()].concat();
        let (_lock, begun) = (Lock::take(path).map_err(in_file)?, Instant::now());
        let stored = contents(path)
            .and_then(|bytes| bytes.map_or(Ok(Stored::Nothing), |bytes| parse(&bytes, subject, read)));
        Ok((
            Self { path: path.to_owned(), header, interval, begun, last_save: Duration::ZERO, _lock },
            stored.map_err(in_file)?,
        ))
    }

    /// When the next save is due.
    pub fn due(&self) -> Instant {
        let usual =
            (self.begun.elapsed() / 10).clamp(INTERVALS.0, INTERVALS.1).max(self.last_save * RUN_PER_SAVE);
        Instant::now() + self.interval.unwrap_or(usual).min(Duration::from_secs(u32::MAX.into()))
    }

    /// After a failure the file is as it was.
    pub fn save(&mut self, write: impl FnOnce(&mut Writer)) -> Result<(), Error> {
        let (begun, mut out) = (Instant::now(), Writer::default());
        out.bytes.clone_from(&self.header);
        write(&mut out);
        // A fixed name for the draft, so that a run that is killed leaves at most one behind.
        let saved = write_atomically_via(&self.path, &beside(&self.path, "draft"), |file| {
            file.write_all(&out.bytes).and_then(|()| file.write_all(&Sha256::digest(&out.bytes)))
        });
        self.last_save = begun.elapsed();
        saved.map_err(|error| error.in_file(&self.path.to_string_lossy()))
    }
}

/// Of a file that is no checkpoint only the beginning is read, since it may be of any size.
fn contents(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let mut file = match std::fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Ok(found) if !found.is_file() => {
            return Err(Error::input("this is a folder or a device, not a file", "choose another name"));
        }
        _ => std::fs::File::open(path).map_err(unreadable)?,
    };
    let mut bytes = Vec::new();
    (&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes != MAGIC.as_bytes() {
        return Err(Error::input("this is no checkpoint, or a damaged one", REMEDY));
    }
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(Some(bytes))
}

fn parse<T>(
    bytes: &[u8],
    subject: &Subject,
    read: impl FnOnce(&mut Reader) -> Result<T, Damaged>,
) -> Result<Stored<T>, Error> {
    let purpose = &subject.purpose;
    let damaged =
        || Error::input("the checkpoint is damaged", "restore a copy of it, or remove it to start afresh");
    let (signed, checksum) = bytes.split_last_chunk::<32>().ok_or_else(damaged)?;
    let parts: Vec<&[u8]> = signed.splitn(3, |&byte| byte == b'\n').collect();
    let ([first_line, stored_purpose, rest], true) = (&parts[..], Sha256::digest(signed)[..] == checksum[..])
    else {
        return Err(damaged());
    };
    let (fingerprint, reader, stored): (_, fn(_) -> _, fn(T) -> _) =
        match &first_line[MAGIC.len().min(first_line.len())..] {
            b"1" => (subject.matrix, Reader::of_version_1, Stored::Version1),
            version if version == VERSION.as_bytes() => (subject.fingerprint(), Reader::new, Stored::Current),
            _ => {
                return Err(Error::input(
                    "the checkpoint is of a later version",
                    "resume it with a later Tenfold",
                ));
            }
        };
    if *stored_purpose != purpose.as_bytes() {
        let message = format!(
            "the checkpoint is of `{}`, but this run is `{purpose}`",
            String::from_utf8_lossy(stored_purpose)
        );
        return Err(Error::input(message, "repeat the command that wrote it, or name another file"));
    }
    // After the purpose, since a count and a listing name one puzzle differently.
    let mut reader = reader(rest.strip_prefix(&fingerprint).ok_or_else(of_another_puzzle)?);
    read(&mut reader).ok().filter(|_| reader.bytes.is_empty()).map(stored).ok_or_else(damaged)
}
