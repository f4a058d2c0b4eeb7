//! Which files in its folder a painting must not replace.

use crate::model::Error;
use crate::store::atomic::is_same_file;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// The file of a painting that holds a copy of each of its textures.
pub const MODEL: &str = "cube.glb";

/// Fails if one of `files` would replace one of `inputs`, or an image that no painting has written.
pub fn refuse_loss(folder: &Path, files: &[(PathBuf, Vec<u8>)], inputs: &[&Path]) -> Result<(), Error> {
    let earlier_model = contents(&resolved(&folder.join(MODEL)));
    for (path, bytes) in files {
        let real = resolved(path);
        let is_foreign_image = || {
            let old = contents(&real);
            image::guess_format(bytes).is_ok()
                && image::guess_format(&old).is_ok()
                && old != *bytes
                && !earlier_model.windows(old.len()).any(|part| part[0] == old[0] && part == old)
        };
        let error = if inputs.iter().any(|input| input.exists() && is_same_file(input, &real)) {
            Error::input("the output would replace this input", "choose another folder")
        } else if is_foreign_image() {
            let message = "the output would replace this image, which is not that of an earlier painting";
            Error::input(message, "choose another folder, or move the image away")
        } else {
            continue;
        };
        return Err(error.in_file(&path.to_string_lossy()));
    }
    Ok(())
}

/// Nothing, unless it is a file that can be read.
fn contents(path: &Path) -> Vec<u8> {
    path.is_file().then(|| fs::read(path).ok()).flatten().unwrap_or_default()
}

/// Where a path will lead once the folders on it have been created.
fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        // On Windows a drive alone stands for its current folder.
        if real.has_root() {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}
