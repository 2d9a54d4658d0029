//! Puts one offer together: its map, waves and script as a level's text, and what the menu says of it.

use super::deal::Bill;
use super::dice::Dice;
use super::layout::{number, point, text_of};
use super::plan::Offer;
use super::script::Script;
use super::waves::{self, SKY};
use super::wording::Wording;
use super::yard::Yard;
use crate::content::Source;
use glam::IVec2;
use serde_json::{Value, json};

/// How far a runner's line may lie from the middle of a road, which is three tiles wide.
const JITTER: f32 = 0.6;

/// `base` has the definitions that `definitions` were read from.
pub fn offer(bill: &Bill, base: &Source, definitions: &Value, locked: &[String]) -> Offer {
    let dice = &mut Dice::new(bill.seed);
    let yard = Yard::new(bill, &mut Dice::new(dice.seed()));
    let wording = Wording { bill, yard: &yard, definitions };
    let name = wording.name(dice);
    let mut waves = waves::write(bill, &yard, dice);
    let script = Script::new(&wording, &mut waves, dice);
    let epilogue = dice.line(&bill.theme.epilogues);
    let level = json!({
        "name": name,
        "briefing": wording.briefing(dice),
        "epilogue": bill.boss.map_or(epilogue, |boss| &boss.epilogue),
        "theme": bill.theme.name,
        "lives": bill.tables.lives,
        "money": bill.night.money,
        "rules": { "boon_every": bill.tables.boon_every, "refund": number(bill.tables.refund) },
        "boons": boons(definitions, locked),
        "map": yard.rows,
        "gates": script.gates,
        "spawners": waves.spawners,
        "routes": routes(&yard, waves.has_flyers),
        "zones": script.zones,
        "place": script.place,
        "factions": script.factions,
        "actors": script.actors,
        "hints": script.hints,
        "triggers": script.triggers,
        "waves": waves.list,
    });
    let mut source = base.with_text(text_of(&level));
    source.level.name = format!("night_{}.json", bill.number);
    let foes = bill.boss.map(|boss| &boss.actor).into_iter().chain([&bill.threat.foe, &bill.threat.escort]);
    let (threat, reward, reward_sprite) = (wording.threat(), wording.reward(), wording.reward_sprite());
    Offer { source, name, threat, foes: foes.cloned().collect(), reward, reward_sprite }
}

fn routes(yard: &Yard, has_flyers: bool) -> Value {
    let route = |tiles: &[IVec2]| json!({ "points": tiles.iter().copied().map(point).collect::<Value>(), "jitter": number(JITTER) });
    let mut routes: Value = yard.roads.iter().map(|road| (road.name, route(&road.corners))).collect();
    if has_flyers {
        routes[SKY] = route(&yard.flyway);
    }
    routes
}

fn boons(definitions: &Value, locked: &[String]) -> Value {
    let buffs = definitions["buffs"].as_object().into_iter().flatten();
    let open = buffs.filter(|(name, buff)| buff["boon"].is_object() && !locked.contains(name));
    if locked.is_empty() { "all".into() } else { open.map(|(name, _)| &**name).collect() }
}
