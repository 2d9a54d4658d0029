//! A level packed into what follows the `#` of a link, which a browser never sends to a server.
//!
//! ```text
//! level=1.BASE64URL(zlib(the level's text))
//! level=2.BASE64URL(zlib(JSON of `Bundle`))    only for a level that includes files or has a pack's definitions
//! ```

use super::built_in::DEFINITIONS;
use super::document::{Document, InPack, Source};
use super::includes::gather;
use crate::content::diagnostics::Diagnostics;
use crate::content::limits::FILE_BYTES;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const PREFIX: &str = "level=";
const LEVEL_ALONE: u32 = 1;
const BUNDLED: u32 = 2;
const DAMAGED: &str = "it was cut short or changed; copy the whole of it";
const FILE_NAME: &str = "shared.json";
/// Browsers refuse an address much longer than this.
const LONGEST: usize = 1 << 20;

/// Its keys are permanent. It names no folder of the sender's.
#[derive(Serialize, Deserialize)]
struct Bundle {
    level: String,
    /// The name of its pack, and the text of each of the pack's files of definitions.
    pack: Option<(String, BTreeMap<String, String>)>,
    included: BTreeMap<String, String>,
}

impl Source {
    /// `None` if it is too long for a link. A link holds no picture, no sound and no file of a `data/` folder.
    pub fn to_link_fragment(&self) -> Option<String> {
        let (format, bytes) = match self.added_bytes() {
            0 => (LEVEL_ALONE, self.level.text.clone().into_bytes()),
            _ => (BUNDLED, serde_json::to_vec(&Bundle::of(self)).ok()?),
        };
        let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&bytes, 9));
        Some(format!("{PREFIX}{format}.{packed}")).filter(|fragment| fragment.len() <= LONGEST)
    }

    /// `None` if the fragment is not meant as a level.
    pub fn from_link_fragment(fragment: &str) -> Option<Result<Self, Diagnostics>> {
        let refusal = |cause: &str| Diagnostics::about("the link", cause, None);
        Some(match unpack(fragment.strip_prefix(PREFIX)?) {
            Ok((LEVEL_ALONE, text)) => Self::from_bytes(FILE_NAME, &text),
            Ok((_, json)) => serde_json::from_slice(&json).map(Bundle::into_source).map_err(|_| refusal(DAMAGED)),
            Err(cause) => Err(refusal(&cause)),
        })
    }
}

impl Bundle {
    fn of(source: &Source) -> Self {
        let by_file =
            |Document { name, text }: &Document| (name.rsplit('/').next().unwrap_or(name).into(), text.clone());
        let included = source.included.iter().filter_map(|(path, text)| Some((path.clone(), text.clone().ok()?)));
        Self {
            level: source.level.text.clone(),
            pack: source.pack.as_ref().map(|pack| (pack.name.clone(), pack.definitions.iter().map(by_file).collect())),
            included: included.collect(),
        }
    }

    fn into_source(self) -> Source {
        let pack = self.pack.map(|(name, mut files)| {
            let document =
                |&(file, _): &(&str, _)| files.remove_entry(file).map(|(name, text)| Document { name, text });
            InPack { name, definitions: DEFINITIONS.iter().filter_map(document).collect(), ..InPack::default() }
        });
        let lacking = || Diagnostics::about("the link", "the link does not hold it", None);
        let included = gather(&self.level, |path| self.included.get(path).cloned().ok_or_else(lacking));
        Source { pack, included, ..Source::from_text(FILE_NAME, self.level) }
    }
}

/// Its format, and what it holds.
fn unpack(payload: &str) -> Result<(u32, Vec<u8>), String> {
    let (format, packed) = payload.split_once('.').ok_or(DAMAGED)?;
    // A link in a sentence often comes with the full stop or the bracket that followed it.
    let is_foreign = |letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter);
    let packed = packed.split(is_foreign).next().unwrap_or_default();
    let format = match format.parse::<u32>() {
        Ok(format @ LEVEL_ALONE..=BUNDLED) if packed.len() <= LONGEST => format,
        Ok(LEVEL_ALONE..=BUNDLED) => return Err(format!("it is longer than the limit of {} MiB", LONGEST >> 20)),
        Ok(newer) if newer > BUNDLED => return Err(format!("it is in format {newer}, which needs a newer game")),
        _ => return Err(DAMAGED.into()),
    };
    let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| DAMAGED)?;
    decompress_to_vec_zlib_with_limit(&packed, FILE_BYTES).map(|bytes| (format, bytes)).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput if error.output.len() >= FILE_BYTES => {
                format!("it unpacks to more than the limit of {} MiB", FILE_BYTES >> 20)
            }
            _ => DAMAGED.into(),
        }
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
        assert!(follow("level=3.abc").unwrap_err().contains("newer game"));
        assert!(follow(&link_of(&" ".repeat(FILE_BYTES + 1))).unwrap_err().contains("limit of 16 MiB"));
        assert!(Source::from_link_fragment("top").is_none());
    }
}
