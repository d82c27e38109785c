//! Writes results into the `--out` folder safely. Without `--force`, no file of the user's is
//! overwritten. No file is left half written.
//!
//! [`OutputFolder::prepare`] locks the folder and finds any problem before the long work starts.
//! [`OutputFolder::write`] writes every file under a temporary name, and only then renames them
//! into place. The manifest tells oddsmith's files from the user's. A link is always the user's,
//! and is never followed.

mod manifest;
mod system;

pub(crate) use manifest::Checksum;

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use self::manifest::{MANIFEST, Manifest};
use self::system::if_supported;
use crate::error::{Error, Result, printable, refuse};

/// A file to write into the folder.
pub(crate) struct NewFile {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The games that it is about. Only a later run of all of them may remove it.
    pub games: Vec<String>,
}

/// A folder that has been checked for writing, and is locked against other runs until this is
/// dropped.
pub(crate) struct OutputFolder {
    path: PathBuf,
    /// Whether this run created the folder.
    is_new: bool,
    /// The canonical paths of the files that the run reads. These are never replaced or removed.
    inputs: Vec<PathBuf>,
    /// Whether `--force` was given, which lets any file but an input be replaced.
    force: bool,
    /// The operating system releases the lock however the process ends, so it is never stale.
    _lock: Option<File>,
}

impl OutputFolder {
    /// Creates and locks `folder`, and checks that files with these `names` can be written to it.
    pub(crate) fn prepare(
        folder: &Path,
        names: &[String],
        inputs: &[PathBuf],
        force: bool,
    ) -> Result<Self> {
        let fail = |cause| Error::file("write to", folder, cause);
        if folder.exists() && !folder.is_dir() {
            return Err(fail(io::Error::other("it is a file, not a folder")));
        }
        let is_new = !folder.exists();
        fs::create_dir_all(folder).map_err(fail)?;
        let lock = match system::lock(folder) {
            Err(TryLockError::WouldBlock) => {
                let cause = "another run is using it; wait for that one, or choose another folder";
                return Err(fail(io::Error::other(cause)));
            }
            // Some file systems cannot lock, and must still take the results.
            lock => lock.ok(),
        };
        stage(&folder.join("probe"), b"probe").map_err(fail)?;
        let inputs = inputs.iter().flat_map(fs::canonicalize).collect();
        let prepared = Self { path: folder.into(), is_new, inputs, force, _lock: lock };
        prepared.check_nothing_is_lost(names)?;
        for name in names.iter().map(String::as_str).chain([MANIFEST]) {
            // Go through every step of writing the file except the final rename.
            let path = folder.join(name);
            replacement(&path, b"").map_err(|cause| Error::file("write", &path, cause))?;
        }
        Ok(prepared)
    }

    /// Refuses if one of `names` is a file that the run reads or, unless forced, a file of the
    /// user's. Otherwise returns the folder's manifest.
    fn check_nothing_is_lost(&self, names: &[String]) -> Result<Manifest> {
        if let Some(name) = names.iter().find(|name| self.is_input(name)) {
            let path = self.path.join(name);
            refuse!(
                "--out would overwrite {}, which this run reads; choose another folder",
                path.display()
            );
        }
        let manifest = Manifest::read(&self.path);
        let foreign_manifest = manifest.is_none().then_some(MANIFEST);
        let manifest = manifest.unwrap_or_default();
        let is_users = |name: &&str| {
            let path = self.path.join(name);
            (path.is_file() || path.is_symlink()) && !manifest.is_unchanged(&self.path, name)
        };
        let users = names.iter().map(String::as_str).filter(is_users).chain(foreign_manifest);
        let users: Vec<_> = users.filter(|_| !self.force).collect();
        let Some((&first, others)) = users.split_first() else { return Ok(manifest) };
        let why = match manifest.lists(first) {
            _ if self.path.join(first).is_symlink() => "is a link",
            true => "has been changed since oddsmith wrote it",
            false => "oddsmith has no record of writing",
        };
        let (likewise, them) = match others {
            [] => (String::new(), "it"),
            _ => (format!(", and also {}", others.join(", ")), "them"),
        };
        refuse!(
            "--out would overwrite {}, which {why}{likewise}. Choose another folder, or add --force \
             to replace {them}",
            self.path.join(first).display()
        )
    }

