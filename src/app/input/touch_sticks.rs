//! Twin sticks for a touch screen: each appears where a thumb lands, the left to walk and the right to aim and fire.

use super::Pointer;
use glam::Vec2;

/// Points from a stick's centre to its rim.
pub const STICK_REACH: f32 = 56.0;
/// A finger that strays less than this share of the reach is tapping and not steering.
const SLOP: f32 = 0.22;
const LONGEST_TAP: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Stick {
    finger: u64,
    /// In logical pixels.
    pub centre: Vec2,
    /// At most 1 long; zero while the finger might still be a tap.
    pub tilt: Vec2,
    has_steered: bool,
}

#[derive(Default)]
pub struct TouchSticks {
    pub walk: Option<Stick>,
    pub aim: Option<Stick>,
    /// Where the world was tapped this frame.
    pub tap: Option<Vec2>,
    /// Until each has been used, the HUD shows where it is.
    pub has_walked: bool,
    pub has_aimed: bool,
}

impl TouchSticks {
    /// `pointers` are those that began on the world; `middle` divides the two thumbs, and `reach` is in pixels.
    pub fn follow<'a>(&mut self, pointers: impl Iterator<Item = &'a Pointer>, middle: f32, reach: f32) {
        let before = [self.walk.take(), self.aim.take()];
        self.tap = None;
        for pointer in pointers {
            let Some(finger) = pointer.finger else { continue };
            let known = before.into_iter().flatten().find(|stick| stick.finger == finger && !pointer.began);
            let mut stick =
                known.unwrap_or(Stick { finger, centre: pointer.origin, tilt: Vec2::ZERO, has_steered: false });
            let offset = (pointer.at - stick.centre).clamp_length_max(reach);
            // The centre trails a thumb that slides off the rim, so turning back is at once.
            stick.centre = pointer.at - offset;
            stick.tilt = if offset.length() > SLOP * reach { offset / reach } else { Vec2::ZERO };
            stick.has_steered |= stick.tilt != Vec2::ZERO;
            if !pointer.ended {
                let side = if pointer.origin.x < middle { &mut self.walk } else { &mut self.aim };
                side.get_or_insert(stick);
            } else if !stick.has_steered && pointer.age < LONGEST_TAP {
                self.tap = Some(pointer.at);
            }
        }
        self.has_walked |= self.walk.is_some_and(|stick| stick.has_steered);
        self.has_aimed |= self.aim.is_some_and(|stick| stick.has_steered);
    }

    pub fn tilts(&self) -> [Vec2; 2] {
        [self.walk, self.aim].map(|stick| stick.map_or(Vec2::ZERO, |stick| stick.tilt))
    }
}

#[cfg(test)]
mod tests {
    use super::TouchSticks;
    use crate::app::input::Pointer;
    use glam::{Vec2, vec2};

    fn finger(id: u64, origin: Vec2, moved: Vec2, ended: bool) -> Pointer {
        Pointer { finger: Some(id), origin, at: origin + moved, age: 0.1, began: false, ended }
    }

    #[test]
    fn two_thumbs_walk_and_aim_at_once() {
        let mut sticks = TouchSticks::default();
        let left = finger(1, vec2(100.0, 300.0), vec2(0.0, -200.0), false);
        let right = finger(2, vec2(700.0, 300.0), vec2(25.0, 0.0), false);
        sticks.follow([left, right].iter(), 400.0, 50.0);
        assert_eq!(sticks.tilts(), [vec2(0.0, -1.0), vec2(0.5, 0.0)]);
    }

    #[test]
    fn a_finger_that_stays_put_is_a_tap_and_one_that_steered_is_not() {
        let (mut sticks, at) = (TouchSticks::default(), vec2(100.0, 300.0));
        sticks.follow([finger(1, at, Vec2::ZERO, true)].iter(), 400.0, 50.0);
        assert_eq!(sticks.tap, Some(at));
        sticks.follow([finger(2, at, vec2(40.0, 0.0), false)].iter(), 400.0, 50.0);
        sticks.follow([finger(2, at, Vec2::ZERO, true)].iter(), 400.0, 50.0);
        assert_eq!(sticks.tap, None);
    }
}
