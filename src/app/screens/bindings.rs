//! Rebinding: pick a slot, then press what should fill it.

use super::Request;
use crate::app::input::{Action, Bindings, Control, Device, Input, PAD_SLOT};
use crate::app::save::Settings;
use crate::app::ui::theme::{BODY, BONE, LANTERN, MIST, NOTE};
use crate::app::ui::{Cue, Rect, Ui};
use macroquad::input::MouseButton;

const ROW: f32 = 38.0;
/// A gamepad has no button to spare for "never mind", so the wait ends by itself.
const TIMEOUT: f32 = 5.0;

#[derive(Default)]
pub struct Rebinding {
    sheet: usize,
    waiting: Option<Waiting>,
}

#[derive(Clone, Copy)]
struct Waiting {
    action: Action,
    slot: usize,
    seconds_left: f32,
}

impl Rebinding {
    pub fn show(&mut self, ui: &mut Ui, input: &mut Input, settings: &Settings) -> Vec<Request> {
        let mut bindings = settings.bindings.clone();
        ui.page("controls", 2);
        let mut chosen = self.listen(ui, input);
        ui.dim_background(0.55);
        let narrow = ui.is_narrow();
        let mut room = ui.dialog("Controls", 1120.0, if narrow { 960.0 } else { 640.0 });
        let mut foot = room.cut_bottom(44.0).middle(640.0, 44.0);
        let mut advice = room.cut_bottom(38.0).pad(0.0, 4.0);
        // A left click is how everything here is worked, so it is bound only by a click on this.
        if let Some(waiting) = self.waiting.filter(|waiting| waiting.slot != PAD_SLOT && ui.device == Device::Keyboard)
            && ui.hud_button(advice.cut_right(130.0), "Left click", "", LANTERN)
        {
            chosen = Some((waiting, Control::Mouse(MouseButton::Left)));
        }
        ui.text(advice, &self.advice(), NOTE.centred());
        self.waiting.take_if(|_| input.pointers.iter().any(|pointer| pointer.began));
        let refusal = chosen.and_then(|(Waiting { action, slot, .. }, control)| {
            let stranded = bindings.bind(action, slot, control).err();
            ui.cue = Some(if stranded.is_some() { Cue::Refuse } else { Cue::Confirm });
            Some(Request::Notice(format!("That would leave \"{}\" with nothing that works it.", stranded?.label())))
        });

        let columns = if narrow { 1 } else { 2 };
        let rows = ((room.h / ROW) as usize).clamp(1, Action::all().len().div_ceil(columns));
        let sheets = Action::all().len().div_ceil(rows * columns);
        self.sheet %= sheets;
        // The buttons come first, so that focus stays on them when a sheet has fewer rows.
        if sheets > 1 {
            let more = foot.cut_left(foot.w / 3.0);
            foot.cut_left(8.0);
            if ui.button(more, &format!("Page {} of {sheets}", self.sheet + 1)) {
                self.sheet = (self.sheet + 1) % sheets;
            }
        }
        let [reset, back] = foot.columns(8.0);
        if ui.confirm_button(reset, "Defaults", "Reset All?") {
            bindings = Bindings::default();
        }
        let leaves = ui.button(back, "Back") || ui.wants_back();

        let cells = room.grid(columns, 1, 24.0).flat_map(|column| column.grid(1, rows, 4.0));
        for (action, cell) in Action::all().skip(self.sheet * rows * columns).zip(cells) {
            self.draw_row(ui, cell, action, &bindings);
        }
        let changed = (bindings != settings.bindings).then(|| Box::new(Settings { bindings, ..settings.clone() }));
        changed.map(Request::ChangeSettings).into_iter().chain(refusal).chain(leaves.then_some(Request::Back)).collect()
    }

    fn advice(&self) -> String {
        match self.waiting {
            Some(Waiting { action, slot, seconds_left }) => {
                let what = if slot == PAD_SLOT { "a gamepad button" } else { "a key or mouse button" };
                format!("{}: press {what} ({:.0})", action.label(), seconds_left.ceil())
            }
            None => "Two keys each, and a gamepad button in gold".into(),
        }
    }

    /// The control that was pressed for the slot that waits. A click or a tap ends the wait and does what it would have.
    fn listen(&mut self, ui: &mut Ui, input: &mut Input) -> Option<(Waiting, Control)> {
        let waiting = self.waiting.as_mut()?;
        ui.ignore_keys();
        waiting.seconds_left -= ui.dt;
        let fits = |control: &Control| {
            control.is_bindable()
                && *control != Control::Mouse(MouseButton::Left)
                && matches!(control, Control::Pad(_)) == (waiting.slot == PAD_SLOT)
        };
        let control = input.pressed.iter().copied().find(fits);
        if control.is_none() && waiting.seconds_left > 0.0 && !input.menu.back {
            return None;
        }
        input.spend_presses();
        self.waiting.take().zip(control)
    }

    fn draw_row(&mut self, ui: &mut Ui, mut room: Rect, action: Action, bindings: &Bindings) {
        ui.text(room.cut_left(room.w * 0.3).pad(2.0, 0.0), action.label(), BODY.sized(18.0));
        let controls = bindings.slots(action);
        for (slot, cell) in room.columns::<3>(4.0).into_iter().enumerate() {
            let is_waiting = self.waiting.is_some_and(|waiting| (waiting.action, waiting.slot) == (action, slot));
            let interaction = ui.focusable(cell, action.label());
            ui.face(cell, interaction.lit);
            let (label, color) = match controls[slot] {
                _ if is_waiting => ("Press…".into(), LANTERN),
                Some(control @ Control::Pad(_)) => (control.label(), LANTERN),
                Some(control) => (control.label(), BONE),
                None if slot == PAD_SLOT && action <= Action::Right => ("Left stick".into(), MIST),
                None => ("–".into(), MIST),
            };
            ui.text(cell.pad(5.0, 0.0), &label, NOTE.centred().tinted(color));
            if interaction.activated {
                self.waiting = Some(Waiting { action, slot, seconds_left: TIMEOUT });
            }
        }
    }
}
