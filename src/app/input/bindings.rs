//! What the player can ask for in play, and the keys and buttons that ask for it.

use super::{Control, Device, Input};
use crate::platform::PadButton;
use macroquad::input::{KeyCode, MouseButton};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Fire,
    Dash,
    NextGun,
    PreviousGun,
    NextTower,
    PreviousTower,
    /// Builds the tower in hand, or else selects one that stands.
    Use,
    Cancel,
    Upgrade,
    Strategy,
    Sell,
    CallWave,
    FastForward,
    RestartWave,
    Pause,
    /// Shows the whole map, or goes back to the warden.
    DrawBack,
}

/// Two keys or mouse buttons, then a gamepad's button.
pub type Slots = [Option<Control>; 3];
pub const PAD_SLOT: usize = 2;

const NUMBER_KEYS: [KeyCode; 9] = {
    use KeyCode::{Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9};
    [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9]
};

/// Each action with its name on screen and its default controls.
const ACTIONS: [(Action, &str, Slots); 20] = {
    use KeyCode as K;
    use PadButton as P;
    const fn key(key: KeyCode) -> Option<Control> {
        Some(Control::Key(key))
    }
    const fn pad(button: PadButton) -> Option<Control> {
        Some(Control::Pad(button))
    }
    [
        (Action::Up, "Move up", [key(K::W), key(K::Up), None]),
        (Action::Down, "Move down", [key(K::S), key(K::Down), None]),
        (Action::Left, "Move left", [key(K::A), key(K::Left), None]),
        (Action::Right, "Move right", [key(K::D), key(K::Right), None]),
        (Action::Fire, "Fire", [Some(Control::Mouse(MouseButton::Left)), key(K::J), pad(P::RightTrigger)]),
        (Action::Dash, "Dash", [key(K::Space), key(K::LeftShift), pad(P::LeftTrigger)]),
        (Action::NextGun, "Next gun", [key(K::Q), Some(Control::WheelDown), pad(P::RightBumper)]),
        (Action::PreviousGun, "Previous gun", [key(K::Z), Some(Control::WheelUp), pad(P::LeftBumper)]),
        (Action::NextTower, "Next tower", [key(K::B), None, pad(P::Right)]),
        (Action::PreviousTower, "Previous tower", [key(K::V), None, pad(P::Left)]),
        (Action::Use, "Build or select", [key(K::E), None, pad(P::South)]),
        (Action::Cancel, "Put away", [Some(Control::Mouse(MouseButton::Right)), None, pad(P::East)]),
        (Action::Upgrade, "Upgrade", [key(K::U), key(K::G), pad(P::West)]),
        (Action::Strategy, "Strategy", [key(K::T), None, pad(P::Up)]),
        (Action::Sell, "Sell", [key(K::X), key(K::Delete), pad(P::Down)]),
        (Action::CallWave, "Call the wave", [key(K::Enter), key(K::C), pad(P::North)]),
        (Action::FastForward, "Fast-forward", [key(K::F), None, pad(P::RightStick)]),
        (Action::RestartWave, "Restart the wave", [key(K::R), None, pad(P::Select)]),
        (Action::Pause, "Pause", [key(K::P), None, pad(P::Start)]),
        (Action::DrawBack, "See the whole map", [key(K::M), None, pad(P::LeftStick)]),
    ]
};

impl Action {
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        ACTIONS.iter().map(|&(action, ..)| action)
    }

    pub fn label(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    /// Whether a press is not enough for it, so that a wheel cannot work it.
    fn is_held(self) -> bool {
        self <= Self::Fire || self == Self::RestartWave
    }
}

/// Holds only what the player changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, Slots>);

impl Bindings {
    /// An action that is newer than the player's choices does not take a control that one of those has.
    pub fn slots(&self, action: Action) -> Slots {
        let is_free = |control: &Control| !self.0.values().flatten().any(|chosen| *chosen == Some(*control));
        self.0.get(&action).copied().unwrap_or_else(|| ACTIONS[action as usize].2.map(|slot| slot.filter(is_free)))
    }

    pub fn controls(&self, action: Action) -> impl Iterator<Item = Control> {
        self.slots(action).into_iter().flatten()
    }

    /// An action that had the control gets this slot's old one in exchange, so no control does two things.
    /// If that would leave an action with no key or no button, it changes nothing and returns that action.
    pub fn bind(&mut self, action: Action, slot: usize, control: Control) -> Result<(), Action> {
        let (displaced, mut after) = (self.slots(action)[slot], self.clone());
        for other in Action::all() {
            if let Some(held) = self.slots(other).iter().position(|&bound| bound == Some(control)) {
                after.set(other, held, displaced);
            }
        }
        after.set(action, slot, Some(control));
        let is_stranded = |&other: &Action| {
            [Device::Keyboard, Device::Gamepad]
                .into_iter()
                .any(|device| self.works(other, device) && !after.works(other, device))
        };
        match Action::all().find(is_stranded) {
            Some(stranded) => return Err(stranded),
            None => *self = after,
        }
        Ok(())
    }

