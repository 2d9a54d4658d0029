//! The selected tower: its figures, its strategy, its upgrade and its price.

use crate::app::input::Action;
use crate::app::playing::building::{strategy_of, tower_order};
use crate::app::playing::{HudRequest, HudState};
use crate::app::ui::format::{amount, capitalised, grouped};
use crate::app::ui::theme::{BODY, BONE, HEADING, LANTERN, MIST, NOTE, WHITE, rgb};
use crate::app::ui::{Rect, Ui};
use crate::content::{Boost, KindId, Level};
use crate::sim::{gun_range, reload_seconds};
use glam::{Vec2, vec2};

pub const SIZE: Vec2 = vec2(264.0, 284.0);
/// On a phone it lies where the build bar does, with its figures and its buttons each in a row.
pub const STRIP: Vec2 = vec2(520.0, 124.0);
const BUTTON: f32 = 40.0;

pub fn draw(ui: &mut Ui, state: &HudState, row: usize, plate: Rect) -> Option<HudRequest> {
    let sim = state.sim;
    let (level, actors) = (sim.level(), &sim.world().actors);
    let (kind, is_strip) = (actors.tags.kind[row], plate.h < SIZE.y);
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
    ui.text(head, &record, NOTE);

    let (columns, rows) = if is_strip { (3, 1) } else { (1, 3) };
    let buttons = room.cut_bottom(if is_strip { BUTTON + 4.0 } else { BUTTON * 3.0 + 8.0 }).grid(columns, rows, 4.0);
    let next = sim.upgrades_of(row).next().map(|(next, _)| figures(level, next, sim.boost(row))).unwrap_or_default();
    let lines = room.cut_top(75.0).grid(columns, rows, if is_strip { 4.0 } else { 0.0 });
    for ((name, now), line) in figures(level, kind, sim.boost(row)).into_iter().zip(lines) {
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

fn draw_close_button(ui: &mut Ui, button: Rect) -> bool {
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
    let (sim, upgrade) = (state.sim, state.sim.upgrades_of(row).next());
    let (gold, money) = (rgb(ui.palette.gold), sim.world().economy.money);
    let aims = strategy_of(sim, row).map_or(("Does not shoot".into(), MIST), |strategy| {
        (format!("Aims at: {}", format!("{strategy:?}").to_lowercase()), BONE)
    });
    let grows = upgrade.map_or(("Fully upgraded".into(), MIST), |(_, price)| {
        (format!("Upgrade for {}", grouped(price)), if price <= money { gold } else { MIST })
    });
    let sells = match sim.refund_for(row) {
        0 => ("Take down".into(), BONE),
        refund => (format!("Sell for {}", grouped(refund)), BONE),
    };
    let actions = [(Action::Strategy, aims), (Action::Upgrade, grows), (Action::Sell, sells)];
    let mut request = None;
    for ((action, (label, color)), button) in actions.into_iter().zip(buttons) {
        let Some(order) = tower_order(sim, row, action) else {
            ui.text(button, &label, NOTE.centred());
            continue;
        };
        let key = state.prompt(action, ui.device);
        let (label, color) =
            if ui.is_asking(button) { ("Really?".into(), rgb(ui.palette.bad)) } else { (label, color) };
        if ui.hud_button(button, &label, &key, color) && (action != Action::Sell || ui.confirm(button)) {
            request = Some(HudRequest::Order(order));
        }
    }
    request
}

/// At most three, with the buffs that the tower has now.
fn figures(level: &Level, kind: KindId, boost: Boost) -> Vec<(&'static str, String)> {
    let Some(weapon) = level[kind].gun.as_ref().map(|gun| &level[gun.weapon]) else {
        let Some(aura) = level[kind].aura else { return Vec::new() };
        let Boost { damage, rate, .. } = level[aura.buff].boost;
        let gain = |times: f32| format!("{:+.0}%", (times - 1.0) * 100.0);
        return vec![("Damage", gain(damage)), ("Rate", gain(rate)), ("Reach", format!("{:.1}", aura.radius))];
    };
    let [least, most] = weapon.damage.map(|damage| amount(damage * boost.damage));
    let damage = if least == most { least } else { format!("{least}–{most}") };
    vec![
        ("Damage", if weapon.pellets > 1 { format!("{damage}×{}", weapon.pellets) } else { damage }),
        ("Rate", format!("{:.1}/s", 1.0 / reload_seconds(weapon, &boost))),
        ("Range", format!("{:.1}", gun_range(weapon, &boost))),
    ]
}
