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
const BUTTON: f32 = 40.0;

pub fn draw(ui: &mut Ui, state: &HudState, row: usize, plate: Rect) -> Option<HudRequest> {
    let sim = state.sim;
    let (level, actors) = (sim.level(), &sim.world().actors);
    let (kind, upgrade) = (actors.tags.kind[row], sim.upgrade_of(row));
    ui.plate(plate);
    ui.cover(plate);
    let mut room = plate.inset(10.0);
    let mut head = room.cut_top(50.0);
    ui.picture(&level[kind].look, head.cut_left(46.0).pad(0.0, 2.0), WHITE);
    head.cut_left(8.0);
    ui.text(head.cut_top(26.0), &capitalised(&level[kind].look.title), HEADING.sized(20.0).tinted(LANTERN));
    ui.text(
        head,
        &format!("Kills {} · dealt {}", grouped(actors.record.kills[row]), amount(actors.record.dealt[row])),
        NOTE,
    );

    let buttons = room.cut_bottom(BUTTON * 3.0 + 8.0).grid(1, 3, 4.0);
    let next = upgrade.map(|(next, _)| figures(level, next, sim.boost(row))).unwrap_or_default();
    for (name, now) in figures(level, kind, sim.boost(row)) {
        let mut line = room.cut_top(room.h.min(25.0)).pad(3.0, 0.0);
        ui.text(line.cut_left(74.0), name, NOTE);
        if let Some((_, then)) = next.iter().find(|(other, then)| *other == name && *then != now) {
            let style = BODY.sized(18.0).right().tinted(rgb(ui.palette.good));
            let width = ui.text_width(then, style).min(line.w / 2.0);
            ui.text(line.cut_right(width), then, style);
            ui.arrowhead(line.cut_right(20.0).centre(), 4.0, MIST);
        }
        ui.text(line, &now, BODY.sized(18.0).right());
    }

    let (gold, money) = (rgb(ui.palette.gold), sim.world().economy.money);
    let aims = strategy_of(sim, row).map_or(("Does not shoot".into(), MIST), |strategy| {
        (format!("Aims at: {}", format!("{strategy:?}").to_lowercase()), BONE)
    });
    let grows = upgrade.map_or(("Fully upgraded".into(), MIST), |(_, price)| {
        (format!("Upgrade for {}", grouped(price)), if price <= money { gold } else { MIST })
    });
    let sells = (format!("Sell for {}", grouped(sim.refund_for(row))), BONE);
    let actions = [(Action::Strategy, aims), (Action::Upgrade, grows), (Action::Sell, sells)];
    let mut request = None;
    for ((action, (label, color)), button) in actions.into_iter().zip(buttons) {
        let Some(order) = tower_order(sim, row, action) else {
            ui.text(button, &label, NOTE.centred());
            continue;
        };
        let key = state.prompt(action, ui.device);
        if ui.hud_button(button, &label, &key, color) {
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
