//! Writes a folder of results so that no old file is ever left half replaced.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use crate::error::{Error, Result, refuse};

/// A folder that has been found fit to take some files.
pub(crate) struct OutputFolder(PathBuf);

impl OutputFolder {
    /// Makes the folder, and checks that these files can be written to it, none over an `input`.
    pub(crate) fn prepare(folder: &Path, names: &[String], inputs: &[PathBuf]) -> Result<Self> {
        let fail = |cause| Error::file("write to", folder, cause);
        if folder.exists() && !folder.is_dir() {
            return Err(fail(io::Error::other("it is a file, not a folder")));
        }
        fs::create_dir_all(folder).map_err(fail)?;
        stage(&folder.join("probe"), b"probe").map_err(fail)?;
        for path in names.iter().map(|name| folder.join(name)) {
            let Ok(target) = fs::canonicalize(&path) else { continue };
            if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target))
            {
                refuse!(
                    "--out would overwrite {}, which this run reads; choose another folder",
                    path.display()
                );
            }
            match fs::metadata(&target).map_err(|cause| Error::file("write", &path, cause))? {
                found if !found.is_file() => {
                    return Err(Error::file("write", &path, "it is not an ordinary file"));
                }
                found if found.permissions().readonly() => {
                    return Err(Error::file("write", &path, "it is read-only"));
                }
                _ => {}
            }
        }
        Ok(Self(folder.into()))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// Gets every file safely onto the disk before it replaces the first old one.
    pub(crate) fn write(&self, files: &[(String, Vec<u8>)]) -> Result<()> {
        let staged = files.iter().map(|(name, bytes)| {
            let path = self.0.join(name);
            // A link is followed, so that it is its target that gets replaced.
            let target = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
            let file =
                stage(&target, bytes).and_then(|file| file.as_file().sync_all().map(|()| file));
            Ok((file.map_err(|cause| Error::file("write", &path, cause))?, target))
        });
        for (file, target) in staged.collect::<Result<Vec<_>>>()? {
            file.persist(&target)
                .map_err(|failure| Error::file("write", &target, failure.error))?;
        }
        Ok(())
    }
}

/// A temporary file beside `target`, with the permissions that `target` has or would get.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let create = |path: &Path| fs::File::create_new(path);
    let mut file =
        Builder::new().prefix(".oddsmith-").make_in(target.parent().unwrap_or(target), create)?;
    if let Some(old) = fs::metadata(target).ok().filter(fs::Metadata::is_file) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}
