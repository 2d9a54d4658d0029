//! The name of a thing that others mention, such as a spawner or an actor. It changes at every keystroke, so a save, a
//! playtest or a click elsewhere finds nothing waiting in the field.

use crate::app::tools::editor::context::{Command, PanelContext};
use crate::app::tools::editor::document::{Draft, KeyPath};
use crate::app::tools::editor::language::names;
use crate::app::tools::editor::panels::form;
use crate::app::tools::egui_host::theme::BLOOD;
use egui::{Id, RichText, TextEdit, Ui};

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
    fn begin(draft: &Draft, path: &KeyPath) -> Self {
        let name = names::name_of(&draft.json, path);
        Self { original: name.into(), typed: name.into(), path: path.clone() }
    }

    /// Why what is typed cannot be its name.
    fn objection(&self, draft: &Draft) -> Option<String> {
        let Self { original, typed, path } = self;
        if typed == original || typed == names::name_of(&draft.json, path) && !typed.is_empty() {
            return None;
        }
        if typed.is_empty() {
            return names::needs_name(&draft.json, path)
                .then(|| format!("It needs a name, so it stays \"{original}\"."));
        }
        // Even a name that is only passed on the way to a longer one would take over the mentions of its owner.
        let (noun, stays) =
            (names::noun_of(path), if original.is_empty() { "unnamed" } else { &format!("\"{original}\"") });
        let is_taken = names::is_taken(draft, path, typed);
        is_taken.then(|| format!("Another {noun} is called \"{typed}\", so this one stays {stays}."))
    }

    fn name(&self, draft: &Draft) -> &str {
        if self.objection(draft).is_some() { &self.original } else { &self.typed }
    }
}

pub fn show(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    let (id, draft) = (Id::new("name field"), editor.draft);
    let kept = ui.data_mut(|data| data.remove_temp::<Renaming>(id)).filter(|renaming| renaming.path == *path);
    let was_typing = kept.is_some();
    let mut renaming = kept.unwrap_or_else(|| Renaming::begin(draft, path));
    form::labelled(ui, "name", "What the rest of the level calls it. Every mention follows a new name", |ui| {
        let field = ui.add(TextEdit::singleline(&mut renaming.typed).id(id).desired_width(ui.available_width() - 30.0));
        editor.report("name", &field);
    });
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let objection = renaming.objection(draft);
    form::remark(ui, objection.as_ref().filter(|_| has_focus).map(|words| RichText::new(words).color(BLOOD)));
    editor.commands.extend(objection.filter(|_| was_typing && !has_focus).map(Command::Tell));

    if renaming.name(draft) != names::name_of(&draft.json, path) {
        let (edits, moved) = names::rename(&draft.json, path, renaming.name(draft));
        editor.edits.extend(edits);
        editor.selection.select(&moved);
        renaming.path = moved;
    }
    if has_focus {
        ui.data_mut(|data| data.insert_temp(id, renaming));
    }
}

#[cfg(test)]
mod tests {
    use super::Renaming;
    use crate::app::tools::editor::document::{Draft, KeyPath};
    use crate::content::Source;

    #[test]
    fn a_name_that_is_empty_or_in_use_says_so_and_brings_back_the_first() {
        let level = r#"{ "spawners": { "sout": [0, 0], "south": [1, 1] }, "actors": { "ra": {} } }"#;
        let draft = Draft::new(Source::from_text("level.json", level));
        let typed = |table: &str, now: &str, typed: &str| {
            let renaming =
                Renaming { original: "north".into(), typed: typed.into(), path: KeyPath::of(table).join(now) };
            (renaming.name(&draft).to_owned(), renaming.objection(&draft).unwrap_or_default())
        };
        assert_eq!(typed("spawners", "sout", "sout"), ("sout".into(), String::new()));
        assert_eq!(typed("spawners", "sout", "south_2"), ("south_2".into(), String::new()));
        let taken = r#"Another spawner is called "south", so this one stays "north"."#;
        assert_eq!(typed("spawners", "sout", "south"), ("north".into(), taken.into()));
        assert_eq!(typed("spawners", "sout", ""), ("north".into(), r#"It needs a name, so it stays "north"."#.into()));
        assert_eq!(typed("actors", "ra", "rat").0, "north");
    }
}
