//! Random levels, played by one to three players under random commands.

use super::scene::{Night, Scene, scene, tough};
use crate::content::Strategy;
use crate::sim::{ActorId, CommandList, Commands, Event, Order, PlayerId, Setup, Sim};
use fastrand::Rng;
use glam::IVec2;
use serde_json::{Value, json};

pub struct RandomNight {
    night: Night,
    /// Orders name the dead as well as the living.
    ever_seen: Vec<ActorId>,
}

impl RandomNight {
    pub fn new(rng: &mut Rng) -> Self {
        let setup =
            Setup { players: rng.u8(1..=3), curse: rng.u8(..20).saturating_sub(9), ..Setup::with_seed(rng.u64(..)) };
        let night = random_scene(rng).begin_with(setup);
        Self { ever_seen: night.world().actors.tags.id.clone(), night }
    }

    pub fn sim(&self) -> &Sim {
        &self.night.sim
    }

    /// Returns the commands that it gave.
    pub fn step(&mut self, rng: &mut Rng) -> CommandList {
        let players = self.night.world().players.ids();
        let commands: CommandList =
            players.map(|player| random_commands(rng, &self.night, &self.ever_seen, player)).collect();
        self.night.step(&commands);
        for event in self.night.sim.events() {
            if let Event::Spawn { who, .. } = event {
                self.ever_seen.push(who.id);
            }
        }
        commands
    }
}

fn one_of(rng: &mut Rng, options: Value) -> Value {
    options[rng.usize(..options.as_array().unwrap().len())].clone()
}

/// Each key with an even chance.
fn some_of(rng: &mut Rng, options: Value) -> Value {
    options.as_object().unwrap().clone().into_iter().filter(|_| rng.bool()).collect()
}

fn random_scene(rng: &mut Rng) -> Scene {
    // Only odd tiles of odd rows are walls, so all the floor is connected.
    let mut mark = |x: u32, y: u32| match (x, y) {
        (0, 0) => '>',
        (16, 10) => '<',
        (8, 4) => '@',
        (2, 0) => 'c',
        (4 | 5, _) => '.',
        _ if x % 2 == 1 && y % 2 == 1 => rng.choice("#~..".chars().collect::<Vec<_>>()).unwrap(),
        _ => rng.choice(format!("TTTccgxy{}", ".".repeat(70)).chars().collect::<Vec<_>>()).unwrap(),
    };
    let drawing: Vec<String> = (0..11).map(|y| (0..17).map(|x| mark(x, y)).collect()).collect();
    let mut scene = scene(&drawing.join(" ")).actor("@", tough()).with(json!({
        "money": 500,
        "towers": ["T"],
        "boons": ["zeal"],
        "buffs": { "zeal": { "damage": 1.5, "speed": 2, "armor": 2, "regen": 1, "chance": 0.2, "boon": { "rarity": 2 } } },
        "rules": { "corpses": 20, "sliding_corpses": 5, "stall": 1 },
        "zones": [{ "rect": [10, 4, 1, 1], "does": "restart_wave" }],
        "actors": { "T": { "build": { "cost": 9, "upgrades_to": ["U", "V"] } }, "U": { "extends": "T", "body": { "radius": 0.4 }, "build": { "upgrades_to": null } }, "V": { "extends": "U" } },
        "routes": { "round": { "points": [[0.5, 0.5], [0.5, 10.5], [16.5, 10.5]] } },
        "gates": { "down": { "rect": [4, 0, 2, 9], "open": rng.bool() }, "across": { "rect": [7, 6, 10, 1], "open": true } },
    }));
    let effects = json!({
        "damage": [2, 30], "pellets": 4, "spread": 30, "pierce": 2, "splash": 1.5, "knockback": 2, "convert": 0.2, "reload": 0.1,
        "speed": one_of(rng, json!([2, 300])), "homing": { "turn": 300, "fuel": 2 },
        "slow": { "to": 0.3, "seconds": 1 }, "burn": { "per_second": 5, "seconds": 1 },
        "chain": { "jumps": 3, "range": 3, "falloff": 0.7 },
    });
    scene = scene.weapon(some_of(rng, effects));
    let adds = json!({
        "pellets": 1, "pierce": 1, "splash": 1, "homing": { "turn": 200, "fuel": 1 },
        "burn": { "per_second": 9, "seconds": 0.5 }, "chain": { "jumps": 1, "range": 2 },
    });
    let reactions = json!({
        "on_hit": actions(rng), "on_kill": actions(rng), "on_dash": actions(rng), "on_hurt": actions(rng), "adds": some_of(rng, adds),
        "on_death": actions(rng), "on_hold": actions(rng), "on_wave": actions(rng), "on_escape": actions(rng),
        "against": "wounded", "bonus": 3, "overkill": { "share": 2 }, "bowls": "w", "banks": 2, "grows": { "with": "corpses", "most": 2 },
    });
    scene = scene.with(json!({ "buffs": { "zeal": some_of(rng, reactions) } }));
    for name in ["x", "y"] {
        let form = |rng: &mut Rng| one_of(rng, json!(["x", "y", "g", "c", "T", null]));
        let components = json!({
            "health": { "max": 40, "armor": 3, "regen": 4, "shield": one_of(rng, json!([0, 25])), "recharge": 0.5 }, "body": { "radius": one_of(rng, json!([0.1, 1.2])) },
            "move": { "speed": one_of(rng, json!([0.5, 25])), "flies": rng.bool() }, "gun": { "weapon": "w" }, "melee": { "damage": 3 }, "corpse": { "slide": 4 },
            "mind": { "idle": one_of(rng, json!(["wander", "patrol", "follow"])), "on_spot": actions(rng) },
            "abilities": [{ "after": 1, "do": actions(rng) }], "on_death": actions(rng),
            "phases": [{ "below": 0.9, "becomes": form(rng), "do": actions(rng) }, { "below": 0.5, "becomes": form(rng) }],
            "aura": { "buff": "zeal", "radius": 3 }, "traits": ["zeal"], "drops": [{ "pickup": "health", "chance": 0.5 }],
        });
        scene = scene.actor(name, json!({ "extends": "g" })).actor(name, some_of(rng, components));
    }
    for _ in 0..3 {
        let runners = |actor, count| json!({ "name": "van", "actor": actor, "from": "gate", "route": ["road", "round"], "count": count, "every": 0.1, "max_alive": 8 });
        let groups = json!([
            { "one_of": [runners("x", rng.u32(..20)), runners("y", 5)] },
            { "actor": "y", "from": "gate", "count": rng.u32(..9), "every": 0.3, "support": rng.bool() },
        ]);
        scene = scene.push("waves", json!({ "delay": 0, "lasts": one_of(rng, json!([null, 3])), "groups": groups }));
    }
    scene.level["place"][0]["name"] = "first".into();
    for _ in 0..rng.u32(..12) {
        let when = if rng.bool() { condition(rng) } else { json!({ "all": [condition(rng), condition(rng)] }) };
        let list = [actions(rng), level_action(rng), level_action(rng)].map(|list| list[0].clone());
        scene = scene.push("triggers", json!({ "when": when, "repeat": rng.bool(), "do": list }));
    }
    scene
}