    fn works(&self, action: Action, device: Device) -> bool {
        self.controls(action).any(|control| match control {
            Control::Pad(_) => device == Device::Gamepad,
            Control::WheelUp | Control::WheelDown if action.is_held() => false,
            _ => device == Device::Keyboard,
        })
    }

    /// Whether the number key for this place in a list, from 0, still picks it. One that is bound does not.
    pub fn leaves_number(&self, place: usize) -> bool {
        NUMBER_KEYS
            .get(place)
            .is_some_and(|&key| !self.0.values().flatten().any(|&bound| bound == Some(Control::Key(key))))
    }

    fn set(&mut self, action: Action, slot: usize, control: Option<Control>) {
        let slots = self.slots(action);
        self.0.entry(action).or_insert(slots)[slot] = control;
    }

    /// What to press on this device; empty where there is nothing.
    pub fn prompt(&self, action: Action, device: Device) -> String {
        let [first, second, pad] = self.slots(action);
        let control = match device {
            Device::Keyboard => first.or(second),
            Device::Gamepad => pad,
            Device::Touch => None,
        };
        control.map(Control::label).unwrap_or_default()
    }
}

/// A player's input, read through their bindings.
pub struct Controls<'a> {
    pub input: &'a mut Input,
    pub bindings: &'a Bindings,
}

impl Controls<'_> {
    pub fn pressed(&self, action: Action) -> bool {
        self.input.was_pressed(self.bindings, action)
    }

    /// A press that works the menu, as Enter or an arrow does, does nothing else there.
    pub fn pressed_in_menu(&self, action: Action) -> bool {
        self.pressed(action) && !self.input.menu.is_used() && self.input.pointers.is_empty()
    }

    /// The place in a list, from 0, that a number key picked.
    pub fn number_pressed(&self) -> Option<usize> {
        let place = NUMBER_KEYS.into_iter().position(|key| self.input.key_pressed(key))?;
        self.bindings.leaves_number(place).then_some(place)
    }

    pub fn held(&self, action: Action) -> bool {
        self.input.is_down(self.bindings, action)
    }
}

#[cfg(test)]
mod tests {
    use super::{ACTIONS, Action, Bindings, PAD_SLOT};
    use crate::app::input::{Control, Device};
    use macroquad::input::KeyCode;

    #[test]
    fn a_control_chosen_before_an_action_had_it_by_default_still_does_one_thing() {
        let key = Control::Key(KeyCode::M);
        let stored = Bindings([(Action::Dash, [Some(key), None, None])].into());
        assert_eq!(Vec::from_iter(Action::all().filter(|&it| stored.controls(it).any(|it| it == key))), [Action::Dash]);
        assert!(stored.slots(Action::DrawBack)[PAD_SLOT].is_some());
    }

    #[test]
    fn the_table_is_in_the_order_of_the_actions_and_no_default_does_two_things() {
        assert!(Action::all().enumerate().all(|(index, action)| action as usize == index));
        let controls: Vec<_> = ACTIONS.iter().flat_map(|(.., slots)| slots.iter().flatten()).collect();
        assert!(controls.iter().enumerate().all(|(index, control)| !controls[..index].contains(control)));
    }

    #[test]
    fn taking_another_actions_key_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Left, 0, Control::Key(KeyCode::Q)).unwrap();
        assert_eq!(bindings.prompt(Action::Left, Device::Keyboard), "Q");
        assert_eq!(bindings.prompt(Action::NextGun, Device::Keyboard), "A");
    }

    #[test]
    fn no_run_of_rebinding_leaves_an_action_without_a_key_or_a_button() {
        let controls: Vec<Control> = ACTIONS.iter().flat_map(|(.., slots)| slots.iter().flatten().copied()).collect();
        let (mut rng, mut bindings, mut refused) = (fastrand::Rng::with_seed(1), Bindings::default(), 0);
        for _ in 0..5000 {
            let control = controls[rng.usize(..controls.len())];
            let slot = if matches!(control, Control::Pad(_)) { PAD_SLOT } else { rng.usize(..PAD_SLOT) };
            refused += u32::from(bindings.bind(ACTIONS[rng.usize(..ACTIONS.len())].0, slot, control).is_err());
            for action in Action::all() {
                let [first, second, pad] = bindings.slots(action);
                let is_wheel = |control| matches!(control, Control::WheelUp | Control::WheelDown);
                assert!([first, second].into_iter().flatten().any(|key| !(action.is_held() && is_wheel(key))));
                assert!(pad.is_some() || action <= Action::Right);
            }
        }
        assert!((1..2500).contains(&refused), "{refused}");
    }
}
