//! Files that appear whole or not at all.

use crate::model::Error;
use crate::solve::temporary::Temporary;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

const BUFFER: usize = 1 << 16;
/// A longer chain of symbolic links is taken for a loop.
const MOST_LINKS: usize = 40;

/// Lets `fill` write a file beside `path`, and then gives it that name. After any failure `path` is as it was.
///
/// A file that is replaced keeps its permissions, and a symbolic link stays one.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<(), Error>,
) -> Result<(), Error> {
    write_with(path, Temporary::draft_in, fill)
}

/// As [`write_atomically`], by way of a draft that is the caller's alone, and may be left from an earlier run.
pub(crate) fn write_atomically_via(
    path: &Path,
    draft: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), Error> {
    // If it cannot be removed, creating it fails and says why.
    let _ = fs::remove_file(draft);
    write_with(path, |_| Temporary::at(draft), |out| fill(out).map_err(unwritable))?;
    // The new name should outlast a power cut too. Not every system can sync a folder.
    let _ = File::open(folder(draft)).and_then(|folder| folder.sync_all());
    Ok(())
}

pub(crate) fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether two paths lead to one file, which need not exist yet.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    let [one, other] = [one, other].map(real);
    // Opening a pipe would wait for its other end.
    if one.is_file() && other.is_file() && same_file::is_same_file(&one, &other).unwrap_or(false) {
        return true;
    }
    let [name, other_name] = [&one, &other].map(|path| path.file_name().unwrap_or_default());
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    (name == other_name || (ignores_case && name.eq_ignore_ascii_case(other_name)))
        && real(folder(&one)) == real(folder(&other))
}

/// A hidden file that belongs to `path`, in the folder that really holds it.
pub(crate) fn beside(path: &Path, purpose: &str) -> PathBuf {
    let real = real(path);
    real.with_file_name(format!(".{}.tenfold-{purpose}", real.file_name().unwrap_or_default().display()))
}

/// Where a path leads, even by a link to a file that does not exist yet.
fn real(path: &Path) -> PathBuf {
    let target = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
    fs::canonicalize(path).unwrap_or_else(|_| {
        std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS).last().unwrap_or_default()
    })
}

fn write_with(
    path: &Path,
    draft_in: impl FnOnce(&Path) -> io::Result<Temporary>,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<(), Error>,
) -> Result<(), Error> {
    let real = real(path);
    let old = fs::metadata(&real).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(Error::input("this is a folder or a device, not a file", "choose another name"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(Error::input("the file is read-only", "choose another name, or make it writable"));
    }
    let draft = draft_in(folder(&real)).map_err(unwritable)?;
    if let Some(old) = old {
        draft.file().set_permissions(old.permissions()).map_err(unwritable)?;
    }
    let mut out = BufWriter::with_capacity(BUFFER, draft.file());
    fill(&mut out)?;
    out.flush().and_then(|()| draft.file().sync_all()).map_err(unwritable)?;
    fs::rename(draft.path(), &real).map_err(|error| {
        let message = format!("cannot replace the file: {}", error.kind());
        Error::input(message, "close any program that has it open, or choose another name")
    })
}

pub(crate) fn unwritable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => Error::input("the folder for the file does not exist", "create it first"),
        kind => Error::input(
            format!("cannot write the file: {kind}"),
            "check that its folder is writable and has room",
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_half_way_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        fs::write(&path, "old").unwrap();
        let failed = write_atomically(&path, |out| {
            out.write_all(&[b'x'; 3 * BUFFER]).unwrap();
            Err(unwritable(io::ErrorKind::StorageFull.into()))
        });
        assert!(failed.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
