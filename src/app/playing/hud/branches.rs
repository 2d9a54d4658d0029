//! The choice among a tower's upgrades: a card for each, with its price, its job and what it would change.

use super::figures::figures;
use super::tower_panel::draw_close_button;
use crate::app::input::{Action, Device};
use crate::app::playing::{HudRequest, HudState};
use crate::app::ui::format::{capitalised, grouped};
use crate::app::ui::theme::{BODY, HEADING, LANTERN, MIST, NOTE, WHITE, rgb};
use crate::app::ui::{Rect, Ui};
use crate::content::KindId;
use crate::sim::{Order, Sim};
use glam::{Vec2, vec2};

const HEAD: f32 = 38.0;

/// The cards are stacked, unless the window is too low for that.
pub fn size(ui: &Ui, count: usize, is_strip: bool) -> Vec2 {
    match is_strip {
        true if !ui.is_narrow() => vec2(620.0, HEAD + 150.0),
        true => vec2(520.0, HEAD + count as f32 * 108.0),
        false => vec2(340.0, HEAD + count as f32 * 128.0),
    }
}

/// `marked` is the one that the upgrade key would take.
pub fn draw(ui: &mut Ui, state: &HudState, row: usize, marked: usize, plate: Rect) -> Option<HudRequest> {
    let (sim, count) = (state.sim, state.sim.upgrades_of(row).count());
    ui.plate(plate);
    ui.cover(plate);
    let mut room = plate;
    let mut head = room.cut_top(HEAD);
    let mut request = draw_close_button(ui, head.cut_right(44.0)).then_some(HudRequest::Deselect);
    if ui.device == Device::Gamepad {
        for action in [Action::NextTower, Action::PreviousTower] {
            ui.key_cap(&mut head, &state.prompt(action, Device::Gamepad));
        }
    }
    ui.text(head.pad(12.0, 0.0), "Upgrade to", HEADING.sized(19.0));

    let (columns, rows) = if plate.w > plate.h * 2.4 { (count, 1) } else { (1, count) };
    let cards = room.pad(6.0, 3.0).shifted(0.0, -3.0).grid(columns, rows, 5.0);
    for (place, ((kind, price), card)) in sim.upgrades_of(row).zip(cards).enumerate() {
        let interaction = ui.hotspot(card, &sim.level()[kind].name);
        ui.face(card, interaction.lit || place == marked && ui.device != Device::Touch);
        let key = match ui.device {
            Device::Keyboard if state.settings.bindings.leaves_number(place) => (place + 1).to_string(),
            device if place == marked => state.prompt(Action::Upgrade, device),
            _ => String::new(),
        };
        draw_card(ui, sim, row, kind, price, &key, card.pad(8.0, 4.0));
        if interaction.activated {
            request = Some(HudRequest::Order(Order::Upgrade(sim.world().actors.tags.id[row], place as u8)));
        }
    }
    request
}

fn draw_card(ui: &mut Ui, sim: &Sim, row: usize, kind: KindId, price: u32, key: &str, mut room: Rect) {
    let (level, boost) = (sim.level(), sim.boost(row));
    let (look, is_slim) = (&level[kind].look, room.w < 220.0);
    let mut head = room.cut_top(38.0);
    ui.picture(look, head.cut_left(38.0), WHITE);
    head.cut_left(6.0);
    let mut cost = if is_slim { head.cut_bottom(19.0) } else { head.cut_right(92.0) };
    ui.key_cap(&mut cost, key);
    let gold = BODY.sized(18.0).tinted(if price <= sim.world().economy.money { rgb(ui.palette.gold) } else { MIST });

    ui.icon("icon_coin", cost.cut_left(20.0).middle(16.0, 16.0));
    ui.text(cost, &grouped(price), gold);
    ui.text(head, &capitalised(&look.title), HEADING.sized(18.0).tinted(LANTERN));

    let now = figures(level, sim.world().actors.tags.kind[row], boost);
    let changed = figures(level, kind, boost).into_iter().filter(|figure| !now.contains(figure));
    // A no-break space keeps each figure beside its name.
    let changes = changed.map(|(name, figure)| format!("{name}\u{a0}{figure}")).collect::<Vec<_>>().join(", ");
    let style = NOTE.sized(15.0);
    let height = ui.paragraph_height(room.w, &changes, style).min(room.h * 0.45);
    ui.paragraph(room.cut_bottom(height), &changes, style);
    ui.paragraph(room, &look.about, BODY.sized(17.0));
}
