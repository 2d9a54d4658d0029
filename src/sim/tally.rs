//! The night's figures. A wave restart takes them back along with everything else.

use crate::content::WeaponId;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The waves begun, in order.
    pub waves: Vec<WaveTally>,
    /// By `WeaponId`.
    pub weapons: Vec<WeaponTally>,
    pub melee: WeaponTally,
    pub hostages_saved: u32,
    pub hostages_killed: u32,
    /// Spawns that needed a new row, and those that took a parked one.
    pub created: u64,
    pub revived: u64,
    /// Every way to the graveyard: dead, escaped, saved, sold.
    pub buried: u64,
    pub corpses: u64,
    /// Whether the profiler has added enemies, whose bounties would make a score unfair.
    pub stressed: bool,
}

#[derive(Clone, Debug, Default)]
pub struct WaveTally {
    pub number: u32,
    pub spawned: u32,
    pub killed: u32,
    pub escaped: u32,
    pub converted: u32,
    pub saved: u32,
    /// From its first tick to its last, or to now.
    pub ticks: u32,
    pub over: bool,
    /// Health that the controlled actor lost.
    pub harm: f32,
    pub rounds: u64,
    pub wasted: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct WeaponTally {
    /// Whether the player's faction has used it.
    pub ours: bool,
    /// Rounds: each pellet is one.
    pub rounds: u64,
    pub hit: u64,
    pub wasted: u64,
    /// Damage.
    pub fired: f64,
    pub dealt: f64,
    pub shrugged: f64,
    pub overkill: f64,
}

impl Tally {
    pub(super) fn weapon(&mut self, weapon: Option<WeaponId>) -> &mut WeaponTally {
        weapon.map_or(&mut self.melee, |weapon| &mut self.weapons[weapon.index()])
    }

    pub(super) fn wave(&mut self, number: u32) -> Option<&mut WaveTally> {
        let first = self.waves.first()?.number;
        self.waves.get_mut(number.checked_sub(first)? as usize)
    }

    pub(super) fn count_round_end(&mut self, weapon: WeaponId, hit_prey: bool) {
        let figures = self.weapon(Some(weapon));
        figures.hit += u64::from(hit_prey);
        figures.wasted += u64::from(!hit_prey);
        if let Some(wave) = self.waves.last_mut() {
            wave.rounds += 1;
            wave.wasted += u64::from(!hit_prey);
        }
    }
}
