//! The hot path of drawing: from the actors' columns straight into depth order, one sprite each.
//! The few actors that need more than a walk cycle are handed to `animate` and `composite`.

use super::animate::animate;
use super::animations::Animations;
use super::composite::draw_composite;
use crate::content::Components;
use crate::sim::{Status, Tick};
use crate::view::frame::Frame;
use crate::view::render::{Layers, Strip};
use glam::Vec2;

/// For this many ticks after a hit an actor stays in [`ActorBatch::detailed`], and a hostile shows its health bar.
pub const RECENTLY_HURT_TICKS: Tick = 120;
/// An actor with only `HOSTILE` among these is just walking.
const VISIBLE_STATUS: Status =
    Status::HOSTILE.union(Status::STRIKE_WINDUP).union(Status::ABILITY_WINDUP).union(Status::DASHING);

/// Columns of the view's own, kept so that a frame allocates nothing.
#[derive(Default)]
pub struct ActorBatch {
    /// By row; `Strip::NONE` for an actor that the tight loop does not draw.
    strips: Vec<Strip>,
    /// By row: whether its walk cycle is all that there is to draw.
    only_walks: Vec<bool>,
    /// The rows in view that may need indicators.
    pub detailed: Vec<usize>,
    /// The rows in view that stop a lantern's light.
    pub shut_doors: Vec<usize>,
}

impl ActorBatch {
    /// Draws every actor in view, and sorts in among them this frame's props.
    pub fn draw(&mut self, frame: &Frame, animations: &Animations, layers: &mut Layers) {
        self.detailed.clear();
        self.shut_doors.clear();
        self.find_strips(frame, animations, layers);
        self.find_walkers(frame, animations);

        let Layers { standing, props, .. } = layers;
        self.strips.iter().filter(|&&strip| strip != Strip::NONE).for_each(|&strip| standing.count(strip));
        props.iter().for_each(|&(feet, _)| standing.count(standing.strip(feet)));
        standing.prefix_sum();
        props.iter().for_each(|&(feet, sprite)| standing.place(standing.strip(feet), sprite));

        // Slicing every column to one length lets the compiler drop the bounds checks.
        let (actors, rows) = (&frame.world.actors, self.strips.len());
        let (at, velocity, facing) =
            (&actors.body.at[..rows], &actors.body.velocity[..rows], &actors.body.facing[..rows]);
        let (kind, id, only_walks) = (&actors.tags.kind[..rows], &actors.tags.id[..rows], &self.only_walks[..rows]);
        let (by_kind, lag, tick) = (&frame.sprite_sets.actors[..], frame.lag, frame.animation_tick());
        for (row, &strip) in self.strips.iter().enumerate() {
            if strip == Strip::NONE {
                continue;
            }
            let sprites = &by_kind[kind[row].index()];
            let mut feet = at[row] - velocity[row] * lag;
            feet.y += sprites.feet;
            let pose = sprites.pose(tick, id[row].slot, velocity[row], facing[row]);
            if only_walks[row] {
                standing.place(strip, pose.moved_to(feet));
            } else {
                standing.place(strip, animate(frame, animations, row, pose.moved_to(feet)));
                self.detailed.push(row);
            }
        }
    }

    fn find_strips(&mut self, frame: &Frame, animations: &Animations, layers: &mut Layers) {
        let (actors, cull_area, standing) = (&frame.world.actors, frame.cull_area, &layers.standing);
        // No branch, so that it vectorises.
        let in_view = |at: Vec2| {
            (at.x >= cull_area.min.x) & (at.x < cull_area.max.x) & (at.y >= cull_area.min.y) & (at.y < cull_area.max.y)
        };
        self.strips.clear();
        self.strips
            .extend(actors.body.at.iter().map(|&at| if in_view(at) { standing.strip(at.y) } else { Strip::NONE }));

        let by_kind = &frame.sprite_sets.actors[..];
        for (row, (strip, kind)) in self.strips.iter_mut().zip(&actors.tags.kind).enumerate() {
            if !by_kind[kind.index()].is_single_sprite && std::mem::replace(strip, Strip::NONE) != Strip::NONE {
                draw_composite(frame, animations, row, layers);
                self.detailed.push(row);
                if by_kind[kind.index()].open.is_some() && actors.tags.components[row].contains(Components::BODY) {
                    self.shut_doors.push(row);
                }
            }
        }
    }

    fn find_walkers(&mut self, frame: &Frame, animations: &Animations) {
        let (actors, clock, rows) = (&frame.world.actors, frame.world.clock, self.strips.len());
        self.only_walks.clear();
        if !frame.is_zoomed_in() {
            // Zoomed out, only the walk cycle can be made out.
            return self.only_walks.resize(rows, true);
        }
        let (status, hurt_at, claimed) =
            (&actors.tags.status[..rows], &actors.health.hurt_at[..rows], &actors.health.claimed[..rows]);
        let (slow_until, buff_until, burn) =
            (&actors.effects.slow_until[..rows], &actors.effects.buff_until[..rows], &actors.effects.burn[..rows]);
        self.only_walks.extend((0..rows).map(|row| {
            (status[row] & VISIBLE_STATUS == Status::HOSTILE)
                & ((hurt_at[row] == 0) | (clock.wrapping_sub(hurt_at[row]) > RECENTLY_HURT_TICKS))
                & (claimed[row] == 0.0)
                & (slow_until[row] <= clock)
                & (buff_until[row] <= clock)
                & burn[row].is_none()
        }));
        for row in animations.recent().filter_map(|id| frame.world.actors.row(id)) {
            self.only_walks[row] = false;
        }
    }
}
