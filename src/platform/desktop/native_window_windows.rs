//! Mends miniquad's window on Windows, by reading its messages first.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use macroquad::input::KeyCode;
pub use macroquad::input::is_mouse_button_down as is_button_held;
use macroquad::miniquad::window::{dpi_scale, set_ime_enabled};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture, VK_CONTROL, VK_MENU};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    AdjustWindowRect, GWL_STYLE, GetMessageTime, GetWindowPlacement, KF_EXTENDED, MSG, PM_NOREMOVE, PeekMessageW,
    PostMessageW, SPI_GETWORKAREA, STYLESTRUCT, SWP_NOACTIVATE, SWP_NOZORDER, SetWindowPlacement, SetWindowPos,
    SystemParametersInfoW, WINDOWPLACEMENT, WM_APP, WM_DROPFILES, WM_KEYDOWN, WM_KEYFIRST, WM_KEYLAST, WM_LBUTTONDOWN,
    WM_LBUTTONUP, WM_MBUTTONDOWN, WM_MBUTTONUP, WM_RBUTTONDOWN, WM_RBUTTONUP, WM_STYLECHANGING, WM_SYSKEYDOWN,
    WS_OVERLAPPEDWINDOW, WS_POPUP,
};

/// `MK_LBUTTON`, `MK_RBUTTON` and `MK_MBUTTON`.
const ANY_BUTTON: WPARAM = 0x13;
const LEFT_FULL_SCREEN: u32 = WM_APP;

thread_local! {
    static DROPPED: RefCell<Vec<PathBuf>> = RefCell::default();
    static BEFORE_FULL_SCREEN: Cell<Option<WINDOWPLACEMENT>> = Cell::default();
}

/// Call it once the window is open. `size` is in logical pixels.
pub fn adopt_window(size: [u16; 2]) {
    // It would open over W, A, S and D, and the typefaces have none of the scripts that it writes.
    set_ime_enabled(false);
    // SAFETY: this is the window's thread, and its OpenGL context is current.
    unsafe {
        let window = WindowFromDC(wglGetCurrentDC());
        centre(window, size.map(|side| (f32::from(side) * dpi_scale()) as i32));
        SetWindowSubclass(window, Some(on_message), 0, 0);
    }
}

pub fn dropped_paths() -> Vec<PathBuf> {
    DROPPED.take()
}

pub fn has_kept_focus() -> bool {
    false
}

/// Keys go by their place here, so the top row needs no help.
pub fn number_key(_key: KeyCode, _typed: char) -> Option<KeyCode> {
    None
}

/// Gives the window's inside this size, or as much of it as the desktop has room for.
unsafe fn centre(window: HWND, [width, height]: [i32; 2]) {
    let (mut frame, mut desktop) = (RECT { left: 0, top: 0, right: width, bottom: height }, RECT::default());
    // SAFETY: each call writes one `RECT`.
    unsafe {
        AdjustWindowRect(&mut frame, WS_OVERLAPPEDWINDOW, 0);
        SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut desktop).cast(), 0);
        let width = (frame.right - frame.left).min(desktop.right - desktop.left);
        let height = (frame.bottom - frame.top).min(desktop.bottom - desktop.top);
        let (left, top) = ((desktop.left + desktop.right - width) / 2, (desktop.top + desktop.bottom - height) / 2);
        SetWindowPos(window, null_mut(), left, top, width, height, SWP_NOZORDER | SWP_NOACTIVATE);
    }
}

unsafe extern "system" fn on_message(window: HWND, message: u32, w: WPARAM, l: LPARAM, _: usize, _: usize) -> LRESULT {
    // SAFETY: `w` and `l` are read as Windows documents them for each message.
    unsafe {
        match message {
            // Or a button that is let go outside the window would stay down.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if w & ANY_BUTTON == 0 => _ = ReleaseCapture(),
            // miniquad aborts on what it cannot read, and tells nobody of the rest.
            WM_DROPFILES => {
                take_drop(w as HDROP);
                return 0;
            }
            WM_KEYDOWN | WM_SYSKEYDOWN if w == usize::from(VK_CONTROL) && is_alt_gr_next(window) => return 0,
            WM_STYLECHANGING if w as i32 == GWL_STYLE => follow_full_screen(window, *(l as *const STYLESTRUCT)),
            LEFT_FULL_SCREEN => _ = BEFORE_FULL_SCREEN.take().map(|place| SetWindowPlacement(window, &place)),
            _ => {}
        }
        DefSubclassProc(window, message, w, l)
    }
}

unsafe fn take_drop(drop: HDROP) {
    // SAFETY: the handle is good until `DragFinish`, and each buffer has room for its path and a zero.
    unsafe {
        for index in 0..DragQueryFileW(drop, u32::MAX, null_mut(), 0) {
            let length = DragQueryFileW(drop, index, null_mut(), 0);
            let mut path = vec![0; length as usize + 1];
            DragQueryFileW(drop, index, path.as_mut_ptr(), length + 1);
            DROPPED.with_borrow_mut(|dropped| dropped.push(OsString::from_wide(&path[..length as usize]).into()));
        }
        DragFinish(drop);
    }
}

/// Windows sends AltGr as a left Ctrl that nobody pressed, and a right Alt at the same instant.
unsafe fn is_alt_gr_next(window: HWND) -> bool {
    let mut next = MSG::default();
    // SAFETY: it writes one `MSG`, and leaves the queue as it is.
    unsafe {
        PeekMessageW(&mut next, window, WM_KEYFIRST, WM_KEYLAST, PM_NOREMOVE) != 0
            && next.wParam == usize::from(VK_MENU)
            && (next.lParam >> 16) as u32 & KF_EXTENDED != 0
            && next.time == GetMessageTime() as u32
    }
}

/// miniquad's full screen is a popup, which it leaves at the screen's size just after changing the style back.
unsafe fn follow_full_screen(window: HWND, style: STYLESTRUCT) {
    let mut place = WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..WINDOWPLACEMENT::default() };
    // SAFETY: the window is alive, and `place` states its own size.
    unsafe {
        match [style.styleOld, style.styleNew].map(|style| style & WS_POPUP != 0) {
            [false, true] if GetWindowPlacement(window, &mut place) != 0 => BEFORE_FULL_SCREEN.set(Some(place)),
            [true, false] => _ = PostMessageW(window, LEFT_FULL_SCREEN, 0, 0),
            _ => {}
        }
    }
}
