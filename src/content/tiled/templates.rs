//! Gives each instance of a template what it does not set for itself.

use super::error::ImportError;
use super::model::{Layer, Object};
use super::{json, xml};
use crate::content::diagnostics::{Diagnostics, printable};
use crate::content::limits::{TILED_FILE_BYTES, TILED_ITEMS};
use crate::content::source::Document;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Returns the files that it read. An instance of one that cannot be used keeps its `template`.
pub fn apply(layers: &mut [Layer], folder: &Path, warnings: &mut Vec<String>) -> Result<Vec<PathBuf>, ImportError> {
    let mut templates = Templates { folder, known: BTreeMap::new(), files: Vec::new(), bytes: 0, warnings };
    let (mut waiting, mut items) = (Vec::from_iter(layers.iter_mut().rev()), 0);
    while let Some(layer) = waiting.pop() {
        for object in &mut layer.objects {
            templates.apply_to(object);
            items += 1 + object.polyline.as_ref().map_or(0, Vec::len);
            if items > TILED_ITEMS {
                let limit = format!("the limit of {TILED_ITEMS} layers, objects and points");
                return Err(format!("with its templates, the map has more than {limit}").into());
            }
            if templates.bytes > TILED_FILE_BYTES {
                let limit = TILED_FILE_BYTES >> 20;
                return Err(format!("the map's templates come to more than the limit of {limit} MiB").into());
            }
        }
        waiting.extend(layer.layers.iter_mut().rev());
    }
    Ok(templates.files)
}

struct Templates<'a> {
    folder: &'a Path,
    /// By the file's real path, however the map spells it. `None` is one that has been warned of.
    known: BTreeMap<PathBuf, Option<Object>>,
    files: Vec<PathBuf>,
    /// Read from templates, and copied from their names; a small map could otherwise ask for gigabytes.
    bytes: usize,
    warnings: &'a mut Vec<String>,
}

impl Templates<'_> {
    fn apply_to(&mut self, object: &mut Object) {
        let Some(path) = object.template.as_ref().map(|name| self.folder.join(name)) else { return };
        let real_path = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        if !self.known.contains_key(&real_path) {
            let template = self.read(&path).map_err(|cause| {
                let path = printable(&path.to_string_lossy());
                self.warnings.push(format!("cannot use the template `{path:.200}`: {}", printable(&cause)));
            });
            self.known.insert(real_path.clone(), template.ok());
        }
        if let Some(template) = &self.known[&real_path] {
            self.bytes += template.name.len();
            inherit(object, template);
        }
    }

    fn read(&mut self, path: &Path) -> Result<Object, String> {
        // Opening a pipe would wait for ever.
        let metadata = fs::metadata(path).map_err(|cause| cause.to_string())?;
        if !metadata.is_file() {
            return Err("it is not a plain file".into());
        }
        self.files.push(path.into());
        if metadata.len() > TILED_FILE_BYTES as u64 {
            return Err(format!("it is larger than the limit of {} MiB", TILED_FILE_BYTES >> 20));
        }
        self.bytes += metadata.len() as usize;
        let file = Document::read(path, TILED_FILE_BYTES).map_err(in_a_line)?;
        let object = if xml::is_xml(&file) { xml::read_template(&file) } else { json::read_template(&file) };
        Some(object.map_err(in_a_line)?).filter(|it| it.template.is_none()).ok_or("it has a template of its own".into())
    }
}

fn in_a_line(errors: Diagnostics) -> String {
    let line = |number| if number > 0 { format!("line {number}: ") } else { String::new() };
    errors.iter().map(|error| line(error.line) + &error.message).collect()
}

/// As Tiled does it: the place is always the instance's, and an empty name or size is no override.
fn inherit(object: &mut Object, template: &Object) {
    if object.name.is_empty() {
        object.name.clone_from(&template.name);
    }
    if object.width == 0.0 && object.height == 0.0 {
        (object.width, object.height) = (template.width, template.height);
    }
    if !(object.point || object.ellipse || object.polyline.is_some() || object.polygon.is_some()) {
        (object.point, object.ellipse, object.polygon) = (template.point, template.ellipse, template.polygon);
        object.polyline.clone_from(&template.polyline);
    }
    object.rotation = object.rotation.or(template.rotation);
    object.text = object.text.or(template.text);
    object.gid = object.gid.or(template.gid);
    object.properties = object.properties.or(template.properties);
    object.template = None;
}

#[cfg(test)]
mod tests {
    use crate::content::limits::{TILED_FILE_BYTES, TILED_ITEMS};
    use crate::content::tiled::{Imported, import_file};
    use serde_json::{Value, json};
    use std::fs::{self, File};
    use temp_dir::TempDir;

