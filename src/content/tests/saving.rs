//! A file reads the same however it was saved.

use super::{assert_says, lane};
use crate::content::{Source, load};
use serde_json::json;

#[test]
fn every_way_of_saving_reads_alike() {
    let name = "Кладбище // 墓地, ]";
    let text = format!("{:#}", lane(json!({ "name": name })));
    let commented = format!("// night one\n{}", text.replace("\"count\": 7", "\"count\": /* was 5 */ 7"));
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let saved = [
        format!("\u{feff}{}", commented.replace('\n', "\r\n")).into_bytes(),
        commented.replace('\n', "\r").into_bytes(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        text.replace("\n}", ",\n}").into_bytes(),
        text.replace("\"count\": 7", "\"count\": 7.0").into_bytes(),
        text.replace("\"count\": 7", "\"count\": 0.7e1").into_bytes(),
    ];
    for bytes in saved {
        let level = load(&Source::from_bytes("level.json", &bytes).unwrap()).unwrap().level;
        assert_eq!((level.name.as_str(), level.groups[0].count), (name, 7));
    }
}

#[test]
fn another_encoding_is_refused_at_its_first_odd_byte() {
    assert_says(
        Source::from_bytes("level.json", b"{\n \"name\": \"Caf\xe9\" }").unwrap_err(),
        "level.json:2:14: error: this is not UTF-8",
    );
}

#[test]
fn a_source_stands_alone_once_serialised() {
    let mut source = Source::from_text("level.json", lane(json!({})).to_string());
    let pickups = source.definitions.iter_mut().find(|document| document.name.ends_with("pickups.json")).unwrap();
    pickups.text = pickups.text.replacen('{', "{ \"relic\": {},", 1);
    let copy: Source = serde_json::from_str(&serde_json::to_string(&source).unwrap()).unwrap();
    assert_eq!(load(&copy).unwrap().level.pickups[0].name, "relic");
}

#[test]
fn a_level_in_a_data_folder_uses_the_definitions_there() {
    let folder = temp_dir::TempDir::new().unwrap();
    let write = |path: &str, text: &str| std::fs::write(folder.child(path), text).unwrap();
    std::fs::create_dir_all(folder.child("data/levels")).unwrap();
    write("data/difficulties.json", r#"{ "grim": { "harm": 3 } }"#);
    write("data/levels/inside.json", r#"{ "map": ["."] }"#);
    write("outside.json", r#"{ "map": ["."] }"#);
    let open = |path: &str| load(&Source::open(&folder.child(path)).unwrap());
    assert_eq!(open("data/levels/inside.json").unwrap().level.difficulties[0].name, "grim");
    assert_ne!(open("outside.json").unwrap().level.difficulties[0].name, "grim");

    write("data/difficulties.json", "{\n\"grim\": { \"hram\": 3 } }");
    assert_says(open("data/levels/inside.json").err().unwrap(), "difficulties.json:2:11");
}
