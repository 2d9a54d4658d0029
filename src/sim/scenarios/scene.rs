//! Draws a small level, plays it, and keeps a log of its events.

use crate::content::{KindId, test_level};
use crate::sim::{
    ActorId, Commands, DT, Edition, Event, Order, Outcome, Player, PlayerId, Setup, Sim, Tick, WeaponStats, World,
    ticks,
};
use glam::Vec2;
use serde_json::{Value, json};
use std::sync::Arc;

/// A level from a drawing. `#` is wall and `~` water; `>` and `<` are the ends of the route `road`, whose start is
/// the spawner `gate`; `@` is the warden; any other letter places the actor of that name:
/// `T` tower, `g` ghoul, `d` dummy, `m` mourner, `c` crate, `b` bait.
pub fn scene(drawing: &str) -> Scene {
    let rows: Vec<&str> = drawing.split_whitespace().collect();
    let marks = rows
        .iter()
        .zip(0..)
        .flat_map(|(row, y)| row.chars().zip(0..).map(move |(mark, x)| (mark, [x as f32 + 0.5, y as f32 + 0.5])));
    let body = |faction| json!({ "faction": faction, "health": { "max": 10 }, "body": { "radius": 0.3 } });
    let mut level = json!({
        "map": rows.iter().map(|row| row.replace(|mark| !"#~".contains(mark), ".")).collect::<Vec<_>>(),
        "lives": 1000,
        "boons": [],
        "towers": [],
        "rules": { "boon_every": 1, "stall": 20, "refund": 0.5, "early_bonus": 2, "coop_health": 0 },
        "place": marks.clone().filter(|(mark, _)| mark.is_alphabetic() || *mark == '@').map(|(mark, at)| json!({ "actor": mark, "at": at })).collect::<Vec<_>>(),
        "weapons": { "w": { "damage": 10, "reload": 0.5, "range": 12, "speed": 20 } },
        "actors": {
            "T": { "faction": "player", "gun": { "weapon": "w" } },
            "d": body("enemy"),
            "b": body("player"),
            "c": body("neutral"),
            "g": { "extends": "d", "move": { "speed": 2 } },
            "m": { "extends": "g", "faction": "hostage", "hostage": {} },
            "@": {
                "extends": "b",
                "move": { "speed": 4 },
                "control": { "weapons": ["w"], "dash": { "speed": 15, "seconds": 0.3, "reload": 1 } }
            },
        },
    });
    let ends: Vec<_> =
        ['>', '<'].iter().filter_map(|end| marks.clone().find(|(mark, _)| mark == end)).map(|(_, at)| at).collect();
    if let Some(gate) = ends.first() {
        level["spawners"] = json!({ "gate": gate });
    }
    if ends.len() == 2 {
        level["routes"] = json!({ "road": { "points": ends } });
    }
    Scene { level, seed: 1 }
}

#[derive(Clone)]
pub struct Scene {
    pub level: Value,
    seed: u64,
}

impl Scene {
    pub fn with(mut self, changes: Value) -> Self {
        fn merge(base: &mut Value, changes: Value) {
            match (base, changes) {
                (Value::Object(base), Value::Object(changes)) => {
                    changes.into_iter().for_each(|(key, change)| merge(base.entry(key).or_insert(Value::Null), change));
                }
                (base, change) => *base = change,
            }
        }
        merge(&mut self.level, changes);
        self
    }

    pub fn actor(self, name: &str, changes: Value) -> Self {
        self.with(json!({ "actors": { name: changes } }))
    }

    pub fn weapon(self, changes: Value) -> Self {
        self.with(json!({ "weapons": { "w": changes } }))
    }

    /// Adds a wave with no delay, whose groups are ghouls from the gate unless they say otherwise.
    pub fn wave(self, groups: Value) -> Self {
        let complete = |group: &Value| {
            let mut usual = json!({ "actor": "g", "count": 1, "from": "gate" });
            if self.level["routes"].get("road").is_some() {
                usual["route"] = "road".into();
            }
            Scene { level: usual, seed: 0 }.with(group.clone()).level
        };
        let wave = json!({ "delay": 0, "groups": groups.as_array().unwrap().iter().map(complete).collect::<Vec<_>>() });
        self.push("waves", wave)
    }

    /// Adds a trigger that fires once.
    pub fn trigger(self, when: Value, actions: Value) -> Self {
        self.push("triggers", json!({ "when": when, "do": actions }))
    }

    pub fn push(mut self, list: &str, entry: Value) -> Self {
        self.level.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap().push(entry);
        self
    }

