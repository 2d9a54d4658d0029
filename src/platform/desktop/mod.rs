//! Linux, Windows and macOS.
//!
//! The usual crates for gamepads and sound need `-dev` packages to build on Linux, so Linux has files of its own.

pub mod clock;
#[cfg(windows)]
pub mod console;
#[cfg(target_os = "linux")]
mod drops_x11;
pub mod files;
#[cfg_attr(target_os = "linux", path = "gamepads_evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gamepads_gilrs.rs")]
pub mod gamepads;
pub mod interrupt;
mod mixer;
#[cfg_attr(target_os = "linux", path = "native_window_x11.rs")]
#[cfg_attr(target_os = "macos", path = "native_window_macos.rs")]
#[cfg_attr(windows, path = "native_window_windows.rs")]
pub mod native_window;
pub mod page;
pub mod paths;
pub mod replacement;
pub mod server;
pub mod socket;
#[cfg_attr(target_os = "linux", path = "sound_card_alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "sound_card_cpal.rs")]
mod sound_card;
pub mod speaker;
pub mod store;
pub mod stream;
pub mod terminal;
pub mod window;
