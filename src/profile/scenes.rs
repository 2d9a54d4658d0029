//! The levels that `bench` plays when it is given none. Each is as dense at any size, and replaces its dead at once.

use serde_json::{Value, json};

const ACTORS_ON_A_TILE: f64 = 0.4;
const PRESSED_ON_A_TILE: f64 = 2.5;
const ACTORS_FOR_A_TOWER: u32 = 20;

/// Each scene's name and its level, for a horde of this many.
pub fn all(actors: u32) -> [(&'static str, Value); 3] {
    let yard = Yard { actors, side: (f64::from(actors) / ACTORS_ON_A_TILE).sqrt() as u32 + 8 };
    [("runners", yard.runners()), ("hunt", yard.hunt()), ("melee", yard.melee())]
}

/// The hunt, as dense as a horde is where it presses.
pub fn flood(actors: u32) -> Value {
    Yard { actors, side: (f64::from(actors) / PRESSED_ON_A_TILE).sqrt() as u32 }.hunt()
}

struct Yard {
    actors: u32,
    side: u32,
}

impl Yard {
    /// One road winds over the whole yard, between rows of towers.
    fn runners(&self) -> Value {
        let (west, east) = (2.5, f64::from(self.side) - 2.5);
        let laps = (2..self.side - 2).step_by(4).zip([[west, east], [east, west]].into_iter().cycle());
        let points: Vec<_> = laps.flat_map(|(y, ends)| ends.map(|x| [x, f64::from(y) + 0.5])).collect();
        let mut level = self.level(|_, _| false, json!({}), json!({ "route": "road", "toward": "end" }));
        // A spawner for each lap, since nobody joins a later lap than their spawner's.
        let laps = points.len() as u32 / 2;
        let (group, mut groups) = (level["waves"][0]["groups"][0].take(), Vec::new());
        for lap in 0..laps {
            let (name, top) = (format!("lap {lap}"), f64::from(4 * lap) + 0.5);
            level["spawners"][&name] = json!({ "rect": [1, top, self.side - 2, 4] });
            let mut own = group.clone();
            (own["from"], own["max_alive"]) = (name.into(), ((self.actors + lap) / laps).into());
            groups.push(own);
        }
        level["waves"][0]["groups"] = groups.into();
        level["routes"] = json!({ "road": { "points": points } });
        level["weapons"] = json!({ "gun": { "damage": [40, 80], "reload": 0.25, "range": 8, "speed": 20 } });
        level["actors"]["tower"]["gun"]["strategy"] = "first".into();
        level["place"] = self.towers(|_, y| y % 4 == 0);
        level
    }

    /// Rooms joined by one-tile gaps, and everyone after the warden.
    fn hunt(&self) -> Value {
        let is_wall = |x: u32, y: u32| matches!((x % 12, y % 12), (0, along) | (along, 0) if along != 6);
        let mut level = self.level(is_wall, json!({ "melee": { "damage": 1 } }), json!({}));
        let middle = f64::from(self.side / 24 * 12) + 4.5;
        level["actors"]["warden"] = json!({ "extends": "warden", "health": { "max": 1e6 } });
        level["place"] = json!([{ "actor": "warden", "at": [middle, middle] }]);
        level
    }

    /// Wanderers among pillars, under towers that keep about two pellets an actor in the air.
    fn melee(&self) -> Value {
        let is_wall = |x: u32, y: u32| x % 8 == 4 && y % 8 == 4;
        let mut level = self.level(is_wall, json!({ "mind": { "idle": "wander" } }), json!({}));
        level["weapons"]["gun"] =
            json!({ "damage": 10, "reload": 0.2, "range": 8, "speed": 6, "pellets": 12, "spread": 180 });
        level["place"] = self.towers(|x, y| !is_wall(x, y));
        level
    }

    /// `kind` and `group` add their keys to the horde's.
    fn level(&self, is_wall: impl Fn(u32, u32) -> bool, mut kind: Value, mut group: Value) -> Value {
        let row = |y: u32| (0..self.side).map(|x| if is_wall(x, y) { '#' } else { '.' }).collect::<String>();
        for (object, keys) in [
            (
                &mut kind,
                json!({ "faction": "enemy", "health": { "max": 150 }, "body": { "radius": 0.3 }, "move": { "speed": 2 }, "corpse": {} }),
            ),
            (
                &mut group,
                json!({ "actor": "horde", "from": "yard", "count": 1_000_000, "max_alive": self.actors, "every": 0 }),
            ),
        ] {
            keys.as_object().into_iter().flatten().for_each(|(key, value)| object[key] = value.clone());
        }
        json!({
            "lives": 1_000_000,
            "towers": [],
            "map": (0..self.side).map(row).collect::<Vec<_>>(),
            "spawners": { "yard": { "rect": [1, 1, self.side - 2, self.side - 2] } },
            "weapons": { "gun": { "damage": 1, "reload": 1, "range": 1, "speed": 1 } },
            "actors": { "horde": kind, "tower": { "faction": "player", "gun": { "weapon": "gun" } } },
            "waves": [{ "delay": 0, "groups": [group] }],
        })
    }

    fn towers(&self, may_stand: impl Fn(u32, u32) -> bool) -> Value {
        let mut rng = fastrand::Rng::with_seed(1);
        let tiles = std::iter::repeat_with(|| (rng.u32(..self.side), rng.u32(..self.side)));
        let tiles = tiles.filter(|&(x, y)| may_stand(x, y)).take((self.actors / ACTORS_FOR_A_TOWER) as usize);
        tiles.map(|(x, y)| json!({ "actor": "tower", "at": [f64::from(x) + 0.5, f64::from(y) + 0.5] })).collect()
    }
}
