//! Levels made at random from the built-in actors and a few awkward ones, with no thought for whether they can be won.

use fastrand::Rng;
use serde_json::{Value, json};

const DEAD: &[&str] = &[
    "ghoul",
    "ghoul",
    "ghoul",
    "rat",
    "bat",
    "hound",
    "shambler",
    "shambler",
    "bomber",
    "bone_knight",
    "wraith",
    "bloat",
    "plague_priest",
    "banshee",
    "cultist",
    "cultist",
    "zealot",
    "drifter",
    "dart",
    "giant",
    "gunner",
    "statue",
];
const THINGS: &[&str] = &["crate", "crate", "crate", "keg", "door", "door", "pillar", "block", "plank", "boulder"];
const FRIENDS: &[&str] = &["soldier", "sentry", "font", "brazier", "pulpit"];
const MOURNERS: &[&str] = &["mourner", "mourner_old", "mourner_child"];

pub fn random_level(seed: u64) -> Value {
    let mut yard = Yard::new(Rng::with_seed(seed));
    let (warden, rescue) = (yard.floor(), yard.floor());
    let mut place = vec![json!({ "actor": "warden", "at": warden })];
    for (names, most) in [(THINGS, 14), (DEAD, 3), (FRIENDS, 2), (MOURNERS, 3)] {
        let count = if yard.rng.u8(..3) == 0 { 0 } else { yard.rng.u32(1..=most) };
        place.extend((0..count).map(|_| yard.placement(names)));
    }
    let routes: Value = ["a", "b"].map(|name| (name, yard.route())).into_iter().collect();
    let spawners: Value = ["x", "y"].map(|name| (name, yard.spawner())).into_iter().collect();
    let waves: Vec<_> = (0..yard.rng.u32(1..3)).map(|_| yard.wave()).collect();
    let foe = |more: Value| {
        let mut kind = json!({ "faction": "enemy", "health": { "max": 30 }, "body": { "radius": 0.3 } });
        kind.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        kind
    };
    json!({
        "lives": 1000,
        "money": yard.one_of(&[0, 0, 200]),
        "rules": { "boon_every": yard.one_of(&[0, 1]) },
        "map": yard.rows.iter().map(String::from_iter).collect::<Vec<_>>(),
        "zones": [{ "rect": [rescue[0].floor(), rescue[1].floor(), yard.one_of(&[1, 3]), yard.one_of(&[1, 2])], "does": "rescue" }],
        "place": place,
        "routes": routes,
        "spawners": spawners,
        "waves": waves,
        "actors": {
            // A night that ends in the warden's death would prove little.
            "warden": { "extends": "warden", "health": { "max": 100_000 } },
            "pillar": { "body": { "radius": 0.4 } },
            "block": { "body": { "size": [1, 1] } },
            "plank": { "body": { "size": yard.one_of(&[[4.0, 0.2], [0.2, 4.0]]) } },
            "boulder": { "body": { "radius": 1.2 } },
            "drifter": foe(json!({ "move": { "speed": 1 }, "mind": { "idle": "wander", "sight": 3, "patience": 0.5 } })),
            "dart": foe(json!({ "move": { "speed": yard.one_of(&[8, 80]) } })),
            "giant": foe(json!({ "move": { "speed": 1 }, "body": { "radius": 0.9 } })),
            "gunner": foe(json!({ "move": { "speed": 2 }, "gun": { "weapon": "hex" }, "mind": { "alert": "stand" } })),
            "statue": foe(json!({ "health": { "max": 30, "armor": yard.one_of(&[0, 10, 500]) } })),
        },
    })
}

struct Yard {
    rng: Rng,
    rows: Vec<Vec<char>>,
}

impl Yard {
    /// Open ground, crossed by walls and ditches of which most have a gap.
    fn new(mut rng: Rng) -> Self {
        let longest = if rng.u8(..6) == 0 { 90 } else { 30 };
        let (width, height) = (rng.usize(8..longest), rng.usize(5..24));
        let mut rows = vec![vec!['.'; width]; height];
        for _ in 0..rng.usize(..width * height / 25 + 1) {
            let (x, y, length, is_level) = (rng.usize(..width), rng.usize(..height), rng.usize(1..16), rng.bool());
            let (mark, gap) = (if rng.u8(..4) == 0 { '~' } else { '#' }, rng.usize(..length + 2));
            for step in (0..length).filter(|&step| step != gap) {
                let (x, y) = if is_level { (x + step, y) } else { (x, y + step) };
                rows[y % height][x % width] = mark;
            }
        }
        rows[0][0] = '.';
        Self { rng, rows }
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    /// Mostly the middle of a tile.
    fn floor(&mut self) -> [f32; 2] {
        loop {
            let (x, y, is_centred) =
                (self.rng.usize(..self.rows[0].len()), self.rng.usize(..self.rows.len()), self.rng.u8(..4) > 0);
            if self.rows[y][x] == '.' {
                return [x, y].map(|tile| tile as f32 + if is_centred { 0.5 } else { self.rng.u8(..8) as f32 / 8.0 });
            }
        }
    }

    fn placement(&mut self, names: &[&str]) -> Value {
        let mut placed = json!({ "actor": self.one_of(names), "at": self.floor() });
        if placed["actor"] == "cultist" && self.rng.bool() {
            placed["patrol"] = json!([self.floor(), self.floor()]);
        }
        placed
    }

    fn route(&mut self) -> Value {
        let mut points: Vec<_> = (0..self.rng.u32(2..5)).map(|_| self.floor()).collect();
        if self.rng.u8(..4) == 0 {
            points.push(points[0]);
        }
        json!({ "points": points })
    }

    fn spawner(&mut self) -> Value {
        let [x, y] = self.floor();
        if self.rng.bool() {
            json!([x, y])
        } else {
            json!({ "rect": [x.floor(), y.floor(), self.rng.u8(1..6), self.rng.u8(1..6)] })
        }
    }

    fn wave(&mut self) -> Value {
        let delay = if self.rng.u8(..4) == 0 { json!("call") } else { json!(1) };
        json!({ "delay": delay, "groups": (0..self.rng.u32(1..4)).map(|_| self.group()).collect::<Vec<_>>() })
    }

    fn group(&mut self) -> Value {
        let (actor, from) = (self.one_of(DEAD), self.one_of(&["x", "y"]));
        let mut group =
            json!({ "actor": actor, "from": from, "count": self.rng.u32(1..6), "every": self.one_of(&[0.0, 0.5]) });
        if actor != "statue" && self.rng.bool() {
            group["route"] = self.one_of(&["a", "b"]).into();
        }
        group
    }
}
