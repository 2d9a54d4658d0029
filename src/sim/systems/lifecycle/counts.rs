//! Keeps the counts of hostiles, hostages and each wave's actors, and the heap of leaders, in step with the table.

use crate::content::{Components, Level};
use crate::sim::state::{Actors, Counts, Leaders, Motion, Record, Status, Tags, Waves};

pub fn count_in(level: &Level, actors: &Actors, row: usize, waves: &mut Waves, counts: &mut Counts) {
    let (id, status) = (actors.tags.id[row], actors.tags.status[row]);
    if level[actors.tags.kind[row]].components.contains(Components::HOSTAGE) {
        counts.hostages.push(id);
    }
    if status.contains(Status::HOSTILE) {
        counts.hostiles += 1;
        actors.route_left(row).into_iter().for_each(|left| counts.leaders.set(id, left));
    }
    if let Some(member) = actors.record.wave[row] {
        waves.count_in(member, status);
    }
}

/// For an actor that is despawned, or is no longer hostile.
pub fn count_out(tags: &Tags, record: &mut Record, waves: &mut Waves, counts: &mut Counts, row: usize) {
    if tags.status[row].contains(Status::HOSTILE) {
        counts.hostiles -= 1;
        counts.leaders.remove(tags.id[row]);
    }
    if let Some(member) = record.wave[row].take() {
        waves.count_out(member, tags.status[row]);
    }
}

pub fn rank_leaders(tags: &Tags, motion: &Motion, leaders: &mut Leaders) {
    leaders.rekey(|id| tags.row(id).map_or(f32::MAX, |row| motion.distance_left[row]));
}
