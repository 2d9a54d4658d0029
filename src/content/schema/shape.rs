//! Our JSON Schema in a form that is quick to check against. It knows only the keywords that the schema uses.

use super::generate::follow;
use crate::content::json::Json;
use serde_json::Value;

/// Every form that a value may take.
pub struct Shape(pub Vec<Form>);

pub enum Form {
    Null,
    /// The only value allowed, if just one is.
    Flag(Option<bool>),
    Number {
        least: f64,
        most: f64,
        is_whole: bool,
    },
    Text,
    Color,
    /// Looked up among the names of this noun.
    Name(String),
    Words(Vec<String>),
    List {
        item: Shape,
        least: usize,
        most: usize,
    },
    Table(Table),
    Record(Record),
}

/// An object whose keys are the author's own.
pub struct Table {
    /// The noun among whose names the keys are looked up, if they are.
    pub keys: Option<String>,
    pub value: Shape,
    pub most: usize,
}

/// An object with fixed keys.
pub struct Record {
    pub keys: Vec<Key>,
    /// Keys of which it must have exactly one.
    pub one_of: Vec<String>,
}

pub struct Key {
    pub name: String,
    pub about: String,
    pub shape: Shape,
    pub is_required: bool,
    /// None where serde supplies it: zero, false, and what is empty.
    pub default: Option<Value>,
}

impl Shape {
    pub fn of(root: &Value) -> Self {
        Self::within(root, root)
    }

    fn within(root: &Value, schema: &Value) -> Self {
        let schema = follow(root, schema);
        let types = [&schema["type"]].into_iter().chain(items(&schema["type"])).filter_map(Value::as_str);
        let mut forms: Vec<_> = types.map(|name| Form::of(root, schema, name)).collect();
        if forms.is_empty() {
            let alternatives = items(&schema["anyOf"]).iter().chain(items(&schema["oneOf"]));
            for form in alternatives.flat_map(|schema| Self::within(root, schema).0) {
                match (forms.last_mut(), form) {
                    (Some(Form::Words(words)), Form::Words(more)) => words.extend(more),
                    (_, form) => forms.push(form),
                }
            }
        }
        Self(forms)
    }

    /// As in "it must be …".
    pub fn describe(&self) -> String {
        let mut phrases: Vec<_> = self.0.iter().filter_map(Form::describe).collect();
        phrases.dedup();
        phrases.join(" or ")
    }
}

impl Form {
    fn of(root: &Value, schema: &Value, type_name: &str) -> Self {
        let count = |key: &str| schema[key].as_u64().map(|count| count as usize);
        let text = |value: &Value| value.as_str().map(str::to_owned);
        match type_name {
            "boolean" => Self::Flag(schema["const"].as_bool()),
            "number" | "integer" => Self::Number {
                least: schema["minimum"].as_f64().unwrap_or(f64::MIN),
                most: schema["maximum"].as_f64().unwrap_or(f64::MAX),
                is_whole: type_name == "integer",
            },
            "string" if schema["format"] == "color" => Self::Color,
            "string" => {
                let words: Vec<_> = items(&schema["enum"]).iter().chain([&schema["const"]]).filter_map(text).collect();
                text(&schema["x-names"])
                    .map_or(if words.is_empty() { Self::Text } else { Self::Words(words) }, Self::Name)
            }
            "array" => Self::List {
                item: Shape::within(root, &schema["items"]),
                least: count("minItems").unwrap_or(0),
                most: count("maxItems").unwrap_or(usize::MAX),
            },
            "object" if schema["additionalProperties"].is_object() => Self::Table(Table {
                keys: text(&schema["propertyNames"]["x-names"]),
                value: Shape::within(root, &schema["additionalProperties"]),
                most: count("maxProperties").unwrap_or(usize::MAX),
            }),
            "object" => {
                let key = |(name, key): (&String, &Value)| Key {
                    name: name.clone(),
                    about: text(&key["description"]).unwrap_or_default(),
                    shape: Shape::within(root, key),
                    is_required: items(&schema["required"]).iter().any(|required| required == name),
                    default: key.get("default").filter(|default| !is_blank(default)).cloned(),
                };
                Self::Record(Record {
                    keys: schema["properties"].as_object().into_iter().flatten().map(key).collect(),
                    one_of: items(&schema["oneOf"]).iter().filter_map(|either| text(&either["required"][0])).collect(),
                })
            }
            _ => Self::Null,
        }
    }

    pub fn admits(&self, json: &Json) -> bool {
        matches!(
            (self, json),
            (Self::Null, Json::Null)
                | (Self::Flag(_), Json::Bool(_))
                | (Self::Number { .. }, Json::Number(_))
                | (Self::Text | Self::Color | Self::Name(_) | Self::Words(_), Json::Text(_))
                | (Self::List { .. }, Json::List(_))
                | (Self::Table(_) | Self::Record(_), Json::Object(_))
        )
    }

    fn describe(&self) -> Option<String> {
        Some(match self {
            Self::Null => return None,
            Self::Flag(only) => only.map_or("true or false".into(), |only| only.to_string()),
            Self::Number { is_whole: true, .. } => "a whole number".into(),
            Self::Number { .. } => "a number".into(),
            Self::Text => "text in quotes".into(),
            Self::Color => "a colour such as \"#ff8800\"".into(),
            Self::Name(_) => "a name in quotes".into(),
            Self::Words(words) => words.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(" or "),
            Self::List { least, most, .. } if least == most => format!("a list of {least} numbers"),
            Self::List { .. } => "a list, in `[ ]`".into(),
            Self::Table(_) | Self::Record(_) => "an object, in `{ }`".into(),
        })
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn is_blank(default: &Value) -> bool {
    default.is_null() || default.is_array() || default == false || default == "" || default.as_f64() == Some(0.0)
}
