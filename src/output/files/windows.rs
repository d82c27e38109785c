//! What writing a folder needs of Windows.

use std::fs::{File, TryLockError};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

const ERROR_INVALID_FUNCTION: i32 = 1;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_NOT_SUPPORTED: i32 = 50;
const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

/// Ways to say "unsupported" that the standard library has no kind for.
pub(super) const UNSUPPORTED: [i32; 2] = [ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED];

/// A folder cannot be locked, so this holds an unshared file, which goes when the process does.
pub(super) fn lock(folder: &Path) -> Result<File, TryLockError> {
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(folder.join(".oddsmith-lock")).map_err(|cause| match cause.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(cause),
    })
}

pub(super) fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Opening the old file to write has already found what would keep it from being replaced.
pub(super) fn check_replaceable(_target: &Path, _new: &File) -> io::Result<()> {
    Ok(())
}
