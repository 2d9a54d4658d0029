//! An editor whose inspector is laid out by egui alone, and hands to work it with.

use crate::app::save::Save;
use crate::app::tools::editor::context::{Command, PanelContext};
use crate::app::tools::editor::dialogs::Dialogs;
use crate::app::tools::editor::document::KeyPath;
use crate::app::tools::editor::panels::inspector;
use crate::app::tools::editor::pictures::Pictures;
use crate::app::tools::editor::{Editor, Opening};
use crate::app::ui::Notices;
use crate::content::{Look, Pack, PackFiles, Source};
use crate::platform::Storage;
use egui::{CentralPanel, Context, Event, Key, Modifiers, Painter, PointerButton, Pos2, RawInput, Rect, vec2};
use serde_json::Value;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use temp_dir::TempDir;

struct NoPictures;

impl Pictures for NoPictures {
    fn paint(&self, _: &Painter, _: &Look, _: Rect) {}
}

pub struct Desk {
    pub editor: Editor,
    pub notices: Notices,
    pub save: Save,
    storage: Rc<TempDir>,
    context: Context,
    widgets: Vec<(String, Pos2)>,
    seconds: f64,
}

pub fn path(steps: &str) -> KeyPath {
    steps.split_terminator('/').fold(KeyPath::default(), |path, step| path.join(step))
}

/// As a drop of this level or this pack's folder would.
pub fn opening_at(place: &Path) -> Opening {
    match PackFiles::open(place) {
        Some(files) => Opening::pack(Arc::new(Pack::read(files.unwrap()).unwrap()), None, Some(place.into())),
        None => Opening::level(Source::open(place).unwrap(), Some(place.into())),
    }
}

impl Desk {
    pub fn with_level(text: &str) -> Self {
        Self::new(Opening::level(Source::from_text("level.json", text), None))
    }

    pub fn new(opening: Opening) -> Self {
        Self::in_storage(Rc::new(TempDir::new().unwrap()), opening)
    }

    /// Another copy of the game on the same storage, which is also what a restart after a kill is.
    pub fn second_copy(&mut self, opening: Opening) -> Self {
        self.editor.keep_work(&self.save);
        self.save.storage();
        Self::in_storage(Rc::clone(&self.storage), opening)
    }

    fn in_storage(storage: Rc<TempDir>, opening: Opening) -> Self {
        let (editor, save) = (Editor::open(opening), Save::load(Storage::in_folder(storage.path())));
        let (notices, context, widgets) = Default::default();
        let mut desk = Self { editor, notices, save, storage, context, widgets, seconds: 0.0 };
        desk.frame([]);
        desk
    }

    pub fn frame(&mut self, events: impl Into<Vec<Event>>) {
        // Far enough apart that no two clicks make a double one.
        self.seconds += 1.0;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(380.0, 4000.0)));
        let input = RawInput { screen_rect, time: Some(self.seconds), events: events.into(), ..RawInput::default() };
        let Self { editor, notices, save, .. } = self;
        let _ = self.context.run(input, |context| {
            editor.file_sync.follow_file(&mut editor.draft, notices);
            editor.selection.repair(&editor.draft);
            let mut panel = PanelContext::new(&editor.draft, &mut editor.selection, &NoPictures);
            CentralPanel::default().show(context, |ui| {
                ui.horizontal(|ui| inspector::show_tabs(ui, &mut panel));
                inspector::show(ui, &mut panel);
            });
            let PanelContext { edits, commands, widgets, .. } = panel;
            self.widgets = widgets.into_iter().map(|(name, widget)| (name, widget.rect.center())).collect();
            editor.draft.apply_as_a_step(&edits);
            commands.into_iter().for_each(|command| drop(editor.execute(command, context, save, notices)));
            editor.ask(&mut Dialogs { context, widgets: &mut Vec::new() }, save, notices);
        });
    }

    pub fn command(&mut self, command: Command) {
        self.editor.execute(command, &self.context, &self.save, &mut self.notices);
        self.frame([]);
    }

    pub fn select(&mut self, steps: &str) {
        self.editor.selection.select(&path(steps));
        self.frame([]);
    }

    pub fn has(&self, widget: &str) -> bool {
        self.widgets.iter().any(|(name, _)| name == widget)
    }

    #[track_caller]
    pub fn click(&mut self, widget: &str) {
        let Some(&(_, pos)) = self.widgets.iter().find(|(name, _)| name == widget) else {
            panic!("no {widget:?} among {:?}", Vec::from_iter(self.widgets.iter().map(|(name, _)| name)))
        };
        self.click_at(pos);
    }

    /// It leaves the new widgets laid out, those of a menu too.
    pub fn click_at(&mut self, pos: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame([Event::PointerMoved(pos), press(true), press(false), Event::PointerGone]);
        self.frame([]);
    }

    /// Picks from a menu.
    #[track_caller]
    pub fn choose(&mut self, widget: &str, option: &str) {
        self.click(widget);
        self.frame([Event::Text(option.into())]);
        self.click(&format!("choose {option}"));
    }

    /// Replaces what is in a field, a letter at a time.
    #[track_caller]
    pub fn fill(&mut self, widget: &str, text: &str) {
        self.click(widget);
        self.press(Key::A, Modifiers::COMMAND);
        if text.is_empty() {
            self.press(Key::Backspace, Modifiers::NONE);
        }
        text.chars().for_each(|letter| self.frame([Event::Text(letter.into())]));
        self.context.memory_mut(egui::Memory::stop_text_input);
        self.frame([]);
    }

    pub fn press(&mut self, key: Key, modifiers: Modifiers) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame([event(true), event(false)]);
    }

    /// Gives the answer that lies this far to the right of the one that is lit.
    pub fn answer(&mut self, steps: usize) {
        self.frame([]);
        (0..steps).for_each(|_| self.press(Key::ArrowRight, Modifiers::NONE));
        self.press(Key::Enter, Modifiers::NONE);
        self.frame([]);
    }

    pub fn place_of_menu(&self) -> Option<Rect> {
        let is_menu = |layer: &&egui::LayerId| layer.order == egui::Order::Foreground;
        self.context.memory(|memory| memory.area_rect(memory.areas().visible_layer_ids().iter().find(is_menu)?.id))
    }

    pub fn text(&self) -> &str {
        self.editor.draft.text()
    }

    pub fn read(&self, steps: &str) -> &Value {
        path(steps).read(&self.editor.draft.json)
    }

    #[track_caller]
    pub fn assert_loads(&mut self) {
        self.editor.draft.check();
        let errors = self.editor.draft.problems.iter().filter(|problem| problem.is_error());
        assert_eq!(Vec::from_iter(errors.map(|it| &it.diagnostic.message)), [""; 0], "{}", self.text());
    }
}
