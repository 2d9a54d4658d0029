//! Recognises what people hand over in place of a level, so that the error names it and not its first odd byte.

use Mark::{Anywhere, Line, Magic};
use std::ops::Range;

pub struct Foreign {
    pub cause: &'static str,
    pub help: &'static str,
}

enum Mark {
    /// The first bytes of the file.
    Magic(&'static [u8]),
    /// The start of a line, in any case.
    Line(&'static str),
    Anywhere(&'static str),
}

const ONLY_TEXT: &str = "a level is a text file of JSON, and a Tiled map is one of XML or JSON";
const UNPACK: &str = "unpack it, and give the file that is inside";
const IMPORT: &str = "`graveyard-shift import` turns a Tiled map into a level";

/// The marks, the cause and the help. The first that fits is taken.
const KINDS: [(&[Mark], &str, &str); 14] = [
    (&[Magic(b"\x89PNG")], "this is a PNG image", ONLY_TEXT),
    (&[Magic(b"\xff\xd8\xff")], "this is a JPEG image", ONLY_TEXT),
    (&[Magic(b"GIF8")], "this is a GIF image", ONLY_TEXT),
    (&[Magic(b"%PDF-")], "this is a PDF document", ONLY_TEXT),
    (&[Magic(b"PK\x03\x04"), Magic(b"PK\x05\x06")], "this is a zip archive, or an office document", UNPACK),
    (&[Magic(b"\x1f\x8b")], "this is a gzip archive", UNPACK),
    (&[Magic(b"GSREPLAY")], "this is a replay", "`graveyard-shift replay` plays it"),
    (&[Magic(b"{\\rtf")], "this is rich text (RTF)", "save it as plain text"),
    (&[Magic(b"\xff\xfe\0\0"), Magic(b"\0\0\xfe\xff")], "this is UTF-32 text", "save the file as UTF-8"),
    (&[Line("<!doctype html"), Line("<html")], "this is an HTML page", "download the raw file, not the page about it"),
    (&[Line("```"), Anywhere("```"), Line("~~~")], "this is a Markdown code fence", "keep only what it encloses"),
    (&[Line("<<<<<<<"), Line(">>>>>>>")], Foreign::CONFLICT.cause, Foreign::CONFLICT.help),
    (&[Line("<tileset"), Line("<template"), Anywhere("<map "), Anywhere("\"tilewidth\"")], TILED, IMPORT),
    (&[Anywhere("#level="), Line("level=")], Foreign::LINK.cause, Foreign::LINK.help),
];

const TILED: &str = "this is a file of the Tiled editor, not a level";

impl Foreign {
    pub const BINARY: Self = Self { cause: "this is a binary file, not text", help: ONLY_TEXT };
    pub const CONFLICT: Self =
        Self { cause: "this marks a merge conflict", help: "keep one side, and delete the markers" };
    pub const LINK: Self = Self {
        cause: "this is a link to a level, not the level itself",
        help: "open the link in a browser, where the editor can download the level",
    };
    pub const DEFINITIONS: Self = Self {
        cause: "this is a file of definitions, not a level",
        help: "give a level that uses it: one in the same `data` folder, or one folder below",
    };

    pub fn of_bytes(bytes: &[u8]) -> Option<Self> {
        let fits = |mark: &Mark| matches!(mark, Magic(magic) if bytes.starts_with(magic));
        KINDS.iter().find(|(marks, ..)| marks.iter().any(fits)).map(|&(_, cause, help)| Self { cause, help })
    }

    /// What a text that could not be read past the byte `stop` really is, and the place that gives it away.
    pub fn of_text(text: &str, stop: usize) -> Option<(Self, Range<usize>)> {
        let text = text.to_ascii_lowercase();
        // In a level's comments and strings, a mark means nothing.
        let is_level = text.trim_start().starts_with(['{', '/']) && text.contains("\"map\":");
        let opens_a_line =
            |at: usize| text[..at].trim_end_matches([' ', '\t']).bytes().next_back().is_none_or(|it| it == b'\n');
        let find = |mark: &Mark| match *mark {
            Line(words) => text.match_indices(words).find(|&(at, _)| at >= stop && opens_a_line(at)),
            Anywhere(words) if !is_level => text.match_indices(words).next(),
            _ => None,
        };
        KINDS.iter().find_map(|&(marks, cause, help)| {
            let (at, words) = marks.iter().find_map(find)?;
            Some((Self { cause, help }, at..at + words.len()))
        })
    }
}
