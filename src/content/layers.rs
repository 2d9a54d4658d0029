//! What lies between the built-in definitions and a level's own: those of its pack, and then each file that it
//! includes. A layer is a tree with a level's keys, such as `actors` and `rules`.

use super::diagnostics::{Report, Span, quote};
use super::format::DEFINITION_TABLES;
use super::json::{Json, Node};
use super::recognise;
use super::source::{MOST_INCLUDES, Source, beside};
use std::collections::BTreeSet;

/// The name and the text of each document that was written for this level, in the order of their numbers.
pub fn written(source: &Source) -> Vec<(String, &str)> {
    let level = &source.level;
    let own = [level].into_iter().chain(source.pack_definitions());
    let included = source.included.iter().map(|(path, text)| {
        (beside(&level.name, path).unwrap_or_else(|| path.clone()), text.as_deref().unwrap_or_default())
    });
    own.map(|document| (document.name.clone(), &*document.text)).chain(included).collect()
}

/// In the order in which they apply. It takes `include` out of the level.
pub fn of(source: &Source, level: &mut Node, report: &mut Report) -> Option<Vec<Node>> {
    let mut layers = vec![of_pack(source, report)?];
    let mut walk = Walk { source, open: Vec::new(), done: BTreeSet::new(), layers: &mut layers, report };
    walk.follow("", level)?;
    Some(layers)
}

/// The key that the entries of a file of `data/` go under.
fn key_of(file: &str) -> &str {
    let table = DEFINITION_TABLES.iter().find(|table| table.files.contains(&file));
    table.map_or(file.trim_end_matches(".json"), |table| table.key)
}

fn of_pack(source: &Source, report: &mut Report) -> Option<Node> {
    let mut layer = Node { span: Span::default(), json: Json::Object(Vec::new()) };
    for (number, document) in (1..).zip(source.pack_definitions()) {
        let mut tree = recognise::parse(number, &document.text, report)?;
        let key = key_of(document.name.rsplit('/').next().unwrap_or_default());
        // `actors.json` and `towers.json` are one table.
        if let (Some(Node { json: Json::Object(earlier), .. }), Json::Object(later)) = (layer.take(key), &mut tree.json)
        {
            later.splice(..0, earlier);
        }
        layer.push(key, tree);
    }
    Some(layer)
}

/// Depth first, so that a file's own definitions come after those that it includes.
struct Walk<'a> {
    source: &'a Source,
    /// The files that are being read, each included by the one before.
    open: Vec<String>,
    done: BTreeSet<String>,
    layers: &'a mut Vec<Node>,
    report: &'a mut Report,
}

impl Walk<'_> {
    fn follow(&mut self, path: &str, tree: &mut Node) -> Option<()> {
        let Some(list) = tree.take("include") else { return Some(()) };
        if !matches!(list.json, Json::List(_)) {
            return self.report.fail(list.span, "`include` must be a list of paths, as in [\"cast.json\"]");
        }
        if let Some(extra) = list.items().get(MOST_INCLUDES) {
            return self.report.fail(extra.span, format!("`include` has more files than the limit of {MOST_INCLUDES}"));
        }
        let failures = list.items().iter().filter(|entry| self.include(path, entry).is_none()).count();
        (failures == 0).then_some(())
    }

    fn include(&mut self, from: &str, entry: &Node) -> Option<()> {
        let Some(written) = entry.text() else {
            return self.report.fail(entry.span, "an entry of `include` must be a path in quotes");
        };
        let mut refuse =
            |cause: &str| self.report.fail(entry.span, format!("cannot include {}: {cause}", quote(written)));
        let Some(path) = beside(from, written) else { return refuse("give its path from this file's folder") };
        if self.open.contains(&path) {
            return refuse("it leads back to this file");
        }
        let numbers = 1 + self.source.pack_definitions().len() as u16..;
        let (text, number) = match self.source.included.iter().zip(numbers).find(|((known, _), _)| **known == path) {
            Some(((_, Ok(text)), number)) => (text, number),
            Some(((_, Err(cause)), _)) => return refuse(cause),
            None => return refuse("the level came without it; a pack holds both in one file"),
        };
        if !self.done.insert(path.clone()) {
            return Some(());
        }
        let mut tree = recognise::parse(number, text, self.report)?;
        if tree.get("map").is_some() {
            let message = format!("cannot include {}: it is a level, and not a file of definitions", quote(written));
            return self.report.fail(entry.span, message);
        }
        refuse_other_keys(&tree, self.report)?;
        self.open.push(path.clone());
        let followed = self.follow(&path, &mut tree);
        self.open.pop();
        self.layers.push(tree);
        followed
    }
}

fn refuse_other_keys(tree: &Node, report: &mut Report) -> Option<()> {
    let known = DEFINITION_TABLES.iter().map(|table| table.key).chain(["rules", "include", "$schema"]);
    let Some(other) = tree.members().iter().find(|member| known.clone().all(|key| key != &*member.key)) else {
        return Some(());
    };
    let message = format!("unknown key {} in an included file, which holds `actors` and the like", quote(&other.key));
    report.error(other.key_span, message).suggest(&other.key, known);
    None
}
