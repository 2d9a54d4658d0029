//! Decodes a PNG file of any kind.

use super::limits::{PICTURE_SIDE, PIXELS};
use crate::content::source::Foreign;
use png::{Decoder, DecodingError, Transformations};
use std::io::Cursor;

pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Rows from the top, four bytes a pixel, not premultiplied.
    pub rgba: Vec<u8>,
}

impl Picture {
    /// Reads only the header. `pixels` counts those of all the pack's pictures so far.
    pub(super) fn measure(bytes: &[u8], pixels: &mut u64) -> Result<(), String> {
        if !bytes.starts_with(b"\x89PNG") {
            let what = Foreign::of_bytes(bytes).map_or("this is not a PNG image", |foreign| foreign.cause);
            return Err(format!("{what}; export the picture as PNG"));
        }
        let (width, height) = Decoder::new(Cursor::new(bytes)).read_header_info().map_err(damaged)?.size();
        if width.max(height) > PICTURE_SIDE {
            return Err(format!("the picture is {width} by {height} pixels, and the limit is {PICTURE_SIDE} a side"));
        }
        *pixels += u64::from(width * height);
        if *pixels > PIXELS {
            return Err(format!("with this, the pack's pictures have more than the limit of {PIXELS} pixels"));
        }
        Ok(())
    }

    /// It must have been measured.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        // These are compressed too, and of no use here.
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        samples.truncate(frame.buffer_size());
        let rgba = match frame.color_type.samples() {
            1 => expand(&samples, |[grey]| [grey, grey, grey, u8::MAX]),
            2 => expand(&samples, |[grey, alpha]| [grey, grey, grey, alpha]),
            3 => expand(&samples, |[red, green, blue]| [red, green, blue, u8::MAX]),
            _ => samples,
        };
        Ok(Self { width: frame.width, height: frame.height, rgba })
    }
}

fn expand<const N: usize>(samples: &[u8], rgba: impl Fn([u8; N]) -> [u8; 4]) -> Vec<u8> {
    samples.as_chunks().0.iter().copied().map(rgba).collect::<Vec<_>>().into_flattened()
}

fn damaged(cause: DecodingError) -> String {
    match cause {
        DecodingError::IoError(_) => "the PNG image is cut short".into(),
        cause => format!("the PNG image is damaged: {cause}"),
    }
}