/// A list of one, of any sort.
fn actions(rng: &mut Rng) -> Value {
    let of_actors = json!([
        { "spawn": "g", "count": 3 }, { "heal": 9, "radius": 3 }, { "volley": "w" }, { "blast": "w" }, { "charge": 30 }, { "die": true },
        { "call": 5 }, { "disable": "body" }, { "disable": "health" }, { "disable": "move" }, { "disable": "mind" },
        { "teleport": 4 }, { "teleport": 30 }, { "buff": "zeal", "seconds": 1 },
        { "afflict": "doused", "radius": 4, "seconds": 1 }, { "raise": "g", "count": 2 }, { "burst": "w", "count": 2 },
    ]);
    if rng.u8(..4) == 0 { level_action(rng) } else { json!([one_of(rng, of_actors)]) }
}

fn level_action(rng: &mut Rng) -> Value {
    let (gate, flag) = (one_of(rng, json!(["across", "down"])), one_of(rng, json!(["a", "b"])));
    let rare = one_of(
        rng,
        json!([{ "win": "" }, { "lose": "" }, { "say": "", "by": "g" }, { "give": { "money": 3, "health": 5 } }]),
    );
    let actions = json!([
        { "open": gate }, { "open": gate }, { "shut": gate }, { "shut": gate }, { "set": flag }, { "unset": flag },
        { "spawn": "g", "at": "gate" }, { "spawn": "g", "at": "gate", "route": "road" }, rare,
    ]);
    json!([one_of(rng, actions)])
}

fn condition(rng: &mut Rng) -> Value {
    let (area, wave) = ([rng.u32(..14), rng.u32(..8), 4, 4], rng.u32(1..4));
    let conditions = json!([
        { "time": rng.u32(..12) }, { "wave_start": wave }, { "wave_end": wave }, { "enter": area }, { "enter": area, "faction": "enemy" },
        { "enter": area, "faction": "enemy" }, { "dead": "first" }, { "cleared": "van" }, { "flag": "a" }, { "flag": "b" },
    ]);
    one_of(rng, conditions)
}

fn random_commands(rng: &mut Rng, night: &Night, ever_seen: &[ActorId], player: PlayerId) -> Commands {
    let someone = *rng.choice(ever_seen).unwrap();
    let order = match rng.u32(..400) {
        0 => Some(Order::RestartWave),
        1..5 => Some(Order::Build { kind: night.kind("T"), tile: IVec2::new(rng.i32(-1..18), rng.i32(-1..12)) }),
        5..25 => Some(Order::Upgrade(someone, rng.u8(..3))),
        25..30 => Some(Order::Sell(someone)),
        30..50 => Some(Order::SetStrategy(someone, rng.choice(Strategy::ALL).unwrap())),
        50..99 => Some(Order::ChooseBoon(Some(rng.u8(..2)))),
        99 => Some(Order::SelectGun(rng.u8(..))),
        100 => Some(Order::Stress(5)),
        101 => Some(Order::Object),
        _ => None,
    };
    let walk = Rng::with_seed(u64::from(night.sim.ticks() / 30) + night.sim.seed() % 999 + 1000 * u64::from(player.0))
        .u16(..)
        .to_le_bytes()
        .map(|axis| axis as i8);
    Commands {
        walk,
        aim: rng.u16(..),
        fire: rng.bool(),
        dash: rng.u8(..) < 5,
        order,
        away: (night.sim.ticks() / 100 + u32::from(player.0)) % 3 == 1,
    }
}
