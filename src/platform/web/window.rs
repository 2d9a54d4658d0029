//! What surrounds the canvas: the clipboard, the keyboard's layout and the report of a crash.

use super::reply;
use macroquad::input::KeyCode;

// SAFETY: the page only reads the bytes that it is pointed at, and only during the call.
unsafe extern "C" {
    safe fn window_copy(text: *const u8, length: usize);
    safe fn window_ask(question: *const u8, length: usize) -> i32;
    safe fn window_crashed(text: *const u8, length: usize);
    /// The character on the key that has `us_character` on a US layout, or 0.
    safe fn window_printed_on_key(us_character: u32) -> u32;
}

/// The page has looked for WebGL before it starts the game.
pub fn check_display() -> Result<(), String> {
    Ok(())
}

pub fn copy_to_clipboard(text: &str) {
    window_copy(text.as_ptr(), text.len());
}

/// `None` if the player cancels.
pub fn ask_for_text(question: &str) -> Option<String> {
    reply::text(window_ask(question.as_ptr(), question.len()))
}

pub fn on_crash(handler: impl Fn() -> Option<String> + Send + Sync + 'static) {
    std::panic::set_hook(Box::new(move |panic| {
        let show = |text: String| window_crashed(text.as_ptr(), text.len());
        // The cause goes first, in case the handler panics as well.
        show(panic.to_string());
        if let Some(message) = handler() {
            show(message);
        }
    }));
}

pub fn printed_on_key(key: KeyCode) -> Option<char> {
    char::from_u32(window_printed_on_key(key as u32)).filter(|&character| character != '\0')
}
