//! The manifest, `.oddsmith.toml`: a folder's list of the files that oddsmith wrote there. It is
//! how those are told from the user's own files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use flate2::CrcWriter;
use serde::{Deserialize, Serialize};

pub(super) const MANIFEST: &str = ".oddsmith.toml";

const HEADING: &str = "# The files that oddsmith wrote here. It replaces or removes one only while it is unchanged.\n";

/// The size and CRC-32 of a file. That is enough to notice an edit, but not a deliberate forgery.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checksum(String);

impl Checksum {
    fn of(mut bytes: impl Read) -> io::Result<Self> {
        let mut crc = CrcWriter::new(io::sink());
        let size = io::copy(&mut bytes, &mut crc)?;
        Ok(Self(format!("{size} bytes, crc32 {:08x}", crc.crc().sum())))
    }

    /// Returns `None` if the file cannot be read or is not an ordinary file. Reading a pipe would
    /// empty it.
    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        path.is_file().then(|| File::open(path).and_then(Self::of).ok())?
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    files: BTreeMap<String, ManifestEntry>,
}

/// Which command wrote a file, and the file's checksum at that time.
#[derive(Serialize, Deserialize)]
struct ManifestEntry {
    command: String,
    checksum: Checksum,
}

impl Manifest {
    /// Reads the manifest of `folder`, which is empty if there is none. Returns `None` if something
    /// that is not a manifest has the manifest's name.
    pub(super) fn read(folder: &Path) -> Option<Self> {
        let path = folder.join(MANIFEST);
        if fs::symlink_metadata(&path).is_err() {
            return Some(Self::default());
        }
        let text = path.is_file().then(|| fs::read_to_string(path).ok())??;
        let mut manifest: Self = toml::from_str(&text).ok()?;
        // A manifest may come with someone else's folder, so ignore names that lead outside it.
        let is_here = |name: &String| Path::new(name).file_name() == Some(name.as_ref());
        manifest.files.retain(|name, _| is_here(name) && folder.join(name).exists());
        Some(manifest)
    }

    pub(super) fn lists(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    /// Whether oddsmith wrote the file `name` in `folder`, and nobody has changed it since.
    pub(super) fn is_unchanged(&self, folder: &Path, name: &str) -> bool {
        let now = || Checksum::of_file(&folder.join(name));
        self.files.get(name).is_some_and(|written| now().as_ref() == Some(&written.checksum))
    }

    pub(super) fn written_by(&self, command: &str) -> impl Iterator<Item = &String> {
        self.files.iter().filter(move |(_, it)| it.command == command).map(|(name, _)| name)
    }

    pub(super) fn add(&mut self, name: &str, command: &str, bytes: &[u8]) {
        let checksum = Checksum::of(bytes).expect("reading from memory cannot fail");
        self.files.insert(name.into(), ManifestEntry { command: command.into(), checksum });
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.files.remove(name);
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        format!("{HEADING}{}", toml::to_string(self).expect("it holds only strings")).into()
    }
}
