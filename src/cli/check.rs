//! `check`: validates levels, and says what each wave holds.

use super::{Failure, open_level, print, print_json};
use crate::content::{Delay, Level, printable};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

/// How many waves past the listed ones are shown of an endless night.
const ENDLESS_SHOWN: u32 = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Level files, or names of built-in levels
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Print one JSON object for each level, one a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for path in &args.levels {
        match open_level(path) {
            Ok((_, level)) => {
                let summary = Summary::of(&level);
                match if args.json { print_json(&summary) } else { print(summary) } {
                    // The exit code must still say whether every level is good.
                    Err(Failure::PipeClosed) => {}
                    printed => printed?,
                }
            }
            Err(failure) => {
                failure.report();
                outcome = Err(Failure::Reported);
            }
        }
    }
    outcome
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
