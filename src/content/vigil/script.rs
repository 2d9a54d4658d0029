//! Writes what stands on a night's map and what happens there: its set pieces, its elites and its reward.

use super::deal::{Bill, Prize, coins};
use super::dice::Dice;
use super::layout::{number, point, rect};
use super::waves::{ELITE, RAIDER, Waves};
use super::wording::Wording;
use super::yard::Marks;
use glam::IVec2;
use serde_json::{Value, json};

/// Each is the level's key of that name, and null if the night has no use for it.
#[derive(Default)]
pub struct Script {
    pub gates: Value,
    pub zones: Vec<Value>,
    pub place: Vec<Value>,
    pub factions: Value,
    pub actors: Value,
    pub hints: Vec<Value>,
    pub triggers: Vec<Value>,
}

impl Script {
    pub fn new(wording: &Wording, waves: &mut Waves, dice: &mut Dice) -> Self {
        let (Wording { bill, yard, .. }, mut script) = (wording, Self::default());
        script.stand("warden", yard.warden);
        script.furnish(&yard.props);
        if let Some(at) = yard.altar {
            script.altar(wording, at);
        }
        if let Some(room) = &yard.vault {
            script.vault(wording, room, waves, dice);
        }
        if let Some((middle, across)) = yard.roads.iter().find_map(|road| road.gate) {
            let words = &bill.tables.words;
            script.gates["old_gate"] = json!({ "rect": rect(middle, across) });
            script.hint(2, &words.gate_hint.replace("{wave}", &waves.gate_wave.to_string()));
            let actions = json!([{ "open": "old_gate" }, { "sound": "door" }, { "say": dice.line(&words.gate_opens) }]);
            script.trigger("wave_end", (waves.gate_wave - 1).into(), actions);
        }
        if let Some((zone, room)) = &yard.rescue {
            script.rescue(bill, *zone, room, dice);
        }
        if waves.list.iter().flat_map(|wave| wave["groups"].as_array()).flatten().any(|it| it["actor"] == ELITE) {
            script.elite(wording);
        }
        for (wave, cry) in &waves.cries {
            script.trigger("wave_start", (*wave).into(), json!([{ "say": cry }]));
        }
        let (last, reward) = (waves.list.len(), json!([gift(bill.prize, bill.money)]));
        match bill.boss {
            // Nothing comes after the last night to spend a reward on.
            Some(boss) => {
                script.trigger("time", number(0.5), reward);
                script.trigger("wave_start", last.into(), json!([{ "say": boss.says, "by": boss.actor }]));
            }
            None => script.trigger("wave_end", last.into(), reward),
        }
        script
    }

    fn stand(&mut self, actor: &str, at: IVec2) {
        self.place.push(json!({ "actor": actor, "at": point(at) }));
    }

    fn hint(&mut self, wave: u32, text: &str) {
        self.hints.push(json!({ "wave": wave, "text": text }));
    }

    fn trigger(&mut self, condition: &str, value: Value, actions: Value) {
        self.triggers.push(json!({ "when": { condition: value }, "do": actions }));
    }

    /// What any piece may have.
    fn furnish(&mut self, marks: &Marks) {
        for (letter, actor) in [(b'D', "door"), (b'c', "crate"), (b'k', "keg")] {
            marked(marks, letter).for_each(|at| self.stand(actor, at));
        }
    }

    fn altar(&mut self, wording: &Wording, at: IVec2) {
        let altar = &wording.bill.tables.altar;
        self.place.push(json!({ "actor": "altar", "at": point(at), "name": "altar" }));
        self.factions = json!({ "chapel": {}, "enemy": { "extends": "enemy", "attacks": ["player", "chapel"] } });
        // Only blows can hurt it, so that nobody need hold fire.
        let weapons = wording.definitions["weapons"].as_object().into_iter().flat_map(|weapons| weapons.values());
        let mut resist = json!({ "kinetic": 1, "fire": 1 });
        weapons.filter_map(|weapon| weapon["type"].as_str()).for_each(|kind| resist[kind] = 1.into());
        self.actors["altar"] = json!({
            "faction": "chapel",
            "body": { "radius": 0.6 },
            "health": { "max": altar.health, "regen": altar.regen, "steadfast": true, "resist": resist },
            "phases": [{ "below": 0.5, "do": [{ "say": altar.warning }] }],
            "look": { "title": altar.title, "sprite": "altar", "boss": true, "light": { "color": "#ffc070", "radius": 6 } },
        });
        self.actors[RAIDER] = json!({
            "extends": altar.raider,
            "melee": { "type": "sacrilege" },
            "mind": { "sight": 5, "leash": 6, "watches": ["chapel"] },
            "look": { "title": altar.raider_title, "about": altar.hint, "tint": "#ffb0a0" },
        });
        self.hint(1, &altar.hint);
        self.trigger("dead", "altar".into(), json!([{ "lose": altar.loss }]));
    }

