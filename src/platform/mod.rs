//! Everything that differs between a desktop and a web page, behind one set of names.
//!
//! `desktop` and `web` hold the same files with the same signatures; the files beside them are what both share.
//! Each of those is either a type that the hosts use or code that uses the host, never both.
//! Only `desktop` has what is there for the command line alone.

mod allocator;
mod clock;
mod connection;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod files;
mod focus;
mod gamepad;
mod icon;
mod keys;
mod pad_state;
mod socket_event;
mod speaker;
mod storage;
mod storage_error;
#[cfg(all(test, target_os = "linux"))]
mod storage_tests;
#[cfg(all(test, target_os = "linux"))]
pub mod subprocess;
mod watcher;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
use desktop as host;
#[cfg(target_arch = "wasm32")]
use web as host;

#[cfg(test)]
pub use allocator::allocations_on_this_thread;
pub use allocator::memory;
pub use clock::{clock_resolution, date};
pub use connection::{Connection, Traffic, page_invitation};
#[cfg(windows)]
pub use desktop::console::join_console;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{
    interrupt::{catch_interrupts, is_interrupted, postpone_interrupts},
    paths::{is_device, is_same_file},
    replacement::{Replacement, create_file},
    server::Server,
    stream::Stream,
    terminal::write_lines,
};
pub use files::ReceivedFile;
pub use focus::Focus;
pub use gamepad::{Gamepad, Pad};
pub use host::clock::now;
pub use host::files::{offer_file, pick_file, received_files, replace_file, usual_folders};
pub use host::interrupt::take_interrupt;
pub use host::native_window::{adopt_window, is_button_held, number_key};
pub use host::page::{is_touch_first, page_address, report_state, take_page_notice, url_fragment, url_query};
pub use host::server::Hosting;
pub use host::speaker::Speaker;
pub use host::terminal::warn;
pub use host::window::{ask_for_text, check_display, copy_to_clipboard, on_crash};
pub use icon::window_icon;
pub use keys::{key_name, us_character};
pub use pad_state::{PadButton, PadId};
pub use speaker::{Clip, SAMPLE_RATE, Voice};
pub use storage::Storage;
pub use storage_error::StorageError;
pub use watcher::Watcher;

/// Whether this is the web build, which has no paths, threads or way to quit.
pub const IS_WEB: bool = cfg!(target_arch = "wasm32");
