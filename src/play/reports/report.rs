//! The figures of one run, as JSON or as text.

use std::fmt;

use serde::Serialize;

use crate::sim::{Loss, Outcome, Sim, TICKS_PER_SECOND, Tick, WaveStats, WeaponStats};

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub seed: u64,
    pub outcome: Ending,
    /// Why it was lost.
    pub cause: Option<Cause>,
    pub ticks: Tick,
    checksum: String,
    pub lives: u32,
    money: u32,
    pub waves: Vec<WaveFigures>,
    shots: Shots,
    damage: Damage,
    /// Those that were fired.
    weapons: Vec<WeaponFigures>,
    hostages: Hostages,
    graveyard: Rows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Won,
    Lost,
    Timeout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    PlayerDied,
    HostageDied,
    OutOfLives,
}

#[derive(Clone, Debug, Serialize)]
pub struct WaveFigures {
    pub wave: u32,
    pub spawned: u32,
    pub killed: u32,
    pub escaped: u32,
    pub converted: u32,
    saved: u32,
    pub over: bool,
    pub ticks: Tick,
    pub damage_taken: f32,
    pub shots_ended: u64,
    pub shots_wasted: u64,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Shots {
    fired: u64,
    hit: u64,
    wasted: u64,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Damage {
    fired: f64,
    dealt: f64,
    shrugged: f64,
    overkill: f64,
}

#[derive(Clone, Debug, Serialize)]
struct WeaponFigures {
    weapon: String,
    shots: Shots,
    damage: Damage,
}

#[derive(Clone, Debug, Serialize)]
struct Hostages {
    saved: u32,
    killed: u32,
}

#[derive(Clone, Debug, Serialize)]
struct Rows {
    created: u64,
    revived: u64,
}

impl Report {
    pub fn of(sim: &Sim) -> Report {
        let (world, stats) = (sim.world(), &sim.world().stats);
        let (outcome, cause) = match world.outcome {
            None => (Ending::Timeout, None),
            Some(Outcome::Won) => (Ending::Won, None),
            Some(Outcome::Lost(loss)) => (Ending::Lost, Some(loss.into())),
        };
        let fired =
            sim.level().weapons.iter().zip(&stats.weapons).filter(|(_, used)| used.fired > 0.0 || used.shots > 0);
        let weapons = fired.map(|(weapon, used)| WeaponFigures {
            weapon: weapon.name.clone(),
            shots: Shots::of([used]),
            damage: Damage::of([used]),
        });
        Report {
            seed: sim.seed(),
            outcome,
            cause,
            ticks: sim.ticks(),
            checksum: format!("{:016x}", sim.checksum()),
            lives: world.economy.lives,
            money: world.economy.money,
            waves: stats.waves.iter().map(WaveFigures::of).collect(),
            shots: Shots::of(&stats.weapons),
            damage: Damage::of(stats.weapons.iter().chain([&stats.melee])),
            weapons: weapons.collect(),
            hostages: Hostages { saved: stats.hostages_saved, killed: stats.hostages_killed },
            graveyard: Rows { created: stats.created, revived: stats.revived },
        }
    }
}

impl From<Loss> for Cause {
    fn from(loss: Loss) -> Cause {
        match loss {
            Loss::WardenDied => Cause::PlayerDied,
            Loss::HostageDied => Cause::HostageDied,
            Loss::OutOfLives => Cause::OutOfLives,
        }
    }
}

impl WaveFigures {
    fn of(stats: &WaveStats) -> WaveFigures {
        let &WaveStats { number, spawned, killed, escaped, converted, saved, ticks, over, damage_taken, shots, wasted } =
            stats;
        let (wave, shots_ended, shots_wasted) = (number, shots, wasted);
        WaveFigures {
            wave,
            spawned,
            killed,
            escaped,
            converted,
            saved,
            over,
            ticks,
            damage_taken,
            shots_ended,
            shots_wasted,
        }
    }
}

impl Shots {
    fn of<'a>(weapons: impl IntoIterator<Item = &'a WeaponStats>) -> Shots {
        weapons.into_iter().fold(Shots::default(), |sum, used| Shots {
            fired: sum.fired + used.shots,
            hit: sum.hit + used.hit,
            wasted: sum.wasted + used.wasted,
        })
    }
}

impl Damage {
    fn of<'a>(weapons: impl IntoIterator<Item = &'a WeaponStats>) -> Damage {
        weapons.into_iter().fold(Damage::default(), |sum, used| Damage {
            fired: sum.fired + used.fired,
            dealt: sum.dealt + used.dealt,
            shrugged: sum.shrugged + used.shrugged,
            overkill: sum.overkill + used.overkill,
        })
    }
}

pub(super) fn seconds(ticks: Tick) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

pub(super) fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Cause::PlayerDied => "the player died",
            Cause::HostageDied => "a hostage died",
            Cause::OutOfLives => "no lives left",
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.outcome, self.cause) {
            (_, Some(cause)) => write!(f, "Lost ({cause})")?,
            (Ending::Won, _) => write!(f, "Won")?,
            _ => write!(f, "Undecided")?,
        }
        let Report { seed, lives, money, checksum, hostages, graveyard, .. } = self;
        writeln!(f, " after {:.1} s on seed {seed}, with {lives} lives and {money} money.", seconds(self.ticks))?;
        if !self.waves.is_empty() {
            writeln!(f, "\nwave  spawned   killed  escaped  seconds  damage taken")?;
        }
        for WaveFigures { wave, spawned, killed, escaped, ticks, damage_taken, .. } in &self.waves {
            writeln!(
                f,
                "{wave:>4} {spawned:>8} {killed:>8} {escaped:>8} {:>8.1} {damage_taken:>13.0}",
                seconds(*ticks)
            )?;
        }
        let each = self.weapons.iter().map(|used| (used.weapon.escape_debug().to_string(), &used.shots, &used.damage));
        writeln!(f, "\n   shots  wasted     damage      dealt   shrugged   overkill  weapon")?;
        for (name, shots, damage) in each.chain([("(all, with melee)".into(), &self.shots, &self.damage)]) {
            let Damage { fired, dealt, shrugged, overkill } = damage;
            write!(f, "{:>8} {:>6.1}% ", shots.fired, percent(shots.wasted, shots.fired))?;
            writeln!(f, "{fired:>10.0} {dealt:>10.0} {shrugged:>10.0} {overkill:>10.0}  {name}")?;
        }
        writeln!(f, "\nHostages: {} saved, {} killed.", hostages.saved, hostages.killed)?;
        write!(f, "Actor rows: {} created, {} revived. Checksum {checksum}.", graveyard.created, graveyard.revived)
    }
}
