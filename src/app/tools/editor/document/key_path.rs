//! The way to one value of a level file, such as `waves`, `2`, `delay`.

use serde_json::Value;

/// A step is a key, or in a list an index from 0. The empty path is the level itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct KeyPath(Vec<String>);

impl KeyPath {
    pub fn of(key: &str) -> Self {
        Self(vec![key.into()])
    }

    pub fn join(&self, step: impl ToString) -> Self {
        Self(self.0.iter().cloned().chain([step.to_string()]).collect())
    }

    pub fn steps(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }

    pub fn first(&self, steps: usize) -> Self {
        Self(self.0.iter().take(steps).cloned().collect())
    }

    /// Without its first steps.
    pub fn after(&self, steps: usize) -> Self {
        Self(self.0.iter().skip(steps).cloned().collect())
    }

    pub fn parent(&self) -> Self {
        self.first(self.0.len().saturating_sub(1))
    }

    /// Of the item after this one in its list.
    pub fn next(&self) -> Self {
        self.parent().join(self.last().parse::<usize>().unwrap_or_default() + 1)
    }

    pub fn last(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    /// The step at this depth, as an index.
    pub fn index(&self, depth: usize) -> Option<usize> {
        self.0.get(depth)?.parse().ok()
    }

    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// `null` where there is nothing.
    pub fn read<'a>(&self, level: &'a Value) -> &'a Value {
        self.0.iter().fold(level, |value, step| match step.parse::<usize>() {
            Ok(index) if value.is_array() => &value[index],
            _ => &value[step],
        })
    }

    /// The paths and values of all that the list or object here holds.
    pub fn entries<'a>(&self, level: &'a Value) -> Vec<(Self, &'a Value)> {
        match self.read(level) {
            Value::Array(items) => items.iter().enumerate().map(|(index, item)| (self.join(index), item)).collect(),
            Value::Object(members) => members.iter().map(|(key, member)| (self.join(key), member)).collect(),
            _ => Vec::new(),
        }
    }

    /// How many items the list here has.
    pub fn count(&self, level: &Value) -> usize {
        self.read(level).as_array().map_or(0, Vec::len)
    }
}
