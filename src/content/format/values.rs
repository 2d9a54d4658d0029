//! The small values that many keys share: names that refer to something, points, rectangles and colours.

use crate::content::limits::{AMOUNT, LIST};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Gives each type the schema written beside it.
macro_rules! schemas {
    ($($value:ident: $schema:tt;)*) => {$(
        impl JsonSchema for $value {
            fn schema_name() -> Cow<'static, str> {
                stringify!($value).into()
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

/// Declares a name that refers to an entry of one of the level's lists. The schema's `x-names` says which list, and
/// `schema::conform` swaps the name for its index before serde sees it.
macro_rules! references {
    ($($reference:ident names $noun:literal;)*) => {$(
        #[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
        pub struct $reference(pub u16);

        schemas! { $reference: { "type": "string", "x-names": $noun }; }
    )*};
}

references! {
    ActorRef names "actor";
    WeaponRef names "weapon";
    FactionRef names "faction";
    PickupRef names "pickup";
    BuffRef names "buff";
    RouteRef names "route";
    SpawnerRef names "spawner";
    GateRef names "gate";
    FlagRef names "flag";
    SoundRef names "sound";
    DamageTypeRef names "damage type";
}

schemas! {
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

/// A picture's name.
#[derive(Deserialize)]
pub struct Sprite(pub String);

/// `#rrggbb`.
#[derive(Deserialize)]
pub struct Color(pub String);

impl Color {
    pub fn parse(text: &str) -> Option<[u8; 3]> {
        let digits = text.strip_prefix('#').filter(|d| d.len() == 6 && d.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([red, green, blue])
    }
}

/// `[x, y]`.
#[derive(Deserialize)]
pub struct Point(pub [f32; 2]);

/// `[x, y, width, height]`.
#[derive(Deserialize)]
pub struct Rect(pub [f32; 4]);

/// The share of each type of damage that is resisted.
#[derive(Default, Deserialize)]
pub struct Resist(pub BTreeMap<DamageTypeRef, f32>);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Roll {
    Exactly(#[schemars(range(min = 0, max = AMOUNT))] f32),
    Between(#[schemars(inner(range(min = 0, max = AMOUNT)))] [f32; 2]),
}

/// One name, or a list of up to `MOST`.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum OneOrMore<T, const MOST: usize> {
    One(T),
    More(Vec<T>),
}

impl<T: JsonSchema, const MOST: usize> JsonSchema for OneOrMore<T, MOST> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [one, { "type": "array", "items": one, "minItems": 1, "maxItems": MOST }] })
    }
}
