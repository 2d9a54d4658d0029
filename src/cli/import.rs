//! `import`: writes a Tiled map as a level.

use super::clashes::refuse_outputs_over;
use super::out_file::OutFile;
use super::output::{printable_json, shown};
use super::{Failure, print};
use crate::content::{printable, tiled};
use crate::platform::warn;
use std::path::PathBuf;

/// More warnings than this would hide the first ones.
const WARNINGS_SHOWN: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// An orthogonal Tiled map, in XML or JSON
    map: PathBuf,
    /// A layer, or group of layers, whose tiles are walls; may be given more than once
    #[arg(long, value_name = "LAYER")]
    walls: Vec<String>,
    /// Where to write the level, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let tiled::Imported { text, warnings, files } = tiled::import_file(&args.map, &args.walls)?;
    refuse_outputs_over(&files, args.output.as_deref().as_slice())?;
    let map = shown(&args.map);
    for warning in warnings.iter().take(WARNINGS_SHOWN) {
        warn(format_args!("{map}: warning: {}", printable(warning)));
    }
    if warnings.len() > WARNINGS_SHOWN {
        warn(format_args!("and {} more", warnings.len() - WARNINGS_SHOWN));
    }
    let text = printable_json(text);
    match args.output {
        Some(path) => OutFile::create(&path)?.finish(text + "\n"),
        None => print(text),
    }
}
