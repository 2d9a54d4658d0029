//! `host`: opens a room, and begins when everyone has joined.

use super::Failure;
use super::arguments::player_count;
use super::clashes::refuse_outputs_over;
use super::course::Course;
use super::out_file::OutFile;
use super::output::uninterrupted;
use super::play::{Choices, open_recorded, start_of};
use super::room::{Unattended, WindowArgs, enter};
use crate::app::{Launch, RunSettings};
use crate::content::Source;
use crate::net::{Invitation, Role, Roster, SharedNight};
use crate::platform::{Connection, Hosting, check_display, warn};
use crate::play::{Session, Skill};
use crate::sim::Setup;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a pack, the name of a built-in one, or `vigil` [default: choose in the lobby]
    #[arg(required_if_eq("no_window", "true"))]
    level: Option<PathBuf>,
    /// The seats of the room, yours included [default: 2 with a level, and else 4]
    #[arg(long, value_name = "N", value_parser = player_count(2))]
    players: Option<u8>,
    /// Where to listen; 0.0.0.0 is every network that this machine is on
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = Hosting::default().listen)]
    listen: SocketAddr,
    /// The web build to serve [default: the folder `site` beside the program]
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Listen nowhere, and open the room on the relay at this address
    #[arg(long, value_name = "URL", conflicts_with_all = ["listen", "site"])]
    relay: Option<String>,
    /// The room's code, which anyone who guesses it can join by [default: a random one]
    #[arg(long, value_name = "CODE", value_parser = Invitation::check_code)]
    room: Option<String>,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    window: WindowArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if let Some((level, bot)) = args.level.as_ref().zip(args.choices.bot).filter(|_| args.window.no_window) {
        return run_unattended(&args, level, bot);
    }
    let start = args.level.as_ref().map(|level| start_of(level, &args.choices, args.players())).transpose()?;
    check_display()?;
    let room = Some((args.open_room()?, args.players()));
    open_recorded(Launch { start, room, ..Launch::default() }, args.choices.record)
}

fn run_unattended(args: &Args, level: &Path, bot: Skill) -> Result<(), Failure> {
    let Choices { night, wave, seed, warden, curse, record, .. } = &args.choices;
    if wave.is_some() {
        return Err(Failure::Usage("--wave needs a window".into()));
    }
    refuse_outputs_over(&Source::files(level), record.as_deref().as_slice())?;
    OutFile::create_if_asked(record)?;
    let (seed, players) = (seed.unwrap_or_else(RunSettings::fresh_seed), args.players());
    let (course, first) = Course::open(level, night.as_deref(), seed)?;
    let setup = Setup { players, wardens: warden.iter().cloned().collect(), curse: *curse, ..Setup::with_seed(seed) };
    setup.check(&first)?;
    let pack = if let Course::Nights { pack, .. } = &course { pack.clone() } else { None };

    uninterrupted(|| {
        let (connection, record) = (args.open_room()?, record.clone());
        let mut room = Unattended { connection, prints_json: args.window.json, record, known: Roster::default() };
        while room.known.people() < players {
            room.poll()?;
            room.tell_news();
            room.trouble()?;
        }
        let played = course.play(setup, bot, false, |leg| {
            let session = Session::new(leg.level.clone(), &leg.setup, None).recorded(leg.source);
            let replay = session.replay().expect("it is recorded");
            let night = SharedNight { replay, covered: 0, vigil: leg.vigil.clone(), pack: pack.clone() };
            room.connection.client.share(&night)?;
            room.play(&leg, session, |_, sim| sim.world().outcome.is_some())
        });
        played.map(drop)
    })
}

impl Args {
    fn players(&self) -> u8 {
        self.players.unwrap_or(if self.level.is_some() { 2 } else { Setup::MAX_PLAYERS })
    }

    fn open_room(&self) -> Result<Connection, Failure> {
        let (seats, code) = (self.players(), self.room.clone().unwrap_or_default());
        let mut connection = match &self.relay {
            Some(relay) => Connection::open(
                &Invitation { page: format!("{}/", relay.trim_end_matches('/')), code },
                Role::Host(seats),
            ),
            None => Connection::host(&Hosting { listen: self.listen, site: self.site.clone() }, seats, &code),
        }?;
        connection.client.pilot = self.choices.bot;
        enter(&mut connection)?;
        connection.describe_server().into_iter().for_each(warn);
        connection.invitation().into_iter().for_each(|invitation| warn(format_args!("Friends join by {invitation}")));
        Ok(connection)
    }
}
