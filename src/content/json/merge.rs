//! Lays one tree over another.

use super::tree::{Json, Member, Node};
use std::collections::BTreeMap;

/// Objects merge, `null` removes a key, and anything else replaces.
pub fn merge(base: &mut Node, changes: Node) {
    base.span = changes.span;
    match (&mut base.json, changes.json) {
        (Json::Broken, _) => {}
        (Json::Object(members), Json::Object(changes)) => {
            overlay(members, changes, |old, new| {
                old.key_span = new.key_span;
                merge(&mut old.value, new.value);
            });
            remove_nulls(base);
        }
        (json, changes) => *json = changes,
    }
}

fn remove_nulls(node: &mut Node) {
    if let Json::Object(members) = &mut node.json {
        members.retain(|member| !matches!(member.value.json, Json::Null));
        members.iter_mut().for_each(|member| remove_nulls(&mut member.value));
    }
}

/// Adds the members with new keys, and hands the others to `replace`.
pub fn overlay(members: &mut Vec<Member>, changes: Vec<Member>, replace: impl Fn(&mut Member, Member)) {
    let places: BTreeMap<_, _> =
        members.iter().enumerate().map(|(place, member)| (member.key.clone(), place)).collect();
    for change in changes {
        match places.get(&change.key) {
            Some(&place) => replace(&mut members[place], change),
            None => members.push(change),
        }
    }
}
