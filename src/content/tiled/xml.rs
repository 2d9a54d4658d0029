//! Reads Tiled's XML format, as a stream, into the shape of its JSON format.

use super::cells::holds_tile;
use super::model::{Cells, Chunk, Layer, Object, Pixel, TiledMap};
use crate::content::diagnostics::{Diagnostics, quote};
use crate::content::limits::{NESTING, TILED_ITEMS};
use crate::content::source::Document;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde::de::IgnoredAny;
use std::str::FromStr;

type Fallible<T> = Result<T, String>;

pub fn is_xml(file: &Document) -> bool {
    file.text.trim_start().starts_with('<')
}

pub fn read_map(file: &Document) -> Result<TiledMap, Diagnostics> {
    read(file, Stream::map)
}

pub fn read_template(file: &Document) -> Result<Object, Diagnostics> {
    read(file, Stream::template)
}

fn read<'a, T>(file: &'a Document, root: fn(&mut Stream<'a>) -> Fallible<T>) -> Result<T, Diagnostics> {
    let mut stream = Stream { reader: Reader::from_str(&file.text), place: 0, depth: 0, items: 0 };
    stream.reader.config_mut().expand_empty_elements = true;
    root(&mut stream).map_err(|cause| Diagnostics::at(&file.name, &file.text, stream.place, cause))
}

struct Stream<'a> {
    reader: Reader<&'a [u8]>,
    /// Where the latest piece began.
    place: usize,
    depth: usize,
    items: usize,
}

