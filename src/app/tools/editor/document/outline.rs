//! Where each value of a level lies in its text.

use super::KeyPath;
use crate::content::limits;
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use std::ops::Range;

pub struct Outline<'a>(Value<'a>);

/// An item of a list, or a key with its value.
pub struct Entry {
    pub step: String,
    pub whole: Range<usize>,
    /// Empty in a list.
    pub key: Range<usize>,
    pub value: Range<usize>,
}

pub struct Container {
    pub is_list: bool,
    /// With its brackets.
    pub whole: Range<usize>,
    pub entries: Vec<Entry>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let parse = || jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default());
        is_small_enough(text).then(parse)?.ok()?.value.map(Self)
    }

    pub fn container(&self, path: &KeyPath) -> Option<Container> {
        let child = |value, step| children(value).into_iter().find(|(entry, _)| entry.step == step);
        let value = path.steps().into_iter().try_fold(&self.0, |value, step| Some(child(value, step)?.1))?;
        let entries = children(value).into_iter().map(|(entry, _)| entry).collect();
        let is_list = matches!(value, Value::Array(_));
        (is_list || matches!(value, Value::Object(_))).then(|| Container { is_list, whole: bytes(value), entries })
    }

    pub fn entry(&self, path: &KeyPath) -> Option<Entry> {
        self.container(&path.parent())?.entries.into_iter().find(|entry| entry.step == path.last())
    }

    /// The innermost entry that holds this byte.
    pub fn path_at(&self, byte: usize) -> KeyPath {
        let (mut path, mut value) = (KeyPath::default(), &self.0);
        while let Some((entry, inner)) = children(value).into_iter().find(|(entry, _)| entry.whole.contains(&byte)) {
            (path, value) = (path.join(entry.step), inner);
        }
        path
    }
}

/// The editor also opens text that the loader refused, and its own trees take hundreds of bytes for each bracket.
pub fn is_small_enough(text: &str) -> bool {
    const MOST_WEIGHT: usize = 2_000_000;
    let weight = |byte: u8| 2 * usize::from(byte == b'{' || byte == b'[') + usize::from(byte == b',');
    text.len() <= limits::FILE_BYTES && text.bytes().map(weight).sum::<usize>() <= MOST_WEIGHT
}

fn children<'a, 'text>(value: &'a Value<'text>) -> Vec<(Entry, &'a Value<'text>)> {
    let entry = |step, key: Range<usize>, value: &'a Value<'text>| {
        (Entry { step, whole: key.start..value.end(), key, value: bytes(value) }, value)
    };
    match value {
        Value::Array(list) => {
            let items = list.elements.iter().enumerate();
            items.map(|(index, item)| entry(index.to_string(), item.start()..item.start(), item)).collect()
        }
        Value::Object(object) => {
            let members = object.properties.iter();
            members.map(|member| entry(member.name.as_str().into(), bytes(&member.name), &member.value)).collect()
        }
        _ => Vec::new(),
    }
}

fn bytes(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}
