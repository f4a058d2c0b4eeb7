//! Where a saved listing goes, and how a file is known again.
//!
//! A run that was killed leaves more in the file than its checkpoint knows of. A listing repeats byte for byte, so
//! the next run compares that surplus with what it would write. Nothing else can tell it from a stranger's bytes.

use super::atomic::unwritable;
use crate::model::Error;
use crate::model::fingerprint::Fingerprint;
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const BUFFER: usize = 1 << 16;
/// A file is known by so many bytes before its mark.
const TAIL: u64 = 1 << 16;

/// How far a file is known to have reached the disk.
#[derive(Clone)]
pub struct Mark {
    /// Without its folder, which may be mounted elsewhere next time.
    pub name: Vec<u8>,
    pub length: u64,
    pub tail: Fingerprint,
}

pub struct Output {
    /// What messages call it.
    label: String,
    writer: BufWriter<File>,
    /// None for a pipe, a terminal or a device.
    file: Option<Regular>,
}

struct Regular {
    path: PathBuf,
    name: Vec<u8>,
    reader: BufReader<File>,
    /// The bytes at the end that are still to be compared. The reader stands before them.
    surplus: u64,
}

impl Output {
    /// The file at `path`, or else standard output. Whatever it holds stays.
    pub fn open(path: Option<&Path>) -> Result<Self, Error> {
        let label = path.map_or("standard output".into(), |path| path.to_string_lossy().into_owned());
        let opened =
            path.map_or_else(standard_output, |path| File::options().append(true).create(true).open(path));
        let mut writer = opened.map_err(|error| unwritable(error).in_file(&label))?;
        let regular = |writer: &mut File| {
            // A shell opens standard output for writing alone.
            let path = path.map_or(PathBuf::from("/proc/self/fd/1"), Path::to_owned);
            let real = fs::canonicalize(&path).or_else(|_| fs::read_link(&path))?;
            let name = real.file_name().unwrap_or_default().as_encoded_bytes().to_vec();
            writer.seek(SeekFrom::End(0))?;
            io::Result::Ok(Regular { reader: BufReader::new(File::open(&path)?), path, name, surplus: 0 })
        };
        let is_regular = writer.metadata().is_ok_and(|found| found.is_file());
        let file = is_regular.then(|| regular(&mut writer)).transpose().map_err(|error| {
            let message = format!("cannot read the listing back, as resuming needs: {}", error.kind());
            Error::input(message, "name a readable file with `--output`").in_file(&label)
        })?;
        Ok(Self { label, writer: BufWriter::with_capacity(BUFFER, writer), file })
    }

    pub fn holds_something(&self) -> bool {
        self.file.is_some() && self.writer.get_ref().metadata().is_ok_and(|found| found.len() > 0)
    }

    pub fn has_name_of(&self, mark: &Mark) -> bool {
        self.file.as_ref().is_some_and(|file| file.name == mark.name)
    }

    pub fn refusal(&self, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::input(message, remedy).in_file(&self.label)
    }

    /// Goes on from a mark, if this is the file that it was taken of.
    pub fn rewind_to(&mut self, mark: &Mark) -> Result<bool, Error> {
        self.attempt(|output| {
            let Some(file) = &mut output.file else { return Ok(false) };
            let Some(surplus) = file.length()?.checked_sub(mark.length) else { return Ok(false) };
            let is_known = file.tail_before(mark.length)? == mark.tail;
            file.surplus = if is_known { surplus } else { 0 };
            Ok(is_known)
        })
    }

    pub fn write(&mut self, text: &str) -> Result<(), Error> {
        let known = self.attempt(|output| match &mut output.file {
            Some(file) if file.surplus > 0 => file.compare(text.as_bytes(), &mut output.writer),
            _ => Ok(Ok(0)),
        })?;
        let known = known.map_err(|length| {
            let message = format!("what follows its first {length} bytes is not the rest of this listing");
            self.refusal(message, format!("cut it to {length} bytes, and send nothing else there"))
        })?;
        self.attempt(|output| output.writer.write_all(&text.as_bytes()[known..]))
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.attempt(|output| output.writer.flush())
    }

    /// Whether an earlier run has written more than this one.
    pub fn is_behind(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.surplus > 0)
    }

    /// Has all that was written reach the disk. Only a regular file has a mark.
    pub fn settle(&mut self) -> Result<Option<Mark>, Error> {
        self.attempt(|output| {
            output.writer.flush()?;
            let Some(file) = &mut output.file else { return Ok(None) };
            output.writer.get_ref().sync_data()?;
            let length = if file.surplus > 0 { file.reader.stream_position()? } else { file.length()? };
            Ok(Some(Mark { name: file.name.clone(), length, tail: file.tail_before(length)? }))
        })
    }

    fn attempt<T>(&mut self, action: impl FnOnce(&mut Self) -> io::Result<T>) -> Result<T, Error> {
        action(self).map_err(|error| {
            let message = format!("cannot write the listing: {}", error.kind());
            self.refusal(message, "put that right, and the same command resumes it")
        })
    }
}

impl Regular {
    fn length(&self) -> io::Result<u64> {
        Ok(self.reader.get_ref().metadata()?.len())
    }

    /// Leaves the reader at `end`.
    fn tail_before(&mut self, end: u64) -> io::Result<Fingerprint> {
        let mut tail = vec![0; end.min(TAIL) as usize];
        self.reader.seek(SeekFrom::Start(end - tail.len() as u64))?;
        self.reader.read_exact(&mut tail)?;
        Ok(Sha256::digest(tail).into())
    }

    /// How much of `text` the file has already. If it has something else, the length of what is good.
    fn compare(&mut self, text: &[u8], writer: &mut BufWriter<File>) -> io::Result<Result<usize, u64>> {
        let mut found = vec![0; self.surplus.min(text.len() as u64) as usize];
        self.reader.read_exact(&mut found)?;
        self.surplus -= found.len() as u64;
        let same = found.iter().zip(text).take_while(|(found, wanted)| found == wanted).count();
        if same == found.len() {
            return Ok(Ok(same));
        }
        let begun = self.reader.stream_position()? - found.len() as u64;
        // A power cut leaves zeros where the length reached the disk and the data did not.
        if !is_blank(found[same..].chain(&mut self.reader))? {
            return Ok(Err(begun));
        }
        // Windows cannot cut a file that was opened to append.
        File::options().write(true).open(&self.path)?.set_len(begun + same as u64)?;
        writer.seek(SeekFrom::End(0))?;
        self.surplus = 0;
        Ok(Ok(same))
    }
}

fn is_blank(bytes: impl BufRead) -> io::Result<bool> {
    Ok(bytes.bytes().find(|byte| !matches!(byte, Ok(0))).transpose()?.is_none())
}

fn standard_output() -> io::Result<File> {
    io::stdout().flush()?;
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(not(any(unix, windows)))]
    let copy = io::Result::<File>::Err(io::ErrorKind::Unsupported.into());
    copy.map(File::from)
}
