//! The command line, one file a command. Results go to standard output and everything else to standard error.
//! The exit code is 0 when the work was done, 1 when it could not be, and 2 for bad usage.

mod arguments;
mod bench;
mod check;
mod clashes;
mod course;
mod crash;
mod export;
mod generate;
mod host;
mod import;
mod join;
mod new;
mod opening;
mod out_file;
mod output;
mod play;
mod relay;
mod replay;
mod room;
mod run_files;
mod schema;
mod simulate;

use crate::platform::catch_interrupts;
use clap::{Parser, Subcommand};
use output::{Failure, print, print_json};
use std::process::ExitCode;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a level; with no command at all, the game opens on its title
    Play(play::Args),
    /// Open a room that friends join by a link, from a browser or the desktop
    Host(host::Args),
    /// Join a friend's room
    Join(join::Args),
    /// Serve rooms, and the page, with no game of its own
    Relay(relay::Args),
    /// Validate levels and packs, and print what each wave holds
    Check(check::Args),
    /// Have a bot play a level or a pack with no window, and report how it went
    Simulate(simulate::Args),
    /// Watch a recording, or verify it with no window
    Replay(replay::Args),
    /// Turn a Tiled map into a level
    Import(import::Args),
    /// Time the simulation tick by tick, with no window
    Bench(bench::Args),
    /// Write a commented starter level, or a starter pack
    New(new::Args),
    /// Print a generated night of a Vigil as a level
    Generate(generate::Args),
    /// Write the built-in definitions and levels to a folder, as a pack
    Export(export::Args),
    /// Print the JSON Schema of a level, for editors
    Schema,
}

/// Does what the program's arguments ask.
pub fn run() -> ExitCode {
    #[cfg(windows)]
    crate::platform::join_console();
    let Cli { command } = arguments::parse();
    if let Err(cause) = catch_interrupts() {
        return Failure::from(format!("cannot watch for Ctrl+C: {cause}")).report();
    }
    let done = command.map_or_else(play::title, |command| match command {
        Command::Play(args) => play::run(args),
        Command::Host(args) => host::run(args),
        Command::Join(args) => join::run(args),
        Command::Relay(args) => relay::run(args),
        Command::Check(args) => check::run(args),
        Command::Simulate(args) => simulate::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Import(args) => import::run(args),
        Command::Bench(args) => bench::run(args),
        Command::New(args) => new::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Export(args) => export::run(args),
        Command::Schema => schema::run(),
    });
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
