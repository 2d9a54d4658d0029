//! Opens the window and runs its frames.

use super::frame::Window;
use super::opening::{Launch, open_app};
use crate::platform;
use crate::play::{Replay, crash_replay};
use macroquad::miniquad::conf::{Conf, Platform};

/// In logical pixels.
const SIZE: [u16; 2] = [1280, 720];

/// Returns when the window is closed, or at once on the web.
pub fn run(launch: Launch) -> Result<(), String> {
    platform::check_display()?;
    let conf = Conf {
        window_title: "Graveyard Shift".into(),
        window_width: SIZE[0].into(),
        window_height: SIZE[1].into(),
        high_dpi: true,
        icon: platform::window_icon(),
        platform: Platform { linux_wm_class: env!("CARGO_PKG_NAME"), ..Platform::default() },
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async {
        platform::on_crash(keep_crash_replay);
        platform::adopt_window(SIZE);
        // Closing the window goes through the last frame, which writes the save and the recording.
        macroquad::input::prevent_quit();
        let mut window = Window::new(open_app(launch));
        while window.frame() {
            macroquad::window::next_frame().await;
        }
    });
    Ok(())
}

fn keep_crash_replay() -> Option<String> {
    Some(match platform::offer_file(&format!("crash.{}", Replay::EXTENSION), &crash_replay()?) {
        Ok(place) => format!("The replay that led to this is in {place}."),
        Err(error) => format!("The replay that led to this could not be kept: {error}"),
    })
}
