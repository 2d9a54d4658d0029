//! No wasted rounds: what each actor is about to lose to the rounds that are on course for it.

use super::actors::Directory;
use super::boosts::Boosts;
use super::world::Now;
use super::{Actors, Bullets, Round, Status, damage};

/// Summed afresh each tick, so a round that is gone needs no one to release its claim.
pub(super) fn sum(now: Now, directory: &Directory, boosts: &Boosts, bullets: &mut Bullets, actors: &mut Actors) {
    actors.claimed.fill(0.0);
    for bullet in 0..bullets.len() {
        let Some(target) = bullets.target[bullet] else { continue };
        match directory.row(target).filter(|&row| is_on_course(now, bullets, bullet, actors, row)) {
            Some(row) => stake(now, boosts, bullets, bullet, actors, row),
            None => bullets.target[bullet] = None,
        }
    }
}

/// Adds a round's claim at once, so that the next gun to look in this tick sees it.
pub(super) fn stake(now: Now, boosts: &Boosts, bullets: &Bullets, bullet: usize, actors: &mut Actors, row: usize) {
    let round = bullets.round[bullet];
    if !round.contains(Round::SAVING) {
        return;
    }
    let converts = round.contains(Round::CONVERTS) && damage::can_convert(now.level, actors, row);
    let damage_type = now.level[bullets.weapon[bullet]].damage_type;
    actors.claimed[row] += if converts {
        actors.max_health[row]
    } else {
        damage::taken(now, boosts, actors, row, bullets.damage[bullet], damage_type, true)
    };
}

fn is_on_course(now: Now, bullets: &Bullets, bullet: usize, actors: &Actors, row: usize) -> bool {
    let ahead = (actors.at[row] - bullets.at[bullet]).dot(bullets.heading[bullet]);
    let has_passed = !bullets.round[bullet].contains(Round::HOMING) && ahead < -actors.radius[row];
    !has_passed
        && now.clock < bullets.overdue_at[bullet]
        && actors.is_prey(row, now.level[bullets.faction[bullet]].attacks)
        && !actors.status[row].contains(Status::DASHING)
}
