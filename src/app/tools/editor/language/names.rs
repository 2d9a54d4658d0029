//! The names that a level may use for each noun of the schema's `x-names`, and where it mentions them.

use super::shapes::{self, LEVEL};
use crate::app::tools::editor::document::pack::PACK;
use crate::app::tools::editor::document::{Draft, Edit, KeyPath};
use crate::content::schema::{Form, Shape, asset_names};
use crate::content::{DEFINITION_TABLES, DefinitionTable};
use serde_json::Value;
use std::collections::BTreeSet;

const PLACED: &str = "placed actor";

/// The table of definitions that is at this path, as a key of the level or as a file of its pack.
pub fn table_at(path: &KeyPath) -> Option<&'static DefinitionTable> {
    DEFINITION_TABLES.iter().find(|table| match path.steps()[..] {
        [key] => key == table.key,
        [PACK, file] => table.files.contains(&file),
        _ => false,
    })
}

/// Whether it belongs to the pack, and not to the night.
pub fn is_shared(path: &KeyPath) -> bool {
    path.is_within(&KeyPath::of(PACK))
}

/// Those that may be used at this place. What every night shares cannot use one night's definitions.
pub fn usable(draft: &Draft, noun: &str, place: &KeyPath) -> Vec<String> {
    let (mut names, shared) = (all(draft, noun), &draft.inherited[format!("{noun}s")]);
    names.retain(|name| !is_shared(place) || shared.is_null() || shared.get(name).is_some());
    names
}

/// Whether a thing here cannot have this name.
pub fn is_taken(draft: &Draft, thing: &KeyPath, name: &str) -> bool {
    let (noun, mut files) = (noun_of(thing), draft.json[PACK].as_object().into_iter().flat_map(|files| files.values()));
    all(draft, noun).iter().any(|it| it == name)
        || is_shared(thing) && files.any(|night| night[format!("{noun}s")].get(name).is_some())
}

/// The level's own come first.
fn all(draft: &Draft, noun: &str) -> Vec<String> {
    let (json, table) = (&draft.json, KeyPath::of(&format!("{noun}s")));
    let keys = |root| table.entries(root).into_iter().map(|(path, _)| path.last().to_owned());
    let mut names = Vec::from_iter(keys(json).chain(keys(&draft.inherited)));
    let name_of = |(_, thing): (KeyPath, &Value)| Some(thing["name"].as_str()?.to_owned());
    match noun {
        PLACED => names.extend(KeyPath::of("place").entries(json).into_iter().filter_map(name_of)),
        "group" => names.extend(groups(json).into_iter().filter_map(name_of)),
        _ if is_open(noun) => {
            for root in [json, &draft.inherited] {
                names.extend(mentions(root, noun).into_iter().map(|(_, name)| name.to_owned()));
            }
            names.extend(draft.level.damage_types.iter().filter(|_| noun == "damage type").cloned());
            if let Some(pack) = &draft.source.pack {
                let own = [("sprite", &pack.pictures), ("sound", &pack.sounds)].into_iter().filter(|it| it.0 == noun);
                let own = own.flat_map(|it| it.1).map(|name| name.split(".walk").next().unwrap_or(name).to_owned());
                names.splice(..0, own);
            }
            names.extend(asset_names(noun).cloned());
        }
        _ => {}
    }
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}

/// Whether a name of this noun needs no definition in the level, so that a new one can just be typed.
pub fn is_open(noun: &str) -> bool {
    !matches!(noun, PLACED | "group") && shapes::shape_at(&Value::Null, &KeyPath::of(&format!("{noun}s"))).is_none()
}

/// One to begin with. Where the level has none, its error says how to make one.
pub fn first(draft: &Draft, noun: &str, place: &KeyPath) -> String {
    let foe = || draft.level.kinds.iter().find(|kind| kind.speed.is_some() && kind.bounty > 0);
    let foe = foe().filter(|_| noun == "actor").map(|kind| kind.name.clone());
    foe.or_else(|| usable(draft, noun, place).into_iter().next()).unwrap_or_else(|| noun.replace(' ', "_"))
}

/// A name for a new entry of a table.
pub fn unused(draft: &Draft, table: &KeyPath, stem: &str) -> KeyPath {
    let mut paths = (1..).map(|number| table.join(format!("{stem}_{number}")));
    paths.find(|path| !is_taken(draft, path, path.last())).unwrap_or_default()
}

/// Of a placed actor, or of an entry of a table such as `spawners`.
pub fn noun_of(thing: &KeyPath) -> &str {
    match thing.steps()[..] {
        ["place", _] => PLACED,
        [PACK, ..] => table_at(&thing.parent()).map_or("", |table| table.noun),
        [table, _] => table.strip_suffix('s').unwrap_or(table),
        _ => "",
    }
}

