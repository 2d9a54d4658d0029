//! The name of a spawner or a route. It changes at every keystroke, so a save, a playtest or a click elsewhere finds
//! nothing waiting in the field.

use super::form;
use crate::app::tools::editor::context::{Command, PanelContext};
use crate::app::tools::editor::document::KeyPath;
use crate::app::tools::editor::schedule;
use crate::app::tools::egui_host::theme::BLOOD;
use egui::{Id, RichText, TextEdit, Ui};
use serde_json::Value;

/// Lasts while the field has the focus.
#[derive(Clone, Default)]
struct Renaming {
    /// What the thing was called when the typing began.
    original: String,
    typed: String,
    /// Where the thing is now.
    path: KeyPath,
}

impl Renaming {
    fn begin(path: &KeyPath) -> Self {
        Self { original: path.last().into(), typed: path.last().into(), path: path.clone() }
    }

    /// Why what is typed cannot be its name.
    fn objection(&self, json: &Value) -> Option<String> {
        let (table, original) = (self.path.parent(), &self.original);
        if self.typed.is_empty() {
            return Some(format!("It needs a name, so it stays \"{original}\"."));
        }
        let is_taken = self.typed != self.path.last() && table.read(json).get(&self.typed).is_some();
        let thing = table.last().trim_end_matches('s');
        is_taken.then(|| format!("Another {thing} is called \"{}\", so this one stays \"{original}\".", self.typed))
    }

    fn name(&self, json: &Value) -> &str {
        if self.objection(json).is_some() { &self.original } else { &self.typed }
    }
}

pub fn show(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    let (id, json) = (Id::new("name field"), editor.json());
    let kept = ui.data_mut(|data| data.remove_temp::<Renaming>(id)).filter(|renaming| renaming.path == *path);
    let was_typing = kept.is_some();
    let mut renaming = kept.unwrap_or_else(|| Renaming::begin(path));
    form::labelled(ui, "name".into(), "What groups call it. They follow a new name", |ui| {
        let field = ui.add(TextEdit::singleline(&mut renaming.typed).id(id).desired_width(142.0));
        editor.report("name", &field);
    });
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let objection = renaming.objection(json);
    form::remark(ui, objection.as_ref().filter(|_| has_focus).map(|words| RichText::new(words).color(BLOOD)));
    editor.commands.extend(objection.filter(|_| was_typing && !has_focus).map(Command::Tell));

    let name = renaming.name(json).to_owned();
    if name != path.last() {
        editor.edits.extend(schedule::rename(json, path, &name));
        renaming.path = path.parent().join(name);
        editor.selection.select(&renaming.path);
    }
    if has_focus {
        ui.data_mut(|data| data.insert_temp(id, renaming));
    }
}

#[cfg(test)]
mod tests {
    use super::Renaming;
    use crate::app::tools::editor::document::KeyPath;
    use serde_json::json;

    #[test]
    fn a_name_that_is_empty_or_in_use_says_so_and_brings_back_the_first() {
        let json = json!({ "spawners": { "sout": [0, 0], "south": [1, 1] } });
        let typed = |typed: &str| {
            let path = KeyPath::of("spawners").join("sout");
            let renaming = Renaming { original: "north".into(), typed: typed.into(), path };
            (renaming.name(&json).to_owned(), renaming.objection(&json).unwrap_or_default())
        };
        assert_eq!(typed("sout"), ("sout".into(), String::new()));
        assert_eq!(typed("south_2"), ("south_2".into(), String::new()));
        let taken = r#"Another spawner is called "south", so this one stays "north"."#;
        assert_eq!(typed("south"), ("north".into(), taken.into()));
        assert_eq!(typed(""), ("north".into(), r#"It needs a name, so it stays "north"."#.into()));
    }
}
