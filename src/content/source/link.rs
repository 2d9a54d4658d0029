//! A level packed into what follows the `#` of a link, which a browser never sends to a server.
//!
//! ```text
//! level=1.BASE64URL(zlib(the level's text))
//! ```

use super::document::Source;
use crate::content::diagnostics::Diagnostics;
use crate::content::limits::FILE_BYTES;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

const PREFIX: &str = "level=";
const FORMAT: u32 = 1;
const FILE_NAME: &str = "shared.json";
/// Browsers refuse an address much longer than this.
const LONGEST: usize = 1 << 20;

impl Source {
    /// `None` if it is too long for a link. A link holds the level alone, and uses the built-in definitions.
    pub fn to_link_fragment(&self) -> Option<String> {
        let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(self.level.text.as_bytes(), 9));
        Some(format!("{PREFIX}{FORMAT}.{packed}")).filter(|fragment| fragment.len() <= LONGEST)
    }

    /// `None` if the fragment is not meant as a level.
    pub fn from_link_fragment(fragment: &str) -> Option<Result<Self, Diagnostics>> {
        let text = unpack(fragment.strip_prefix(PREFIX)?).map_err(|cause| Diagnostics::about("the link", cause, None));
        Some(text.and_then(|text| Self::from_bytes(FILE_NAME, &text)))
    }
}

fn unpack(payload: &str) -> Result<Vec<u8>, String> {
    const DAMAGED: &str = "it was cut short or changed; copy the whole of it";
    let (format, packed) = payload.split_once('.').ok_or(DAMAGED)?;
    // A link in a sentence often comes with the full stop or the bracket that followed it.
    let is_foreign = |letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter);
    let packed = packed.split(is_foreign).next().unwrap_or_default();
    match format.parse::<u32>() {
        Ok(FORMAT) if packed.len() <= LONGEST => {}
        Ok(FORMAT) => return Err(format!("it is longer than the limit of {} MiB", LONGEST >> 20)),
        Ok(newer) if newer > FORMAT => return Err(format!("it is in format {newer}, which needs a newer game")),
        _ => return Err(DAMAGED.into()),
    }
    let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| DAMAGED)?;
    decompress_to_vec_zlib_with_limit(&packed, FILE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput if error.output.len() >= FILE_BYTES => {
            format!("it unpacks to more than the limit of {} MiB", FILE_BYTES >> 20)
        }
        _ => DAMAGED.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::{PREFIX, Source};
    use crate::content::limits::FILE_BYTES;
    use crate::content::source::STARTER;

    fn link_of(text: &str) -> String {
        Source::from_text("level.json", text).to_link_fragment().unwrap()
    }

    fn follow(fragment: &str) -> Result<String, String> {
        Source::from_link_fragment(fragment).unwrap().map(|source| source.level.text).map_err(|it| it.to_string())
    }

    #[test]
    fn a_link_gives_back_the_level_as_written_and_needs_no_escaping() {
        let text = format!("// 墓地 <b>\r\n{STARTER}");
        let link = link_of(&text);
        assert!(link[PREFIX.len()..].bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)));
        assert_eq!(follow(&link), Ok(text));
    }

    #[test]
    fn a_link_of_the_first_format_still_opens() {
        assert_eq!(follow("level=1.eJyrVspNLFCyilbSU4qtBQAcFAPf").unwrap(), r#"{"map":["."]}"#);
    }

    #[test]
    fn a_link_opens_with_the_punctuation_that_followed_it() {
        for tail in [".", ")", ").", "],", "%3E", "%E3%80%82", "!"] {
            assert_eq!(follow(&(link_of(STARTER) + tail)).as_deref(), Ok(STARTER), "{tail}");
        }
    }

    #[test]
    fn a_link_cut_anywhere_says_so() {
        let link = link_of(r#"{ "map": ["....", "...."] }"#);
        for end in PREFIX.len()..link.len() {
            assert!(follow(&link[..end]).unwrap_err().contains("cut short"), "{}", &link[..end]);
        }
    }

    #[test]
    fn a_newer_link_and_one_that_unpacks_too_far_are_refused() {
        assert!(follow("level=2.abc").unwrap_err().contains("newer game"));
        assert!(follow(&link_of(&" ".repeat(FILE_BYTES + 1))).unwrap_err().contains("limit of 16 MiB"));
        assert!(Source::from_link_fragment("top").is_none());
    }
}
