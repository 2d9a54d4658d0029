//! Turns a file's bytes into text, however it was saved.

use super::diagnostics::Diagnostics;
use super::limits::FILE_BYTES;
use super::source::Document;
use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Reads UTF-8 or UTF-16, with or without a byte-order mark. Anything else is refused, not guessed at.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Diagnostics> {
    refuse_if_too_large(name, bytes.len())?;
    // Text with no mark starts with an ASCII character, which has a zero byte in UTF-16.
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, 1..=127, ..] => (UTF_16BE, 0),
        [1..=127, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or_default();
    let mut text = String::with_capacity(room);
    let (result, _) = decoder.decode_to_string_without_replacement(&bytes[mark..], &mut text, true);
    if result != DecoderResult::InputEmpty {
        let lossy = Document { name: name.into(), text: encoding.decode_without_bom_handling(&bytes[mark..]).0.into() };
        let message = format!("this is not {} text; save the file as UTF-8", encoding.name());
        return Err(Diagnostics::at(&lossy, text.len(), message));
    }
    // Tools that add a mark do not always look for one first.
    let text = text.trim_start_matches('\u{feff}');
    // Where lines end in a carriage return alone, the first comment would run to the end of the file.
    Ok(if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") })
}

pub fn refuse_if_too_large(name: &str, bytes: usize) -> Result<(), Diagnostics> {
    if bytes <= FILE_BYTES {
        return Ok(());
    }
    Err(Diagnostics::about(name, format!("the file is larger than the limit of {} MiB", FILE_BYTES >> 20), None))
}