impl<'a> Stream<'a> {
    /// The next child of the open element, or `None` at its end. Text on the way is added to `text`.
    fn child_or_text(&mut self, text: &mut String) -> Fallible<Option<Element<'a>>> {
        loop {
            self.place = self.reader.buffer_position() as usize;
            match self.reader.read_event() {
                Ok(Event::Start(_)) if self.depth == NESTING => {
                    return Err(format!("nesting is deeper than the limit of {NESTING}"));
                }
                Ok(Event::Start(tag)) => {
                    self.depth += 1;
                    return Ok(Some(Element(tag)));
                }
                Ok(Event::End(_)) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                Ok(Event::Text(more)) => text.push_str(&more.into_inner()),
                Ok(Event::CData(more)) => text.push_str(&more.into_inner()),
                Ok(Event::GeneralRef(entity)) => text.push(entity.resolve_char_ref().ok().flatten().unwrap_or('&')),
                Ok(Event::Eof) => return Err("the file ends before its last tag is closed".into()),
                Ok(_) => {}
                Err(cause) => return Err(format!("this is not XML: {:.200}", cause.to_string())),
            }
        }
    }

    fn child(&mut self) -> Fallible<Option<Element<'a>>> {
        self.child_or_text(&mut String::new())
    }

    /// Passes over the rest of the open element.
    fn skip(&mut self) -> Fallible<()> {
        while self.child()?.is_some() {
            self.skip()?;
        }
        Ok(())
    }

    fn count(&mut self, items: usize) -> Fallible<()> {
        self.items += items;
        if self.items > TILED_ITEMS {
            return Err(format!("the map has more than the limit of {TILED_ITEMS} layers, objects and points"));
        }
        Ok(())
    }

    fn map(&mut self) -> Fallible<TiledMap> {
        let map = self
            .child()?
            .filter(|root| root.name() == "map")
            .ok_or("this is not a Tiled map: it must start with <map>")?;
        let mut tiled = TiledMap {
            orientation: map.get("orientation")?,
            width: map.get("width")?,
            height: map.get("height")?,
            tilewidth: map.get("tilewidth")?,
            tileheight: map.get("tileheight")?,
            infinite: matches!(map.get::<String>("infinite")?.as_str(), "1" | "true"),
            ..TiledMap::default()
        };
        let root = self.contents(Layer::default())?;
        (tiled.layers, tiled.properties) = (root.layers, root.properties);
        Ok(tiled)
    }

    fn template(&mut self) -> Fallible<Object> {
        let root = self.child()?.filter(|root| root.name() == "template");
        root.ok_or("this is not a Tiled template: it must start with <template>")?;
        let objects = self.contents(Layer::default())?.objects;
        objects.into_iter().next().ok_or_else(|| "this template holds no <object>".into())
    }

    fn contents(&mut self, mut layer: Layer) -> Fallible<Layer> {
        while let Some(child) = self.child()? {
            match child.name() {
                "layer" => layer.layers.push(self.layer(&child, "tilelayer")?),
                kind @ ("objectgroup" | "imagelayer" | "group") => layer.layers.push(self.layer(&child, kind)?),
                "object" => layer.objects.push(self.object(&child)?),
                "data" => {
                    (layer.encoding, layer.compression) = (child.get("encoding")?, child.get("compression")?);
                    layer.data = self.cells(&mut layer.chunks)?;
                }
                "properties" => layer.properties = self.skip().map(|()| Some(IgnoredAny))?,
                _ => self.skip()?,
            }
        }
        Ok(layer)
    }

    fn layer(&mut self, element: &Element, kind: &str) -> Fallible<Layer> {
        self.count(1)?;
        self.contents(Layer {
            kind: kind.into(),
            name: element.get("name")?,
            offsetx: element.get("offsetx")?,
            offsety: element.get("offsety")?,
            width: element.get("width")?,
            height: element.get("height")?,
            ..Layer::default()
        })
    }

    fn cells(&mut self, chunks: &mut Vec<Chunk>) -> Fallible<Cells> {
        let (mut text, mut listed) = (String::new(), Vec::new());
        while let Some(child) = self.child_or_text(&mut text)? {
            if child.name() == "chunk" {
                self.count(1)?;
                let (x, y, width, height) =
                    (child.get("x")?, child.get("y")?, child.get("width")?, child.get("height")?);
                let data = self.cells(chunks)?;
                chunks.push(Chunk { x, y, width, height, data });
                continue;
            }
            if child.name() == "tile" {
                listed.push(holds_tile(child.get("gid")?));
            }
            self.skip()?;
        }
        Ok(if text.trim().is_empty() { Cells::Listed(listed) } else { Cells::Packed(text) })
    }

    fn object(&mut self, element: &Element) -> Fallible<Object> {
        self.count(1)?;
        let given = |key| element.get::<String>(key).map(|value| (!value.is_empty()).then_some(value));
        let mut object = Object {
            name: element.get("name")?,
            x: element.get("x")?,
            y: element.get("y")?,
            width: element.get("width")?,
            height: element.get("height")?,
            rotation: given("rotation")?.map(|_| element.get("rotation")).transpose()?,
            gid: given("gid")?.map(|_| IgnoredAny),
            template: given("template")?,
            ..Object::default()
        };
        while let Some(child) = self.child()? {
            match child.name() {
                "point" => object.point = true,
                "ellipse" => object.ellipse = true,
                "polygon" => object.polygon = Some(IgnoredAny),
                "text" => object.text = Some(IgnoredAny),
                "properties" => object.properties = Some(IgnoredAny),
                "polyline" => object.polyline = Some(self.points(&child.get::<String>("points")?)?),
                _ => {}
            }
            self.skip()?;
        }
        Ok(object)
    }

    fn points(&mut self, list: &str) -> Fallible<Vec<Pixel>> {
        self.count(list.split_whitespace().count())?;
        let pixel =
            |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(Pixel { x: x.parse().ok()?, y: y.parse().ok()? }));
        list.split_whitespace()
            .map(|pair| pixel(pair).ok_or_else(|| format!("{} is not a point", quote(pair))))
            .collect()
    }
}

struct Element<'a>(BytesStart<'a>);

impl Element<'_> {
    fn name(&self) -> &str {
        self.0.name().0
    }

    /// An attribute; one that is left out is zero or empty.
    fn get<T: FromStr + Default>(&self, key: &str) -> Fallible<T> {
        let broken = |cause: &dyn ToString| format!("this is not XML: {:.200}", cause.to_string());
        let Some(attribute) = self.0.try_get_attribute(key).map_err(|cause| broken(&cause))? else {
            return Ok(T::default());
        };
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|cause| broken(&cause))?;
        value
            .parse()
            .or_else(|_| value.trim().parse())
            .map_err(|_| format!("`{key}` must be a number, not {}", quote(&value)))
    }
}
