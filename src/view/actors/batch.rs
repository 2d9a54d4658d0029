//! The horde's hot path: from the actors' columns straight into depth order, one sprite each.
//! The few actors that need more than a walk cycle are handed to `figures`.

use super::depth::Strip;
use super::figures;
use super::frame::Frame;
use super::gestures::Gestures;
use super::layers::Layers;
use super::signs::BAR_LINGERS;
use crate::sim::Status;
use glam::Vec2;

/// A hostile with none of these set is only walking.
const TELLING: Status =
    Status::HOSTILE.union(Status::STRIKE_WINDUP).union(Status::ABILITY_WINDUP).union(Status::DASHING);

/// Columns of the view's own, kept so that a frame allocates nothing.
#[derive(Default)]
pub struct Crowd {
    /// By row; `Strip::NONE` for an actor that the tight loop does not draw.
    strips: Vec<Strip>,
    /// By row: whether nothing at all is happening to it.
    is_calm: Vec<bool>,
    /// The rows in view that may have a sign to show.
    pub notable: Vec<usize>,
}

impl Crowd {
    /// Draws every actor in view, and sorts in among them whatever else has been stood up this frame.
    pub fn draw(&mut self, frame: &Frame, gestures: &Gestures, layers: &mut Layers) {
        self.notable.clear();
        self.find_strips(frame, gestures, layers);
        self.find_the_calm(frame, gestures);

        let Layers { standing, props, .. } = layers;
        self.strips.iter().filter(|&&strip| strip != Strip::NONE).for_each(|&strip| standing.count(strip));
        props.iter().for_each(|&(feet, _)| standing.count(standing.strip(feet)));
        standing.open();
        props.iter().for_each(|&(feet, sprite)| standing.place(standing.strip(feet), sprite));

        // Slicing every column to one length lets the compiler drop the bounds checks.
        let (actors, rows) = (&frame.world.actors, self.strips.len());
        let (at, velocity, facing) = (&actors.at[..rows], &actors.velocity[..rows], &actors.facing[..rows]);
        let (kind, id, is_calm) = (&actors.kind[..rows], &actors.id[..rows], &self.is_calm[..rows]);
        let (costumes, lag, beat) = (&frame.wardrobe.costumes[..], frame.lag, frame.beat());
        for (row, &strip) in self.strips.iter().enumerate() {
            if strip == Strip::NONE {
                continue;
            }
            let costume = &costumes[kind[row].index()];
            let mut feet = at[row] - velocity[row] * lag;
            feet.y += costume.feet;
            let pose = costume.pose(beat, id[row].slot, velocity[row], facing[row]);
            if is_calm[row] {
                standing.place(strip, pose.moved_to(feet));
            } else {
                standing.place(strip, figures::act(frame, gestures, row, pose.moved_to(feet)));
                self.notable.push(row);
            }
        }
    }

    fn find_strips(&mut self, frame: &Frame, gestures: &Gestures, layers: &mut Layers) {
        let (actors, seen, standing) = (&frame.world.actors, frame.seen, &layers.standing);
        // No branch, so that it vectorises.
        let is_seen =
            |at: Vec2| (at.x >= seen.min.x) & (at.x < seen.max.x) & (at.y >= seen.min.y) & (at.y < seen.max.y);
        self.strips.clear();
        self.strips.extend(actors.at.iter().map(|&at| if is_seen(at) { standing.strip(at.y) } else { Strip::NONE }));

        let costumes = &frame.wardrobe.costumes[..];
        for (row, (strip, kind)) in self.strips.iter_mut().zip(&actors.kind).enumerate() {
            if !costumes[kind.index()].is_plain && std::mem::replace(strip, Strip::NONE) != Strip::NONE {
                figures::draw_in_parts(frame, gestures, row, layers);
                self.notable.push(row);
            }
        }
    }

    fn find_the_calm(&mut self, frame: &Frame, gestures: &Gestures) {
        let (actors, clock, rows) = (&frame.world.actors, frame.world.clock, self.strips.len());
        self.is_calm.clear();
        if !frame.is_close() {
            // From so far off, nothing but the walk can be made out.
            return self.is_calm.resize(rows, true);
        }
        let (status, hurt_at, claimed) = (&actors.status[..rows], &actors.hurt_at[..rows], &actors.claimed[..rows]);
        let (slow_until, buff_until, burn) =
            (&actors.slow_until[..rows], &actors.buff_until[..rows], &actors.burn[..rows]);
        self.is_calm.extend((0..rows).map(|row| {
            (status[row] & TELLING == Status::HOSTILE)
                & ((hurt_at[row] == 0) | (clock.wrapping_sub(hurt_at[row]) > BAR_LINGERS))
                & (claimed[row] == 0.0)
                & (slow_until[row] <= clock)
                & (buff_until[row] <= clock)
                & burn[row].is_none()
        }));
        for row in gestures.recent().filter_map(|id| frame.world.directory.row(id)) {
            self.is_calm[row] = false;
        }
    }
}
