//! A shared actor may act on a gate, spawner or route that only its own night has. In another night that is no
//! mistake unless the actor comes into play, so such actions are taken out here, and judged once that is known.

use super::diagnostics::{Span, quote};
use super::json::{Json, Node};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The key of an action, the level's table in which its name is looked up, and what that holds.
const PLACES: [(&str, &str, &str); 4] =
    [("open", "gates", "gate"), ("shut", "gates", "gate"), ("at", "spawners", "spawner"), ("route", "routes", "route")];

/// By the index of an actor, the first name that its actions lack, and the message for it.
pub type AbsentPlaces = BTreeMap<usize, (Span, String)>;

pub fn take_out(level: &mut Node) -> AbsentPlaces {
    let names = |table| level.get(table).into_iter().flat_map(Node::members).map(|place| place.key.clone()).collect();
    let known: [BTreeSet<Rc<str>>; 4] = PLACES.map(|(_, table, _)| names(table));
    let lack = |action: &Node| {
        PLACES.iter().zip(&known).find_map(|(&(key, _, noun), known)| {
            let value = action.get(key).filter(|value| value.span.document != 0)?;
            let name = value.text().filter(|&name| !known.contains(name))?;
            Some((value.span, format!("this actor is in a level that has no {noun} called {}", quote(name))))
        })
    };
    let mut absent = AbsentPlaces::new();
    let Some(mut actors) = level.take("actors") else { return absent };
    if let Json::Object(entries) = &mut actors.json {
        for (index, entry) in entries.iter_mut().enumerate() {
            retain_items(&mut entry.value, &mut |item| {
                lack(item).map(|lack| _ = absent.entry(index).or_insert(lack)).is_none()
            });
        }
    }
    level.push("actors", actors);
    absent
}

/// In every list under a node.
fn retain_items(node: &mut Node, keep: &mut dyn FnMut(&Node) -> bool) {
    match &mut node.json {
        Json::List(items) => {
            items.retain(|item| keep(item));
            items.iter_mut().for_each(|item| retain_items(item, keep));
        }
        Json::Object(members) => members.iter_mut().for_each(|member| retain_items(&mut member.value, keep)),
        _ => {}
    }
}
