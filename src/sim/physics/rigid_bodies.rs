//! The rapier world: the walls as merged colliders, and a rigid body for each corpse while it slides.

use crate::map::{Map, Tile};
use crate::sim::storage::{StateHash, StateHasher};
use crate::sim::time::DT;
use glam::Vec2;
use rapier2d::prelude::{
    Collider, ColliderBuilder, Group, InteractionGroups, InteractionTestMode, PhysicsWorld, QueryFilter, Ray,
    RigidBody, RigidBodyBuilder, RigidBodyHandle, SharedShape,
};
use std::collections::VecDeque;

const WALL: Group = Group::GROUP_1;
const CORPSE: Group = Group::GROUP_2;
const CORPSE_RADIUS: f32 = 0.2;
/// A corpse loses this share of its speed a second, so it slides its first speed divided by this.
const FRICTION: f32 = 6.0;
const RESTING_SPEED: f32 = 0.25;

pub struct RigidBodies {
    world: PhysicsWorld,
    /// Oldest first, each with its corpse's number.
    slides: VecDeque<(RigidBodyHandle, u64)>,
    corpse_shape: SharedShape,
}

impl RigidBodies {
    pub fn new(map: &Map) -> Self {
        let mut world = PhysicsWorld { gravity: Vec2::ZERO, ..PhysicsWorld::default() };
        world.integration_parameters.dt = DT;
        // Corpses touch only walls, which one pass of the solver settles.
        world.integration_parameters.num_solver_iterations = 1;
        for (min, max) in map.wall_rects() {
            let half = (max - min) / 2.0;
            let wall =
                ColliderBuilder::cuboid(half.x, half.y).translation(min + half).collision_groups(meets(WALL, CORPSE));
            world.insert_collider(wall, None);
        }
        // The broad phase answers no query until it has been stepped once.
        world.step();
        Self { world, slides: VecDeque::new(), corpse_shape: SharedShape::ball(CORPSE_RADIUS) }
    }

    pub(super) fn cast_at_walls(&self, from: Vec2, heading: Vec2, length: f32) -> Option<f32> {
        let walls_only = QueryFilter::default().groups(meets(CORPSE, WALL));
        self.world.cast_ray(&Ray::new(from, heading), length, true, walls_only).map(|(_, distance)| distance)
    }

    pub(super) fn wall_boxes(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let walls = self.world.all_colliders().filter(|(_, collider)| collider.parent().is_none());
        walls.map(|(_, wall)| wall.compute_aabb()).map(|aabb| (aabb.mins, aabb.maxs))
    }

    /// About what a clone costs; rapier's trees and contacts are about as large as the bodies again.
    pub fn bytes(&self) -> usize {
        2 * (self.world.colliders.len() * size_of::<Collider>() + self.slides.len() * size_of::<RigidBody>())
    }

    pub fn sliding(&self) -> usize {
        self.slides.len()
    }

    /// Sets a corpse sliding by `slide`. Past the cap, the oldest stops where it is.
    /// Bodies are removed and inserted, never pooled: moving one far away ruins rapier's tree.
    pub fn throw(&mut self, corpse: u64, at: Vec2, slide: Vec2, cap: usize) {
        if self.slides.len() >= cap
            && let Some((oldest, _)) = self.slides.pop_front()
        {
            self.world.remove_body(oldest);
        }
        let velocity = slide * FRICTION;
        let body =
            RigidBodyBuilder::dynamic().translation(at).linvel(velocity).linear_damping(FRICTION).lock_rotations();
        let collider = ColliderBuilder::new(self.corpse_shape.clone()).collision_groups(meets(CORPSE, WALL));
        let (handle, _) = self.world.insert(body.ccd_enabled(velocity.length() * DT > CORPSE_RADIUS), collider);
        self.slides.push_back((handle, corpse));
    }

    /// `moved` is told each corpse's place, and says whether it still exists.
    pub fn step_slides(&mut self, map: &Map, mut moved: impl FnMut(u64, Vec2) -> bool) {
        if self.slides.is_empty() {
            return;
        }
        self.world.step();
        self.slides.retain(|&(handle, corpse)| {
            let body = &self.world.bodies[handle];
            let at = body.translation();
            let slides_on =
                map.tile_at(at) != Tile::Wall && moved(corpse, at) && body.linvel().length() > RESTING_SPEED;
            if !slides_on {
                self.world.remove_body(handle);
            }
            slides_on
        });
    }

    pub fn stop_slides(&mut self) {
        for (handle, _) in self.slides.drain(..) {
            self.world.remove_body(handle);
        }
    }
}

/// rapier's pipelines are only working memory, and its own snapshots leave them out too.
impl Clone for RigidBodies {
    fn clone(&self) -> Self {
        let Self { world, slides, corpse_shape } = self;
        let world = PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            physics_pipeline: Default::default(),
            collision_pipeline: Default::default(),
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            impulse_joints: world.impulse_joints.clone(),
            multibody_joints: world.multibody_joints.clone(),
            soft_bodies: world.soft_bodies.clone(),
            ccd_solver: world.ccd_solver.clone(),
        };
        Self { world, slides: slides.clone(), corpse_shape: corpse_shape.clone() }
    }
}

/// The walls and the shape never change. rapier's contact caches cannot be read; they show in the next velocity.
impl StateHash for RigidBodies {
    fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { world, slides, corpse_shape: _ } = self;
        slides.len().hash_into(hasher);
        for &(handle, corpse) in slides {
            let body = &world.bodies[handle];
            (corpse, [body.translation(), body.linvel()]).hash_into(hasher);
        }
    }
}

fn meets(own: Group, other: Group) -> InteractionGroups {
    InteractionGroups::new(own, other, InteractionTestMode::And)
}
