//! Notices when the player turns to another window or tab.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::EventHandler;

use super::host::native_window::has_kept_focus;

pub struct Focus {
    subscriber: usize,
    is_held: bool,
}

impl Focus {
    /// Needs the window to be open.
    pub fn watch() -> Self {
        Self { subscriber: register_input_subscriber(), is_held: true }
    }

    /// Whether focus was lost since the last call, even if it has come back. Call it every frame.
    /// macroquad has by then released every key, button and touch.
    pub fn was_lost(&mut self) -> bool {
        let mut changes = Changes { was_lost: false, is_held: self.is_held };
        repeat_all_miniquad_input(&mut changes, self.subscriber);
        self.is_held = changes.is_held || has_kept_focus();
        changes.was_lost
    }

    /// As of the last call of [`Self::was_lost`].
    pub fn is_held(&self) -> bool {
        self.is_held
    }
}

struct Changes {
    was_lost: bool,
    is_held: bool,
}

impl EventHandler for Changes {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    // Despite their names, miniquad sends these two for every change of focus.
    fn window_minimized_event(&mut self) {
        (self.was_lost, self.is_held) = (true, false);
    }

    fn window_restored_event(&mut self) {
        self.is_held = true;
    }
}
