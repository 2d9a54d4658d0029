//! Reads the command line. clap's complaints repeat arguments as they came, and a file's name may be a stranger's.

use clap::Parser;
use clap::builder::RangedI64ValueParser;

use crate::content::printable;
use crate::platform::warn;
use crate::sim::Setup;

/// Prints the help or the complaint, and exits, if there is no command to run.
pub fn parse<T: Parser>() -> T {
    T::try_parse().unwrap_or_else(|complaint| {
        // The same mistake is made again in printable words, which keeps clap's own lines and colours.
        let harmless = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        if let Some(same) = T::try_parse_from(harmless).err().filter(|again| again.kind() == complaint.kind()) {
            same.exit();
        }
        warn(complaint.to_string().trim_end());
        std::process::exit(complaint.exit_code())
    })
}

/// Takes a number of players, from this many up.
pub fn player_count(least: i64) -> RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(least..=Setup::MAX_PLAYERS.into())
}
