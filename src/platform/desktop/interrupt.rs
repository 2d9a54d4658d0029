//! Ctrl+C, SIGTERM and SIGHUP. They end the program as usual, but take its unfinished files away first, and wait for
//! work that must not be lost. A second one waits for nothing.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use signal_hook::low_level::emulate_default_handler;

use super::replacement::abandon_all;

/// A flag is all that a signal can set on every system, so a thread looks at it this often.
const POLL: Duration = Duration::from_millis(20);
/// `timeout` and a closing terminal send their signal twice, which is not a person insisting.
const ECHO: Duration = Duration::from_millis(100);

/// The latest signal, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_POSTPONED: AtomicBool = AtomicBool::new(false);

/// Call it once, before any file is written.
pub fn catch_interrupts() -> io::Result<()> {
    let has_come = Arc::new(AtomicBool::new(false));
    let catch = |signal: c_int| {
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
        flag::register(signal, Arc::clone(&has_come))
    };
    catch(SIGINT)?;
    catch(SIGTERM)?;
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGXFSZ};
        if !is_under_nohup() {
            catch(SIGHUP)?;
        }
        // A write past `ulimit -f` then fails as on a full disk, and does not kill the program.
        flag::register(SIGXFSZ, Arc::default())?;
    }
    thread::Builder::new().spawn(move || watch(&has_come)).map(drop)
}

/// Until it is dropped, the first interrupt only makes [`is_interrupted`] true. The drop then ends the program.
pub struct Postponement(());

pub fn postpone_interrupts() -> Postponement {
    let was_postponed = IS_POSTPONED.swap(true, SeqCst);
    debug_assert!(!was_postponed, "postponements do not nest");
    Postponement(())
}

impl Drop for Postponement {
    fn drop(&mut self) {
        IS_POSTPONED.store(false, SeqCst);
        if is_interrupted() {
            end_program();
        }
    }
}

pub fn is_interrupted() -> bool {
    SIGNAL.load(SeqCst) != 0
}

/// True only once, so that the window asks only once about unsaved work.
pub fn take_interrupt() -> bool {
    static IS_TAKEN: AtomicBool = AtomicBool::new(false);
    is_interrupted() && !IS_TAKEN.swap(true, SeqCst)
}

fn watch(has_come: &AtomicBool) {
    let wait_for_signal = || {
        while !has_come.load(SeqCst) {
            thread::sleep(POLL);
        }
    };
    wait_for_signal();
    if IS_POSTPONED.load(SeqCst) {
        thread::sleep(ECHO);
        has_come.store(false, SeqCst);
        wait_for_signal();
    }
    end_program();
}

/// By the signal itself and not by an exit code, or a shell's loop would go on to its next command.
fn end_program() {
    let _no_more_files = abandon_all();
    emulate_default_handler(SIGNAL.load(SeqCst) as c_int).expect("a signal that every system has");
}

/// Catching SIGHUP would undo `nohup`, which has it ignored.
#[cfg(target_os = "linux")]
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|mask| mask & (1 << (signal_hook::consts::SIGHUP - 1)) != 0)
}

/// Safe code cannot ask here whether SIGHUP is ignored, but `nohup` never leaves the output on a terminal.
#[cfg(all(unix, not(target_os = "linux")))]
fn is_under_nohup() -> bool {
    !io::IsTerminal::is_terminal(&io::stderr())
}
