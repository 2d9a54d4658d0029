//! A level's file: saved whole or not at all, in the encoding that it came in, and never over someone else's work.

use crate::content::{Document, Encoding, decode, limits};
use crate::platform::replace_file;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;

#[derive(Clone)]
pub struct LevelFile {
    pub path: PathBuf,
    /// What it held when it was last read or written; `None` for a new file.
    known_text: Option<String>,
}

#[derive(Debug)]
pub enum SaveError {
    /// The file holds something that the editor has not seen.
    ChangedMeanwhile,
    Io(io::Error),
}

impl LevelFile {
    pub fn holding(path: PathBuf, level: &Document) -> Self {
        Self { path, known_text: Some(level.text.clone()) }
    }

    pub fn new(path: PathBuf) -> Self {
        Self { path, known_text: None }
    }

    pub fn is_new(&self) -> bool {
        self.known_text.is_none()
    }

    pub fn save(&mut self, text: &str) -> Result<(), SaveError> {
        let there = self.read().map_err(SaveError::Io)?.map(|bytes| decode("", &bytes).ok());
        if there.is_some_and(|there| there.is_none() || there != self.known_text) {
            return Err(SaveError::ChangedMeanwhile);
        }
        self.overwrite(text).map_err(SaveError::Io)
    }

    pub fn overwrite(&mut self, text: &str) -> io::Result<()> {
        replace_file(&self.path, &Encoding::of(&self.read()?.unwrap_or_default()).encode(text))?;
        self.known_text = Some(text.into());
        Ok(())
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
    use super::{LevelFile, SaveError};
    use crate::app::tools::editor::document::{Draft, Edit, KeyPath};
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
            let mut file = LevelFile::holding(path.clone(), &draft.source.level);
            draft.apply(&[Edit::Set(KeyPath::of("lives"), 12.into())]);
            file.save(draft.text()).unwrap();
            assert_eq!(fs::read(&path).unwrap(), encode(&LEVEL.replace('3', "12")));
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_changed_meanwhile_is_replaced_only_when_that_is_asked_for() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("level.json");
        let mut file = LevelFile::new(path.clone());
        file.save("mine").unwrap();
        fs::write(&path, "ours").unwrap();
        assert!(matches!(file.save("mine too"), Err(SaveError::ChangedMeanwhile)));
        assert!(matches!(LevelFile::new(path.clone()).save("new"), Err(SaveError::ChangedMeanwhile)));
        assert_eq!(fs::read_to_string(&path).unwrap(), "ours");
        file.overwrite("mine too").unwrap();
        file.save("and again").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "and again");
    }
}
