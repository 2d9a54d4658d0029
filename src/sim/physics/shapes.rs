//! Bodies of any outline, and rapier's exact answers about them.

use super::disc::Discs;
use super::grid::Grid;
use crate::content::Outline;
use crate::cpu::Lanes;
use glam::Vec2;
use rapier2d::parry::query::{PointQuery, Ray, RayCast};
use rapier2d::parry::shape::{Ball, Cuboid, Segment};

/// How far along a ray it meets an outline, in lengths of `heading`; `from` is measured from the outline's centre.
#[inline]
pub fn cast_at_outline(outline: Outline, from: Vec2, heading: Vec2, length: f32) -> Option<f32> {
    let ray = Ray::new(from, heading);
    match outline {
        Outline::Round { radius } => Ball::new(radius).cast_local_ray(&ray, length, true),
        Outline::Box { size } => Cuboid::new(size / 2.0).cast_local_ray(&ray, length, true),
    }
}

/// 0 for a point inside.
#[inline]
pub fn distance_to_outline(outline: Outline, point: Vec2) -> f32 {
    match outline {
        Outline::Round { radius } => Ball::new(radius).distance_to_local_point(point, true),
        Outline::Box { size } => Cuboid::new(size / 2.0).distance_to_local_point(point, true),
    }
}

/// The least distance from any point of a segment.
pub fn distance_from_segment(outline: Outline, from: Vec2, to: Vec2) -> f32 {
    let segment = Segment::new(from, to);
    match outline {
        Outline::Round { radius } => (segment.distance_to_local_point(Vec2::ZERO, true) - radius).max(0.0),
        _ if cast_at_outline(outline, from, to - from, 1.0).is_some() => 0.0,
        Outline::Box { size } => {
            let corners = [size, -size, size.with_x(-size.x), size.with_y(-size.y)].map(|corner| corner / 2.0);
            let ends = distance_to_outline(outline, from).min(distance_to_outline(outline, to));
            corners.map(|corner| segment.distance_to_local_point(corner, true)).into_iter().fold(ends, f32::min)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Shape {
    outline: Outline,
    /// `None` for a fixed body.
    distance_left: Option<f32>,
    /// From its centre to the corner of a box that holds it throughout its step.
    reach: Vec2,
}

impl Shape {
    pub fn new(outline: Outline, distance_left: Option<f32>, step: f32) -> Self {
        Self { outline, distance_left, reach: outline.half_size() + step }
    }
}

#[derive(Default)]
pub struct Shapes {
    pub grid: Grid,
    /// By entry.
    bodies: Vec<Shape>,
    /// The furthest that any reaches from its centre along an axis.
    margin: f32,
}

impl Shapes {
    pub fn rebuild(&mut self, at: &[Vec2], body: impl Fn(usize) -> Shape) {
        self.grid.rebuild(at);
        self.bodies.clear();
        self.bodies.extend(self.grid.row.iter().map(|&row| body(row as usize)));
        self.margin = self.bodies.iter().map(|body| body.reach.max_element()).fold(0.0, f32::max);
    }

    /// The entries whose own box touches this one.
    #[inline]
    fn touching(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = usize> {
        self.grid.runs(low - self.margin, high + self.margin).flatten().filter(move |&entry| {
            let (centre, half) = (self.grid.at(entry), self.bodies[entry].reach + 0.005);
            (centre + half).cmpge(low).all() && (centre - half).cmple(high).all()
        })
    }

    /// A bit for each disc of a batch, set if it may touch anyone.
    #[inline]
    pub fn may_touch(&self, batch: &[Discs]) -> u64 {
        if self.grid.is_empty() {
            return 0;
        }
        Discs::bits(batch, |discs| {
            discs.centre.rows().into_iter().zip(discs.radius.rows()).rev().fold(0, |bits, (centre, radius)| {
                bits << 1 | u32::from(self.touching(centre - radius, centre + radius).next().is_some())
            })
        })
    }

    /// Calls `visit` with the row, centre and outline of each body that comes near a segment.
    #[inline]
    pub fn each_near(&self, from: Vec2, to: Vec2, mut visit: impl FnMut(usize, Vec2, Outline)) {
        if !self.grid.is_empty() {
            self.touching(from.min(to), from.max(to)).for_each(|entry| {
                visit(self.grid.row[entry] as usize, self.grid.at(entry), self.bodies[entry].outline)
            });
        }
    }

    pub fn push_out(&self, row: usize, at: Vec2, radius: f32, goes_before: impl Fn(f32) -> bool) -> Vec2 {
        /// A pile of giants costs no more than this many each.
        const NEIGHBOURS: usize = 12;
        /// The share of an overlap that is given up to a giant that walks; a fixed body gets all of it.
        const YIELD: f32 = 0.3;
        // Nobody is wider than a tile against what is fixed, so a giant fits wherever a wall would let it.
        let (mut moved, slim) = (at, radius.min(0.45));
        let others = self.touching(at - radius, at + radius).filter(|&entry| self.grid.row[entry] as usize != row);
        for entry in others.take(NEIGHBOURS) {
            let Shape { outline, distance_left, .. } = self.bodies[entry];
            if distance_left.is_some_and(&goes_before) {
                continue;
            }
            let point = moved - self.grid.at(entry);
            // On the very centre there is no way out to prefer, so each row takes its own.
            let point = if point == Vec2::ZERO { Vec2::from_angle(row as f32) * 0.01 } else { point };
            let edge = match outline {
                Outline::Round { radius } => Ball::new(radius).project_local_point(point, false),
                Outline::Box { size } => Cuboid::new(size / 2.0).project_local_point(point, false),
            };
            let (outward, gap) = (point - edge.point).normalize_and_length();
            let (outward, gap) = if edge.is_inside { (-outward, -gap) } else { (outward, gap) };
            moved +=
                outward * if distance_left.is_some() { (radius - gap).max(0.0) * YIELD } else { (slim - gap).max(0.0) };
        }
        moved - at
    }
}
