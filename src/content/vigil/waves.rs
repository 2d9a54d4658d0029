//! Writes a night's waves. Each follows a pattern, whose parts share out a strength that rises through the night.

use super::deal::Bill;
use super::dice::Dice;
use super::layout::{number, point};
use super::tables::{Comes, Part, Pattern, Way};
use super::yard::{Road, Yard};
use glam::IVec2;
use serde_json::{Map, Value, json};

/// What the level calls the actors that it defines, and the route of its flyers.
pub const ELITE: &str = "elite";
pub const RAIDER: &str = "raider";
pub const SKY: &str = "sky";
/// A stream comes a few at a time, about this many seconds apart.
const BEAT: f32 = 0.7;
/// How far along a road the dead may come up through it.
const MIDWAY: f32 = 0.35;

#[derive(Default)]
pub struct Waves {
    pub list: Vec<Value>,
    /// Only those that a group uses, since each is drawn as an open grave.
    pub spawners: Map<String, Value>,
    pub has_flyers: bool,
    /// What is said as a wave starts, by its number.
    pub cries: Vec<(u32, String)>,
    /// The first wave to take the road with a gate.
    pub gate_wave: u32,
}

struct Writer<'a> {
    bill: &'a Bill<'a>,
    yard: &'a Yard<'a>,
    dice: &'a mut Dice,
    waves: Waves,
    /// The rest are of the wave in hand.
    number: u32,
    strength: f32,
    health: f32,
    groups: Vec<Value>,
}

pub fn write(bill: &Bill, yard: &Yard, dice: &mut Dice) -> Waves {
    let count = bill.night.waves.len() as u32;
    let waves =
        Waves { gate_wave: dice.between([count as i32 / 2, count as i32 / 2 + 1]).max(2) as u32, ..Waves::default() };
    let mut writer = Writer { bill, yard, dice, waves, number: 0, strength: 0.0, health: 0.0, groups: Vec::new() };
    let mut followed: Vec<&String> = Vec::new();
    for (number, names) in (1..).zip(&bill.night.waves) {
        let is_dawn = number == count && bill.lasts_until_dawn;
        let choices = writer.dice.order(names.len()).into_iter().map(|index| &names[index]);
        let fresh = choices.min_by_key(|name| followed.contains(name));
        let name = fresh.filter(|_| !is_dawn).unwrap_or(&bill.tables.dawn.wave);
        followed.push(name);
        if let Some(pattern) = bill.tables.waves.iter().find(|pattern| pattern.name == *name) {
            writer.number = number;
            writer.wave(pattern, number == count);
        }
    }
    writer.waves
}

impl Bill<'_> {
    /// What multiplies all health. Night 1 is left alone, so that tuning the rest cannot spoil the way in.
    fn pressure(&self) -> f32 {
        let overall = if self.number == 1 { 1.0 } else { self.tables.pressure };
        let altar = if self.has_altar { self.tables.altar.pressure } else { 1.0 };
        overall * altar * self.plan.pressure * self.grade.map_or(1.0, |grade| grade.pressure)
    }
}

impl<'a> Writer<'a> {
    fn wave(&mut self, pattern: &Pattern, is_last: bool) {
        let Bill { tables, night, .. } = self.bill;
        let progress = (self.number - 1) as f32 / (night.waves.len() - 1) as f32;
        let between = |[first, last]: [f32; 2]| first + (last - first) * progress;
        (self.strength, self.health) = (between(night.strength), between(night.health) * self.bill.pressure());
        let (boss, is_dawn) = (self.bill.boss.filter(|_| is_last), is_last && self.bill.lasts_until_dawn);
        if let Some(boss) = boss {
            let road = &self.yard.roads[0];
            let (from, health) = (self.source_of(road), number(boss.health * self.bill.pressure()));
            self.groups.push(
                json!({ "actor": boss.actor, "after": 3, "health_scale": health, "from": from, "route": road.name }),
            );
        }
        pattern.parts.iter().for_each(|part| self.part(part));
        if self.yard.altar.is_some() {
            self.part(&Part {
                who: RAIDER.into(),
                share: tables.altar.share,
                during: [0.1, 0.7],
                packs: 2,
                way: Way::Lead,
            });
        }
        if let Some(cry) = self.dice.pick(&pattern.says) {
            self.waves.cries.push((self.number, cry.clone()));
        }
        let lasts = pattern.parts.iter().map(|part| part.during[1] * night.seconds).fold(1.0, f32::max);
        let goal = if is_dawn { Some(&tables.dawn.goal) } else { self.yard.altar.map(|_| &tables.altar.goal) };
        let wave = json!({
            "name": self.title(pattern),
            "goal": goal,
            "lasts": is_dawn.then(|| number(lasts.round())),
            "delay": number(night.delays[usize::from(self.number > 1)]),
            "reward": (!is_last).then_some(night.pay),
            "groups": std::mem::take(&mut self.groups),
        });
        self.waves.list.push(wave);
    }