    fn is_input(&self, name: &str) -> bool {
        fs::canonicalize(self.path.join(name)).is_ok_and(|target| self.inputs.contains(&target))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes `files`. Returns the names of the outdated files, for the caller to [`Self::remove`]:
    /// those that an earlier run of `command` left for the same `games`, if they are unchanged.
    pub(crate) fn write(
        &self,
        command: &str,
        games: &[String],
        files: &[NewFile],
    ) -> Result<Vec<String>> {
        let names: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
        // The user may have saved a file here while the work went on.
        let mut manifest = self.check_nothing_is_lost(&names)?;
        let mut outdated = manifest.written_by(command, games);
        outdated.retain(|name| {
            !names.contains(name) && !self.is_input(name) && manifest.is_unchanged(&self.path, name)
        });
        for name in &outdated {
            manifest.remove(name);
        }
        for file in files {
            manifest.add(command, file);
        }
        let contents = files.iter().map(|file| (&*file.name, &*file.bytes));
        self.replace(contents.chain([(MANIFEST, &*manifest.to_bytes())]))?;
        Ok(outdated)
    }

    pub(crate) fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        fs::remove_file(&path).map_err(|cause| Error::file("remove", &path, cause))
    }

    /// Writes and syncs all of `files` under temporary names before renaming the first into place.
    fn replace<'a>(&self, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<()> {
        let mut staged = Vec::new();
        for (name, bytes) in files {
            let path = self.path.join(name);
            let fail = |cause| Error::file("write", &path, cause);
            let file = replacement(&path, bytes).map_err(fail)?;
            if_supported(system::sync(file.as_file())).map_err(fail)?;
            staged.push((file, path));
        }
        for (done, (file, path)) in staged.into_iter().enumerate() {
            let mixed = if done > 0 { "; only some of the files are from this run" } else { "" };
            file.persist(&path).map_err(|failed| {
                Error::file("write", &path, format!("{}{mixed}", failed.error))
            })?;
        }
        Ok(())
    }

    /// The names of the folder's CSV files that are not among `files`.
    pub(crate) fn other_tables(&self, files: &[NewFile]) -> Vec<String> {
        let mut names: Vec<_> = (fs::read_dir(&self.path).into_iter().flatten().flatten())
            .map(|entry| printable(&entry.file_name().to_string_lossy()))
            .filter(|name| name.ends_with(".csv") && files.iter().all(|own| own.name != *name))
            .collect();
        names.sort();
        names
    }
}

/// Removes the folder if this run created it and then wrote nothing.
impl Drop for OutputFolder {
    fn drop(&mut self) {
        if self.is_new {
            // This fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// Writes `bytes` to a temporary file that is ready to be renamed to `target`.
fn replacement(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    check_writable(target)?;
    let file = stage(target, bytes)?;
    system::check_replaceable(target, file.as_file())?;
    Ok(file)
}

/// Whether `path` is a file, and not a link to one.
fn is_ordinary_file(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|found| found.is_file())
}

fn check_writable(target: &Path) -> io::Result<()> {
    let found = match fs::symlink_metadata(target) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
        found => found?,
    };
    if found.is_symlink() {
        // It is the link that gets replaced, so what it leads to does not matter.
        Ok(())
    } else if !found.is_file() {
        Err(io::Error::other("it is not an ordinary file"))
    } else if found.permissions().readonly() {
        Err(io::Error::other("it is read-only"))
    } else {
        // Permissions do not show owners, access lists or a spreadsheet's lock, so try opening it.
        File::options().write(true).open(target).map(drop)
    }
}

/// Writes `bytes` to a temporary file beside `target`, with the permissions that `target` has or
/// would get.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let old = fs::symlink_metadata(target).ok().filter(fs::Metadata::is_file);
    let create = |path: &Path| match &old {
        Some(old) => system::create_like(path, old.permissions()),
        None => File::create_new(path),
    };
    let mut file =
        Builder::new().prefix(".oddsmith-").make_in(target.parent().unwrap_or(target), create)?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}
