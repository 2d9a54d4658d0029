//! The hot path of drawing: from the actors' columns straight into depth order, one sprite each.
//! The few actors that need more than a walk cycle are handed to `animate` and `composite`.

use super::animate::animate;
use super::animations::Animations;
use super::composite::draw_composite;
use crate::content::Components;
use crate::cpu::{AHEAD, BATCH, bits, prefetch_row, set_bits};
use crate::sim::{Status, Tick};
use crate::view::frame::Frame;
use crate::view::render::{DepthSort, Layers, Strip};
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
    /// A bit for each row that has more to draw than its walk cycle.
    animated: Vec<u64>,
    /// The rows in view that are more than one sprite.
    composites: Vec<usize>,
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
        self.count_strips(frame, &mut layers.standing);
        self.draw_composites(frame, animations, layers);
        self.find_animated(frame, animations);

        let Layers { standing, props, .. } = layers;
        props.iter().for_each(|&(feet, _)| standing.count(standing.strip(feet)));
        standing.prefix_sum();
        props.iter().for_each(|&(feet, sprite)| standing.place(standing.strip(feet), sprite));

        // Slicing every column to one length lets the compiler drop the bounds checks.
        let (actors, rows) = (&frame.world.actors, self.strips.len());
        let (at, velocity, facing) =
            (&actors.body.at[..rows], &actors.body.velocity[..rows], &actors.body.facing[..rows]);
        let (kind, id) = (&actors.tags.kind[..rows], &actors.tags.id[..rows]);
        let (by_kind, lag, tick) = (&frame.sprite_sets.actors[..], frame.lag, frame.animation_tick());
        let walking = |row: usize| {
            let sprites = &by_kind[kind[row].index()];
            let mut feet = at[row] - velocity[row] * lag;
            feet.y += sprites.feet;
            sprites.pose(tick, id[row].slot, velocity[row], facing[row]).moved_to(feet)
        };
        for ((strips, &animated), first) in self.strips.chunks(BATCH).zip(&self.animated).zip((0..).step_by(BATCH)) {
            let shown = bits(strips, |&strip| strip != Strip::NONE);
            set_bits(shown & !animated).for_each(|i| standing.place(strips[i], walking(first + i)));
            for i in set_bits(shown & animated) {
                standing.place(strips[i], animate(frame, animations, first + i, walking(first + i)));
                self.detailed.push(first + i);
            }
        }
    }

    fn count_strips(&mut self, frame: &Frame, standing: &mut DepthSort) {
        let (actors, cull_area) = (&frame.world.actors, frame.cull_area);
        // No branch, so that it vectorises.
        let in_view = |at: Vec2| {
            (at.x >= cull_area.min.x) & (at.x < cull_area.max.x) & (at.y >= cull_area.min.y) & (at.y < cull_area.max.y)
        };
        self.strips.clear();
        self.strips
            .extend(actors.body.at.iter().map(|&at| if in_view(at) { standing.strip(at.y) } else { Strip::NONE }));

        self.composites.clear();
        let batches = self.strips.chunks_mut(BATCH).zip(actors.tags.kind.chunks(BATCH));
        for ((strips, kinds), first) in batches.zip((0..).step_by(BATCH)) {
            for i in set_bits(bits(strips, |&strip| strip != Strip::NONE)) {
                if frame.sprite_sets[kinds[i]].is_single_sprite {
                    standing.count(strips[i]);
                } else {
                    strips[i] = Strip::NONE;
                    self.composites.push(first + i);
                }
            }
        }
    }

    fn draw_composites(&mut self, frame: &Frame, animations: &Animations, layers: &mut Layers) {
        let actors = &frame.world.actors;
        for (place, &row) in self.composites.iter().enumerate() {
            if let Some(&later) = self.composites.get(place + AHEAD) {
                prefetch_row!(later => actors.tags.id, actors.body.velocity, actors.body.facing, actors.steering.speed);
                prefetch_row!(later => actors.effects.slow_until, actors.effects.burn, actors.health.hurt_at);
            }
            draw_composite(frame, animations, row, layers);
            if frame.sprite_sets[actors.tags.kind[row]].open.is_some() && actors.tags.has(row, Components::BODY) {
                self.shut_doors.push(row);
            }
        }
        self.detailed.extend(&self.composites);
    }

    fn find_animated(&mut self, frame: &Frame, animations: &Animations) {
        let (actors, clock) = (&frame.world.actors, frame.world.clock);
        self.animated.clear();
        self.animated.resize(self.strips.len().div_ceil(BATCH), 0);
        // Zoomed out, only the walk cycle can be made out.
        if !frame.is_zoomed_in() {
            return;
        }
        let batches = self.animated.iter_mut().zip(self.strips.chunks(BATCH)).zip((0..).step_by(BATCH));
        for ((animated, strips), first) in batches.filter(|((_, strips), _)| bits(strips, |&it| it != Strip::NONE) != 0)
        {
            let (rows, health, effects) = (|| first..first + strips.len(), &actors.health, &actors.effects);
            *animated = bits(&actors.tags.status[rows()], |&status| status & VISIBLE_STATUS != Status::HOSTILE)
                | bits(&health.hurt_at[rows()], |&at| (at != 0) & (clock.wrapping_sub(at) <= RECENTLY_HURT_TICKS))
                | bits(&health.claimed[rows()], |&claimed| claimed != 0.0)
                | bits(&effects.slow_until[rows()], |&until| until > clock)
                | bits(&effects.buff_until[rows()], |&until| until > clock)
                | bits(&effects.burn[rows()], Option::is_some);
        }
        for row in animations.recent().filter_map(|id| actors.row(id)) {
            self.animated[row / BATCH] |= 1 << (row % BATCH);
        }
    }
}
