//! What each of the simulation's events sounds like, and how hard the music should play.

use super::effects::place_of;
use super::sound::Sound;
use crate::content::{Area, Components, Level, Look};
use crate::sim::{Event, Phase, Sim};

/// A sound fades to nothing this many half screens from the middle of the view.
const EARSHOT: f32 = 2.2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Name {
    Stock(&'static str),
    /// One of the level's `sounds`.
    Own(crate::content::SoundId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cue {
    name: Name,
    loudness: f32,
    pan: f32,
}

/// The sounds due since the last frame: one of each name, the loudest, however many events asked for it.
#[derive(Default)]
pub struct Cues {
    due: Vec<Cue>,
    was_over: bool,
}

impl Cues {
    pub fn clear(&mut self) {
        self.due.clear();
    }

    pub fn observe(&mut self, sim: &Sim, visible: Area) {
        for event in sim.events() {
            let Some((name, loudness, carries)) = sound_of(sim.level(), event) else { continue };
            let off_centre = place_of(event).map_or(glam::Vec2::ZERO, |at| {
                (at - visible.centre()) * 2.0 / (visible.max - visible.min).max_element()
            });
            let nearness = if carries { 1.0 } else { (1.0 - off_centre.length() / EARSHOT).max(0.0).powi(2) };
            self.ask(Cue { name, loudness: loudness * nearness, pan: (off_centre.x * 0.7).clamp(-0.8, 0.8) });
        }
        let outcome = sim.world().outcome;
        if let Some(outcome) = outcome.filter(|_| !self.was_over) {
            let name = if outcome == crate::sim::Outcome::Won { "won" } else { "lost" };
            self.ask(Cue { name: Name::Stock(name), loudness: 1.0, pan: 0.0 });
        }
        self.was_over = outcome.is_some();
    }

    fn ask(&mut self, cue: Cue) {
        match self.due.iter_mut().find(|due| due.name == cue.name) {
            Some(due) if due.loudness < cue.loudness => *due = cue,
            None if cue.loudness > 0.02 => self.due.push(cue),
            _ => {}
        }
    }

    pub fn play(&mut self, level: &Level, sound: &mut Sound) {
        for Cue { name, loudness, pan } in self.due.drain(..) {
            let name = match name {
                Name::Stock(name) => name,
                Name::Own(id) => &level[id],
            };
            sound.play_at(name, loudness, pan);
        }
    }
}

/// The sound, its loudness, and whether it is heard from any distance.
fn sound_of(level: &Level, event: &Event) -> Option<(Name, f32, bool)> {
    let own = |look: &Look, otherwise| look.sound.map_or(Name::Stock(otherwise), Name::Own);
    let is_warden = |kind: crate::content::KindId| level[kind].components.contains(Components::CONTROL);
    let near = |name, loudness| (Name::Stock(name), loudness, false);
    let everywhere = |name| (Name::Stock(name), 1.0, true);
    Some(match *event {
        Event::Fire { who, weapon, .. } if is_warden(who.kind) => (own(&level[weapon].look, "shot"), 1.0, true),
        Event::Fire { weapon, .. } => (own(&level[weapon].look, "shot"), 0.7, false),
        Event::Hit { heading: glam::Vec2::ZERO, .. } => return None,
        Event::Hit { who, .. } if is_warden(who.kind) => everywhere("hurt"),
        Event::Hit { dealt, shrugged, .. } => near(if shrugged > dealt { "hit_armor" } else { "hit" }, 0.8),
        Event::Death { who, .. } => {
            let kind = &level[who.kind];
            let matters = kind.look.boss || kind.components.intersects(Components::CONTROL | Components::HOSTAGE);
            (own(&kind.look, if matters { "death_big" } else { "death" }), 1.0, matters)
        }
        Event::Take { pickup, .. } => {
            let gives = level[pickup].gives;
            let usual = match gives {
                _ if gives.buff.is_some() || gives.weapon.is_some() => "power_up",
                _ if gives.money > 0 => "coin",
                _ => "pickup",
            };
            (own(&level[pickup].look, usual), 1.0, true)
        }
        Event::Sound { sound, .. } => (Name::Own(sound), 1.0, false),
        Event::Blast { weapon, .. } if level[weapon].slow.is_some() || level[weapon].splash < 1.0 => near("hit", 0.8),
        Event::Blast { .. } => near("explosion", 1.0),
        Event::Ricochet { .. } => near("hit_armor", 0.25),
        Event::WindUp { .. } => near("windup", 0.8),
        Event::Strike { .. } => near("strike", 0.9),
        Event::Dash { .. } => near("dash", 1.0),
        Event::Heal { .. } => near("heal", 0.8),
        Event::Convert { .. } => near("convert", 1.0),
        Event::Follow { .. } => everywhere("heal"),
        Event::Rescue { .. } => everywhere("rescue"),
        Event::Escape { lives: 1.., .. } => everywhere("escape"),
        Event::OutOfAmmo => everywhere("empty"),
        Event::Build { .. } => everywhere("build"),
        Event::Upgrade { .. } => everywhere("upgrade"),
        Event::Sell { .. } => everywhere("sell"),
        Event::Refuse(_) => everywhere("ui_deny"),
        Event::Boon(_) => everywhere("power_up"),
        Event::WaveStart(_) => everywhere("wave_start"),
        Event::WaveEnd(_) => everywhere("wave_end"),
        Event::WaveRestart(_) => everywhere("ui_accept"),
        Event::Spawn { .. } | Event::Spot { .. } | Event::Lose { .. } | Event::Escape { .. } | Event::Drop { .. } => {
            return None;
        }
    })
}

/// Calm between waves, and rising with the number of hostiles within one.
pub fn intensity(sim: &Sim) -> f32 {
    let world = sim.world();
    match world.waves.phase {
        _ if world.outcome.is_some() => 0.0,
        Phase::Fighting => (0.5 + 0.07 * libm::log2f(1.0 + world.census.hostiles as f32)).min(1.0),
        _ => 0.3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Commands, Setup};
    use glam::{Vec2, vec2};
    use serde_json::json;
    use std::sync::Arc;

    /// The cues of the first shots of guns at these places, heard from a view 20 tiles wide round the origin.
    fn first_shots(guns: &[f32]) -> Vec<Cue> {
        let place = |actor, x: f32, y| json!({ "actor": actor, "at": [x, y] });
        let level = crate::content::test_level(json!({
            "map": vec![".".repeat(60); 6],
            "weapons": { "slug": { "damage": 1, "reload": 9, "range": 5, "speed": 1, "look": { "sound": "shot_rifle" } } },
            "actors": {
                "turret": { "faction": "player", "gun": { "weapon": "slug" } },
                "dummy": { "faction": "enemy", "health": { "max": 99 } }
            },
            "place": guns.iter().flat_map(|&x| [place("turret", x, 0.5), place("dummy", x, 4.5)]).collect::<Vec<_>>()
        }));
        let (mut sim, mut cues) = (Sim::new(Arc::new(level), &Setup::with_seed(1)), Cues::default());
        for _ in 0..10 {
            sim.tick(&Commands::default(), &mut ());
            cues.observe(&sim, Area { min: Vec2::splat(-10.0), max: vec2(10.0, 10.0) });
        }
        cues.due.retain(|cue| matches!(cue.name, Name::Own(sound) if sim.level()[sound] == "shot_rifle"));
        cues.due
    }

    #[test]
    fn a_weapon_makes_its_own_sound_more_quietly_from_afar_and_not_at_all_out_of_earshot() {
        let (near, far) = (first_shots(&[1.5])[0], first_shots(&[12.5])[0]);
        assert!(near.loudness > far.loudness && near.pan < far.pan);
        assert_eq!(first_shots(&[50.5]), []);
    }

    #[test]
    fn many_shots_in_one_frame_are_one_sound_as_loud_as_the_nearest() {
        assert_eq!(first_shots(&[12.5, 1.5, 6.5]), first_shots(&[1.5]));
    }
}
