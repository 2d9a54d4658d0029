//! `replay`: watches a recording, or plays it again with no window and compares its checksums.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::play::open_window;
use super::{Failure, print, print_json};
use crate::app::Launch;
use crate::play::{Playback, Replay, Report};

#[derive(clap::Args)]
pub struct Args {
    /// A file that --record, the results screen or a crash wrote
    file: PathBuf,
    /// Play it with no window, and fail if the game differs from the recording
    #[arg(long)]
    verify: bool,
    /// Print the run as one line of JSON, as `simulate` does
    #[arg(long, requires = "verify")]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let playback = open(&args.file)?;
    if args.verify {
        return verify(playback, &args);
    }
    open_window(Launch { replay: Some(playback), ..Launch::default() })
}

fn open(path: &Path) -> Result<Playback, Failure> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to have it refused.
    let read = File::open(path).and_then(|file| file.take(Replay::MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|cause| Failure::io(path, cause))?;
    Replay::from_bytes(&bytes).and_then(Playback::new).map_err(|cause| Failure::about(path, cause))
}

fn verify(playback: Playback, args: &Args) -> Result<(), Failure> {
    let sim = playback.verify().map_err(|doubt| format!("{}: {doubt}", args.file.display()))?;
    let report = Report::of(&sim);
    if args.json { print_json(&report) } else { print(format_args!("{report}\nEvery checksum matches the recording.")) }
}
