//! Why a tick costs what it does: its time by kind and by weapon, and its tables' bytes by column.

use super::table::{Row, heading, row};
use crate::profile::{Census, Cost, Frame, Part, StageFigures};
use crate::sim::Sim;

const DEAREST: usize = 12;

pub fn costs<'a>(sim: &Sim, census: &Census, frames: impl ExactSizeIterator<Item = &'a Frame>) -> Vec<Row> {
    let stages = StageFigures::of(frames);
    let of_ticks = stages.iter().filter(|stage| stage.part == Part::Simulation && stage.depth > 0);
    let costs = census.share_out(sim.level(), of_ticks.map(|stage| (stage.name, stage.ms.mean)));
    let line = |cost: &Cost| row(&cost.name, &[&format!("{:.0}", cost.rows), &format!("{:.2}", cost.ms)]);
    let mut rows = vec![heading("By kind, in a frame", &["alive", "ms"])];
    rows.extend(costs.kinds.iter().take(DEAREST).map(line));
    rows.push(heading("By weapon", &["flying", "ms"]));
    rows.extend(costs.weapons.iter().take(DEAREST).map(line));
    rows
}

pub fn bytes(sim: &Sim) -> Vec<Row> {
    let kilobytes = |bytes: usize| format!("{:.1}", bytes as f64 / 1e3);
    let mut rows = vec![heading("Tables", &["a row", "kB used", "kB held"])];
    for (table, columns) in sim.world().tables().into_iter().filter(|(_, columns)| columns[0].held > 0) {
        let sum = |of: fn(&_) -> usize| columns.iter().map(of).sum::<usize>();
        let totals = [sum(|it| it.each).to_string(), kilobytes(sum(|it| it.used)), kilobytes(sum(|it| it.held))];
        rows.push(heading(table, &totals.each_ref().map(String::as_str)));
        rows.extend(columns.iter().map(|it| row(it.name, &[&it.each, &kilobytes(it.used), &kilobytes(it.held)])));
    }
    rows
}
