//! Buttons, sliders, switches and tabs.

use super::theme::{BODY, BONE, BRASS, Color, EMBER, HEADING, IRON, LANTERN, MIST, NIGHT, NOTE};
use super::{Cue, Interaction, Rect, Shape, Ui};
use glam::vec2;
use std::ops::RangeInclusive;

impl Ui {
    pub fn button(&mut self, rect: Rect, label: &str) -> bool {
        self.button_with_key(rect, label, "")
    }

    /// One of several with the same label, which is listed with what it is for.
    pub fn button_for(&mut self, rect: Rect, label: &str, subject: &str) -> bool {
        let is_pressed = self.button(rect, label);
        if let Some(listed) = self.listed.last_mut() {
            listed.name = format!("{label} {subject}");
        }
        is_pressed
    }

    /// Shows the question when it is pressed, and acts when it is pressed again.
    pub fn confirm_button(&mut self, rect: Rect, label: &str, question: &str) -> bool {
        self.button(rect, if self.is_asking(rect) { question } else { label }) && self.confirm(rect)
    }

    /// A button with a line of small print under its label.
    pub fn button_with_note(&mut self, rect: Rect, label: &str, note: &str) -> bool {
        let Interaction { lit, activated } = self.focusable(rect, label);
        self.face(rect, lit);
        let mut room = rect.pad(12.0, 3.0).middle(rect.w, 52.0);
        self.text(room.cut_bottom(room.h * 0.42), note, NOTE.sized(16.0).centred());
        self.text(room, label, HEADING.sized(23.0).centred().tinted(if lit { LANTERN } else { BONE }));
        activated
    }

    /// A button that shows the key which also presses it.
    pub fn button_with_key(&mut self, rect: Rect, label: &str, key: &str) -> bool {
        let Interaction { lit, activated } = self.focusable(rect, label);
        self.face(rect, lit);
        let mut room = rect.pad(12.0, 0.0);
        self.key_cap(&mut room, key);
        let style = HEADING.sized((rect.h * 0.48).min(23.0)).centred().tinted(if lit { LANTERN } else { BONE });
        self.text(room, label, style);
        let reach = self.text_width(label, style) / 2.0 + 16.0;
        if lit && reach + 8.0 < room.w / 2.0 {
            for side in [-reach, reach] {
                self.jewel(room.centre() + vec2(side, 0.0), 3.5);
            }
        }
        activated
    }

    /// A button over the world: see [`Ui::hotspot`].
    pub fn hud_button(&mut self, rect: Rect, label: &str, key: &str, color: Color) -> bool {
        let Interaction { lit, activated } = self.hotspot(rect, label);
        self.face(rect, lit);
        let mut room = rect.pad(9.0, 0.0);
        self.key_cap(&mut room, key);
        let style = BODY.sized(18.0).tinted(color);
        self.text(room, label, if key.is_empty() { style.centred() } else { style });
        activated
    }

    /// One of several, of which one is chosen.
    pub fn tab(&mut self, rect: Rect, label: &str, chosen: bool) -> bool {
        let Interaction { lit, activated } = self.focusable(rect, label);
        self.tab_face(rect, lit, chosen);
        self.text(rect.pad(8.0, 0.0), label, HEADING.sized(19.0).centred().tinted(if chosen { LANTERN } else { MIST }));
        activated
    }

    /// A percentage, in steps of five.
    pub fn slider(&mut self, rect: Rect, label: &str, value: &mut u8, range: RangeInclusive<u8>) {
        const STEP: f32 = 5.0;
        let lit = self.add_focusable(rect, label, true).lit;
        let mut room = self.setting(rect, label, lit);
        let figure = room.cut_right(58.0);
        let track = room.pad(8.0, 0.0);
        let (least, most) = (f32::from(*range.start()), f32::from(*range.end()));
        let nudged = f32::from(*value) + if lit { self.slide as f32 * STEP } else { 0.0 };
        let dragged = self.drag_in(room).map(|at| least + (at.x - track.x) / track.w * (most - least));
        let wanted = dragged.map_or(nudged, |wanted| (wanted / STEP).round() * STEP).clamp(least, most) as u8;
        if std::mem::replace(value, wanted) != wanted {
            self.cue = Some(Cue::Move);
        }
        let share = (f32::from(*value) - least) / (most - least);
        self.gauge(track.middle(track.w, 8.0), share, 0.0, if lit { LANTERN } else { BRASS });
        let knob = Shape::Diamond(vec2(track.x + track.w * share, track.centre().y), 10.0);
        self.shade(knob, BONE, if lit { LANTERN } else { MIST });
        self.outline(knob, 1.0, NIGHT);
        self.text(figure, &format!("{value}%"), BODY.sized(19.0).right());
    }

    pub fn switch(&mut self, rect: Rect, label: &str, on: &mut bool) {
        let Interaction { lit, activated } = self.add_focusable(rect, label, true);
        *on ^= activated || lit && self.slide != 0;
        let mut room = self.setting(rect, label, lit);
        self.text(room.cut_right(58.0), if *on { "On" } else { "Off" }, BODY.sized(19.0).right());
        let slot = room.cut_right(46.0).middle(46.0, 22.0);
        self.fill(Shape::Plaque(slot, 11.0), if *on { EMBER } else { NIGHT });
        self.outline(Shape::Plaque(slot, 11.0), 1.0, if *on { LANTERN } else { IRON });
        if *on {
            self.jewel(slot.centre() + vec2(11.0, 0.0), 8.0);
        } else {
            self.fill(Shape::Diamond(slot.centre() - vec2(11.0, 0.0), 8.0), IRON);
        }
    }

    /// Draws a setting's row and name, and returns the room for its control.
    fn setting(&mut self, rect: Rect, label: &str, lit: bool) -> Rect {
        self.face(rect, lit);
        let mut room = rect.pad(14.0, 0.0);
        let name = room.cut_left(room.w * 0.44);
        self.text(name, label, BODY.sized(19.0).tinted(if lit { LANTERN } else { BONE }));
        room
    }
}
