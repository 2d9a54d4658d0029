//! What every screen works with: input, the interface kit, the view, sound and the save.

use super::input::{Action, Input};
use super::notices::Notices;
use super::save::{Save, share};
use super::ui::theme::{Color, WHITE, faded};
use super::ui::{Cue, Rect, Ui};
use crate::content::Look;
use crate::platform::{self, Storage};
use crate::profile::Timeline;
use crate::sim::{Sim, Workers};
use crate::view::sound::Sound;
use crate::view::{Marks, Options, Palette, View};

/// More would mostly wait on the stages that run on one.
const MOST_THREADS: usize = 8;

pub struct Shell {
    pub input: Input,
    pub ui: Ui,
    pub view: View,
    pub sound: Sound,
    pub save: Save,
    pub notices: Notices,
    pub timeline: Timeline,
    pub workers: Workers,
    /// Real seconds since the last frame.
    pub dt: f32,
}

impl Shell {
    /// Needs the window to be open.
    pub fn open() -> Self {
        Self {
            input: Input::default(),
            ui: Ui::new(),
            view: View::new(),
            sound: Sound::new(),
            save: Save::load(Storage::open()),
            notices: Notices::default(),
            timeline: Timeline::new(platform::now),
            workers: Workers::new(
                std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS)),
            ),
            dt: 0.0,
        }
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.input.was_pressed(&self.save.settings.bindings, action)
    }

    pub fn held(&self, action: Action) -> bool {
        self.input.is_down(&self.save.settings.bindings, action)
    }

    /// What to press for it on the device in hand; empty for touch.
    pub fn prompt(&self, action: Action) -> String {
        self.save.settings.bindings.prompt(action, self.input.device)
    }

    pub fn palette(&self) -> Palette {
        Palette::of(self.save.settings.colour_blind)
    }

    /// Fills the window with the field, as the player's settings want it. `passed` is in game seconds.
    pub fn draw_field(&mut self, sim: &Sim, blend: f32, passed: f32, marks: &Marks) {
        let settings = &self.save.settings;
        let options =
            Options { shake: share(settings.shake), flashes: settings.flashes, colour_blind: settings.colour_blind };
        self.timeline.span("world", |_| self.view.draw(sim, blend, passed, &options, marks));
    }

    /// Shows the view the tick that has just run.
    pub fn observe(&mut self, sim: &Sim) {
        self.timeline.span("particles", |_| self.view.observe(sim));
    }

    pub fn icon(&mut self, name: &str, rect: Rect) {
        self.tinted_icon(name, rect, WHITE);
    }

    pub fn tinted_icon(&mut self, name: &str, rect: Rect, tint: Color) {
        self.view.draw_icon(name, self.ui.in_pixels(rect), faded(tint, self.ui.opacity));
    }

    pub fn picture(&mut self, look: &Look, rect: Rect, tint: Color) {
        self.view.draw_look(look, self.ui.in_pixels(rect), faded(tint, self.ui.opacity));
    }

    pub fn update_sound(&mut self) {
        let settings = &self.save.settings;
        let [effects, music] = [settings.effects, settings.music].map(|part| share(part) * share(settings.volume));
        self.sound.set_volumes(effects, music);
        match self.ui.cue.take() {
            Some(Cue::Move | Cue::Back) => self.sound.play("ui_move", 0.7),
            Some(Cue::Confirm) => self.sound.play("ui_accept", 0.8),
            Some(Cue::Refuse) => self.sound.play("ui_deny", 0.8),
            None => {}
        }
        self.sound.update(self.dt);
    }
}
