//! Writes results into the `--out` folder safely. Without `--force`, no file of the user's is
//! overwritten. No file is left half written.
//!
//! [`OutputFolder::prepare`] locks the folder and finds any problem before the long work starts.
//! [`OutputFolder::write`] writes every file under a temporary name, and only then renames them
//! into place. The manifest tells oddsmith's files from the user's.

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
            Replacement::new(&path, b"").map_err(|cause| Error::file("write", &path, cause))?;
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

    /// Writes `files`, and removes any other unchanged file that an earlier run of `command` left.
    pub(crate) fn write(&self, command: &str, files: &[(String, Vec<u8>)]) -> Result<()> {
        let names: Vec<_> = files.iter().map(|(name, _)| name.clone()).collect();
        // The user may have saved a file here while the work went on.
        let mut manifest = self.check_nothing_is_lost(&names)?;
        let is_outdated = |name: &&String| {
            !names.contains(name) && !self.is_input(name) && manifest.is_unchanged(&self.path, name)
        };
        let outdated: Vec<_> = manifest.written_by(command).filter(is_outdated).cloned().collect();
        outdated.iter().for_each(|name| manifest.remove(name));
        files.iter().for_each(|(name, bytes)| manifest.add(name, command, bytes));
        self.replace(files.iter().chain([&(MANIFEST.into(), manifest.to_bytes())]))?;
        outdated.iter().map(|name| self.path.join(name)).try_for_each(|path| {
            fs::remove_file(&path).map_err(|cause| Error::file("remove", &path, cause))
        })
    }

    /// Writes and syncs all of `files` under temporary names before renaming the first into place.
    fn replace<'a>(&self, files: impl Iterator<Item = &'a (String, Vec<u8>)>) -> Result<()> {
        let staged = files.map(|(name, bytes)| {
            let path = self.path.join(name);
            Replacement::new(&path, bytes)
                .and_then(|new| if_supported(system::sync(new.file.as_file())).map(|()| new))
                .map_err(|cause| Error::file("write", &path, cause))
        });
        for (done, new) in staged.collect::<Result<Vec<_>>>()?.into_iter().enumerate() {
            new.file.persist(&new.target).map_err(|failure| {
                let mixed =
                    if done > 0 { "; only some of the files are from this run" } else { "" };
                Error::file("write", &new.target, format!("{}{mixed}", failure.error))
            })?;
        }
        Ok(())
    }

    /// The names of the folder's CSV files that are not among `files`.
    pub(crate) fn other_tables(&self, files: &[(String, Vec<u8>)]) -> Vec<String> {
        let mut names: Vec<_> = (fs::read_dir(&self.path).into_iter().flatten().flatten())
            .map(|entry| printable(&entry.file_name().to_string_lossy()))
            .filter(|name| name.ends_with(".csv") && files.iter().all(|(own, _)| own != name))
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

/// A temporary file that is ready to be renamed to `target`.
struct Replacement {
    file: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        // A link is followed, so that it is its target that gets replaced.
        let target = match fs::canonicalize(path) {
            Ok(target) => check_writable(&target).map(|()| target)?,
            Err(_) if fs::exists(path).is_ok() => path.into(),
            Err(cause) => return Err(cause),
        };
        let file = stage(&target, bytes).map_err(|cause| match path.is_symlink() {
            true => io::Error::other(format!("it links to {}: {cause}", target.display())),
            false => cause,
        })?;
        system::check_replaceable(&target, file.as_file())?;
        Ok(Self { file, target })
    }
}

fn check_writable(target: &Path) -> io::Result<()> {
    match fs::metadata(target)? {
        found if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        found if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        // Permissions do not show owners, access lists or a spreadsheet's lock, so try opening it.
        _ => File::options().write(true).open(target).map(drop),
    }
}

/// Writes `bytes` to a temporary file beside `target`, with the permissions that `target` has or
/// would get.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    let mut file =
        Builder::new().prefix(".oddsmith-").make_in(target.parent().unwrap_or(target), create)?;
    if let Some(old) = fs::metadata(target).ok().filter(fs::Metadata::is_file) {
        if_supported(file.as_file().set_permissions(old.permissions()))?;
    }
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}
