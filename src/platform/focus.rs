//! Notices when the player turns to another window or tab.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::EventHandler;

pub struct Focus {
    subscriber: usize,
}

impl Focus {
    /// Needs the window to be open.
    pub fn watch() -> Self {
        Self { subscriber: register_input_subscriber() }
    }

    /// Whether focus was lost since the last call, even if it has come back. Call it every frame.
    /// macroquad has by then released every key, button and touch.
    pub fn was_lost(&mut self) -> bool {
        let mut lost = Lost(false);
        repeat_all_miniquad_input(&mut lost, self.subscriber);
        lost.0
    }
}

struct Lost(bool);

impl EventHandler for Lost {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    // Despite its name, miniquad sends this for every loss of focus.
    fn window_minimized_event(&mut self) {
        self.0 = true;
    }
}
