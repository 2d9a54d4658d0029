//! Sound, comfort and controls.

use super::Request;
use crate::app::save::Settings;
use crate::app::ui::theme::{LANTERN, NOTE};
use crate::app::ui::{Rect, Ui};
use crate::platform::IS_WEB;

pub fn show(ui: &mut Ui, stored: &Settings) -> Vec<Request> {
    let (mut settings, mut requests) = (stored.clone(), Vec::new());
    ui.page("settings", 0);
    ui.dim_background(0.55);
    let narrow = ui.is_narrow();
    let mut room = if narrow { ui.dialog("Settings", 520.0, 720.0) } else { ui.dialog("Settings", 960.0, 480.0) };
    let [controls, back] = room.cut_bottom(48.0).middle(520.0, 48.0).columns(12.0);
    let largest = ui.largest_scale();
    let note = room.cut_bottom(28.0);
    if u32::from(settings.ui_scale) > largest {
        ui.text(note, &format!("This window has room for a size of only {largest}%"), NOTE.centred().tinted(LANTERN));
    }
    let halves: Vec<Rect> = if narrow { room.grid(1, 2, 8.0) } else { room.grid(2, 1, 16.0) }.collect();
    let rows: Vec<Rect> = halves.iter().flat_map(|half| half.grid(1, 5, 8.0)).collect();

    ui.slider(rows[0], "Volume", &mut settings.volume, Settings::SHARE);
    ui.slider(rows[1], "Effects", &mut settings.effects, Settings::SHARE);
    ui.slider(rows[2], "Music", &mut settings.music, Settings::SHARE);
    ui.slider(rows[3], "Game speed", &mut settings.speed, Settings::SPEED);
    ui.slider(rows[4], "Aim assist", &mut settings.aim_assist, Settings::SHARE);
    ui.slider(rows[5], "Interface size", &mut settings.ui_scale, Settings::UI_SCALE);
    ui.slider(rows[6], "Screen shake", &mut settings.shake, Settings::SHARE);
    ui.switch(rows[7], "Flashes", &mut settings.flashes);
    ui.switch(rows[8], "Colour-blind palette", &mut settings.colour_blind);
    // A browser grants full screen only to a gesture and leaves it by itself, so there it is no setting.
    if !IS_WEB {
        ui.switch(rows[9], "Full screen", &mut settings.full_screen);
    } else if ui.button(rows[9], "Enter or Leave Full Screen") {
        requests.push(Request::FullScreen);
    }

    if settings != *stored {
        requests.push(Request::ChangeSettings(Box::new(settings)));
    }
    if ui.button(controls, "Controls") {
        requests.push(Request::Rebinding);
    }
    if ui.button(back, "Back") || ui.wants_back() {
        requests.push(Request::Back);
    }
    requests
}
