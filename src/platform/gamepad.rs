//! The connected gamepads, as one and each by itself, in the layout that the web calls "standard".

use glam::Vec2;

use super::host::gamepads::Devices;
use super::pad_state::{PadButton, PadId, PadState};

/// A stick at rest reads up to about this far from its centre.
const DEAD_ZONE: f32 = 0.2;

pub struct Gamepad {
    devices: Devices,
    pub all: Pad,
    pub each: Vec<(PadId, Pad)>,
    in_use: PadInUse,
}

/// As of the last two polls.
#[derive(Clone, Copy, Default)]
pub struct Pad {
    state: PadState,
    buttons_before: u16,
}

/// Follows the pad that was last touched, so that a spare one going to sleep disturbs nobody.
#[derive(Default)]
struct PadInUse {
    id: Option<PadId>,
    was_unplugged: bool,
}

impl PadInUse {
    fn follow(&mut self, pads: &[(PadId, PadState)]) {
        self.was_unplugged = self.id.take_if(|id| pads.iter().all(|(other, _)| other != id)).is_some();
        let is_touched = |pad: &PadState| pad.buttons != 0 || pad.left.length().max(pad.right.length()) > DEAD_ZONE;
        self.id = pads.iter().find(|(_, pad)| is_touched(pad)).map(|&(id, _)| id).or(self.id);
    }
}

impl Gamepad {
    /// Pads may come and go at any time after this.
    pub fn open() -> Self {
        Self { devices: Devices::open(), all: Pad::default(), each: Vec::new(), in_use: PadInUse::default() }
    }

    /// Reads the pads. Call it once a frame.
    pub fn poll(&mut self) {
        let pads = self.devices.read();
        self.all = self.all.then(pads.iter().fold(PadState::default(), |all, &(_, pad)| all.merged(pad)));
        let before = |id| self.each.iter().find(|&&(known, _)| known == id).map_or(Pad::default(), |&(_, pad)| pad);
        self.each = pads.iter().map(|&(id, state)| (id, before(id).then(state))).collect();
        self.in_use.follow(&pads);
    }

    /// Whether the pad that was last touched went away between the last two polls.
    pub fn was_unplugged(&self) -> bool {
        self.in_use.was_unplugged
    }
}

impl Pad {
    fn then(self, state: PadState) -> Self {
        Self { state, buttons_before: self.state.buttons }
    }

    pub fn is_down(&self, button: PadButton) -> bool {
        self.state.buttons & button.bit() != 0
    }

    /// Whether the button went down between the last two polls.
    pub fn was_pressed(&self, button: PadButton) -> bool {
        self.state.buttons & !self.buttons_before & button.bit() != 0
    }

    /// At most 1 long, with y down, and exactly zero at rest.
    pub fn left_stick(&self) -> Vec2 {
        past_dead_zone(self.state.left)
    }

    pub fn right_stick(&self) -> Vec2 {
        past_dead_zone(self.state.right)
    }
}

/// The zone is round and what is left is stretched, so that aim neither snaps to the axes nor jumps at the edge.
fn past_dead_zone(stick: Vec2) -> Vec2 {
    let push = (stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE);
    if push > 0.0 { stick.normalize_or_zero() * push.min(1.0) } else { Vec2::ZERO }
}

#[cfg(test)]
mod tests {
    use super::{PadInUse, PadState, past_dead_zone};
    use glam::{Vec2, vec2};

    #[test]
    fn only_the_pad_last_touched_counts_as_unplugged_and_only_once() {
        let (idle, pushed) = (PadState::default(), PadState { left: Vec2::X, ..PadState::default() });
        let polls: [&[_]; 5] = [&[(0, idle), (1, pushed)], &[(1, idle)], &[(0, idle), (1, idle)], &[(0, idle)], &[]];
        let mut in_use = PadInUse::default();
        let unplugged = polls.map(|pads| {
            in_use.follow(pads);
            in_use.was_unplugged
        });
        assert_eq!(unplugged, [false, false, false, true, false]);
    }

    #[test]
    fn a_stick_is_still_at_rest_and_keeps_its_direction_when_pushed() {
        assert_eq!(past_dead_zone(vec2(0.1, -0.1)), Vec2::ZERO);
        assert_eq!(past_dead_zone(Vec2::NAN), Vec2::ZERO);
        assert!(past_dead_zone(vec2(0.36, 0.48)).abs_diff_eq(vec2(0.3, 0.4), 1e-6));
        assert!(past_dead_zone(vec2(1.0, 1.0)).is_normalized());
    }
}
