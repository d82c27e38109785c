use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use flate2::CrcWriter;
use serde::{Deserialize, Serialize};

pub(super) const MANIFEST: &str = ".oddsmith.toml";

const HEADING: &str = "# The files that oddsmith wrote here. It replaces or removes one only while it is unchanged.\n";

/// The size and CRC-32 of some bytes: enough to notice an edit, and no guard against a forgery.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checksum(String);

impl Checksum {
    fn of(mut bytes: impl Read) -> io::Result<Self> {
        let mut crc = CrcWriter::new(io::sink());
        let size = io::copy(&mut bytes, &mut crc)?;
        Ok(Self(format!("{size} bytes, crc32 {:08x}", crc.crc().sum())))
    }

    /// `None` if the file cannot be read, or is no ordinary file: to read a pipe would empty it.
    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        path.is_file().then(|| File::open(path).and_then(Self::of).ok())?
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    files: BTreeMap<String, ManifestEntry>,
}

#[derive(Serialize, Deserialize)]
struct ManifestEntry {
    command: String,
    checksum: Checksum,
}

impl Manifest {
    /// Empty if the folder has none, and `None` if some other file has its name.
    pub(super) fn read(folder: &Path) -> Option<Self> {
        let path = folder.join(MANIFEST);
        if fs::symlink_metadata(&path).is_err() {
            return Some(Self::default());
        }
        let text = path.is_file().then(|| fs::read_to_string(path).ok())??;
        let mut manifest: Self = toml::from_str(&text).ok()?;
        // A list that came with someone else's folder must not lead outside it.
        let is_here = |name: &String| Path::new(name).file_name() == Some(name.as_ref());
        manifest.files.retain(|name, _| is_here(name) && folder.join(name).exists());
        Some(manifest)
    }

    pub(super) fn lists(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    /// Whether oddsmith wrote this file of the `folder`, and it is still as it was written.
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
