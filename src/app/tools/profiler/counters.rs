//! What the tables hold, and what the last tick and frame did.

use super::table::{Row, heading, row};
use crate::platform::{Connection, Traffic, clock_resolution, memory};
use crate::sim::{BulletFlags, DT, Sim};
use crate::view::View;

/// `allocations` is for a frame, the overlay's own included.
pub fn rows(sim: Option<&Sim>, view: &View, threads: usize, allocations: u64) -> Vec<Row> {
    let mut rows = sim.map(tables).unwrap_or_default();
    let drawn = view.counters();
    rows.extend([
        heading("Frame", &[]),
        row("sprites", &[&drawn.sprites]),
        row("particles", &[&drawn.particles]),
        row("world draw calls", &[&drawn.draw_calls]),
        row("allocations", &[&allocations]),
        row("heap, MB", &[&format!("{:.1}", memory().live_bytes as f64 / 1e6)]),
        row("threads", &[&threads]),
        row("clock resolution", &[&format!("{:?}", clock_resolution())]),
    ]);
    rows
}

pub fn network(Connection { client, traffic: Traffic { sent, received }, .. }: &Connection) -> Vec<Row> {
    let in_ms = |steps: usize| format!("{:.0}", steps as f32 * DT * 1000.0);
    let [sent, received] = [sent, received].map(|&bytes| format!("{:.1}", bytes as f32 / 1000.0));
    vec![
        heading("Network", &[]),
        row("round trip, ms", &[&client.round_trip]),
        row("input to effect, ms", &[&in_ms(client.pending().count())]),
        row("steps in hand, ms", &[&in_ms(client.night.as_ref().map_or(0, |night| night.backlog() as usize))]),
        row("kB/s sent, received", &[&sent, &received]),
    ]
}

fn tables(sim: &Sim) -> Vec<Row> {
    let (world, physics) = (sim.world(), sim.physics());
    let bullets = &world.bullets;
    let claims = bullets
        .flags
        .iter()
        .zip(&bullets.target)
        .filter(|(round, target)| round.contains(BulletFlags::SAVING) && target.is_some());
    let doomed = (0..world.actors.len()).filter(|&actor| world.actors.health.is_doomed(actor));
    // Only actors are parked; the other tables keep the room of the rows that they have had.
    let spare = |label, rows: usize, room: usize| row(label, &[&rows, &(room - rows)]);
    vec![
        heading("Rows", &["alive", "parked"]),
        row("actors", &[&world.actors.len(), &world.graveyard.len()]),
        spare("bullets", bullets.len(), bullets.at.capacity()),
        spare("corpses", world.corpses.len(), world.corpses.at.capacity()),
        spare("pickups", world.pickups.len(), world.pickups.at.capacity()),
        spare("guns", world.guns.len(), world.guns.owner.capacity()),
        spare("strikes", world.timers.melee.len(), world.timers.melee.owner.capacity()),
        spare("abilities", world.timers.abilities.len(), world.timers.abilities.owner.capacity()),
        spare("burns", world.ailments.burns.len(), world.ailments.burns.victim.capacity()),
        heading("Tick", &[&sim.ticks().to_string()]),
        row("spawns made, revived", &[&world.stats.created, &world.stats.revived]),
        row("rapier queries", &[&physics.queries()]),
        row("rapier bodies", &[&physics.sliding_corpses()]),
        row("rays", &[&physics.rays()]),
        row("claims, doomed", &[&claims.count(), &doomed.count()]),
        row("flow fields", &[&sim.flow_fields().count()]),
    ]
}
