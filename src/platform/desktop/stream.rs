//! An output that is written as it comes, since it cannot be replaced: a pipe, a device, or what the shell has opened.
//! A write to a full pipe outlasts any signal, so a thread makes it, and an interrupted program stops waiting.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use super::interrupt::is_interrupted;
use super::paths::is_descriptor;

const CHUNK_BYTES: usize = 64 << 10;
/// How long an interrupted program waits for a chunk to be read.
const PATIENCE: Duration = Duration::from_millis(250);

pub struct Stream {
    chunks: Sender<Vec<u8>>,
    results: Receiver<io::Result<usize>>,
}

impl Stream {
    pub fn is_at(path: &Path) -> bool {
        is_descriptor(path) || fs::metadata(path).is_ok_and(|found| !found.is_file())
    }

    /// Write nothing more after an error: the chunk that was given up on may still be on its way.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = open_in_place(path)?;
        let ((chunks, to_write), (written, results)) = (channel::<Vec<u8>>(), channel());
        let write_each = move || to_write.iter().try_for_each(|chunk| written.send(file.write(&chunk)));
        thread::Builder::new().spawn(write_each)?;
        Ok(Self { chunks, results })
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.chunks.send(bytes[..bytes.len().min(CHUNK_BYTES)].to_vec()).map_err(io::Error::other)?;
        loop {
            match self.results.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) if !is_interrupted() => {}
                result => return result.unwrap_or(Err(ErrorKind::BrokenPipe.into())),
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Never empties the file, which the shell may have opened with `>>`.
fn open_in_place(path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    {
        use super::paths::is_same_file;
        use std::os::fd::AsFd;
        // Opened afresh, it would have a position of its own, and what is printed later would land on top of it.
        for (name, open) in [("/dev/stdout", io::stdout().as_fd()), ("/dev/stderr", io::stderr().as_fd())] {
            if is_descriptor(path) && is_same_file(path, Path::new(name)) {
                return open.try_clone_to_owned().map(File::from);
            }
        }
    }
    File::options().append(true).open(path)
}
