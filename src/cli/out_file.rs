//! A file that a command writes. It is opened before the work, so that a bad path fails at once, and it replaces
//! an older file only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::Failure;

enum Target {
    Replaced(AtomicWriteFile),
    /// A pipe, a device or a link, which a rename would destroy.
    InPlace(File),
}

impl Target {
    fn file(&mut self) -> &mut File {
        match self {
            Self::Replaced(file) => file.as_file_mut(),
            Self::InPlace(file) => file,
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

pub struct OutFile {
    path: PathBuf,
    out: BufWriter<Target>,
}

impl OutFile {
    /// Refuses to write over `input`, the file that the command reads.
    pub fn create(path: &Path, input: &Path) -> Result<OutFile, Failure> {
        if fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(input).is_ok_and(|input| input == path)) {
            return Err(format!("{}: this is the file being read, so it was not overwritten", path.display()).into());
        }
        let target = if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
            File::create(path).map(Target::InPlace)
        } else {
            AtomicWriteFile::open(path).map(Target::Replaced)
        };
        Ok(OutFile { path: path.into(), out: BufWriter::new(target.map_err(|cause| Failure::io(path, cause))?) })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        write(&mut self.out).map_err(|cause| Failure::io(&self.path, cause))
    }

    /// Writes the last of the file, and puts it in place.
    pub fn finish(mut self, rest: &[u8]) -> Result<(), Failure> {
        self.write(|out| out.write_all(rest))?;
        let finished = self.out.into_inner().map_err(io::Error::from).and_then(|target| match target {
            Target::Replaced(file) => file.commit(),
            Target::InPlace(_) => Ok(()),
        });
        finished.map_err(|cause| Failure::io(&self.path, cause))
    }
}
