//! What surrounds the window: the display, the clipboard, the keyboard's layout and the report of a crash.

use macroquad::input::KeyCode;

use super::terminal::warn;

/// Says why no window can be opened, where miniquad would panic.
#[cfg(target_os = "linux")]
pub fn check_display() -> Result<(), String> {
    use std::ffi::{c_char, c_void};

    let load = |name: &str, package: &str| {
        // SAFETY: these are the system libraries that miniquad is about to load.
        unsafe { libloading::Library::new(name) }.map_err(|_| {
            format!("no display: {name} is not installed (on Debian and Ubuntu: sudo apt install {package})")
        })
    };
    let Some(name) = std::env::var("DISPLAY").ok().filter(|name| !name.is_empty()) else {
        return Err("no display: DISPLAY is not set, and the window needs X11 or XWayland".to_owned());
    };
    let x11 = load("libX11.so.6", "libx11-6")?;
    // SAFETY: the signature is Xlib's, and a null name means the display in `DISPLAY`.
    unsafe {
        let open = x11.get::<unsafe extern "C" fn(*const c_char) -> *mut c_void>("XOpenDisplay");
        let open = open.map_err(|error| format!("no display: {error}"))?;
        // The connection stays open: a server with no other client resets when its last one leaves.
        if open(std::ptr::null()).is_null() {
            return Err(format!("no display: cannot connect to \"{name}\""));
        }
    }
    std::mem::forget(x11);
    for (name, package) in [("libXi.so.6", "libxi6"), ("libxkbcommon.so.0", "libxkbcommon0"), ("libGL.so.1", "libgl1")]
    {
        std::mem::forget(load(name, package)?);
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub fn check_display() -> Result<(), String> {
    Ok(())
}

/// Needs the window to be open.
pub fn copy_to_clipboard(text: &str) {
    #[cfg(target_os = "macos")]
    super::native_window::copy_to_pasteboard(text);
    #[cfg(not(target_os = "macos"))]
    macroquad::miniquad::window::clipboard_set(text);
}

/// A desktop has no box to type in, so the answer is whatever has been copied.
pub fn ask_for_text(_question: &str) -> Option<String> {
    Some(macroquad::miniquad::window::clipboard_get().unwrap_or_default())
}

/// After a panic's own message, runs `handler` and shows the player what it returns. Call it once the window is open.
pub fn on_crash(handler: impl Fn() -> Option<String> + Send + Sync + 'static) {
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        if let Some(message) = handler() {
            warn(&message);
            #[cfg(windows)]
            super::console::show_if_unseen(message);
        }
    }));
}

/// On X11 a key's code already follows the layout; on Windows and macOS miniquad does not tell.
pub fn printed_on_key(_key: KeyCode) -> Option<char> {
    None
}
