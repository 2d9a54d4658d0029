//! Many Vigils, summed to show which wardens, boons and towers are picked, and which win.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::report::Report;
use super::report_text::{percent, seconds};
use crate::content::{KindId, Level, printable};
use crate::sim::{Event, Sim};

/// What the players were offered in one night, and what they took.
#[derive(Clone, Debug, Default)]
pub struct Picks {
    boons_offered: Vec<String>,
    boons_taken: Vec<String>,
    /// First tiers and branches. The tiers between are no choice.
    towers_offered: BTreeSet<String>,
    towers_built: BTreeSet<String>,
}

impl Picks {
    pub fn observe(&mut self, sim: &Sim) {
        let level = sim.level();
        if sim.ticks() == 0 {
            self.towers_offered = tower_choices(level).map(|kind| level[kind].name.clone()).collect();
        }
        for event in sim.events() {
            match *event {
                Event::WaveEnd(_) => {
                    let offered = sim.world().players.iter().flat_map(|player| &player.boon_offer);
                    self.boons_offered.extend(offered.map(|&boon| level[boon].name.clone()));
                }
                Event::Boon { boon, .. } => self.boons_taken.push(level[boon].name.clone()),
                Event::Build { kind, .. } | Event::Upgrade { kind, .. } => {
                    _ = self.towers_built.insert(level[kind].name.clone())
                }
                _ => {}
            }
        }
    }
}

fn tower_choices(level: &Level) -> impl Iterator<Item = KindId> {
    let tiers = level.towers.iter().flat_map(|&first| level.upgrade_tree(first));
    let branches = tiers.map(|(tier, _)| level[tier].upgrades()).filter(|next| next.len() > 1).flatten();
    level.towers.iter().chain(branches).copied()
}

/// How often something came about, out of how often it could have.
#[derive(Clone, Copy, Default)]
struct Rate {
    count: u64,
    out_of: u64,
}

impl Rate {
    fn add(&mut self, came_about: bool) {
        (self.count, self.out_of) = (self.count + u64::from(came_about), self.out_of + 1);
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.out_of {
            0 => write!(f, "-"),
            out_of => write!(f, "{:.0}% of {out_of}", percent(self.count, out_of)),
        }
    }
}

/// Whatever is held late in a run has been part of many wins, so taking it is set beside passing it over.
#[derive(Default)]
struct Choice {
    picked: Rate,
    won_with: Rate,
    won_without: Rate,
}

impl Choice {
    fn add_result(&mut self, was_taken: bool, is_won: bool) {
        if was_taken { self.won_with.add(is_won) } else { self.won_without.add(is_won) }
    }
}

#[derive(Default)]
pub struct VigilBalance {
    won: Rate,
    seconds_of_wins: f64,
    wardens: BTreeMap<String, Rate>,
    boons: BTreeMap<String, Choice>,
    towers: BTreeMap<String, Choice>,
}

/// The first cell of each row is a name.
pub(super) struct Table {
    pub title: &'static str,
    pub note: &'static str,
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
}

impl VigilBalance {
    /// Every night that one Vigil reached.
    pub fn add(&mut self, nights: &[(&Report, &Picks)]) {
        let is_won = nights.iter().all(|(report, _)| report.is_won());
        self.won.add(is_won);
        if is_won {
            self.seconds_of_wins += nights.iter().map(|(report, _)| seconds(report.ticks)).sum::<f64>();
        }
        if let Some(standing) = nights.first().and_then(|(report, _)| report.vigil.as_ref()) {
            self.wardens.entry(standing.warden.clone()).or_default().add(is_won);
        }
        let offered = || nights.iter().flat_map(|(_, picks)| &picks.boons_offered);
        for name in offered().collect::<BTreeSet<_>>() {
            let taken = nights.iter().flat_map(|(_, picks)| &picks.boons_taken).filter(|&it| it == name).count();
            let boon = self.boons.entry(name.clone()).or_default();
            (0..offered().filter(|&it| it == name).count()).for_each(|offer| boon.picked.add(offer < taken));
            boon.add_result(taken > 0, is_won);
        }
        for (report, picks) in nights {
            for name in &picks.towers_offered {
                let (tower, is_built) =
                    (self.towers.entry(name.clone()).or_default(), picks.towers_built.contains(name));
                tower.picked.add(is_built);
                tower.add_result(is_built, report.is_won());
            }
        }
    }

    pub(super) fn summary(&self) -> String {
        let (Rate { count, out_of }, minutes) = (self.won, self.seconds_of_wins / 60.0);
        let length = (count > 0).then(|| format!(", in {:.1} minutes on average", minutes / count as f64));
        format!("Won {count} of {out_of} Vigils ({:.0}%){}.", percent(count, out_of), length.unwrap_or_default())
    }

    pub(super) fn tables(&self) -> [Table; 3] {
        let warden = |(name, won): (&String, &Rate)| {
            vec![name.clone(), Rate { count: won.out_of, ..self.won }.to_string(), won.to_string()]
        };
        let rows = |choices: &BTreeMap<String, Choice>| {
            let mut choices: Vec<_> = choices.iter().collect();
            choices.sort_by_key(|(_, it)| std::cmp::Reverse(it.picked.count * 1000 / it.picked.out_of));
            let row = |(name, it): (&String, &Choice)| {
                vec![name.clone(), it.picked.to_string(), it.won_with.to_string(), it.won_without.to_string()]
            };
            choices.into_iter().map(row).collect()
        };
        [
            Table {
                title: "Wardens",
                note: "Shares of the Vigils. Without --warden, the seed picks one.",
                columns: &["warden", "picked", "won"],
                rows: self.wardens.iter().map(warden).collect(),
            },
            Table {
                title: "Boons",
                note: "Picks are a share of its offers, and wins a share of the Vigils in which it was offered.",
                columns: &["boon", "picked", "won if taken", "won if passed"],
                rows: rows(&self.boons),
            },
            Table {
                title: "Towers",
                note: "Shares of the nights. Branches are dear, so they are built in the later and harder ones.",
                columns: &["tower", "picked", "won if built", "won if not"],
                rows: rows(&self.towers),
            },
        ]
    }
}

impl fmt::Display for VigilBalance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.summary())?;
        for Table { title, note, columns, rows } in self.tables() {
            write!(f, "\n\n{title}. {note}\n")?;
            for row in [columns.iter().map(|&column| column.to_owned()).collect()].iter().chain(&rows) {
                write!(f, "\n{:<18}", printable(&row[0]))?;
                row[1..].iter().try_for_each(|cell| write!(f, "{cell:>16}"))?;
            }
        }
        Ok(())
    }
}
