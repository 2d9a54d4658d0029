//! The selected tower: its figures, its strategy, its upgrade and its price.

use super::figures::figures;
use crate::app::input::Action;
use crate::app::playing::building::{has_branches, strategy_of, tower_order};
use crate::app::playing::{HudRequest, HudState};
use crate::app::ui::format::{amount, capitalised, grouped};
use crate::app::ui::theme::{BODY, BONE, HEADING, LANTERN, MIST, NOTE, WHITE, rgb};
use crate::app::ui::{Rect, Ui};
use crate::content::Bans;
use crate::sim::{GunStatus, Sim};
use glam::{Vec2, vec2};

const BUTTON: f32 = 40.0;
const LINE: f32 = 25.0;

/// On a phone it is a strip that lies where the build bar does, with its figures and its buttons in rows of three.
pub fn size(sim: &Sim, row: usize, is_strip: bool) -> Vec2 {
    let count = figures(sim.level(), sim.world().actors.tags.kind[row], sim.boost(row)).len().max(3);
    if is_strip {
        vec2(520.0, 99.0 + count.div_ceil(3) as f32 * LINE)
    } else {
        vec2(264.0, 209.0 + count as f32 * LINE)
    }
}

pub fn draw(ui: &mut Ui, state: &HudState, row: usize, plate: Rect, is_strip: bool) -> Option<HudRequest> {
    let sim = state.sim;
    let (level, actors) = (sim.level(), &sim.world().actors);
    let kind = actors.tags.kind[row];
    ui.plate(plate);
    ui.cover(plate);
    let closes = draw_close_button(ui, { plate }.cut_top(44.0).cut_right(44.0));
    let mut room = plate.inset(if is_strip { 7.0 } else { 10.0 });
    let mut head = room.cut_top(if is_strip { 42.0 } else { 50.0 });
    ui.picture(&level[kind].look, head.cut_left(46.0).pad(0.0, 2.0), WHITE);
    head.cut_left(8.0);
    let mut name = head.cut_top(head.h * 0.54);
    ui.text(name.cut_left(name.w - 30.0), &capitalised(&level[kind].look.title), HEADING.sized(20.0).tinted(LANTERN));
    let record = format!("Kills {} · dealt {}", grouped(actors.record.kills[row]), amount(actors.record.dealt[row]));
    let warning = NOTE.tinted(rgb(ui.palette.warning));
    match silence(sim, row) {
        Some(cause) => ui.text(head, cause, warning),
        None => ui.text(head, &record, NOTE),
    }

    let (columns, rows) = if is_strip { (3, 1) } else { (1, 3) };
    let buttons = room.cut_bottom(if is_strip { BUTTON + 4.0 } else { BUTTON * 3.0 + 8.0 }).grid(columns, rows, 4.0);
    let only_upgrade = sim.upgrades_of(row).next().filter(|_| !has_branches(sim, row));
    let next = only_upgrade.map(|(next, _)| figures(level, next, sim.boost(row))).unwrap_or_default();
    let own = figures(level, kind, sim.boost(row));
    let rows = own.len().max(3).div_ceil(columns);
    let lines = room.cut_top(rows as f32 * LINE).grid(columns, rows, if is_strip { 4.0 } else { 0.0 });
    for ((name, now), line) in own.into_iter().zip(lines) {
        let then = next.iter().find(|(other, then)| *other == name && *then != now).map(|(_, then)| then.as_str());
        // Upright there is no room for what an upgrade would make of it.
        let then = then.filter(|_| line.w > 140.0);
        // Side by side, a figure must stand nearer its own name than the next.
        let words = ui.text_width(&format!("{name} {now}{}", then.unwrap_or_default()), BODY.sized(16.0));
        let width = if is_strip { words + if then.is_some() { 20.0 } else { 4.0 } } else { line.w - 6.0 };
        draw_figure(ui, line.middle(width, line.h), name, &now, then);
    }
    draw_buttons(ui, state, row, buttons).or(closes.then_some(HudRequest::Deselect))
}

/// Why its gun is silent, if it is.
fn silence(sim: &Sim, row: usize) -> Option<&'static str> {
    let guns = &sim.world().guns;
    let is_silent = guns.status[guns.row_of(sim.world().actors.tags.id[row])?] == GunStatus::Silenced;
    is_silent.then(|| {
        if sim.boost(row).forbids.contains(Bans::FIRING) { "Silenced for now" } else { "Asleep until you come near" }
    })
}

pub fn draw_close_button(ui: &mut Ui, button: Rect) -> bool {
    let interaction = ui.hotspot(button, "Close");
    ui.text(button, "×", BODY.sized(32.0).centred().tinted(if interaction.lit { LANTERN } else { MIST }));
    interaction.activated
}

fn draw_figure(ui: &mut Ui, mut line: Rect, name: &str, now: &str, then: Option<&str>) {
    let size = if ui.is_tight() { 16.0 } else { 18.0 };
    let (label, style) = (NOTE.sized(size - 1.0), BODY.sized(size).right());
    let width = ui.text_width(name, label) + 4.0;
    ui.text(line.cut_left(width), name, label);
    if let Some(then) = then {
        let style = style.tinted(rgb(ui.palette.good));
        let width = ui.text_width(then, style).min(line.w / 2.0);
        ui.text(line.cut_right(width), then, style);
        ui.arrowhead(line.cut_right(size).centre(), 4.0, MIST);
    }
    ui.text(line, now, style);
}

fn draw_buttons(ui: &mut Ui, state: &HudState, row: usize, buttons: impl Iterator<Item = Rect>) -> Option<HudRequest> {
    let (sim, upgrade) = (state.sim, state.sim.upgrades_of(row).map(|(_, price)| price).min());
    let (gold, money) = (rgb(ui.palette.gold), sim.world().economy.money);
    let aims = strategy_of(sim, row).map_or(("Does not shoot".into(), MIST), |strategy| {
        (format!("Aims at: {}", format!("{strategy:?}").to_lowercase()), BONE)
    });
    let grows = upgrade.map_or(("Fully upgraded".into(), MIST), |price| {
        let label =
            if has_branches(sim, row) { "Upgrade…".into() } else { format!("Upgrade for {}", grouped(price)) };
        (label, if price <= money { gold } else { MIST })
    });
    let sells = match sim.refund_for(row) {
        _ if !sim.is_for_sale(row) => ("Cannot be sold".into(), MIST),
        0 => ("Take down".into(), BONE),
        refund => (format!("Sell for {}", grouped(refund)), BONE),
    };
    let actions = [(Action::Strategy, aims), (Action::Upgrade, grows), (Action::Sell, sells)];
    let mut request = None;
    for ((action, (label, color)), button) in actions.into_iter().zip(buttons) {
        let Some(order) = tower_order(sim, row, action).filter(|_| action != Action::Sell || sim.is_for_sale(row))
        else {
            ui.text(button, &label, NOTE.centred());
            continue;
        };
        let key = state.prompt(action, ui.device);
        let (label, color) =
            if ui.is_asking(button) { ("Really?".into(), rgb(ui.palette.bad)) } else { (label, color) };
        if ui.hud_button(button, &label, &key, color) && (action != Action::Sell || ui.confirm(button)) {
            let asks_which = action == Action::Upgrade && has_branches(sim, row);
            request = Some(if asks_which { HudRequest::OfferBranches } else { HudRequest::Order(order) });
        }
    }
    request
}
