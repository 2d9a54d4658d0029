//! Mends miniquad's window on X11, through a connection of our own to the display.

use std::error::Error;
use std::ffi::c_ulong;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use macroquad::input::{KeyCode, MouseButton, is_mouse_button_down};
use macroquad::miniquad::window::{dpi_scale, set_window_size};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, KeyButMask, Window};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::drops_x11::DropTarget;
use super::terminal::warn;

/// The place of the key left of 2, which the other nine of the top row follow.
const FIRST_OF_TOP_ROW: u8 = 10;
const NUMBER_KEYS: [KeyCode; 10] = {
    use KeyCode::{Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9};
    [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0]
};

struct Display {
    connection: RustConnection,
    root: Window,
    drops: Mutex<DropTarget>,
}

static DISPLAY: OnceLock<Display> = OnceLock::new();

/// Call it once the window is open. `size` is in logical pixels.
pub fn adopt_window(size: [u16; 2]) {
    match connect(size) {
        Ok(display) => _ = DISPLAY.set(display),
        Err(cause) => warn(format_args!("files dropped on the window may be missed: {cause}")),
    }
}

fn connect(size: [u16; 2]) -> Result<Display, Box<dyn Error>> {
    let (connection, screen) = x11rb::connect(None)?;
    let screen = &connection.setup().roots[screen];
    if dpi_scale() > 1.0 {
        let scaled = |side: u16, most: u16| ((f32::from(side) * dpi_scale()) as u32).min(most.into());
        set_window_size(scaled(size[0], screen.width_in_pixels), scaled(size[1], screen.height_in_pixels));
    }
    let root = screen.root;
    let window = find_window(&connection, root, current_drawable()?).ok_or("the window was not found")?;
    let drops = Mutex::new(DropTarget::for_window(&connection, window)?);
    Ok(Display { connection, root, drops })
}

fn current_drawable() -> Result<u32, libloading::Error> {
    // SAFETY: miniquad has loaded the library, and the signature is GLX's.
    unsafe {
        let gl = libloading::Library::new("libGL.so.1")?;
        Ok(gl.get::<unsafe extern "C" fn() -> c_ulong>("glXGetCurrentDrawable")?() as u32)
    }
}

/// miniquad keeps its window's number to itself. It is the named one from the same client as `drawable`.
fn find_window(connection: &RustConnection, under: Window, drawable: u32) -> Option<Window> {
    let is_ours = |&window: &Window| {
        let class = || connection.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 1).ok();
        (window ^ drawable) & !connection.setup().resource_id_mask == 0
            && class().and_then(|asked| asked.reply().ok()).is_some_and(|class| !class.value.is_empty())
    };
    let children = connection.query_tree(under).ok()?.reply().ok()?.children;
    let deeper = || children.iter().rev().find_map(|&child| find_window(connection, child, drawable));
    children.iter().copied().find(is_ours).or_else(deeper)
}

pub fn dropped_paths() -> Vec<PathBuf> {
    let Some(Display { connection, drops, .. }) = DISPLAY.get() else { return Vec::new() };
    drops.lock().expect("one thread takes drops").poll(connection)
}

/// macroquad forgets the buttons when the mouse leaves the window.
pub fn is_button_held(button: MouseButton) -> bool {
    let mask = match button {
        MouseButton::Left => KeyButMask::BUTTON1,
        MouseButton::Middle => KeyButMask::BUTTON2,
        MouseButton::Right => KeyButMask::BUTTON3,
        MouseButton::Unknown => return false,
    };
    let pointer = |display: &Display| display.connection.query_pointer(display.root).ok()?.reply().ok();
    is_mouse_button_down(button) || DISPLAY.get().and_then(pointer).is_some_and(|pointer| pointer.mask.contains(mask))
}

pub fn has_kept_focus() -> bool {
    false
}

/// The number key in the place of a key that typed this, if it is in the top row. AZERTY has `&é"'(` there.
pub fn number_key(key: KeyCode, typed: char) -> Option<KeyCode> {
    // The keypad and the row's own digits type the same, and are known already.
    if key != KeyCode::Unknown && !char::from_u32(key as u32).is_some_and(|named| named.is_ascii_punctuation()) {
        return None;
    }
    let asked = DISPLAY.get()?.connection.get_keyboard_mapping(FIRST_OF_TOP_ROW, NUMBER_KEYS.len() as u8);
    let row = asked.ok()?.reply().ok()?;
    let typed = typed.to_lowercase().next();
    // A key's first two symbols are those without and with Shift.
    let types_it = |symbols: &[u32]| symbols.iter().take(2).any(|&symbol| Keysym::new(symbol).key_char() == typed);
    row.keysyms.chunks(row.keysyms_per_keycode.into()).position(types_it).map(|place| NUMBER_KEYS[place])
}
