//! Turns a file's bytes into text, however it was saved.

use super::diagnostics::Diagnostics;
use super::limits::FILE_BYTES;
use super::source::Document;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Reads UTF-8 or UTF-16, with or without a byte-order mark. Anything else is refused, not guessed at.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Diagnostics> {
    decode_up_to(FILE_BYTES, name, bytes)
}

pub fn decode_up_to(limit: usize, name: &str, bytes: &[u8]) -> Result<String, Diagnostics> {
    refuse_if_too_large(name, bytes.len(), limit)?;
    // Text with no mark starts with an ASCII character, which has a zero byte in UTF-16.
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, 1..=127, ..] => (UTF_16BE, 0),
        [1..=127, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if is_damaged {
        let place = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let message = format!("this is not {} text; save the file as UTF-8", encoding.name());
        return Err(Diagnostics::at(&Document { name: name.into(), text: text.into() }, place, message));
    }
    // Tools that add a mark do not always look for one first.
    let text = text.trim_start_matches('\u{feff}');
    // Where lines end in a carriage return alone, the first comment would run to the end of the file.
    Ok(if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") })
}

pub fn refuse_if_too_large(name: &str, bytes: usize, limit: usize) -> Result<(), Diagnostics> {
    if bytes <= limit {
        return Ok(());
    }
    Err(Diagnostics::about(name, format!("the file is larger than the limit of {} MiB", limit >> 20), None))
}
