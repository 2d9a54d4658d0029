//! A file that a command writes. It is opened before the work, so that a bad path fails at once, and it replaces
//! an older file only when it is whole. A write that fails is told at the end, so that it stops no other output.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::mem;
use std::path::{Path, PathBuf};

use super::Failure;
use crate::platform::{Replacement, Stream};

enum Target {
    Replaced(Replacement),
    InPlace(Stream),
}

impl Target {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Replaced(file) => file,
            Self::InPlace(stream) => stream,
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

pub struct OutFile {
    path: PathBuf,
    /// The first error takes the writer's place, which gives a full disk its room back.
    out: io::Result<BufWriter<Target>>,
}

impl OutFile {
    /// The path must have passed `clashes`.
    pub fn create(path: &Path) -> Result<OutFile, Failure> {
        let target = if Stream::is_at(path) {
            Stream::open(path).map(Target::InPlace)
        } else {
            Replacement::begin(path).map(Target::Replaced)
        };
        Ok(OutFile { path: path.into(), out: Ok(BufWriter::new(target.map_err(|cause| Failure::io(path, cause))?)) })
    }

    pub fn create_if_asked(path: &Option<PathBuf>) -> Result<Option<OutFile>, Failure> {
        path.as_deref().map(OutFile::create).transpose()
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.attempt(|out| out.write_all(bytes.as_ref()));
    }

    /// Whether writes still go anywhere.
    pub fn is_open(&self) -> bool {
        self.out.is_ok()
    }

    /// A pipe whose reader has had enough is closed, but has not failed.
    pub fn has_failed(&self) -> bool {
        self.out.as_ref().is_err_and(|cause| cause.kind() != ErrorKind::BrokenPipe)
    }

    /// Lets the reader of a pipe see its end without waiting for the other outputs.
    pub fn close_if_stream(&mut self) {
        self.attempt(|out| match out.get_ref() {
            Target::Replaced(_) => Ok(()),
            Target::InPlace(_) => out.flush().and(Err(ErrorKind::BrokenPipe.into())),
        });
    }

    /// Writes the last of the file, and puts it in place.
    pub fn finish(mut self, rest: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.write(rest);
        Self::finish_all(vec![self])
    }

    /// Puts none in place unless all are whole.
    pub fn finish_all(mut files: Vec<OutFile>) -> Result<(), Failure> {
        files.iter_mut().for_each(|file| file.attempt(Write::flush));
        files.retain(|file| file.is_open() || file.has_failed());
        // One that has failed comes first, and ends it.
        files.sort_by_key(OutFile::is_open);
        files.into_iter().try_for_each(|OutFile { path, out }| {
            let finished = out.and_then(|out| match out.into_inner()? {
                Target::Replaced(file) => file.commit(),
                Target::InPlace(_) => Ok(()),
            });
            finished.map_err(|cause| Failure::io(path, cause))
        })
    }

    fn attempt(&mut self, step: impl FnOnce(&mut BufWriter<Target>) -> io::Result<()>) {
        if let Ok(Err(cause)) = self.out.as_mut().map(step) {
            // Taken apart, since a `BufWriter` that is dropped tries to write again.
            drop(mem::replace(&mut self.out, Err(cause)).map(BufWriter::into_parts));
        }
    }
}