    /// Keeps the night going for an hour, with nobody in it.
    pub fn endless(self) -> Self {
        self.push("waves", json!({ "delay": 0, "lasts": 3600 }))
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn begin(self) -> Night {
        let setup = Setup::with_seed(self.seed);
        self.begin_with(setup)
    }

    pub fn begin_with(self, setup: Setup) -> Night {
        let sim = Sim::new(Arc::new(test_level(self.level)), &setup);
        Night { log: sim.events().iter().map(|&event| (0, event)).collect(), sim }
    }

    pub fn run_under(self, edition: Edition, seconds: f32) -> Night {
        let setup = Setup { edition, ..Setup::with_seed(self.seed) };
        let mut night = self.begin_with(setup);
        night.wait(seconds);
        night
    }

    pub fn run_for(self, seconds: f32) -> Night {
        self.run_under(Edition::LATEST, seconds)
    }
}

pub struct Night {
    pub sim: Sim,
    pub log: Vec<(Tick, Event)>,
}

/// The ticks at which the events of a pattern happened.
macro_rules! when {
    ($night:expr, $pattern:pat $(if $guard:expr)?) => {
        $night.log.iter().filter(|(_, event)| matches!(*event, $pattern $(if $guard)?)).map(|&(tick, _)| tick).collect::<Vec<_>>()
    };
}
pub(super) use when;

impl Night {
    pub fn step(&mut self, commands: &[Commands]) {
        self.sim.tick(commands, &mut ());
        self.log.extend(self.sim.events().iter().map(|&event| (self.sim.ticks(), event)));
    }

    pub fn hold(&mut self, commands: Commands, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.step(&[commands]));
    }

    pub fn wait(&mut self, seconds: f32) {
        self.hold(Commands::default(), seconds);
    }

    /// Up to the end of the tick in which such an event happens.
    pub fn wait_for(&mut self, is_awaited: impl Fn(&Event) -> bool) {
        for _ in 0..ticks(60.0) {
            self.wait(DT);
            if self.sim.events().iter().any(&is_awaited) {
                return;
            }
        }
        panic!("it did not happen within a minute");
    }

    pub fn walk(&mut self, way: Vec2, seconds: f32) {
        self.hold(Commands::steering(way, way), seconds);
    }

    pub fn order(&mut self, order: Order) {
        self.step(&[Commands { order: Some(order), ..Commands::default() }]);
    }

    pub fn world(&self) -> &World {
        self.sim.world()
    }

    pub fn player(&self) -> &Player {
        &self.world().players[PlayerId::FIRST]
    }

    pub fn kind(&self, name: &str) -> KindId {
        KindId(self.sim.level().kinds.iter().position(|kind| kind.name == name).unwrap() as u16)
    }

    pub fn rows(&self, name: &str) -> Vec<usize> {
        (0..self.world().actors.len()).filter(|&row| self.world().actors.tags.kind[row] == self.kind(name)).collect()
    }

    pub fn at(&self, name: &str) -> Vec2 {
        self.world().actors.body.at[self.rows(name)[0]]
    }

    pub fn id(&self, name: &str) -> ActorId {
        self.world().actors.tags.id[self.rows(name)[0]]
    }

    pub fn health(&self, name: &str) -> f32 {
        self.world().actors.health.left(self.rows(name)[0])
    }

    pub fn shots(&self) -> usize {
        when!(self, Event::Fire { .. }).len()
    }

    pub fn hits(&self, name: &str) -> usize {
        when!(self, Event::Hit { who, .. } if who.kind == self.kind(name)).len()
    }

    pub fn deaths(&self, name: &str) -> usize {
        when!(self, Event::Death { who, .. } if who.kind == self.kind(name)).len()
    }

    pub fn escapes(&self) -> Vec<Tick> {
        when!(self, Event::Escape { .. })
    }

    /// Each line that has been said, with its tick.
    pub fn said(&self) -> Vec<(Tick, &str)> {
        let line = |&(tick, event): &(Tick, Event)| match event {
            Event::Say { line, .. } => Some((tick, self.sim.level()[line].as_str())),
            _ => None,
        };
        self.log.iter().filter_map(line).collect()
    }

    pub fn lines(&self) -> Vec<&str> {
        self.said().into_iter().map(|(_, line)| line).collect()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.world().outcome
    }

    /// The figures of the weapon `w`.
    pub fn figures(&self) -> WeaponStats {
        self.world().stats.weapons[self.sim.level().weapons.iter().position(|weapon| weapon.name == "w").unwrap()]
    }
}

pub fn tough() -> Value {
    json!({ "health": { "max": 100_000 } })
}

pub fn firing(aim: Vec2) -> Commands {
    Commands { fire: true, ..Commands::steering(Vec2::ZERO, aim) }
}
