//! Opens the window, on the title or straight into a level.

use super::Assignment;
use super::frame::App;
use crate::content::Source;
use crate::platform;
use crate::play::{Playback, Replay, crash_replay};
use macroquad::miniquad::conf::Conf;

/// Is handed the recording whenever a night ends or is left.
pub type Recorder = Box<dyn FnMut(&[u8]) -> Result<(), String>>;

#[derive(Default)]
pub struct Launch {
    /// Without one, the title screen.
    pub assignment: Option<Assignment>,
    pub recorder: Option<Recorder>,
    /// Is watched first.
    pub replay: Option<Playback>,
}

/// Returns when the window is closed, or at once on the web.
pub fn run(launch: Launch) -> Result<(), String> {
    platform::check_display()?;
    let window = Conf {
        window_title: "Graveyard Shift".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        ..Conf::default()
    };
    macroquad::Window::from_config(window, async {
        platform::on_crash(keep_crash_replay);
        // Closing the window goes through the last frame, which writes the save and the recording.
        macroquad::input::prevent_quit();
        let mut app = App::new(launch);
        while app.frame() {
            macroquad::window::next_frame().await;
        }
    });
    Ok(())
}

/// The night that the page's `?level=` and `?bot=` ask for.
pub(super) fn asked_by_page(difficulty: &str) -> Result<Option<Assignment>, String> {
    let bot = platform::url_query("bot").map(|skill| skill.parse().map_err(|error| format!("?bot=: {error}")));
    let bot = bot.transpose()?;
    let Some(name) = platform::url_query("level") else { return Ok(None) };
    if Source::built_in(&name).is_none() {
        return Err(format!("There is no built-in level called \"{name}\"."));
    }
    Ok(Some(Assignment { bot, ..Assignment::built_in(&name, difficulty)? }))
}

fn keep_crash_replay() -> Option<String> {
    Some(match platform::offer_file(&format!("crash.{}", Replay::EXTENSION), &crash_replay()?) {
        Ok(place) => format!("The replay that led to this is in {place}."),
        Err(error) => format!("The replay that led to this could not be kept: {error}"),
    })
}
