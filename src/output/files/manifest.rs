//! The manifest, `.oddsmith.toml`: a folder's list of the files that oddsmith wrote there. It is
//! how those are told from the user's own files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use flate2::CrcWriter;
use serde::{Deserialize, Serialize};

use super::{NewFile, is_ordinary_file};

pub(super) const MANIFEST: &str = ".oddsmith.toml";

const HEADING: &str = "# The files that oddsmith wrote here. It replaces or removes one only while it is unchanged.\n";

/// The size and CRC-32 of a file. That is enough to notice an edit, but not a deliberate forgery.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

/// Which command wrote a file and for which games, and the file's checksum at that time.
#[derive(Serialize, Deserialize)]
struct ManifestEntry {
    command: String,
    #[serde(default)]
    games: Vec<String>,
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
        let text = is_ordinary_file(&path).then(|| fs::read_to_string(path).ok())??;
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
        let (Some(written), path) = (self.files.get(name), folder.join(name)) else { return false };
        is_ordinary_file(&path) && Checksum::of_file(&path).as_ref() == Some(&written.checksum)
    }

    /// The files that `command` is known to have written for none but these `games`.
    pub(super) fn written_by(&self, command: &str, games: &[String]) -> Vec<String> {
        let is_for_games = |entry: &ManifestEntry| {
            !entry.games.is_empty() && entry.games.iter().all(|game| games.contains(game))
        };
        let written = self.files.iter().filter(|(_, it)| it.command == command && is_for_games(it));
        written.map(|(name, _)| name.clone()).collect()
    }

    pub(super) fn add(&mut self, command: &str, file: &NewFile) {
        let checksum = Checksum::of(&file.bytes[..]).expect("reading from memory cannot fail");
        let entry = ManifestEntry { command: command.into(), games: file.games.clone(), checksum };
        self.files.insert(file.name.clone(), entry);
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.files.remove(name);
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        format!("{HEADING}{}", toml::to_string(self).expect("it holds only strings")).into()
    }
}
