//! The sound card on Linux. ALSA is loaded while running, so the game neither builds against it nor needs it.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use libloading::Library;

use super::mixer::SharedMixer;
use crate::platform::SAMPLE_RATE;

const PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;
const LATENCY: Duration = Duration::from_millis(40);
const BLOCK: usize = 256;

type Pcm = *mut c_void;
type OnError = extern "C" fn();
type SetErrorHandler = unsafe extern "C" fn(OnError) -> c_int;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;
type Close = unsafe extern "C" fn(Pcm) -> c_int;

/// Never unloaded, because its plugins may have left threads behind.
// SAFETY: loading ALSA runs nothing of ours.
static ALSA: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new("libasound.so.2") }.ok());

/// ALSA would otherwise print a screenful for every card that it does not find.
extern "C" fn ignore_error() {}

/// Plays until the card goes away. The error says why none could be opened.
pub fn play(mixer: &SharedMixer) -> Result<(), String> {
    let alsa = ALSA.as_ref().ok_or("ALSA is not installed")?;
    let missing = |_| "ALSA is incomplete";
    // SAFETY: the signatures are those of alsa/pcm.h, the library outlives them, and each write is of a whole block.
    unsafe {
        let set_error_handler = alsa.get::<SetErrorHandler>("snd_lib_error_set_handler").map_err(missing)?;
        let open = alsa.get::<Open>("snd_pcm_open").map_err(missing)?;
        let set_params = alsa.get::<SetParams>("snd_pcm_set_params").map_err(missing)?;
        let write = alsa.get::<Write>("snd_pcm_writei").map_err(missing)?;
        let recover = alsa.get::<Recover>("snd_pcm_recover").map_err(missing)?;
        let close = alsa.get::<Close>("snd_pcm_close").map_err(missing)?;

        set_error_handler(ignore_error);
        let mut pcm: Pcm = std::ptr::null_mut();
        let latency = LATENCY.as_micros() as c_uint;
        if open(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
            return Err("ALSA has no default card".to_owned());
        }
        // The 1 lets ALSA resample for a card that lacks our rate.
        if set_params(pcm, FORMAT_S16_LE, ACCESS_RW_INTERLEAVED, 2, SAMPLE_RATE, 1, latency) < 0 {
            close(pcm);
            return Err("ALSA's default card cannot play in stereo".to_owned());
        }
        let mut frames = [[0.0; 2]; BLOCK];
        let mut played_until = Instant::now();
        loop {
            mixer.lock().expect("the mixer does not panic").fill(&mut frames, SAMPLE_RATE);
            let block = frames.map(|frame| frame.map(|sample| ((sample * 32_767.0) as i16).to_le()));
            let written = write(pcm, block.as_ptr().cast(), BLOCK as c_ulong);
            if written < 0 && recover(pcm, written as c_int, 1) < 0 {
                close(pcm);
                return Ok(());
            }
            throttle(&mut played_until);
        }
    }
}

/// A real card makes each write wait, but ALSA's null device would have this thread spin. The pace is 1% fast, so
/// that it never starves a card whose clock runs ahead of ours.
fn throttle(played_until: &mut Instant) {
    let now = Instant::now();
    *played_until = now.max(*played_until) + Duration::from_secs_f64(0.99 * BLOCK as f64 / f64::from(SAMPLE_RATE));
    std::thread::sleep((*played_until - now).saturating_sub(4 * LATENCY));
}
