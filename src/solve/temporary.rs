//! Files, folders and child processes that must not outlast the process.
//!
//! Each goes when it is dropped, or at [`remove_temporaries`]. After `kill -9` neither happens, so a file or folder
//! is also locked while it is in use, and the next run removes those that nobody holds.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a name has before and after its random part.
type Affixes = (&'static str, &'static str);

const DRAFT: Affixes = (".tenfold-", ".draft");
const FOLDER: Affixes = ("tenfold-", ".backend");
const RANDOM_LETTERS: usize = 10;
/// The file by which a folder is locked.
const FOLDER_LOCK: &str = "lock";

struct Live {
    paths: Vec<PathBuf>,
    children: Vec<Child>,
}

static LIVE: Mutex<Live> = Mutex::new(Live { paths: Vec::new(), children: Vec::new() });

fn live() -> MutexGuard<'static, Live> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the programs of external back ends, and removes their folders and the drafts of files that are being written.
///
/// Call it just before [`std::process::exit`], which runs no destructors. A thread that needs such a file or program
/// afterwards waits for ever.
pub fn remove_temporaries() {
    let mut live = live();
    live.children.iter_mut().for_each(end);
    live.paths.iter().for_each(|path| remove(path));
    std::mem::forget(live);
}

fn end(child: &mut Child) {
    // Either fails only if the process has gone.
    let _ = child.kill();
    let _ = child.wait();
}

fn remove(path: &Path) {
    // What cannot be removed now is left to the next run.
    let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
}

/// A file or folder that is removed when this is dropped.
pub(crate) struct Temporary {
    path: PathBuf,
    /// The file itself, or that by which the folder is locked.
    file: File,
}

impl Temporary {
    /// A new hidden file in `folder`.
    pub fn draft_in(folder: &Path) -> io::Result<Self> {
        remove_abandoned_drafts(folder);
        Self::locked(|| Ok(names(DRAFT).make_in(folder, create)?.keep()?))
    }

    /// A new private folder among the system's temporary files.
    pub fn folder() -> io::Result<Self> {
        remove_abandoned(&std::env::temp_dir(), FOLDER, |folder| folder.join(FOLDER_LOCK));
        Self::locked(|| {
            let names = &mut names(FOLDER);
            #[cfg(unix)]
            names.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let folder = names.tempdir()?;
            Ok((create(&folder.path().join(FOLDER_LOCK))?, folder.keep()))
        })
    }

    /// A new file at a path that no other run can be using.
    pub fn at(path: &Path) -> io::Result<Self> {
        Self::made_by(|| Ok((create(path)?, path.to_owned())))
    }

    /// Takes charge of a file that the caller has locked.
    pub fn adopt(file: File, path: PathBuf) -> Self {
        live().paths.push(path.clone());
        Self { path, file }
    }

    /// Nothing is made once [`remove_temporaries`] has been called.
    fn made_by(make: impl FnOnce() -> io::Result<(File, PathBuf)>) -> io::Result<Self> {
        let mut live = live();
        let (file, path) = make()?;
        live.paths.push(path.clone());
        Ok(Self { path, file })
    }

    fn locked(make: impl Fn() -> io::Result<(File, PathBuf)>) -> io::Result<Self> {
        loop {
            let made = Self::made_by(&make)?;
            match made.file.try_lock() {
                // Another run took it for abandoned before it was locked.
                Err(TryLockError::WouldBlock) => {}
                Ok(()) if !made.path.exists() => {}
                // Where there are no locks, nothing is taken for abandoned.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(made),
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self) -> &File {
        &self.file
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut live = live();
        remove(&self.path);
        live.paths.retain(|path| *path != self.path);
    }
}

fn names((prefix, suffix): Affixes) -> tempfile::Builder<'static, 'static> {
    let mut names = tempfile::Builder::new();
    names.prefix(prefix).suffix(suffix).rand_bytes(RANDOM_LETTERS);
    names
}

/// Opened by hand, since a temporary file's own permissions would hide it from other users.
fn create(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).open(path)
}

/// Removes the drafts that killed runs have left in `folder`.
pub(crate) fn remove_abandoned_drafts(folder: &Path) {
    remove_abandoned(folder, DRAFT, Path::to_owned);
}

fn remove_abandoned(folder: &Path, (prefix, suffix): Affixes, lock_of: fn(&Path) -> PathBuf) {
    let is_ours = |name: &str| {
        let random = name.strip_prefix(prefix).and_then(|rest| rest.strip_suffix(suffix)).unwrap_or_default();
        random.len() == RANDOM_LETTERS && random.bytes().all(|letter| letter.is_ascii_alphanumeric())
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_str().is_some_and(is_ours)) {
        let lock = lock_of(&entry.path());
        if fs::symlink_metadata(&lock).is_ok_and(|found| found.is_file())
            && let Ok(file) = File::options().write(true).open(&lock)
            && file.try_lock().is_ok()
        {
            remove(&entry.path());
        }
    }
}

/// A child process that does not outlive this.
pub(crate) struct Running(u32);

impl Running {
    /// On Linux the child also ends with the calling thread, however that ends.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        end_with_parent(command);
        let mut live = live();
        let child = command.spawn()?;
        let id = child.id();
        live.children.push(child);
        Ok(Self(id))
    }

    pub fn try_wait(&self) -> io::Result<Option<ExitStatus>> {
        live().children.iter_mut().find(|child| child.id() == self.0).map_or(Ok(None), Child::try_wait)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        live().children.extract_if(.., |child| child.id() == self.0).for_each(|mut child| end(&mut child));
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the standard library cannot tie a child to its parent")]
fn end_with_parent(command: &mut Command) {
    let ask = || {
        // SAFETY: this option takes a signal's number, and touches no memory.
        unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
        Ok(())
    };
    // SAFETY: one system call is safe between `fork` and `exec`.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, ask) };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_drafts_that_nobody_holds_are_taken_for_abandoned() {
        let folder = tempfile::tempdir().unwrap();
        let held = Temporary::draft_in(folder.path()).unwrap();
        let [abandoned, users] = [".tenfold-0123456789.draft", ".tenfold-my.draft"].map(|name| {
            fs::write(folder.path().join(name), "text").unwrap();
            folder.path().join(name)
        });
        drop(Temporary::draft_in(folder.path()).unwrap());
        assert!(held.path().exists() && users.exists() && !abandoned.exists());
        drop(held);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
