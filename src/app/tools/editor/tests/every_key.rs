//! Walks the whole schema, and gives every key every form that it may take, by clicks and keys alone.

use super::desk::{Desk, path};
use crate::app::tools::editor::document::{Edit, KeyPath};
use crate::app::tools::editor::language::{names, shapes};
use crate::content::schema::{Form, Record, Shape};
use egui::{Key, Modifiers};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// One of each thing that has a page, and so a name of every noun.
const LEVEL: &str = r#"{
  "map": ["."], "spawners": { "it": { "rect": [0, 0, 1, 1] } }, "routes": { "it": { "points": [] } }, "gates": { "it": {} },
  "zones": [{}], "place": [{ "name": "it" }], "triggers": [{}], "recurring": [{}],
  "waves": [{ "groups": [{}, { "name": "it" }] }],
  "actors": { "it": {} }, "weapons": { "it": {} }, "buffs": { "it": {} }, "pickups": { "it": {} }, "factions": { "it": {} }
}"#;

/// The map and a route's points are drawn on the map. The other two say what kind of file it is.
const WITHOUT_A_FORM: [&str; 4] = ["map", "points", "$schema", "format"];

struct Walk {
    desk: Desk,
    /// The keys of each record that has been filled in, so that an action is not tried anew in every list.
    records_done: BTreeSet<Vec<String>>,
}

impl Walk {
    fn written(&self, at: &KeyPath) -> &Value {
        at.read(&self.desk.editor.draft.json)
    }

    fn widget(&self, at: &KeyPath, part: &str) -> String {
        let name = at.after(self.desk.editor.selection.path.steps().len()).steps().join(".");
        if part.is_empty() { name } else { format!("{name} {part}") }
    }

    fn click_if_there(&mut self, at: &KeyPath, part: &str) {
        if self.desk.has(&self.widget(at, part)) {
            self.desk.click(&self.widget(at, part));
        }
    }

    fn value(&mut self, at: &KeyPath, shape: &Shape) {
        if let Some((thing, _)) = at.entries(&self.desk.editor.draft.json).into_iter().next() {
            let page = self.desk.editor.selection.path.clone();
            self.desk.editor.selection.select(&thing);
            if self.desk.editor.selection.path == thing {
                return self.page(&thing, &page);
            }
            self.desk.editor.selection.select(&page);
        }
        if self.written(at).is_null() {
            self.click_if_there(at, "switch");
        }
        for form in shapes::forms(shape) {
            if shapes::forms(shape).count() > 1 {
                self.click_if_there(at, "unfold");
                self.desk.choose(&self.widget(at, "form"), &shapes::title(form));
            }
            self.form(at, form);
            let is_empty = matches!(form, Form::Record(_)) && self.written(at).is_null();
            let found = shapes::form_of(shape, self.written(at));
            assert!(is_empty || found.is_some_and(|found| std::ptr::eq(found, form)), "{at:?}: {}", self.written(at));
        }
    }

    fn page(&mut self, thing: &KeyPath, back_to: &KeyPath) {
        self.desk.frame([]);
        let shape = shapes::shape_at(&self.desk.editor.draft.json, thing).unwrap();
        for form in shapes::forms(shape) {
            if shapes::is_union(shape) {
                self.desk.choose(" form", &shapes::title(form));
            }
            if let Form::Record(record) = form {
                self.record(thing, record);
            }
        }
        self.desk.editor.selection.select(back_to);
        self.desk.frame([]);
    }