/// A placed actor has its name under a key, or has none. Anything else is called by its own key.
pub fn name_of<'a>(json: &'a Value, thing: &'a KeyPath) -> &'a str {
    if noun_of(thing) == PLACED { thing.read(json)["name"].as_str().unwrap_or_default() } else { thing.last() }
}

/// A placed actor that nothing mentions does not.
pub fn needs_name(json: &Value, thing: &KeyPath) -> bool {
    noun_of(thing) != PLACED || mentions(json, PLACED).iter().any(|(_, name)| *name == name_of(json, thing))
}

/// Renames a thing, and with it every mention of it. Returns the edits, and where the thing then is.
pub fn rename(json: &Value, thing: &KeyPath, name: &str) -> (Vec<Edit>, KeyPath) {
    let (noun, old) = (noun_of(thing), name_of(json, thing));
    let (mut found, mut tables) = (mentions(json, noun), vec![KeyPath::of(&format!("{noun}s"))]);
    for (file, values) in KeyPath::of(PACK).entries(json).into_iter().filter(|_| is_shared(thing)) {
        if let Some(shape) = shapes::shape_of_file(file.last()) {
            find_mentions(values, shape, noun, &mut vec![PACK.into(), file.last().into()], &mut found);
        }
        match table_at(&file) {
            Some(table) => tables.extend((table.noun == noun).then_some(file)),
            None => tables.push(file.join(tables[0].last())),
        }
    }
    let mut edits = Vec::from_iter(found.into_iter().filter(|it| it.1 == old).map(|it| Edit::Set(it.0, name.into())));
    for (other, value) in tables.iter().flat_map(|table| table.entries(json)).filter(|(other, _)| other != thing) {
        edits.extend((value["extends"] == old).then(|| Edit::Set(other.join("extends"), name.into())));
        // A night's change to a shared definition has to keep that definition's name.
        edits.extend((other.last() == old).then(|| Edit::Rename(other, name.into())));
    }
    let (last, moved) = match noun {
        PLACED if name.is_empty() => (Edit::Remove(thing.join("name")), thing.clone()),
        PLACED => (Edit::Set(thing.join("name"), name.into()), thing.clone()),
        _ => (Edit::Rename(thing.clone(), name.into()), thing.parent().join(name)),
    };
    edits.push(last);
    (edits, moved)
}

/// The names of this noun that one part of the level uses.
pub fn used_in<'a>(json: &'a Value, part: &KeyPath, noun: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let mut found = Vec::new();
    if let Some(shape) = shapes::shape_at(json, part) {
        find_mentions(part.read(json), shape, noun, &mut Vec::new(), &mut found);
    }
    found.into_iter().map(|(_, name)| name)
}

/// Each place where a name of this noun is used, with that name.
fn mentions<'a>(json: &'a Value, noun: &str) -> Vec<(KeyPath, &'a str)> {
    let mut found = Vec::new();
    find_mentions(json, &LEVEL, noun, &mut Vec::new(), &mut found);
    found
}

fn find_mentions<'a>(
    value: &'a Value,
    shape: &Shape,
    noun: &str,
    steps: &mut Vec<String>,
    found: &mut Vec<(KeyPath, &'a str)>,
) {
    let Some(form) = shapes::form_of(shape, value) else { return };
    let inside: Vec<(String, &Value)> = match (form, value) {
        (Form::Name(its), Value::String(name)) if its == noun => {
            return found.push((steps.iter().fold(KeyPath::default(), |path, step| path.join(step)), name));
        }
        (_, Value::Array(items)) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        (_, Value::Object(members)) => members.iter().map(|(key, member)| (key.clone(), member)).collect(),
        _ => return,
    };
    for (step, value) in inside {
        if let Some(shape) = shapes::inner(form, &step) {
            steps.push(step);
            find_mentions(value, shape, noun, steps, found);
            steps.pop();
        }
    }
}

/// Those of every wave, those that they draw from, and those that recur.
fn groups(json: &Value) -> Vec<(KeyPath, &Value)> {
    let lists = KeyPath::of("waves").entries(json).into_iter().map(|(wave, _)| wave.join("groups"));
    let mut groups = Vec::from_iter(lists.chain([KeyPath::of("recurring")]).flat_map(|list| list.entries(json)));
    groups.extend(Vec::from_iter(groups.iter().flat_map(|(group, _)| group.join("one_of").entries(json))));
    groups
}
