//! The figures of one run, as text.

use std::fmt;

use super::report::{Cause, Damage, Ending, PlayerFigures, Report, WaveFigures};
use crate::content::printable;
use crate::sim::{TICKS_PER_SECOND, Tick};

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
            Cause::Objective => "an objective failed",
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.night.iter().try_for_each(|night| write!(f, "{}: ", printable(night)))?;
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
        let each = self.weapons.iter().map(|used| (printable(&used.weapon), &used.shots, &used.damage));
        writeln!(f, "\n   shots  wasted     damage      dealt   shrugged   overkill  weapon")?;
        for (name, shots, damage) in each.chain([("(all, with melee)".into(), &self.shots, &self.damage)]) {
            let Damage { fired, dealt, shrugged, overkill } = damage;
            write!(f, "{:>8} {:>6.1}% ", shots.fired, percent(shots.wasted, shots.fired))?;
            writeln!(f, "{fired:>10.0} {dealt:>10.0} {shrugged:>10.0} {overkill:>10.0}  {name}")?;
        }
        if !self.players.is_empty() {
            writeln!(f, "\nplayer    kills  rescues   raises  harm to friends")?;
        }
        for (number, PlayerFigures { kills, rescues, raises, harm_to_friends }) in (1..).zip(&self.players) {
            writeln!(f, "{number:>6} {kills:>8} {rescues:>8} {raises:>8} {harm_to_friends:>16.0}")?;
        }
        writeln!(f, "\nHostages: {} saved, {} killed.", hostages.saved, hostages.killed)?;
        write!(f, "Actor rows: {} created, {} revived. Checksum {checksum}.", graveyard.created, graveyard.revived)
    }
}