    fn form(&mut self, at: &KeyPath, form: &Form) {
        let widget = self.widget(at, "");
        let expected = match form {
            Form::Null => unreachable!(),
            Form::Flag(only) => {
                let before = self.written(at).clone();
                self.desk.click(&widget);
                return assert!(only.is_some() || *self.written(at) != before && self.written(at).is_boolean());
            }
            &Form::Number { least, most, is_whole } => {
                let mut number = if is_whole { 2_f64 } else { 0.7 }.clamp(least, most);
                self.desk.fill(&widget, &number.to_string());
                if self.written(at).is_null() {
                    // That was its default.
                    number = (number + 1.0).min(most);
                    self.desk.fill(&widget, &number.to_string());
                }
                return assert_eq!(self.written(at).as_f64(), Some(number), "{at:?}");
            }
            Form::Text => {
                self.desk.fill(&widget, "é");
                json!("é")
            }
            Form::Color => {
                self.desk.click(&widget);
                self.desk.click_at(self.desk.place_of_menu().unwrap().center());
                self.desk.press(Key::Escape, Modifiers::NONE);
                return assert!(self.written(at).as_str().is_some_and(|hex| hex.len() == 7 && hex != "#ffffff"));
            }
            Form::Name(noun) => {
                let known = names::usable(&self.desk.editor.draft, noun, at);
                let name = if names::is_open(noun) { "new" } else { known.last().unwrap() };
                self.desk.choose(&widget, name);
                json!(name)
            }
            Form::Words(words) => {
                self.desk.choose(&widget, words.last().unwrap());
                json!(words.last())
            }
            Form::List { item, least, most } if least == most => {
                return self.form_on_a_line(at, shapes::forms(item).next().unwrap());
            }
            Form::List { item, .. } => {
                let last = at.join(at.count(&self.desk.editor.draft.json));
                self.click_if_there(at, "unfold");
                match shapes::forms(item).count() {
                    1 => self.desk.click(&self.widget(at, "add")),
                    _ => self.desk.choose(&self.widget(at, "add"), &shapes::title(shapes::forms(item).next().unwrap())),
                }
                assert!(!self.written(&last).is_null(), "{at:?}");
                return self.value(&last, item);
            }
            Form::Table(table) => {
                self.desk.choose(&self.widget(at, "add"), "new");
                return self.value(&at.join("new"), &table.value);
            }
            Form::Record(record) => {
                self.click_if_there(at, "unfold");
                return self.record(at, record);
            }
        };
        assert_eq!(*self.written(at), expected, "{at:?}");
    }

    fn form_on_a_line(&mut self, at: &KeyPath, number: &Form) {
        assert!(matches!(number, Form::Number { .. }), "{at:?}");
        self.desk.fill(&self.widget(at, ""), "2");
        assert_eq!(self.written(at)[0], 2, "{at:?}");
    }

    fn record(&mut self, at: &KeyPath, record: &Record) {
        if !self.records_done.insert(record.keys.iter().map(|key| format!("{} {}", key.name, key.about)).collect()) {
            return;
        }
        for key in record.keys.iter().filter(|key| !WITHOUT_A_FORM.contains(&key.name.as_str())) {
            let before = self.desk.text().to_owned();
            self.value(&at.join(&key.name), &key.shape);
            // It starts each key afresh, or the page would grow long and the test slow.
            self.desk.editor.draft.apply(&[Edit::Rewrite(before)]);
            self.desk.frame([]);
        }
    }
}

#[test]
fn every_key_of_the_schema_can_be_set_from_a_form() {
    let mut walk = Walk { desk: Desk::with_level(LEVEL), records_done: BTreeSet::new() };
    walk.desk.click("Level");
    walk.form(&path(""), shapes::forms(&shapes::LEVEL).next().unwrap());
    let mut all = BTreeSet::new();
    find_records(&shapes::LEVEL, &mut all);
    assert_eq!(Vec::from_iter(all.difference(&walk.records_done)), Vec::<&Vec<String>>::new());
}

fn find_records(shape: &Shape, found: &mut BTreeSet<Vec<String>>) {
    for form in &shape.0 {
        match form {
            Form::List { item, .. } => find_records(item, found),
            Form::Table(table) => find_records(&table.value, found),
            Form::Record(Record { keys, .. }) => {
                found.insert(keys.iter().map(|key| format!("{} {}", key.name, key.about)).collect());
                keys.iter().for_each(|key| find_records(&key.shape, found));
            }
            _ => {}
        }
    }
}
