//! What the app opens on: the title, or what the command line or the page's address asks for.

use super::incoming;
use super::input::Device;
use super::output::Output;
use super::playing::RunSettings;
use super::save::Save;
use super::screens::Request;
use super::state::{App, Recorder};
use crate::content::Source;
use crate::platform;
use crate::platform::Storage;
use crate::play::Playback;
use crate::sim::Workers;

/// More would mostly wait on the stages that run on one.
const MOST_THREADS: usize = 8;

#[derive(Default)]
pub struct Launch {
    /// Without one, the title screen.
    pub run: Option<RunSettings>,
    pub recorder: Option<Recorder>,
    /// Is watched first.
    pub replay: Option<Playback>,
}

/// Needs the window to be open.
pub fn open_app(launch: Launch) -> App<Output> {
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS));
    let mut app = App::new(Output::open(), Workers::new(threads), Save::load(Storage::open()));
    if platform::is_touch_first() {
        app.input.device = Device::Touch;
    }
    let asked = asked_by_page(&app.save.settings.difficulty).map_err(|cause| app.notices.post(cause));
    let run = launch.run.or(asked.unwrap_or_default());
    app.apply(run.map_or(Request::Title, |run| Request::Play(Box::new(run))));
    app.recorder = launch.recorder;
    app.apply_all(launch.replay.map(|replay| Request::Watch(Box::new(replay))).or_else(incoming::follow_link));
    app
}

/// The night that the page's `?level=` and `?bot=` ask for.
fn asked_by_page(difficulty: &str) -> Result<Option<RunSettings>, String> {
    let bot = platform::url_query("bot").map(|skill| skill.parse().map_err(|error| format!("?bot=: {error}")));
    let bot = bot.transpose()?;
    let Some(name) = platform::url_query("level") else { return Ok(None) };
    if Source::built_in(&name).is_none() {
        return Err(format!("There is no built-in level called \"{name}\"."));
    }
    Ok(Some(RunSettings { bot, ..RunSettings::built_in(&name, difficulty)? }))
}
