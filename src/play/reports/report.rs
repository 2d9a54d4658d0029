//! The figures of one run.

use serde::Serialize;

use crate::content::Source;
use crate::play::replay::Series;
use crate::play::vigil::Standing;
use crate::sim::{Loss, Outcome, PlayerTally, Sim, Tick, WaveStats, WeaponStats};

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// What its pack calls the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub night: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vigil: Option<Standing>,
    pub seed: u64,
    pub outcome: Ending,
    /// Why it was lost.
    pub cause: Option<Cause>,
    pub ticks: Tick,
    pub checksum: String,
    pub lives: u32,
    pub money: u32,
    pub waves: Vec<WaveFigures>,
    pub shots: Shots,
    pub damage: Damage,
    /// Those that were fired.
    pub weapons: Vec<WeaponFigures>,
    pub hostages: Hostages,
    pub graveyard: Rows,
    /// Only where there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<PlayerFigures>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayerFigures {
    pub kills: u32,
    pub rescues: u32,
    pub raises: u32,
    pub harm_to_friends: f32,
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
    Objective,
}

#[derive(Clone, Debug, Serialize)]
pub struct WaveFigures {
    pub wave: u32,
    pub spawned: u32,
    pub killed: u32,
    pub escaped: u32,
    pub converted: u32,
    pub saved: u32,
    pub sunk: u32,
    pub over: bool,
    pub ticks: Tick,
    pub damage_taken: f32,
    pub shots_ended: u64,
    pub shots_wasted: u64,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Shots {
    pub fired: u64,
    pub hit: u64,
    pub wasted: u64,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Damage {
    pub fired: f64,
    pub dealt: f64,
    pub shrugged: f64,
    pub overkill: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct WeaponFigures {
    pub weapon: String,
    pub shots: Shots,
    pub damage: Damage,
}

#[derive(Clone, Debug, Serialize)]
pub struct Hostages {
    pub saved: u32,
    pub killed: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rows {
    pub created: u64,
    pub revived: u64,
}

impl Report {
    pub fn of_night(source: &Source, sim: &Sim) -> Report {
        Report { night: source.night().map(str::to_owned), ..Report::of(sim) }
    }

    /// A Vigil's nights have no names that last, so each goes by its number.
    pub fn in_vigil(self, standing: Standing) -> Report {
        Report { night: Some(Self::name_in_vigil(standing.night)), vigil: Some(standing), ..self }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn is_won(&self) -> bool {
        self.outcome == Ending::Won
    }

    pub fn name_in_vigil(night: u32) -> String {
        format!("night_{night}")
    }

    /// One for each night of a replay that plays true.
    pub fn verified(series: Series) -> Result<Vec<Report>, String> {
        let mut standings = Standing::of_each(&series)?.into_iter();
        let in_vigil = |report: Report| standings.next().into_iter().fold(report, Report::in_vigil);
        Ok(series.verify(Report::of_night)?.into_iter().map(in_vigil).collect())
    }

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
        let players = world.players.iter().filter(|_| world.players.len() > 1).map(|player| {
            let PlayerTally { kills, rescues, raises, harm_to_friends } = player.tally;
            PlayerFigures { kills, rescues, raises, harm_to_friends }
        });
        Report {
            night: None,
            vigil: None,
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
            players: players.collect(),
        }
    }
}

impl From<Loss> for Cause {
    fn from(loss: Loss) -> Cause {
        match loss {
            Loss::WardenDied => Cause::PlayerDied,
            Loss::HostageDied => Cause::HostageDied,
            Loss::OutOfLives => Cause::OutOfLives,
            Loss::Objective => Cause::Objective,
        }
    }
}

impl WaveFigures {
    fn of(stats: &WaveStats) -> WaveFigures {
        let &WaveStats {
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
            wasted,
        } = stats;
        let (wave, shots_ended, shots_wasted) = (number, shots, wasted);
        WaveFigures {
            wave,
            spawned,
            killed,
            escaped,
            converted,
            saved,
            sunk,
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
