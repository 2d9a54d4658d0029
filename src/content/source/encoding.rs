//! Turns a file's bytes into text, however it was saved, and text back into the same kind of bytes.

use super::foreign::Foreign;
use crate::content::diagnostics::Diagnostics;
use crate::content::limits::FILE_BYTES;
use std::borrow::Cow;

/// How a file's text was saved: all that [`decode`] takes out of it. The default is plain UTF-8.
#[derive(Clone, Copy, Default)]
pub struct Encoding {
    form: Form,
    has_mark: bool,
    ends_lines_with_return: bool,
}

#[derive(Clone, Copy, Default)]
enum Form {
    #[default]
    Utf8,
    Utf16Be,
    Utf16Le,
}

impl Form {
    fn of(bytes: &[u8]) -> Self {
        // Text with no mark starts with an ASCII character, which has a zero byte in UTF-16.
        match bytes {
            [0xfe, 0xff, ..] | [0, 1..=127, ..] => Self::Utf16Be,
            [0xff, 0xfe, ..] | [1..=127, 0, ..] => Self::Utf16Le,
            _ => Self::Utf8,
        }
    }
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        Self {
            form: Form::of(bytes),
            has_mark: matches!(bytes, [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..]),
            ends_lines_with_return: bytes.contains(&b'\r') && !bytes.contains(&b'\n'),
        }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let newline = if self.ends_lines_with_return { "\r" } else { "\n" };
        let text = [if self.has_mark { "\u{feff}" } else { "" }, &text.replace('\n', newline)].concat();
        match self.form {
            Form::Utf8 => text.into_bytes(),
            Form::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Form::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark. Anything else is refused, not guessed at.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Diagnostics> {
    decode_up_to(FILE_BYTES, name, bytes)
}

pub fn decode_up_to(limit: usize, name: &str, bytes: &[u8]) -> Result<String, Diagnostics> {
    let refuse = |Foreign { cause, help }| Err(Diagnostics::about(name, cause, Some(help.into())));
    Foreign::of_bytes(bytes).map_or(Ok(()), refuse)?;
    refuse_if_too_large(name, bytes.len(), limit)?;
    let (encoding, (text, is_damaged)) = match Form::of(bytes) {
        Form::Utf16Be => ("UTF-16BE", from_utf16(bytes, u16::from_be_bytes)),
        Form::Utf16Le => ("UTF-16LE", from_utf16(bytes, u16::from_le_bytes)),
        Form::Utf8 => ("UTF-8", (String::from_utf8_lossy(bytes), str::from_utf8(bytes).is_err())),
    };
    // Tools that add a mark do not always look for one first.
    let text = text.trim_start_matches('\u{feff}');
    // Text has no use for the first control codes, though one may stray into a comment of sound JSON or XML.
    if text.contains(|letter| letter < '\t') && (is_damaged || !text.trim_start().starts_with(['{', '/', '<'])) {
        refuse(Foreign::BINARY)?;
    }
    if is_damaged {
        let place = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let message = format!("this is not {encoding} text; save the file as UTF-8");
        return Err(Diagnostics::at(name, text, place, message));
    }
    // Where lines end in a carriage return alone, the first comment would run to the end of the file.
    Ok(if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") })
}

/// The text, with a replacement character for each damaged part, and whether there was one.
/// `encoding_rs` would do this too, but brings every legacy encoding's tables into the web build.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'static, str>, bool) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let characters = characters.chain(odd_byte.iter().map(|_| None));
    let text = characters.clone().map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    (text, characters.into_iter().any(|character| character.is_none()))
}

pub fn refuse_if_too_large(name: &str, bytes: usize, limit: usize) -> Result<(), Diagnostics> {
    if bytes <= limit {
        return Ok(());
    }
    let limit = if limit >> 20 > 0 { format!("{} MiB", limit >> 20) } else { format!("{} KiB", limit >> 10) };
    Err(Diagnostics::about(name, format!("the file is larger than the limit of {limit}"), None))
}
