//! The figures by which towers are compared.

use crate::app::ui::format::amount;
use crate::content::{Boost, KindId, Level};
use crate::sim::{gun_range, reload_seconds};

/// Each with its name, and with the buffs that the tower has now.
pub fn figures(level: &Level, kind: KindId, boost: Boost) -> Vec<(&'static str, String)> {
    let (kind, mut figures) = (&level[kind], Vec::new());
    if let Some(weapon) = kind.gun.as_ref().map(|gun| &level[gun.weapon]) {
        let [least, most] = weapon.damage.map(|damage| amount(damage * boost.damage));
        let damage = if least == most { least } else { format!("{least}–{most}") };
        figures.extend([
            ("Damage", if weapon.pellets > 1 { format!("{damage}×{}", weapon.pellets) } else { damage }),
            ("Rate", format!("{:.1}/s", 1.0 / reload_seconds(weapon, &boost))),
            ("Range", format!("{:.1}", gun_range(weapon, &boost))),
        ]);
        figures.extend(weapon.chain.map(|chain| ("Leaps", chain.jumps.to_string())));
    } else if let Some(aura) = kind.aura {
        let Boost { damage, rate, .. } = level[aura.buff].boost;
        let gain = |times: f32| format!("{:+.0}%", (times - 1.0) * 100.0);
        figures.extend([("Damage", gain(damage)), ("Rate", gain(rate)), ("Reach", format!("{:.1}", aura.radius))]);
    }
    let shield = kind.health.as_ref().map(|health| health.shield).filter(|&shield| shield > 0.0);
    figures.extend(shield.map(|shield| ("Shield", amount(shield))));
    figures
}
