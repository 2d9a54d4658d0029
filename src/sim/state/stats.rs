//! The night's statistics. A wave restart takes them back along with everything else.

use crate::content::WeaponId;
use crate::sim::storage::hash_fields;

#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// The waves begun, in order.
    pub waves: Vec<WaveStats>,
    /// By `WeaponId`.
    pub weapons: Vec<WeaponStats>,
    pub melee: WeaponStats,
    pub hostages_saved: u32,
    pub hostages_killed: u32,
    /// Spawns that needed a new row, and those that took a parked one.
    pub created: u64,
    pub revived: u64,
    /// Every way to the graveyard: dead, escaped, saved, sold.
    pub despawned: u64,
    pub corpses: u64,
    /// Whether the profiler has added enemies, whose bounties would make a score unfair.
    pub stressed: bool,
}

#[derive(Clone, Debug, Default)]
pub struct WaveStats {
    pub number: u32,
    pub spawned: u32,
    pub killed: u32,
    pub escaped: u32,
    pub converted: u32,
    pub saved: u32,
    /// Left when its time ran out.
    pub sunk: u32,
    /// From its first tick to its last, or to now.
    pub ticks: u32,
    pub over: bool,
    /// Health that the wardens lost.
    pub damage_taken: f32,
    pub shots: u64,
    pub wasted: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct WeaponStats {
    /// Whether the player's faction has used it.
    pub ours: bool,
    /// Bullets: each pellet is one.
    pub shots: u64,
    pub hit: u64,
    pub wasted: u64,
    /// Damage.
    pub fired: f64,
    pub dealt: f64,
    pub shrugged: f64,
    pub overkill: f64,
}

hash_fields!(Stats {
    waves,
    weapons,
    melee,
    hostages_saved,
    hostages_killed,
    created,
    revived,
    despawned,
    corpses,
    stressed
});
hash_fields!(WaveStats {
    number,
    spawned,
    killed,
    escaped,
    converted,
    saved,
    sunk,
    ticks,
    over,
    damage_taken,
    shots,
    wasted
});
hash_fields!(WeaponStats { ours, shots, hit, wasted, fired, dealt, shrugged, overkill });

impl Stats {
    pub(in crate::sim) fn weapon(&mut self, weapon: Option<WeaponId>) -> &mut WeaponStats {
        weapon.map_or(&mut self.melee, |weapon| &mut self.weapons[weapon.index()])
    }

    pub(in crate::sim) fn wave(&mut self, number: u32) -> Option<&mut WaveStats> {
        let first = self.waves.first()?.number;
        self.waves.get_mut(number.checked_sub(first)? as usize)
    }

    pub(in crate::sim) fn count_bullet_end(&mut self, weapon: WeaponId, hit_prey: bool) {
        let stats = self.weapon(Some(weapon));
        stats.hit += u64::from(hit_prey);
        stats.wasted += u64::from(!hit_prey);
        if let Some(wave) = self.waves.last_mut() {
            wave.shots += 1;
            wave.wasted += u64::from(!hit_prey);
        }
    }
}
