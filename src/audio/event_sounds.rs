//! Maps the simulation's events to sound effects, attenuated and panned by position, and sets the music's intensity.

use super::Audio;
use crate::content::{Action, Area, Components, Gift, Kind, KindId, Level, Look, SoundId};
use crate::sim::{Event, Outcome, PlayerId, Sim, WavePhase};
use glam::Vec2;

/// A sound fades to nothing this many half screens from the middle of the view.
const AUDIBLE_RANGE: f32 = 2.2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum SoundName {
    BuiltIn(&'static str),
    /// One of the level's `sounds`.
    OfLevel(SoundId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct QueuedSound {
    name: SoundName,
    loudness: f32,
    pan: f32,
}

/// The sounds due since the last frame: one of each name, the loudest, however many events asked for it.
#[derive(Default)]
pub struct EventSounds {
    queued: Vec<QueuedSound>,
    was_over: bool,
    /// After the last tick, to hear when it comes back.
    wardens_shield: Option<f32>,
}

impl EventSounds {
    pub fn clear(&mut self) {
        self.queued.clear();
        self.wardens_shield = None;
    }

    pub fn observe(&mut self, sim: &Sim, visible: Area) {
        for event in sim.events() {
            let Some((name, loudness, is_global)) = sound_of(sim, event) else { continue };
            let off_centre = event
                .position()
                .map_or(Vec2::ZERO, |at| (at - visible.centre()) * 2.0 / (visible.max - visible.min).max_element());
            let attenuation =
                if is_global { 1.0 } else { (1.0 - off_centre.length() / AUDIBLE_RANGE).max(0.0).powi(2) };
            let pan = (off_centre.x * 0.7).clamp(-0.8, 0.8);
            self.queue(QueuedSound { name, loudness: loudness * attenuation, pan });
        }
        let shield = sim.world().warden_row(PlayerId::FIRST).map(|row| sim.world().actors.health.shield[row]);
        if std::mem::replace(&mut self.wardens_shield, shield).zip(shield).is_some_and(|(before, now)| now > before) {
            self.queue(QueuedSound { name: SoundName::BuiltIn("shield_up"), loudness: 1.0, pan: 0.0 });
        }
        let outcome = sim.world().outcome;
        if let Some(outcome) = outcome.filter(|_| !self.was_over) {
            let name = if outcome == Outcome::Won { "won" } else { "lost" };
            self.queue(QueuedSound { name: SoundName::BuiltIn(name), loudness: 1.0, pan: 0.0 });
        }
        self.was_over = outcome.is_some();
    }

    fn queue(&mut self, sound: QueuedSound) {
        match self.queued.iter_mut().find(|queued| queued.name == sound.name) {
            Some(queued) if queued.loudness < sound.loudness => *queued = sound,
            None if sound.loudness > 0.02 => self.queued.push(sound),
            _ => {}
        }
    }

    pub fn play(&mut self, level: &Level, audio: &mut Audio) {
        for QueuedSound { name, loudness, pan } in self.queued.drain(..) {
            let name = match name {
                SoundName::BuiltIn(name) => name,
                SoundName::OfLevel(id) => &level[id],
            };
            audio.play_at(name, loudness, pan);
        }
    }
}

/// The sound, its loudness, and whether it is heard from any distance.
fn sound_of(sim: &Sim, event: &Event) -> Option<(SoundName, f32, bool)> {
    let (level, actors) = (sim.level(), &sim.world().actors);
    let own = |look: &Look, otherwise| look.sound.map_or(SoundName::BuiltIn(otherwise), SoundName::OfLevel);
    let is_player = |kind: KindId| level[kind].components.contains(Components::CONTROL);
    let near = |name, loudness| (SoundName::BuiltIn(name), loudness, false);
    let everywhere = |name| (SoundName::BuiltIn(name), 1.0, true);
    Some(match *event {
        Event::Fire { who, weapon, .. } if is_player(who.kind) => (own(&level[weapon].look, "shot"), 1.0, true),
        Event::Fire { weapon, .. } => (own(&level[weapon].look, "shot"), 0.7, false),
        Event::Hit { heading: Vec2::ZERO, .. } => return None,
        Event::Overkill { .. } => near("overkill", 1.0),
        Event::Bowl { .. } => near("bowl", 1.0),
        Event::Raise { .. } => near("raise", 1.0),
        // The action that spreads a buff has a `sound` beside it, if it should be heard.
        Event::Spread { .. } | Event::Hold { .. } => return None,
        Event::Hit { who, .. } if actors.row(who.id).is_some_and(|row| actors.health.shield[row] > 0.0) => {
            near("hit_shield", if is_player(who.kind) { 1.0 } else { 0.6 })
        }
        Event::Hit { who, .. } if is_player(who.kind) => everywhere("hurt"),
        Event::Hit { dealt, shrugged, .. } => near(if shrugged > dealt { "hit_armor" } else { "hit" }, 0.8),
        Event::Death { who, .. } if level[who.kind].health.is_none() => {
            (own(&level[who.kind].look, "expire"), 1.0, false)
        }
        Event::Death { who, .. } => {
            let kind = &level[who.kind];
            let matters = kind.look.boss || kind.components.intersects(Components::CONTROL | Components::HOSTAGE);
            (own(&kind.look, if matters { "death_big" } else { "death" }), 1.0, matters)
        }
        Event::Take { pickup, .. } => (own(&level[pickup].look, sound_of_gift(level[pickup].gives)), 1.0, true),
        Event::Sound { sound, .. } => (SoundName::OfLevel(sound), 1.0, false),
        // These come often, and so are kept down.
        Event::Blast { weapon, .. } if level[weapon].foes_only => (own(&level[weapon].look, "explosion"), 0.6, false),
        Event::Blast { weapon, .. } if level[weapon].slow.is_some() || level[weapon].splash < 1.0 => near("hit", 0.8),
        Event::Blast { .. } => near("explosion", 1.0),
        Event::Ricochet { .. } => near("hit_armor", 0.25),
        Event::WindUp { who, seconds } if seconds == 0.0 || level[who.kind].build.is_some() => return None,
        Event::WindUp { .. } => near("windup", 0.8),
        Event::Strike { .. } => near("strike", 0.9),
        Event::Dash { .. } => near("dash", 1.0),
        Event::Heal { who, radius: 0.0 } if is_player(who.kind) => near("heal", 0.25),
        Event::Heal { .. } => near("heal", 0.8),
        Event::Convert { .. } => near("convert", 1.0),
        Event::Follow { .. } => everywhere("heal"),
        Event::Rescue { .. } => everywhere("rescue"),
        Event::Escape { lives: 1.., .. } => everywhere("escape"),
        Event::OutOfAmmo { .. } => everywhere("empty"),
        Event::Build { .. } => everywhere("build"),
        Event::Upgrade { .. } => everywhere("upgrade"),
        Event::Sell { .. } => everywhere("sell"),
        Event::Refuse { .. } => everywhere("ui_deny"),
        Event::Boon { .. } => everywhere("power_up"),
        Event::WaveStart(_) => everywhere("wave_start"),
        Event::WaveEnd(_) => everywhere("wave_end"),
        Event::WaveRestart(_) => everywhere("ui_accept"),
        Event::Chain { .. } => near("lightning", 0.9),
        Event::Phase { who } if level[who.kind].look.boss => everywhere("phase"),
        Event::Phase { who } | Event::Teleport { who, .. } if has_own_jump_sound(&level[who.kind]) => return None,
        Event::Phase { .. } => near("phase", 0.4),
        Event::Teleport { .. } => near("teleport", 1.0),
        Event::Gate { opens, .. } => everywhere(if opens { "gate_open" } else { "gate_shut" }),
        Event::Gift { gift, .. } => everywhere(sound_of_gift(gift)),
        Event::Say { .. } => everywhere("speech"),
        Event::Sink { .. } => near("sink", 1.0),
        Event::Spawn { .. } | Event::Spot { .. } | Event::Lose { .. } | Event::Escape { .. } | Event::Drop { .. } => {
            return None;
        }
    })
}

/// As a burrower has.
fn has_own_jump_sound(kind: &Kind) -> bool {
    kind.phases.iter().any(|phase| matches!(phase.actions[..], [Action::Sound(_), Action::Teleport(_)]))
}

fn sound_of_gift(gift: Gift) -> &'static str {
    match gift {
        _ if gift.buff.is_some() || gift.weapon.is_some() => "power_up",
        _ if gift.money > 0 => "coin",
        _ => "pickup",
    }
}

/// Calm between waves, and rising with the number of hostiles within one.
pub fn music_intensity(sim: &Sim) -> f32 {
    let world = sim.world();
    match world.waves.phase {
        _ if world.outcome.is_some() => 0.0,
        WavePhase::Fighting => (0.5 + 0.07 * libm::log2f(1.0 + world.counts.hostiles as f32)).min(1.0),
        _ => 0.3,
    }
}

#[cfg(test)]
mod tests {
    use super::{EventSounds, QueuedSound, SoundName};
    use crate::content::Area;
    use crate::sim::{Commands, Setup, Sim};
    use glam::{Vec2, vec2};
    use serde_json::json;
    use std::sync::Arc;

    /// The sounds of the first shots of guns at these places, heard from a view 20 tiles wide round the origin.
    fn first_shots(guns: &[f32]) -> Vec<QueuedSound> {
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
        let (mut sim, mut sounds) = (Sim::new(Arc::new(level), &Setup::with_seed(1)), EventSounds::default());
        for _ in 0..10 {
            sim.tick(&[Commands::default()], &mut ());
            sounds.observe(&sim, Area { min: Vec2::splat(-10.0), max: vec2(10.0, 10.0) });
        }
        sounds.queued.retain(|sound| matches!(sound.name, SoundName::OfLevel(id) if sim.level()[id] == "shot_rifle"));
        sounds.queued
    }

    #[test]
    fn a_weapon_makes_its_own_sound_more_quietly_from_afar_and_not_at_all_out_of_earshot() {
        let (near, far) = (first_shots(&[1.5])[0], first_shots(&[12.5])[0]);
        assert!(near.loudness > far.loudness && near.pan < far.pan);
        assert_eq!(first_shots(&[50.5]), []);
    }

    #[test]
    fn many_shots_in_one_frame_are_one_sound_as_loud_as_the_nearest() {
        let nearest = first_shots(&[1.5])[0];
        assert_eq!(first_shots(&[12.5, 1.5, 6.5]), [nearest]);
    }
}
