//! `replay`: watches a recording, or plays it again with no window and compares its checksums.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::play::open_window;
use super::simulate::paragraphs;
use super::{Failure, print, print_json};
use crate::app::{Launch, Reel};
use crate::content::printable;
use crate::play::{Replay, Report, Series, Standing};

#[derive(clap::Args)]
pub struct Args {
    /// A file that --record, the results screen or a crash wrote
    file: PathBuf,
    /// Play it with no window, and fail if the game differs from the recording
    #[arg(long)]
    verify: bool,
    /// Print each night as one line of JSON, as `simulate` does
    #[arg(long, requires = "verify")]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let series = open(&args.file)?;
    if args.verify {
        return verify(series, &args);
    }
    let reel = Reel::of(series).map_err(|cause| Failure::about(&args.file, cause))?;
    open_window(Launch { replay: Some(reel), ..Launch::default() })
}

fn open(path: &Path) -> Result<Series, Failure> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to have it refused.
    let read = File::open(path).and_then(|file| file.take(Replay::MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|cause| Failure::io(path, cause))?;
    Series::from_bytes(&bytes).map_err(|cause| Failure::about(path, cause))
}

fn verify(series: Series, args: &Args) -> Result<(), Failure> {
    let reports = Report::verified(series).map_err(|fault| Failure::about(&args.file, fault))?;
    if args.json {
        return reports.iter().try_for_each(print_json);
    }
    print(format_args!(
        "{}\nEvery checksum matches the recording.{}",
        paragraphs(&reports),
        verdict(&reports).unwrap_or_default()
    ))
}

/// What someone who is sent a Vigil wants to know.
fn verdict(reports: &[Report]) -> Option<String> {
    let (last, won) = (reports.last()?, reports.iter().filter(|night| night.is_won()).count());
    let Standing { warden, curse, daily, .. } = last.vigil.as_ref()?;
    let (name, warden, seed) = (if *daily { "daily Vigil" } else { "Vigil" }, printable(warden), last.seed);
    let fairness = if reports.iter().flat_map(|night| &night.vigil).all(|night| night.standard) {
        "It is the game that everyone gets from that seed."
    } else {
        "It is not the game that everyone gets from that seed: its version, data, difficulty or unlocked boons differ."
    };
    Some(format!("\nA {name} of seed {seed}, as {warden} at curse {curse}. Nights won: {won}. {fairness}"))
}
