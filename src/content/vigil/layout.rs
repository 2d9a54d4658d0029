//! Writes a level as a person would lay it out: a map row, a route or a group to a line.

use glam::IVec2;
use serde_json::Value;

/// A list of names is wrapped to lines of about this many characters.
const WIDTH: usize = 100;

/// To two decimals, and with none if it is whole.
pub fn number(value: f32) -> Value {
    let hundredths = (value * 100.0).round() as i64;
    if hundredths % 100 == 0 { (hundredths / 100).into() } else { (hundredths as f64 / 100.0).into() }
}

/// The middle of a tile.
pub fn point(tile: IVec2) -> Value {
    tile.to_array().into_iter().map(|whole| number(whole as f32 + 0.5)).collect()
}

/// The tiles within `reach` of a tile.
pub fn rect(middle: IVec2, reach: IVec2) -> Value {
    [middle - reach, 2 * reach + 1].iter().flat_map(IVec2::to_array).collect()
}

/// Keys that are null or empty are left out.
pub fn text_of(level: &Value) -> String {
    let keys = members(level).map(|(key, value)| {
        let lines = match value {
            Value::Array(names) if key == "boons" => wrapped(names),
            Value::Array(waves) if key == "waves" => waves.iter().map(wave).collect(),
            Value::Array(items) => items.iter().map(inline).collect(),
            Value::Object(_) if key != "rules" => members(value).map(member).collect(),
            _ => return member((key, value)),
        };
        let [open, close] = if value.is_array() { ['[', ']'] } else { ['{', '}'] };
        format!("\"{key}\": {open}\n    {}\n  {close}", lines.join(",\n    "))
    });
    format!("{{\n  {}\n}}\n", keys.collect::<Vec<_>>().join(",\n  "))
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let is_blank = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    object.as_object().into_iter().flatten().filter(move |(_, value)| !is_blank(value))
}

fn member((key, value): (&String, &Value)) -> String {
    format!("{}: {}", Value::from(&**key), inline(value))
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(keys) if !keys.is_empty() => {
            format!("{{ {} }}", members(value).map(member).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

fn wave(wave: &Value) -> String {
    let keys: Vec<_> = members(wave).filter(|(key, _)| *key != "groups").map(member).collect();
    let groups: Vec<_> = wave["groups"].as_array().into_iter().flatten().map(inline).collect();
    format!("{{ {}, \"groups\": [\n      {}\n    ] }}", keys.join(", "), groups.join(",\n      "))
}

fn wrapped(names: &[Value]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut().filter(|line| line.len() < WIDTH) {
            Some(line) => *line += &format!(", {name}"),
            None => lines.push(name.to_string()),
        }
    }
    lines
}
