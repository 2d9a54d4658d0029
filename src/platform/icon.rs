//! The window's icon, which the build draws from the page's.

use macroquad::miniquad::conf::Icon;

/// A page names its own.
pub fn window_icon() -> Option<Icon> {
    cfg!(not(target_arch = "wasm32")).then(|| Icon {
        small: *include_bytes!(concat!(env!("OUT_DIR"), "/icon-16.rgba")),
        medium: *include_bytes!(concat!(env!("OUT_DIR"), "/icon-32.rgba")),
        big: *include_bytes!(concat!(env!("OUT_DIR"), "/icon-64.rgba")),
    })
}
