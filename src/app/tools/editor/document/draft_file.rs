//! A draft's file: saved whole or not at all, in the encoding that it came in, and never over someone else's work.

use super::{Contents, pack_file};
use crate::content::{Encoding, PackFiles, decode, limits};
use crate::platform::replace_file;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;

#[derive(Clone)]
pub struct DraftFile {
    /// Of a level, or of a pack's zip or folder.
    pub path: PathBuf,
    /// What it held when it was last read or written; `None` for a new file.
    known: Option<Contents>,
}

#[derive(Debug)]
pub enum SaveError {
    /// The file holds something that the editor has not seen.
    ChangedMeanwhile,
    Io(io::Error),
}

impl DraftFile {
    pub fn holding(path: PathBuf, contents: Contents) -> Self {
        Self { path, known: Some(contents) }
    }

    pub fn new(path: PathBuf) -> Self {
        Self { path, known: None }
    }

    pub fn is_new(&self) -> bool {
        self.known.is_none()
    }

    pub fn save(&mut self, contents: &Contents) -> Result<(), SaveError> {
        let would_bury = match contents {
            Contents::Pack(files) => pack_file::would_bury(&self.path, self.known_files(), files),
            Contents::Level(_) => {
                let there =
                    self.read().map_err(SaveError::Io)?.map(|bytes| decode("", &bytes).ok().map(Contents::Level));
                there.is_some_and(|there| there.is_none() || there != self.known)
            }
        };
        if would_bury { Err(SaveError::ChangedMeanwhile) } else { self.overwrite(contents).map_err(SaveError::Io) }
    }

    pub fn overwrite(&mut self, contents: &Contents) -> io::Result<()> {
        match contents {
            Contents::Pack(files) => pack_file::write(&self.path, self.known_files(), files)?,
            Contents::Level(text) => {
                replace_file(&self.path, &Encoding::of(&self.read()?.unwrap_or_default()).encode(text))?
            }
        }
        self.known = Some(contents.clone());
        Ok(())
    }

    fn known_files(&self) -> Option<&PackFiles> {
        if let Some(Contents::Pack(files)) = &self.known { Some(files) } else { None }
    }

    fn read(&self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match File::open(&self.path).and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(|_| Some(bytes)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{DraftFile, SaveError};
    use crate::app::tools::editor::document::{Contents, Draft, Edit, KeyPath};
    use crate::content::Source;
    use std::fs;
    use temp_dir::TempDir;

    const LEVEL: &str = "// Ölberg 🌙\n{\n\t\"lives\" : 3, // few\n\n\t/* tiny */ \"map\": [\"..\",],\n}\n";

    #[test]
    fn a_save_changes_the_edited_value_and_no_other_byte_in_any_encoding() {
        let encodings: [fn(&str) -> Vec<u8>; 7] = [
            |text| text.into(),
            |text| text.replace('\n', "\r\n").into(),
            |text| text.replace('\n', "\r").into(),
            |text| format!("\u{feff}{text}").into(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("level.json");
        for encode in encodings {
            fs::write(&path, encode(LEVEL)).unwrap();
            let mut draft = Draft::new(Source::open(&path).unwrap());
            let mut file = DraftFile::holding(path.clone(), draft.contents());
            draft.apply(&[Edit::Set(KeyPath::of("lives"), 12.into())]);
            file.save(&draft.contents()).unwrap();
            assert_eq!(fs::read(&path).unwrap(), encode(&LEVEL.replace('3', "12")));
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_changed_meanwhile_is_replaced_only_when_that_is_asked_for() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("level.json");
        let (mut file, level) = (DraftFile::new(path.clone()), |text: &str| Contents::Level(text.into()));
        file.save(&level("mine")).unwrap();
        fs::write(&path, "ours").unwrap();
        assert!(matches!(file.save(&level("mine too")), Err(SaveError::ChangedMeanwhile)));
        assert!(matches!(DraftFile::new(path.clone()).save(&level("new")), Err(SaveError::ChangedMeanwhile)));
        assert_eq!(fs::read_to_string(&path).unwrap(), "ours");
        file.overwrite(&level("mine too")).unwrap();
        file.save(&level("and again")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "and again");
    }
}
