//! Mends miniquad's window on macOS: its drops, its focus and its clipboard.

use std::cell::RefCell;
use std::path::PathBuf;

use macroquad::input::KeyCode;
pub use macroquad::input::is_mouse_button_down as is_button_held;
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, Bool, Imp, Sel};
use objc2::{msg_send, sel};
use objc2_app_kit::{NSPasteboard, NSPasteboardTypeFileURL, NSPasteboardTypeString};
use objc2_foundation::{NSString, NSURL};

type OnDrop = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject) -> Bool;

thread_local! {
    static DROPPED: RefCell<Vec<PathBuf>> = RefCell::default();
}

/// Call it once the window is open. Its size is already in logical pixels here.
pub fn adopt_window(_size: [u16; 2]) {
    // miniquad's own tells nobody of what it cannot read, such as a folder.
    if let Some(method) = view().class().instance_method(sel!(performDragOperation:)) {
        // SAFETY: `OnDrop` is that method's signature.
        unsafe { method.set_implementation(std::mem::transmute::<OnDrop, Imp>(take_drop)) };
    }
}

pub fn dropped_paths() -> Vec<PathBuf> {
    DROPPED.take()
}

/// miniquad also reports a loss of focus when the window is moved, and then no return.
pub fn has_kept_focus() -> bool {
    // SAFETY: these are methods of `NSView` and `NSWindow`.
    unsafe {
        let window: Option<Retained<AnyObject>> = msg_send![view(), window];
        window.is_some_and(|window| msg_send![&*window, isKeyWindow])
    }
}

/// Keys go by their place here, so the top row needs no help.
pub fn number_key(_key: KeyCode, _typed: char) -> Option<KeyCode> {
    None
}

/// miniquad's clipboard does nothing here.
pub fn copy_to_pasteboard(text: &str) {
    let pasteboard = NSPasteboard::generalPasteboard();
    pasteboard.clearContents();
    // SAFETY: AppKit's constants never change.
    pasteboard.setString_forType(&NSString::from_str(text), unsafe { NSPasteboardTypeString });
}

fn view() -> &'static AnyObject {
    // SAFETY: the view lives as long as the game's frames run.
    unsafe { &*macroquad::miniquad::window::apple_view().cast() }
}

extern "C-unwind" fn take_drop(_view: &AnyObject, _: Sel, drag: &AnyObject) -> Bool {
    // SAFETY: `drag` is an `NSDraggingInfo`, and AppKit's constants never change.
    let (pasteboard, file_url): (Retained<NSPasteboard>, _) =
        unsafe { (msg_send![drag, draggingPasteboard], NSPasteboardTypeFileURL) };
    let urls = pasteboard.pasteboardItems().into_iter().flatten().filter_map(|item| item.stringForType(file_url));
    let paths = urls.filter_map(|url| NSURL::URLWithString(&url)?.filePathURL()?.path());
    DROPPED.with_borrow_mut(|dropped| dropped.extend(paths.map(|path| PathBuf::from(path.to_string()))));
    Bool::YES
}