    /// Its guards rise only when it is robbed, so a night can be won without it.
    fn vault(&mut self, wording: &Wording, room: &Marks, waves: &mut Waves, dice: &mut Dice) {
        let Bill { tables, night, number, vault_gun, .. } = wording.bill;
        self.furnish(room);
        let Some(hoard) = marked(room, b'p').next() else { return };
        let (prize, money) =
            (vault_gun.map_or(Prize::Money, Prize::Gun), coins(night.purse as f32 * tables.vault.money));
        let words = dice.line(&tables.vault.says).replace("{prize}", &wording.gift(prize, money));
        let mut actions = vec![gift(prize, money), json!({ "sound": "coin" }), json!({ "say": words })];
        if let Some(at) = marked(room, b'g').next() {
            waves.spawners.insert("vault".into(), point(at));
            actions.push(json!({ "spawn": dice.line(&tables.vault.guards), "count": night.guards, "at": "vault" }));
        }
        if *number == 1 {
            self.hint(2, &tables.vault.hint);
        }
        self.trigger("enter", rect(hoard, IVec2::ZERO), actions.into());
    }

    fn rescue(&mut self, bill: &Bill, zone: IVec2, room: &Marks, dice: &mut Dice) {
        let rescue = &bill.tables.rescue;
        self.furnish(room);
        marked(room, b'g').take(bill.night.guards as usize).for_each(|at| self.stand(&rescue.guard, at));
        let mourners = dice.order(rescue.mourners.len()).into_iter().map(|index| &rescue.mourners[index]);
        let mourners: Vec<_> = mourners.zip(marked(room, b'm')).collect();
        mourners.iter().for_each(|&(mourner, at)| self.stand(mourner, at));
        let Some(&(speaker, _)) = mourners.first() else { return };
        self.zones.push(json!({ "rect": rect(zone, IVec2::ONE), "does": "rescue" }));
        self.hints.push(json!({ "wave": 3, "text": rescue.hint, "until": "rescue" }));
        if let Some(at) = marked(room, b'p').next() {
            let actions = json!([gift(Prize::Money, rescue.money), { "say": dice.line(&rescue.says), "by": speaker }]);
            self.trigger("enter", rect(at, IVec2::ZERO), actions);
        }
    }

    fn elite(&mut self, wording: &Wording) {
        let Bill { tables, threat, traits, .. } = wording.bill;
        let traits: Vec<_> = traits.iter().map(|it| &it.buff).collect();
        let about: Vec<_> = traits.iter().filter_map(|name| wording.look("buffs", name, "about")).collect();
        self.actors[ELITE] = json!({
            "extends": threat.elite,
            "traits": traits,
            "bounty": tables.elites.bounty,
            "look": { "title": wording.elite(), "about": about.join(" "), "scale": number(tables.elites.scale) },
        });
    }
}

fn marked(marks: &Marks, letter: u8) -> impl Iterator<Item = IVec2> {
    marks.iter().filter(move |mark| mark.0 == letter).map(|mark| mark.1)
}

fn gift(prize: Prize, money: u32) -> Value {
    let mut gift = json!({ "money": (money > 0 || prize == Prize::Money).then_some(money) });
    match prize {
        Prize::Boon(boon) => gift["boon"] = boon.into(),
        Prize::Gun(gun) => gift["weapon"] = gun.into(),
        Prize::Money => {}
    }
    json!({ "give": gift })
}
