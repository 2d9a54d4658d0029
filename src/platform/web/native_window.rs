//! What each desktop mends in miniquad's window. On a page, `window.js` has done that before the game starts.

use macroquad::input::KeyCode;
pub use macroquad::input::is_mouse_button_down as is_button_held;

pub fn adopt_window(_size: [u16; 2]) {}

pub fn has_kept_focus() -> bool {
    false
}

pub fn number_key(_key: KeyCode, _typed: char) -> Option<KeyCode> {
    None
}
