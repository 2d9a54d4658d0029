//! Where text goes on Windows, when the program is marked as one with no console of its own.
//!
//! cmd.exe does not wait for such a program, so the package also holds an unmarked copy, `graveyard-shift.com`, which
//! a terminal finds first. See `scripts/mark_as_windowed.py`.

use std::ptr::null_mut;

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};
use windows_sys::w;

/// Prints to the terminal that started the program, if one did. Call it before anything is printed.
pub fn join_console() {
    // SAFETY: the handles are the process's own, and nothing has used them yet.
    unsafe {
        let given = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|name| (name, GetStdHandle(name)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching may have undone the shell's redirections.
        for (name, handle) in given.into_iter().filter(|(_, handle)| !handle.is_null()) {
            SetStdHandle(name, handle);
        }
    }
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        show_if_unseen(format!("The game has crashed.\n\n{panic}"));
    }));
}

/// Shows in a box what was just printed, if it went nowhere.
pub fn show_if_unseen(text: String) {
    // SAFETY: it only reads the handle.
    if unsafe { GetStdHandle(STD_ERROR_HANDLE) }.is_null() {
        let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
        // SAFETY: both texts end in a zero, and outlive the call.
        let show = move || unsafe {
            MessageBoxW(null_mut(), text.as_ptr(), w!("Graveyard Shift"), MB_ICONERROR | MB_SETFOREGROUND)
        };
        // On this thread, the box would pass the window's messages to a game that has crashed.
        let _ = std::thread::spawn(show).join();
    }
}
