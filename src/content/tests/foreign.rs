//! What is handed over in place of a level gets one error, which says what it is.

use super::{assert_says, errors, load_text};
use crate::content::source::DEFINITIONS;
use crate::content::{Diagnostics, Source, load};
use std::path::Path;

const LEVEL: &str = "{\n  \"map\": [\".\"]\n}";

#[track_caller]
fn assert_only_says(errors: Diagnostics, words: &str) {
    assert_eq!(errors.iter().count(), 1, "{errors:?}");
    assert_says(errors, words);
}

#[test]
fn a_file_that_is_not_text_is_named() {
    let cases: [(&[u8], &str); 10] = [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "PNG image"),
        (include_bytes!("../../../docs/fight.jpg"), "JPEG image"),
        (b"PK\x03\x04\x14\0\0\0", "zip archive"),
        (b"\x1f\x8b\x08\0", "gzip archive"),
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1\\ansi \\{\"map\"", "RTF"),
        (include_bytes!("../../../tests/fixtures/replay-format-2.replay"), "`graveyard-shift replay`"),
        (b"\xff\xfe\0\0{\0\0\0", "UTF-32"),
        (b"RIFF\xa4\x01\0\0WEBP", "binary file"),
        (b"\0asm\x01\0\0\0", "binary file"),
    ];
    for (bytes, words) in cases {
        assert_only_says(Source::from_bytes("level.json", bytes).unwrap_err(), words);
    }
}

#[test]
fn text_that_is_not_a_level_is_named_at_what_gives_it_away() {
    let link = Source::from_text("", LEVEL).to_link_fragment().unwrap();
    let long_layer = format!(r#"{{ "layers": [{{ "data": "{}" }}], "tilewidth": 8 }}"#, "A".repeat(20_000));
    let cases = [
        (format!("```json\n{LEVEL}\n```"), "1:1: error: this is a Markdown code fence"),
        (format!("Here's your \"level\":\n\n```\n{LEVEL}\n```\nEnjoy!"), "3:1: error: this is a Markdown"),
        (format!("~~~\n{LEVEL}\n~~~"), "1:1: error: this is a Markdown"),
        (LEVEL.replace("\n}", ", \"rules\": { \"save_shots\": True } }"), "`True` is written `true`"),
        (format!("Try it: ```json\n{LEVEL}```"), "Markdown"),
        (format!("{LEVEL}\n```"), "4:1: error: this is a Markdown"),
        (format!("Here is the level:\n{LEVEL}"), "only comments may come before the first `{`"),
        (
            LEVEL.replace("\n}", ",\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n}"),
            "3:1: error: this marks a merge conflict",
        ),
        (format!("\n<!DOCTYPE html>\n<html><pre>{LEVEL}</pre></html>"), "HTML page"),
        (include_str!("../../../fuzz/seeds/finite.tmx").into(), "`graveyard-shift import`"),
        (include_str!("../../../fuzz/seeds/infinite.tmj").into(), "`graveyard-shift import`"),
        (long_layer, "`graveyard-shift import`"),
        (format!("https://example.org/game/#{link}\n"), "a link to a level"),
        (link, "a link to a level"),
        (r#"{ "imp": { "bounty": 1 } }"#.into(), "a file of definitions"),
    ];
    for (text, words) in cases {
        assert_only_says(errors(text), words);
    }
}

#[test]
fn each_file_of_definitions_is_told_from_a_level() {
    for (file, text) in DEFINITIONS {
        assert_only_says(load(&Source::from_text(format!("data/{file}"), text)).err().unwrap(), "file of definitions");
    }
    assert_only_says(errors(r#"{ "actors": { "imp": {} } }"#), "needs the key `map`");
}

#[test]
fn a_folder_and_a_link_are_named_in_place_of_a_path() {
    let folder = temp_dir::TempDir::new().unwrap();
    assert_only_says(Source::open(folder.path()).unwrap_err(), "this is a folder");
    assert_only_says(Source::open(Path::new("https://example.org/#level=1.eJyr")).unwrap_err(), "a link to a level");
}

#[test]
fn a_mark_in_a_comment_or_a_string_means_nothing() {
    let level = "/*\n```\n<<<<<<<\n*/ { \"map\": [\".\"], \"lives\": 3,\n\"briefing\": \"<map > #level=1 ```\" }";
    assert_eq!(load_text(level).unwrap().level.lives, 3);
    assert_only_says(errors(level.replace("3,", "3")), "expected comma");
}
