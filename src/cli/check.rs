//! `check`: validates levels and packs, and says what each wave holds.

use super::opening::{open_level, open_night, open_pack};
use super::{Failure, print, print_json};
use crate::content::{Delay, Level, printable};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

/// How many waves past the listed ones are shown of an endless night.
const ENDLESS_SHOWN: u32 = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Level files, packs, or the names of built-in ones
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Print one JSON object for each level, one a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for path in &args.levels {
        if let Err(failure) = check(path, args.json) {
            failure.report();
            outcome = Err(Failure::Reported);
        }
    }
    outcome
}

fn check(path: &Path, as_json: bool) -> Result<(), Failure> {
    // The exit code must still say whether every level is good.
    let unless_closed = |printed| if matches!(printed, Err(Failure::PipeClosed)) { Ok(()) } else { printed };
    let show = |(_, level)| {
        let summary = Summary::of(&level);
        unless_closed(if as_json { print_json(&summary) } else { print(summary) })
    };
    let Some(pack) = open_pack(path)? else { return show(open_level(path)?) };
    if !as_json {
        let (name, sounds) = (printable(&pack.manifest.name), pack.sounds.len() + pack.recipes.effects.len());
        let counts = [(pack.manifest.nights.len(), "night"), (pack.pictures.len(), "picture"), (sounds, "sound")];
        let counts = counts.map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        unless_closed(print(format_args!("{name}: a pack of {}", counts.join(", "))))?;
    }
    pack.manifest.levels().try_for_each(|name| show(open_night(&pack, name)?))
}

#[derive(Serialize)]
struct Summary<'a> {
    name: &'a str,
    size: [i32; 2],
    routes: BTreeMap<&'a str, RouteSummary>,
    waves: Vec<WaveSummary<'a>>,
    endless: bool,
}

#[derive(Serialize)]
struct RouteSummary {
    length: f32,
    points: Vec<[f32; 2]>,
}

#[derive(Serialize)]
struct WaveSummary<'a> {
    count: u64,
    health: f64,
    /// Bounties and the reward.
    money: u64,
    actors: BTreeMap<&'a str, u64>,
    #[serde(skip)]
    delay: Delay,
}

impl<'a> Summary<'a> {
    fn of(level: &'a Level) -> Self {
        let routes = level.routes.iter().map(|named| {
            let points = named.route.points.iter().map(|point| point.to_array()).collect();
            (named.name.as_str(), RouteSummary { length: named.route.length, points })
        });
        let shown = level.wave_count.unwrap_or(level.waves.len() as u32 + ENDLESS_SHOWN);
        Self {
            name: &level.name,
            size: level.map.size().to_array(),
            routes: routes.collect(),
            waves: (1..=shown).map(|number| WaveSummary::of(level, number)).collect(),
            endless: level.wave_count.is_none(),
        }
    }
}

impl<'a> WaveSummary<'a> {
    fn of(level: &'a Level, number: u32) -> Self {
        let (count, health) = level.wave_totals(number);
        let (mut money, mut actors) = (u64::from(level.wave_reward(number)), BTreeMap::new());
        for batch in level.batches(number).filter(|batch| batch.count > 0) {
            money = money.saturating_add(level.batch_bounty(batch));
            *actors.entry(level[level[batch.group].kind].name.as_str()).or_default() += u64::from(batch.count);
        }
        // Past two decimals there is only the rounding of `f32`.
        let health = (health * 100.0).round() / 100.0;
        Self { count, health, money, actors, delay: level.wave_delay(number) }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {} by {} tiles", printable(self.name), self.size[0], self.size[1])?;
        for (name, route) in &self.routes {
            write!(out, "\n  route {}: {:.1} tiles", printable(name), route.length)?;
        }
        if !self.waves.is_empty() {
            write!(out, "\n  wave  delay    count     health    money  actors")?;
        }
        for (number, WaveSummary { count, health, money, actors, delay }) in (1..).zip(&self.waves) {
            let delay = match delay {
                Delay::Seconds(seconds) => format!("{seconds} s"),
                Delay::Call => "call".into(),
            };
            let actors: Vec<_> = actors.iter().map(|(name, count)| format!("{count} {}", printable(name))).collect();
            write!(out, "\n  {number:>4} {delay:>6} {count:>8} {health:>10.0} {money:>8}  {}", actors.join(", "))?;
        }
        if self.endless { write!(out, "\n  and so on, without end") } else { Ok(()) }
    }
}
