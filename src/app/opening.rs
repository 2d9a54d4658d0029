//! What the app opens on: the title, or what the command line or the page's address asks for.

use super::incoming;
use super::input::Device;
use super::output::Output;
use super::playing::{RunSettings, WorldView};
use super::save::{Campaign, Kinship, Outcome, Save};
use super::screens::Request;
use super::state::{App, Recorder};
use crate::content::{Pack, Source};
use crate::platform;
use crate::platform::Storage;
use crate::play::{Playback, Replay, Skill};
use crate::sim::{Setup, Workers};
use std::path::PathBuf;
use std::sync::Arc;

/// More would mostly wait on the stages that run on one.
const MOST_THREADS: usize = 8;

#[derive(Default)]
pub struct Launch {
    /// Without one or a pack, the title screen.
    pub run: Option<RunSettings>,
    pub pack: Option<PackLaunch>,
    pub recorder: Option<Recorder>,
    /// Is watched first, with the nights that follow it.
    pub replay: Option<(Playback, Vec<Replay>)>,
}

/// A pack that is named on the command line. It is kept, as a dropped one is.
pub struct PackLaunch {
    pub pack: Arc<Pack>,
    /// What it was named by.
    pub path: PathBuf,
    /// Is played alone. Without it, the first that has not been won begins with what the one before left.
    pub night: Option<String>,
    pub seed: u64,
    pub wave: Option<u32>,
    pub bot: Option<Skill>,
}

/// Needs the window to be open.
pub fn open_app(launch: Launch) -> App<Output> {
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS));
    let mut app = App::new(Output::open(), Workers::new(threads), Save::load(Storage::open()));
    if platform::is_touch_first() {
        app.input.device = Device::Touch;
    }
    match (launch.run, launch.pack) {
        (Some(run), _) => app.apply(Request::PlayUnbriefed(Box::new(run))),
        (_, Some(pack)) => open_pack(&mut app, pack),
        (None, None) => {
            let asked =
                asked_by_page(&app.save.settings.difficulty).unwrap_or_else(|cause| Some(Request::Notice(cause)));
            open_address(&mut app, incoming::follow_link().or(asked));
        }
    }
    app.mention_kept_work();
    app.recorder = launch.recorder;
    app.apply_all(launch.replay.map(|(first, later)| Request::Watch(Box::new(first), later)));
    app
}

pub fn open_pack(app: &mut App<impl WorldView>, PackLaunch { pack, path, night, seed, wave, bot }: PackLaunch) {
    let folder = incoming::pack_folder(&path);
    let id = match app.save.packs.kinship(&pack, folder.as_deref()) {
        Kinship::Same(id) | Kinship::Akin(id) => id,
        Kinship::New => app.save.packs.fresh_id(&pack.manifest.name),
    };
    let campaign = Campaign { id, pack, folder };
    app.keep_pack(&campaign);
    let (nights, reached) = (&campaign.pack.manifest.nights, app.save.progress.reached(&campaign.nights()));
    let run = match night {
        Some(night) => RunSettings::of_night(&campaign, &night, &Setup::with_seed(seed).difficulty),
        None => app.next_run(&campaign, &nights[reached % nights.len()]),
    };
    match run {
        Ok(run) => {
            let setup = Setup { seed, wave, ..run.setup };
            app.apply(Request::PlayUnbriefed(Box::new(RunSettings { setup, bot, ..run })));
        }
        Err(cause) => app.apply_all([Request::Title, Request::Notice(cause)]),
    }
}

/// The address is still there after a reload, so it must not lead past a night that is waiting to be continued.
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
    let request = match asked {
        Some(Request::Play(run)) if run.bot.is_some() || waiting.is_none() => return app.apply(Request::Play(run)),
        Some(Request::Play(run) | Request::Offer(run)) => (!is_waiting(&run)).then_some(Request::Offer(run)),
        other => other,
    };
    app.apply_all([Request::Title].into_iter().chain(request));
}

/// The night that the page's `?level=` and `?bot=` ask for.
fn asked_by_page(difficulty: &str) -> Result<Option<Request>, String> {
    let bot = platform::url_query("bot").map(|skill| skill.parse().map_err(|error| format!("?bot=: {error}")));
    let bot = bot.transpose()?;
    let Some(name) = platform::url_query("level") else { return Ok(None) };
    if Source::built_in(&name).is_none() {
        return Err(format!("There is no built-in level called \"{name}\"."));
    }
    Ok(Some(Request::Play(Box::new(RunSettings { bot, ..RunSettings::built_in(&name, difficulty)? }))))
}
