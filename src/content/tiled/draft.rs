//! Writes an imported level as a person would lay it out: one row, spawner or route a line.

use crate::content::limits::FORMAT;
use crate::map::{Map, Tile};
use glam::{Vec2, ivec2};
use serde_json::Value;

#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub spawners: Vec<(String, Vec2)>,
    pub routes: Vec<(String, Vec<Vec2>)>,
}

impl Draft {
    pub fn write(&self, map: &Map) -> String {
        let text = |text: &str| Value::from(text);
        let letter = |x, y| if map.tile(ivec2(x, y)) == Tile::Wall { '#' } else { '.' };
        let rows =
            (0..map.size().y).map(|y| format!("\"{}\"", (0..map.size().x).map(|x| letter(x, y)).collect::<String>()));
        let spawners = self.spawners.iter().map(|(name, at)| format!("{}: {at}", text(name)));
        let routes = self.routes.iter().map(|(name, points)| {
            let points: Vec<_> = points.iter().map(Vec2::to_string).collect();
            format!("{}: {{ \"points\": [{}] }}", text(name), points.join(", "))
        });
        let keys = [
            format!("\"format\": {FORMAT}"),
            format!("\"name\": {}", text(&self.name)),
            format!("\"map\": [{}]", block(rows)),
            format!("\"spawners\": {{{}}}", block(spawners)),
            format!("\"routes\": {{{}}}", block(routes)),
            "\"place\": []".into(),
            "\"waves\": []".into(),
        ];
        format!("{{\n  {}\n}}", keys.join(",\n  "))
    }
}

fn block(lines: impl Iterator<Item = String>) -> String {
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() { String::new() } else { format!("\n    {}\n  ", lines.join(",\n    ")) }
}
