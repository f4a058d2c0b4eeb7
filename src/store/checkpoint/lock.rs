//! Keeps two runs from using one checkpoint.

use crate::model::Error;
use crate::solve::temporary::{Temporary, remove_abandoned_drafts};
use crate::store::atomic::{beside, folder, unwritable};
use same_file::Handle;
use std::fs::{File, TryLockError};
use std::path::Path;

/// The system's lock on a file beside the checkpoint, which itself is replaced at every save. However a process ends, the
/// system lets go of its locks.
pub struct Lock {
    /// The file, which is removed at the end, or else left.
    _held: Result<Temporary, File>,
}

impl Lock {
    pub fn take(checkpoint: &Path) -> Result<Self, Error> {
        let path = beside(checkpoint, "lock");
        remove_abandoned_drafts(folder(&path));
        loop {
            let file =
                File::options().create(true).truncate(false).write(true).open(&path).map_err(unwritable)?;
            match file.try_lock() {
                Ok(()) if is_named(&file, &path) => {
                    // Windows may refuse to open a name that is being removed. A file with content is not ours.
                    let is_removed = cfg!(unix) && file.metadata().is_ok_and(|found| found.len() == 0);
                    let _held = if is_removed { Ok(Temporary::adopt(file, path)) } else { Err(file) };
                    return Ok(Self { _held });
                }
                // Its last holder removed it just as it was opened here.
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    let remedy = "wait for that run to end, or name another file";
                    return Err(Error::input("the checkpoint is in use by a running process", remedy));
                }
                Err(TryLockError::Error(error)) => {
                    let message = format!("cannot lock the checkpoint: {}", error.kind());
                    return Err(Error::input(message, "keep it on a file system that has locks"));
                }
            }
        }
    }
}

fn is_named(file: &File, path: &Path) -> bool {
    match (file.try_clone().and_then(Handle::from_file), Handle::from_path(path)) {
        (Ok(open), Ok(named)) => open == named,
        _ => path.exists(),
    }
}