    /// One that no wave has yet, if there is one.
    fn title(&mut self, pattern: &Pattern) -> Option<String> {
        let titles = if pattern.titles.is_empty() { &self.bill.threat.titles } else { &pattern.titles };
        let shuffled = self.dice.order(titles.len()).into_iter().map(|index| &titles[index]);
        shuffled.min_by_key(|&title| self.waves.list.iter().any(|wave| wave["name"] == **title)).cloned()
    }

    fn part(&mut self, part: &Part) {
        let Bill { tables, threat, .. } = self.bill;
        let base = match &*part.who {
            ELITE => &threat.elite,
            RAIDER => &tables.altar.raider,
            "foe" => &threat.foe,
            "escort" => &threat.escort,
            "stranger" => self.bill.stranger,
            actor => actor,
        };
        let Some(foe) = tables.foe(base) else { return };
        let mut health = 1.0 + (self.health - 1.0) * foe.growth;
        let mut count = self.strength * part.share / foe.cost;
        let is_elite = part.who == ELITE && !self.bill.traits.is_empty();
        if is_elite {
            health *= tables.elites.health * self.bill.traits.iter().map(|it| it.health).product::<f32>();
            count /= tables.elites.health;
        }
        let starts = self.starts(part, foe.comes);
        for (from, route, share) in &starts {
            let count = (count * share / starts.len() as f32).round().max(1.0);
            let [start, stop] = part.during.map(|share| share * self.bill.night.seconds);
            let seconds = (stop - start).max(0.0);
            let spawns = if part.packs > 0 { part.packs as f32 } else { (seconds / BEAT).max(1.0) };
            let burst = (count / spawns).ceil();
            let unless = |value: f32, usual: f32| Some(number(value)).filter(|it| *it != number(usual));
            self.groups.push(json!({
                "actor": if is_elite || part.who == RAIDER { &part.who } else { base },
                "count": unless(count, 1.0),
                "after": unless(start.round(), 0.0),
                "every": (count > burst).then(|| number(seconds / ((count / burst).ceil() - 1.0))),
                "burst": unless(burst, 1.0),
                "health_scale": unless((health * 20.0).round().max(1.0) / 20.0, 1.0),
                "from": from,
                "route": route,
                "toward": (part.way == Way::Midway && route.is_some()).then_some("end"),
            }));
        }
    }

    /// For each group of a part: its spawner, its route, and the share of its count that is fair on so long a way.
    fn starts(&mut self, part: &Part, comes: Comes) -> Vec<(String, Option<&'a str>, f32)> {
        let Yard { roads, lairs, .. } = self.yard;
        let main = &roads[0];
        let open: Vec<_> = roads.iter().filter(|it| it.gate.is_none() || self.number >= self.waves.gate_wave).collect();
        // Roads take turns, and the one with a gate, which is last, leads the wave that opens it.
        let has_opened = open.iter().any(|road| road.gate.is_some());
        let turn = (self.number - if has_opened { self.waves.gate_wave } else { 0 }) as usize + open.len() - 1;
        let lair = (self.number as usize + self.groups.len()) % lairs.len().max(1);
        let taken = match (comes, part.way) {
            (Comes::FromLair, _) => {
                let at = lairs.get(lair).copied().unwrap_or(main.at(0.0));
                return vec![(self.spawner(&format!("lair_{}", lair + 1), at), None, 1.0)];
            }
            (Comes::ByAir, _) => {
                self.waves.has_flyers = true;
                return vec![(self.spawner("roost", self.yard.flyway[0]), Some(SKY), 1.0)];
            }
            (_, Way::Midway) => return vec![(self.spawner("sinkhole", main.at(MIDWAY)), Some(main.name), 1.0)],
            _ if part.who == RAIDER => vec![main],
            (_, Way::All) => open,
            (_, way) => vec![open[(turn + usize::from(way == Way::Other)) % open.len()]],
        };
        let share = |road: &Road| (road.tiles.len() as f32 / main.tiles.len() as f32).min(1.0);
        taken.into_iter().map(|road| (self.source_of(road), Some(road.name), share(road))).collect()
    }

    /// The spawner at a road's start, which is named after the first road that starts there.
    fn source_of(&mut self, road: &Road) -> String {
        let first = self.yard.roads.iter().find(|other| other.at(0.0) == road.at(0.0)).unwrap_or(road);
        self.spawner(&format!("{}_graves", first.name), road.at(0.0))
    }

    fn spawner(&mut self, name: &str, at: IVec2) -> String {
        self.waves.spawners.insert(name.into(), point(at));
        name.into()
    }
}
