//! What the app opens on: the title, or what the command line or the page's address asks for.

use super::catalogue::catalogue;
use super::incoming;
use super::input::Device;
use super::output::Output;
use super::playing::{RunOptions, RunSettings, WorldView};
use super::save::{Campaign, Kinship, Outcome, Save};
use super::screens::{Reel, Request, VigilRequest};
use super::state::{App, Recorder};
use crate::content::{Pack, Source};
use crate::platform;
use crate::platform::{Connection, Storage};
use crate::sim::{Setup, Workers};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

/// More would mostly wait on the stages that run on one.
const MOST_THREADS: usize = 8;

#[derive(Default)]
pub struct Launch {
    /// Without one, the title screen or the room's lobby.
    pub start: Option<Start>,
    /// A room that is open, and for its host how many people the start waits for.
    pub room: Option<(Connection, u8)>,
    pub recorder: Option<Recorder>,
    /// Is watched first.
    pub replay: Option<Reel>,
}

#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "the command line's"))]
pub enum Start {
    Run(Box<RunSettings>),
    Pack(PackLaunch),
    Vigil(RunOptions),
}

/// A pack that is named on the command line. It is kept, as a dropped one is.
pub struct PackLaunch {
    pub pack: Arc<Pack>,
    /// What it was named by.
    pub path: PathBuf,
    /// Is played alone. Without it, the first that has not been won begins with what the one before left.
    pub night: Option<String>,
    pub wave: Option<u32>,
    pub options: RunOptions,
}

/// Needs the window to be open.
pub fn open_app(launch: Launch) -> App<Output> {
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS));
    let mut app = App::new(Output::open(), Workers::new(threads), Save::load(Storage::open()));
    if platform::is_touch_first() {
        app.input.device = Device::Touch;
    }
    match (launch.start, launch.room) {
        (start, Some((connection, people))) => {
            app.enter_room(Ok(connection));
            app.awaited = start.map(|start| (people, start));
        }
        (Some(start), None) => app.start(start),
        (None, None) => {
            let asked = asked_by_page(&platform::url_query, &app.save.settings.difficulty)
                .unwrap_or_else(|cause| Some(Request::Notice(cause)));
            open_address(&mut app, incoming::follow_invitation().or_else(incoming::follow_link).or(asked));
        }
    }
    app.mention_kept_work();
    app.recorder = launch.recorder;
    app.apply_all(launch.replay.map(|reel| Request::Watch(Box::new(reel))));
    app
}

impl<V: WorldView> App<V> {
    pub(super) fn start(&mut self, start: Start) {
        match start {
            Start::Run(run) => self.apply(Request::PlayUnbriefed(run)),
            Start::Pack(pack) => open_pack(self, pack),
            Start::Vigil(options) => self.apply(Request::Vigil(VigilRequest::Begin(options))),
        }
    }
}

pub fn open_pack(app: &mut App<impl WorldView>, PackLaunch { pack, path, night, wave, options }: PackLaunch) {
    let folder = incoming::pack_folder(&path);
    let id = match app.save.packs.kinship(&pack, folder.as_deref()) {
        Kinship::Same(id) | Kinship::Akin(id) => id,
        Kinship::New => app.save.packs.fresh_id(&pack.manifest.name),
    };
    let campaign = Campaign { id, pack, folder };
    app.keep_pack(&campaign);
    let (nights, reached) = (&campaign.pack.manifest.nights, app.save.progress.reached(&campaign.nights()));
    let run = match night {
        Some(night) => RunSettings::of_night(&campaign, &night, &Setup::with_seed(0).difficulty),
        None => app.next_run(&campaign, &nights[reached % nights.len()]),
    };
    match run.and_then(|run| options.applied_to(run)) {
        Ok(run) => {
            app.apply(Request::PlayUnbriefed(Box::new(RunSettings { setup: Setup { wave, ..run.setup }, ..run })))
        }
        Err(cause) => app.apply_all([Request::Title, Request::Notice(cause)]),
    }
}

/// The address is still there after a reload, so it must not lead past a night or a Vigil that is waiting to be continued.
pub fn open_address(app: &mut App<impl WorldView>, asked: Option<Request>) {
    let waiting = app.save.shelf.to_continue().filter(|entry| entry.summary.outcome == Outcome::Unfinished).cloned();
    let is_waiting = |run: &RunSettings| {
        waiting.as_ref().is_some_and(|entry| match &run.night {
            Some(_) => entry.summary.night == run.night,
            None => {
                app.save.load_night(entry.id).is_ok_and(|replay| replay.source().level.text == run.source.level.text)
            }
        })
    };
    let is_vigil_waiting = |options: &RunOptions| {
        let mut waiting = app.save.vigils.iter().filter(|record| record.ending.is_none());
        options.bot.is_none() && waiting.any(|record| options.seed.is_none_or(|seed| seed == record.terms.seed))
    };
    let request = match asked {
        Some(Request::Vigil(VigilRequest::Begin(options))) if is_vigil_waiting(&options) => None,
        Some(vigil @ Request::Vigil(_)) => return app.apply(vigil),
        Some(Request::Play(run)) if run.bot.is_some() || waiting.is_none() => return app.apply(Request::Play(run)),
        Some(Request::Play(run) | Request::Offer(run)) => (!is_waiting(&run)).then_some(Request::Offer(run)),
        other => other,
    };
    app.apply_all([Request::Title].into_iter().chain(request));
}

/// The night or the Vigil that the page's `?level=` asks for. `query` reads one parameter.
pub fn asked_by_page(query: &dyn Fn(&str) -> Option<String>, difficulty: &str) -> Result<Option<Request>, String> {
    let bot = query("bot").map(|skill| skill.parse().map_err(|error| format!("?bot=: {error}"))).transpose()?;
    let Some(name) = query("level") else { return Ok(None) };
    let (seed, curse) = (number(query, "seed")?, number(query, "curse")?.unwrap_or(0));
    let friends = number(query, "players")?.unwrap_or(1_u8).wrapping_sub(1);
    if friends >= Setup::MAX_PLAYERS {
        return Err(format!("?players=: a night has from 1 to {} players", Setup::MAX_PLAYERS));
    }
    let options = RunOptions { seed, warden: query("warden"), curse, bot, friends, plan: None };
    let about_address = |cause| format!("In the address, {cause}.");
    if name == "vigil" {
        options.check(catalogue()).map_err(about_address)?;
        return Ok(Some(Request::Vigil(VigilRequest::Begin(options))));
    }
    if Source::built_in(&name).is_none() {
        return Err(format!("There is no built-in level called \"{name}\"."));
    }
    let run = options.applied_to(RunSettings::built_in(&name, difficulty)?).map_err(about_address)?;
    Ok(Some(Request::Play(Box::new(run))))
}

fn number<T: FromStr>(query: &dyn Fn(&str) -> Option<String>, name: &str) -> Result<Option<T>, String> {
    let parse =
        |text: String| text.parse().map_err(|_| format!("?{name}=: \"{text}\" is not a whole number that it can take"));
    query(name).map(parse).transpose()
}
