//! Maps as Tiled saves them, and the levels that they become.

use super::import::import;
use crate::content::source::Document;
use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use serde_json::{Value, json};
use std::io::Read;

/// Three by two. One tile is flipped, and one empty cell has a stray flip bit.
const CELLS: [u32; 6] = [7, 0, 0x8000_0000, 0, 0, 0x4000_0002];
const ROWS: [&str; 2] = ["#..", "..#"];

fn run(text: &str, walls: &[&str]) -> Result<(Value, String), String> {
    let walls: Vec<_> = walls.iter().map(|&name| name.to_owned()).collect();
    let imported =
        import(&Document { name: "yard.tmx".into(), text: text.into() }, &walls).map_err(|error| error.to_string())?;
    Ok((serde_json::from_str(&imported.text).unwrap(), imported.warnings.join("\n")))
}

fn xml(size: [u32; 2], body: &str) -> String {
    let [width, height] = size;
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="20">{body}</map>"#
    )
}

fn json_map(layers: Value) -> String {
    json!({ "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 20, "layers": layers })
        .to_string()
}

fn pack(bytes: &[u8], compression: &str) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => drop(ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)),
        "gzip" => drop(GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)),
        "zstd" => packed = ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed = bytes.into(),
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}

#[test]
fn every_encoding_gives_the_same_walls() {
    let layer = |data: &str| xml([3, 2], &format!(r#"<layer name="w" width="3" height="2">{data}</layer>"#));
    let mut maps = vec![
        layer(&format!("<data encoding=\"csv\">\r\n{}\r\n</data>", CELLS.map(|cell| cell.to_string()).join(",\n"))),
        layer(&format!(
            "<data>{}</data>",
            CELLS.map(|cell| format!("<tile gid=\"{cell}\"/>")).concat().replace(" gid=\"0\"", "")
        )),
        json_map(json!([{ "type": "tilelayer", "name": "w", "data": CELLS }])),
        format!(
            "// by hand\n{}",
            json_map(json!([{ "type": "tilelayer", "name": "w", "data": CELLS }]))
                .replace("7,", "7.0,")
                .replace("}]", "},]")
        ),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = pack(CELLS.map(u32::to_le_bytes).as_flattened(), compression);
        maps.push(layer(&format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n</data>")));
        maps.push(json_map(json!([{ "type": "tilelayer", "name": "w", "encoding": "base64", "compression": compression, "data": data }])));
    }
    for map in maps {
        let (level, warnings) = run(&map, &["w"]).unwrap();
        assert_eq!((&level["map"], warnings.as_str()), (&json!(ROWS), ""), "{map}");
    }
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks_and_objects_move_with_it() {
    let body = r#"<layer name="w"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk>
        </data></layer><objectgroup><object name="gate" x="5" y="10"><point/></object></objectgroup>"#;
    let (level, _) = run(&xml([9, 9], body).replace("<map", "<map infinite=\"1\""), &["w"]).unwrap();
    assert_eq!(level["map"], json!(["#...", "...#"]));
    assert_eq!(level["spawners"]["gate"], json!([2.5, 1.5]));
}

#[test]
fn a_polyline_takes_its_rotation_and_the_offsets_of_its_groups() {
    let body = r#"<group offsetx="10"><objectgroup offsety="20">
        <object name="R &amp; D" x="5" y="10" rotation="90"><polyline points="0,0 40,0"/></object></objectgroup></group>"#;
    let (level, _) = run(&xml([5, 5], body), &[]).unwrap();
    assert_eq!(level["routes"]["R & D"]["points"], json!([[1.5, 1.5], [1.5, 3.5]]));
}

#[test]
fn naming_a_group_makes_walls_of_the_layers_in_it() {
    let inner = json!({ "type": "tilelayer", "name": "w", "data": CELLS });
    let (level, _) = run(&json_map(json!([{ "type": "group", "name": "g", "layers": [inner] }])), &["g"]).unwrap();
    assert_eq!(level["map"], json!(ROWS));
}

#[test]
fn points_that_share_a_name_are_all_kept() {
    let point = r#"<object name="a" x="5" y="10"><point/></object>"#;
    let body = format!(r#"<objectgroup>{point}<object name="a_2" x="5" y="10"/>{point}</objectgroup>"#);
    let (level, _) = run(&xml([3, 2], &body), &[]).unwrap();
    assert_eq!(level["spawners"].as_object().unwrap().keys().collect::<Vec<_>>(), ["a", "a_2", "a_3"]);
}

#[test]
fn whatever_is_dropped_or_moved_is_named() {
    let body = r#"<layer name="w"><data encoding="csv">0,1,0,0,1,0</data></layer><layer name="grass"/><imagelayer name="sky"/>
        <objectgroup name="things"><object width="5" height="5"/><object><polygon points="0,0"/></object>
        <object name="blocked" x="5" y="5"><polyline points="0,0 20,0"/></object>
        <object name="offstage" x="-30" y="5"><point/></object></objectgroup>"#;
    let (level, warnings) = run(&xml([3, 2], body), &["w"]).unwrap();
    for named in [
        "`grass`",
        "`sky`",
        "polygons (1), rectangles (1)",
        "dropped the route `blocked`",
        "moved a point of the spawner `offstage`",
    ] {
        assert!(warnings.contains(named), "{named} is not in {warnings}");
    }
    assert_eq!((&level["routes"], &level["spawners"]), (&json!({}), &json!({ "offstage": [0.5, 0.5] })));
}

#[test]
fn what_cannot_be_imported_is_refused_with_the_reason() {
    let layer = |data: &str| xml([3, 2], &format!(r#"<layer name="w">{data}</layer>"#));
    let bomb = format!(r#"<data encoding="base64" compression="zlib">{}</data>"#, pack(&vec![0; 1 << 22], "zlib"));
    let cases = [
        (xml([3, 2], "").replace("orthogonal", "isometric"), "isometric"),
        (xml([3, 2], r#"<layer name="W"/>"#), "did you mean `W`"),
        (xml([90_000, 2], r#"<layer name="w"/>"#), "from 1 to 2048"),
        (layer(r#"<data encoding="csv">1,2,3</data>"#), "it has 3 cells"),
        (layer(r#"<data encoding="csv">1,2,x,4,5,6</data>"#), "`x` is not a tile"),
        (layer(&bomb), "more than the 6 cells"),
        (layer(r#"<data encoding="base64" compression="gzip">AAAA</data>"#), "damaged"),
        (xml([3, 2], &"<group>".repeat(100_000)), "nesting"),
        (xml([3, 2], "").replace("</map>", "\n\n<layer>"), "yard.tmx:3:"),
        ("{ \"layers\": [".repeat(100_000), "nesting"),
        ("<tileset/>".into(), "not a Tiled map"),
        (r#"{ "map": ["."] }"#.into(), "not a Tiled map"),
        ("{\n\"width\": true }".into(), "yard.tmx:2:"),
    ];
    for (map, reason) in cases {
        let refusal = run(&map, &["w"]).unwrap_err();
        assert!(refusal.contains(reason), "{reason} is not in {refusal}");
    }
}

#[test]
fn a_merge_conflict_is_named_whether_or_not_it_passes_for_xml() {
    let in_conflict = |object: &str| {
        run(
            &xml([3, 2], &format!("<objectgroup>\n<<<<<<< HEAD\n{object}\n=======\n>>>>>>> theirs\n</objectgroup>")),
            &[],
        )
    };
    for message in [in_conflict("<object/>").unwrap().1, in_conflict("<object><point/></object>").unwrap_err()] {
        assert!(message.contains("line 2: this marks a merge conflict"), "{message}");
    }
}
