//! A web page. Each file imports a few functions from the script of the same name in `assets/web`.

pub mod clock;
pub mod files;
pub mod gamepads;
pub mod interrupt;
pub mod native_window;
pub mod page;
mod reply;
pub mod server;
pub mod socket;
pub mod speaker;
pub mod store;
pub mod terminal;
pub mod window;
