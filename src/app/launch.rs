//! Opens the window, on the title or straight into a level.

use super::frame::Window;
use super::incoming;
use super::output::Output;
use super::playing::RunSettings;
use super::save::Save;
use super::screens::Request;
use super::state::{App, Recorder};
use crate::content::Source;
use crate::platform;
use crate::platform::Storage;
use crate::play::{Playback, Replay, crash_replay};
use crate::sim::Workers;
use macroquad::miniquad::conf::Conf;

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

/// Returns when the window is closed, or at once on the web.
pub fn run(launch: Launch) -> Result<(), String> {
    platform::check_display()?;
    let conf = Conf {
        window_title: "Graveyard Shift".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async {
        platform::on_crash(keep_crash_replay);
        // Closing the window goes through the last frame, which writes the save and the recording.
        macroquad::input::prevent_quit();
        let mut window = Window::new(open_app(launch));
        while window.frame() {
            macroquad::window::next_frame().await;
        }
    });
    Ok(())
}

/// Needs the window to be open.
fn open_app(launch: Launch) -> App<Output> {
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS));
    let mut app = App::new(Output::open(), Workers::new(threads), Save::load(Storage::open()));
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

fn keep_crash_replay() -> Option<String> {
    Some(match platform::offer_file(&format!("crash.{}", Replay::EXTENSION), &crash_replay()?) {
        Ok(place) => format!("The replay that led to this is in {place}."),
        Err(error) => format!("The replay that led to this could not be kept: {error}"),
    })
}
