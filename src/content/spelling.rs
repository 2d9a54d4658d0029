//! Values that the file spells one way and the [`Level`](super::Level) holds another.

use super::level::*;
use super::limits::*;
use glam::Vec2;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Reads a field as the file spells it, and converts it.
pub fn via<'de, D: Deserializer<'de>, Spelled: Deserialize<'de> + Into<T>, T>(file: D) -> Result<T, D::Error> {
    Spelled::deserialize(file).map(Into::into)
}

/// Gives each type the schema written beside it.
macro_rules! schemas {
    ($($spelled:ident: $schema:tt;)*) => {$(
        impl JsonSchema for $spelled {
            fn schema_name() -> Cow<'static, str> {
                stringify!($spelled).into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

// `x-names` says which of the level's lists a name is looked up in; `conform` swaps the name for its index.
schemas! {
    KindId: { "type": "string", "x-names": "actor" };
    WeaponId: { "type": "string", "x-names": "weapon" };
    FactionId: { "type": "string", "x-names": "faction" };
    PickupId: { "type": "string", "x-names": "pickup" };
    BuffId: { "type": "string", "x-names": "buff" };
    RouteId: { "type": "string", "x-names": "route" };
    SpawnerId: { "type": "string", "x-names": "spawner" };
    SoundId: { "type": "string", "x-names": "sound" };
    DamageType: { "type": "string", "x-names": "damage type" };
    Sprite: { "type": "string", "x-names": "sprite" };
    Color: { "type": "string", "pattern": "^#[0-9a-fA-F]{6}$", "format": "color" };
    Point: { "type": "array", "items": { "type": "number", "minimum": -1e6, "maximum": 1e6 }, "minItems": 2, "maxItems": 2 };
    Rect: { "type": "array", "items": { "type": "number", "minimum": -1e6, "maximum": 1e6 }, "minItems": 4, "maxItems": 4 };
    Resist: {
        "type": "object",
        "propertyNames": { "x-names": "damage type" },
        "additionalProperties": { "type": "number", "minimum": 0, "maximum": 1 },
        "maxProperties": LIST,
    };
}

/// Stands for a picture's name in the schema.
pub enum Sprite {}

#[derive(Deserialize)]
pub struct Color(String);

impl Color {
    pub fn parse(text: &str) -> Option<[u8; 3]> {
        let digits = text.strip_prefix('#').filter(|d| d.len() == 6 && d.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([red, green, blue])
    }
}

impl From<Color> for [u8; 3] {
    fn from(color: Color) -> Self {
        Color::parse(&color.0).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct Point([f32; 2]);

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        point.0.into()
    }
}

pub fn points<'de, D: Deserializer<'de>>(file: D) -> Result<Vec<Vec2>, D::Error> {
    Ok(Vec::<Point>::deserialize(file)?.into_iter().map(Vec2::from).collect())
}

#[derive(Clone, Copy, Deserialize)]
pub struct Rect([f32; 4]);

impl From<Rect> for Area {
    fn from(Rect([x, y, width, height]): Rect) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }
}

#[derive(Deserialize)]
pub struct Resist(BTreeMap<DamageType, f32>);

impl From<Resist> for Vec<(DamageType, f32)> {
    fn from(resist: Resist) -> Self {
        resist.0.into_iter().collect()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Roll {
    Exactly(#[schemars(range(min = 0, max = AMOUNT))] f32),
    Between(#[schemars(inner(range(min = 0, max = AMOUNT)))] [f32; 2]),
}

impl From<Roll> for [f32; 2] {
    fn from(roll: Roll) -> Self {
        match roll {
            Roll::Exactly(damage) => [damage; 2],
            Roll::Between(bounds) => bounds,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Move {
    /// Tiles a second.
    #[schemars(range(min = 0, max = WALKING_SPEED))]
    speed: f32,
}

pub fn speed<'de, D: Deserializer<'de>>(file: D) -> Result<Option<f32>, D::Error> {
    Ok(Option::<Move>::deserialize(file)?.map(|component| component.speed))
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Hostage {}

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("oneOf" = [{ "required": ["radius"] }, { "required": ["size"] }]))]
pub struct BodyKeys {
    /// Makes it round.
    #[schemars(range(min = 0.01, max = 8))]
    radius: Option<f32>,
    /// `[width, height]`, which makes it a box.
    #[schemars(inner(range(min = 0.01, max = 16)))]
    size: Option<[f32; 2]>,
    /// Whether it hides what is behind it.
    #[serde(default)]
    blocks_sight: bool,
}

impl From<BodyKeys> for Body {
    fn from(keys: BodyKeys) -> Self {
        let outline = match keys.radius {
            Some(radius) => Outline::Round { radius },
            None => Outline::Box { size: keys.size.unwrap_or_default().into() },
        };
        Self { outline, blocks_sight: keys.blocks_sight }
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct AmmoKeys {
    /// The most shots that can be carried.
    #[schemars(range(min = 1, max = AMOUNT))]
    max: u32,
    /// Shots carried at first; by default, `max`.
    #[schemars(range(max = AMOUNT))]
    start: Option<u32>,
    /// Shots that one ammunition pickup brings; by default, a quarter of `max`.
    #[schemars(range(max = AMOUNT))]
    pickup: Option<u32>,
}

impl From<AmmoKeys> for Ammo {
    fn from(AmmoKeys { max, start, pickup }: AmmoKeys) -> Self {
        Self { max, start: start.unwrap_or(max), pickup: pickup.unwrap_or(max.div_ceil(4)) }
    }
}

impl From<Vec<FactionId>> for Factions {
    fn from(factions: Vec<FactionId>) -> Self {
        Self(factions.iter().fold(0, |bits, faction| bits | 1 << faction.0))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum DelayValue {
    Seconds(#[schemars(range(min = 0, max = SECONDS))] f32),
    Call(Call),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Call {
    Call,
}

impl From<DelayValue> for Delay {
    fn from(delay: DelayValue) -> Self {
        match delay {
            DelayValue::Seconds(seconds) => Self::Seconds(seconds),
            DelayValue::Call(Call::Call) => Self::Call,
        }
    }
}

/// The key of one of the [`Components`].
#[derive(Deserialize)]
pub struct Component(String);

impl JsonSchema for Component {
    fn schema_name() -> Cow<'static, str> {
        "Component".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let keys: Vec<_> = Components::all().iter_names().map(|(name, _)| name.to_lowercase()).collect();
        json_schema!({ "type": "string", "enum": keys })
    }
}

impl From<Component> for Components {
    fn from(key: Component) -> Self {
        Self::from_name(&key.0.to_uppercase()).unwrap_or_default()
    }
}

impl From<Vec<Component>> for Components {
    fn from(keys: Vec<Component>) -> Self {
        keys.into_iter().map(Self::from).collect()
    }
}
