//! What writing a folder needs of Unix.

use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use nix::errno::Errno;

/// Ways to say "unsupported" that the standard library has no kind for.
pub(super) const UNSUPPORTED: [i32; 2] = [Errno::ENOTSUP as i32, Errno::ENOTTY as i32];

/// Locks the folder itself, which takes no file.
pub(super) fn lock(folder: &Path) -> Result<File, TryLockError> {
    let folder = File::open(folder).map_err(TryLockError::Error)?;
    folder.try_lock().map(|()| folder)
}

pub(super) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // macOS asks for a deeper flush than a share has. The plain one still tells of a full disk.
        Err(cause) if super::is_unsupported(&cause) => Ok(nix::unistd::fsync(file)?),
        synced => synced,
    }
}

/// In a sticky folder, such as `/tmp`, a file may be writable and yet not replaceable.
pub(super) fn check_replaceable(target: &Path, new: &File) -> io::Result<()> {
    const STICKY: u32 = 0o1000;
    const ROOT: u32 = 0;
    let (Ok(old), Some(Ok(folder))) =
        (fs::symlink_metadata(target), target.parent().map(fs::metadata))
    else {
        return Ok(());
    };
    // The new file's owner is this user, as this file system knows them.
    let user = new.metadata()?.uid();
    if folder.mode() & STICKY != 0 && ![ROOT, old.uid(), folder.uid()].contains(&user) {
        return Err(io::Error::other("in this folder only its owner may replace it"));
    }
    Ok(())
}