    const POINT: &str = r#"<template><object name="crypt"><point/></object></template>"#;
    const ROAD_XML: &str = r#"<?xml version="1.0"?><template><tileset firstgid="1" source="a.tsx"/>
        <object name="road" rotation="90"><polyline points="0,0 20,0"/></object></template>"#;
    const ROAD_JSON: &str = r#"{ "type": "template",
        "object": { "name": "road", "rotation": 90, "polyline": [{ "x": 0, "y": 0 }, { "x": 20, "y": 0 }] } }"#;

    fn folder_with(files: &[(&str, &str)]) -> TempDir {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.child("maps")).unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.child(name), text).unwrap());
        folder
    }

    fn xml_map(objects: &str) -> String {
        let size = r#"width="5" height="5" tilewidth="10" tileheight="10""#;
        format!(r#"<map orientation="orthogonal" {size}><group><objectgroup>{objects}</objectgroup></group></map>"#)
    }

    fn import(folder: &TempDir, map: &str) -> Result<(Value, Imported), String> {
        fs::write(folder.child("maps/yard"), map).unwrap();
        let imported = import_file(&folder.child("maps/yard"), &[]).map_err(|errors| errors.to_string())?;
        Ok((serde_json::from_str(&imported.text).unwrap(), imported))
    }

    #[test]
    fn an_instance_takes_what_it_does_not_set_in_either_format_from_either() {
        let in_xml = xml_map(
            r#"<object template="../road" x="5" y="5"/><object template="../road" name="flat" rotation="0" x="5" y="5"/>
            <object template="../road" name="short" x="5" y="5"><polyline points="0,0 10,0"/></object>"#,
        );
        let objects = json!([
            { "template": "../road", "x": 5, "y": 5 },
            { "template": "../road", "name": "flat", "rotation": 0, "x": 5, "y": 5 },
            { "template": "../road", "name": "short", "x": 5, "y": 5, "polyline": [{ "x": 0, "y": 0 }, { "x": 10, "y": 0 }] },
        ]);
        let in_json = json!({
            "orientation": "orthogonal", "width": 5, "height": 5, "tilewidth": 10, "tileheight": 10,
            "layers": [{ "type": "objectgroup", "objects": objects }],
        });
        let to = |end: [f32; 2]| json!({ "points": [[0.5, 0.5], end] });
        let routes = json!({ "road": to([0.5, 2.5]), "flat": to([2.5, 0.5]), "short": to([0.5, 1.5]) });
        for template in [ROAD_XML, ROAD_JSON] {
            for map in [&in_xml, &in_json.to_string()] {
                let (level, imported) = import(&folder_with(&[("road", template)]), map).unwrap();
                assert_eq!((&level["routes"], imported.warnings), (&routes, vec![]), "{map} with {template}");
            }
        }
    }

    #[test]
    fn a_template_is_read_and_listed_once_however_it_is_spelt() {
        let folder = folder_with(&[("maps/a.tx", POINT)]);
        let map = xml_map(r#"<object template="a.tx" x="5" y="5"/><object template="../maps/a.tx" x="15" y="5"/>"#);
        let (level, imported) = import(&folder, &map).unwrap();
        assert_eq!(level["spawners"], json!({ "crypt": [0.5, 0.5], "crypt_2": [1.5, 0.5] }));
        assert_eq!(imported.files, [folder.child("maps/yard"), folder.child("maps/a.tx")]);
    }

    #[test]
    fn a_template_that_cannot_be_used_is_named_once_with_the_cause() {
        let folder = folder_with(&[
            ("maps/cut.tx", "<template>\n<object>"),
            ("maps/bare.tx", "<template/>"),
            ("maps/bare.tj", "{}"),
            ("maps/loop.tx", r#"<template><object template="loop.tx"/></template>"#),
        ]);
        File::create(folder.child("maps/huge.tx")).unwrap().set_len(TILED_FILE_BYTES as u64 + 1).unwrap();
        let mut cases = vec![
            ("missing.tx", "os error 2"),
            ("cut.tx", "line 2: the file ends"),
            ("bare.tx", "holds no <object>"),
            ("bare.tj", "missing field `object`"),
            ("loop.tx", "a template of its own"),
            ("yard", "must start with <template>"),
            ("huge.tx", "limit of 32 MiB"),
            ("..", "not a plain file"),
        ];
        if cfg!(unix) {
            std::process::Command::new("mkfifo").arg(folder.child("maps/pipe.tx")).status().unwrap();
            cases.push(("pipe.tx", "not a plain file"));
        }
        for (name, cause) in cases {
            let (_, imported) =
                import(&folder, &xml_map(&format!(r#"<object template="{name}"/>"#).repeat(2))).unwrap();
            let [why, dropped] = &imported.warnings[..] else { panic!("{:?}", imported.warnings) };
            assert!(why.contains(&format!("{name}`")) && why.contains(cause), "{why}");
            assert!(dropped.contains("objects whose template could not be read (2)"), "{dropped}");
        }
    }

    #[test]
    fn what_instances_copy_counts_against_the_limits() {
        let long_road = ROAD_XML.replace("20,0", &"1,1 ".repeat(TILED_ITEMS / 50));
        let long_name = POINT.replace("crypt", &"a".repeat(TILED_FILE_BYTES / 50));
        for (template, limit) in [(long_road, "limit of 250000"), (long_name, "limit of 32 MiB")] {
            let map = xml_map(&r#"<object template="a.tx"/>"#.repeat(60));
            let refusal = import(&folder_with(&[("maps/a.tx", &template)]), &map).err().unwrap();
            assert!(refusal.contains(limit), "{refusal}");
        }
    }
}
