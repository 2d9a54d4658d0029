//! Warns of words for the player that the game cannot draw.

use super::diagnostics::{Report, Span, quote};
use super::json::Node;
use super::typeface::{has_glyph, is_blank};
use std::collections::{BTreeMap, BTreeSet};

/// `name` is the level's, which may be that of its file.
pub fn warn_of_missing_glyphs(name: &str, tree: &Node, report: &mut Report) {
    for (span, text) in texts(name, tree) {
        let mut missing = text.chars().filter(|&character| !is_blank(character) && !has_glyph(character));
        let Some(first) = missing.next() else { continue };
        let others = missing.filter(|&other| other != first).collect::<BTreeSet<_>>().len();
        let others = if others == 0 { String::new() } else { format!(" and {others} more in this text") };
        let character = format!("{} (U+{:04X})", quote(&first.to_string()), u32::from(first));
        report
            .warning(
                span,
                format!("the game's font lacks {character}{others}, so {} shows boxes on screen", quote(text)),
            )
            .help("it has Latin, Greek and Cyrillic letters, and common punctuation");
    }
}

/// By place, so that a text which many definitions inherit is read once.
fn texts<'a>(name: &'a str, tree: &'a Node) -> BTreeMap<Span, &'a str> {
    let written = |node: &'a Node, key| node.get(key).and_then(|value| Some((value.span, value.text()?)));
    let start = Span { end: tree.span.start + 1, ..tree.span };
    let mut texts = BTreeMap::from([written(tree, "name").unwrap_or((start, name))]);
    texts.extend(["briefing", "epilogue"].into_iter().filter_map(|key| written(tree, key)));
    for (list, key) in [("waves", "name"), ("waves", "goal"), ("hints", "text")] {
        texts.extend(tree.at(list).items().iter().filter_map(|entry| written(entry, key)));
    }
    ["triggers", "actors", "buffs"]
        .into_iter()
        .filter_map(|key| tree.get(key))
        .for_each(|node| add_lines(node, &mut texts));
    // No screen shows the name of a pickup.
    for (table, shows_names) in [("actors", true), ("weapons", true), ("buffs", true), ("pickups", false)] {
        for entry in tree.at(table).members() {
            let in_look = |key| written(entry.value.get("look")?, key);
            let title = in_look("title").filter(|(_, title)| !title.is_empty());
            texts.extend(title.or(shows_names.then_some((entry.key_span, &entry.key))));
            texts.extend(in_look("about"));
        }
    }
    texts
}

/// The words of every action under a node.
fn add_lines<'a>(node: &'a Node, texts: &mut BTreeMap<Span, &'a str>) {
    node.items().iter().for_each(|item| add_lines(item, texts));
    for member in node.members() {
        match member.value.text() {
            Some(text) if ["say", "win", "lose"].contains(&&*member.key) => _ = texts.insert(member.value.span, text),
            _ => add_lines(&member.value, texts),
        }
    }
}
