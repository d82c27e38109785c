//! The steps of writing a folder that differ between Unix and Windows: locking it, creating and
//! syncing a file, and checking that a file can be replaced.

use std::io::{self, ErrorKind};

pub(super) use platform::{check_replaceable, create_like, lock, sync};

/// Ignores the failure of a `step` that the file system does not support, as on some network
/// shares.
pub(super) fn if_supported(step: io::Result<()>) -> io::Result<()> {
    step.or_else(|cause| if is_unsupported(&cause) { Ok(()) } else { Err(cause) })
}

fn is_unsupported(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || cause.raw_os_error().is_some_and(|code| platform::UNSUPPORTED.contains(&code))
}

#[cfg(unix)]
mod platform {
    use std::fs::{self, File, Permissions, TryLockError};
    use std::io;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
    use std::path::Path;

    use nix::errno::Errno;

    /// Error codes that mean "unsupported" but have no `ErrorKind` of their own.
    pub(crate) const UNSUPPORTED: [i32; 2] = [Errno::ENOTSUP as i32, Errno::ENOTTY as i32];

    /// Locks the folder itself, so no lock file is needed.
    pub(crate) fn lock(folder: &Path) -> Result<File, TryLockError> {
        let folder = File::open(folder).map_err(TryLockError::Error)?;
        folder.try_lock().map(|()| folder)
    }

    /// Creates a file with these `permissions`, or failing that with fewer.
    pub(crate) fn create_like(path: &Path, permissions: Permissions) -> io::Result<File> {
        let file =
            File::options().write(true).create_new(true).mode(permissions.mode()).open(path)?;
        // This gives back what the umask took away. Network drives often refuse it.
        let _ = file.set_permissions(permissions);
        Ok(file)
    }

    pub(crate) fn sync(file: &File) -> io::Result<()> {
        match file.sync_all() {
            // On macOS `sync_all` asks for a full flush, which a network share may lack. A plain
            // `fsync` still reports a full disk.
            Err(cause) if super::is_unsupported(&cause) => Ok(nix::unistd::fsync(file)?),
            synced => synced,
        }
    }

    /// Fails if `target` is someone else's file in a sticky folder, such as `/tmp`. Such a file may
    /// be writable and yet cannot be replaced.
    pub(crate) fn check_replaceable(target: &Path, new: &File) -> io::Result<()> {
        const STICKY: u32 = 0o1000;
        const ROOT: u32 = 0;
        let (Ok(old), Some(Ok(folder))) =
            (fs::symlink_metadata(target), target.parent().map(fs::metadata))
        else {
            return Ok(());
        };
        // The owner of the new file is the current user, as this file system identifies them.
        let user = new.metadata()?.uid();
        if folder.mode() & STICKY != 0 && ![ROOT, old.uid(), folder.uid()].contains(&user) {
            return Err(io::Error::other("in this folder only its owner may replace it"));
        }
        Ok(())
    }
}

#[cfg(windows)]
mod platform {
    use std::fs::{File, Permissions, TryLockError};
    use std::io;
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::Path;

    const ERROR_INVALID_FUNCTION: i32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    const ERROR_NOT_SUPPORTED: i32 = 50;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

    /// Error codes that mean "unsupported" but have no `ErrorKind` of their own.
    pub(crate) const UNSUPPORTED: [i32; 2] = [ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED];

    /// Windows cannot lock a folder, so this opens an unshared file in it, which is deleted when it
    /// is closed or the process ends.
    pub(crate) fn lock(folder: &Path) -> Result<File, TryLockError> {
        let mut options = File::options();
        options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        options.open(folder.join(".oddsmith-lock")).map_err(|cause| match cause.raw_os_error() {
            Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
            _ => TryLockError::Error(cause),
        })
    }

    /// The only permission is "read-only", and no such file is replaced, so there is none to keep.
    pub(crate) fn create_like(path: &Path, _permissions: Permissions) -> io::Result<File> {
        File::create_new(path)
    }

    pub(crate) fn sync(file: &File) -> io::Result<()> {
        file.sync_all()
    }

    /// There is nothing to check: opening the old file for writing has already found any obstacle.
    pub(crate) fn check_replaceable(_target: &Path, _new: &File) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use nix::errno::Errno::{EDQUOT, EINVAL, EIO, ENOSPC, ENOSYS, ENOTTY, EOPNOTSUPP};

    use super::*;

    #[test]
    fn a_step_may_be_unsupported_but_may_not_fail() {
        let is_passed_over = |code: nix::Error| if_supported(Err(code.into())).is_ok();
        assert_eq!(
            [nix::Error::ENOTSUP, EOPNOTSUPP, ENOSYS, ENOTTY, EINVAL].map(is_passed_over),
            [true; 5]
        );
        assert_eq!([EIO, ENOSPC, EDQUOT].map(is_passed_over), [false; 3]);
    }
}
