//! The view's own state for each actor: the one-shot animation that its last event began, and how its gun is drawn.

use crate::sim::{ActorId, DT, Event, GunStatus, Tick, World};
use glam::{Vec2, vec2};
use std::collections::VecDeque;

/// No animation or hit flash lasts longer, in ticks.
pub const MAX_ANIMATION_TICKS: Tick = 20;
/// How fast a drawn gun turns, in radians a second.
const TURN_RATE: f32 = 13.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Animation {
    #[default]
    Idle,
    Spawn,
    Recoil,
    Lunge,
}

/// By actor slot. An actor that reuses a slot starts with `Spawn`, which replaces the last one's animation.
#[derive(Default)]
pub struct Animations {
    last: Vec<(Animation, Tick)>,
    /// Whose animations may still be showing, oldest first.
    recent: VecDeque<(ActorId, Tick)>,
    /// The way each gun is drawn. In the simulation most turn at once, which would hide their swing to a new target.
    barrels: Vec<Vec2>,
    silenced: Vec<bool>,
}

impl Animations {
    pub fn clear(&mut self) {
        self.last.clear();
        self.recent.clear();
        self.barrels.clear();
        self.silenced.clear();
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        let clock = world.clock;
        let over = self.recent.partition_point(|&(_, began)| began + MAX_ANIMATION_TICKS <= clock);
        self.recent.drain(..over);
        for ((&owner, &aim), &trigger) in world.guns.owner.iter().zip(&world.guns.aim).zip(&world.guns.status) {
            let place = |id| world.actors.row(id).map(|row| world.actors.body.at[row]);
            // A gun that holds fire points at the friend in its way, and one that is silenced droops.
            let aim = match trigger {
                GunStatus::Held(friend) => {
                    place(friend).zip(place(owner)).map_or(aim, |(to, from)| (to - from).normalize_or(aim))
                }
                GunStatus::Silenced => vec2(0.8f32.copysign(aim.x), 0.6),
                _ => aim,
            };
            *entry(&mut self.silenced, owner) = trigger == GunStatus::Silenced;
            let barrel = entry(&mut self.barrels, owner);
            let is_close = barrel.dot(aim) > 1.0 - (TURN_RATE * DT).powi(2) / 2.0;
            *barrel = if is_close { aim } else { barrel.normalize_or(aim).rotate_towards(aim, TURN_RATE * DT) };
        }
        for event in events {
            match *event {
                Event::Spawn { who, .. }
                | Event::Convert { who }
                | Event::Teleport { who, .. }
                | Event::Phase { who } => self.start(who.id, Animation::Spawn, clock),
                Event::Fire { who, heading, .. } => {
                    self.start(who.id, Animation::Recoil, clock);
                    *entry(&mut self.barrels, who.id) = heading;
                }
                Event::Strike { who, .. } => self.start(who.id, Animation::Lunge, clock),
                Event::WaveRestart(_) => self.clear(),
                _ => {}
            }
        }
    }

    /// The animation, and when it began.
    #[inline]
    pub fn of(&self, id: ActorId) -> (Animation, Tick) {
        self.last.get(id.slot as usize).copied().unwrap_or_default()
    }

    pub fn recent(&self) -> impl Iterator<Item = ActorId> {
        self.recent.iter().map(|&(id, _)| id)
    }

    pub fn barrel_of(&self, id: ActorId) -> Option<Vec2> {
        self.barrels.get(id.slot as usize)?.try_normalize()
    }

    pub fn is_silenced(&self, id: ActorId) -> bool {
        self.silenced.get(id.slot as usize) == Some(&true)
    }

    fn start(&mut self, id: ActorId, animation: Animation, clock: Tick) {
        *entry(&mut self.last, id) = (animation, clock);
        self.recent.push_back((id, clock));
    }
}

fn entry<T: Clone + Default>(column: &mut Vec<T>, id: ActorId) -> &mut T {
    let slot = id.slot as usize;
    if slot >= column.len() {
        column.resize(slot + 1, T::default());
    }
    &mut column[slot]
}
