//! The fixed keys and buttons that work menus, so that no rebinding can lock the player out.

use super::{Control, Input};
use crate::platform::PadButton;
use glam::{IVec2, Vec2};
use macroquad::input::KeyCode;

const REPEAT_AFTER: f32 = 0.4;
const REPEAT_EVERY: f32 = 0.1;
const STICK_PUSH: f32 = 0.55;

const WAYS: [(IVec2, [Control; 3]); 4] = {
    use Control::{Key, Pad};
    [
        (IVec2::NEG_Y, [Key(KeyCode::Up), Key(KeyCode::W), Pad(PadButton::Up)]),
        (IVec2::Y, [Key(KeyCode::Down), Key(KeyCode::S), Pad(PadButton::Down)]),
        (IVec2::NEG_X, [Key(KeyCode::Left), Key(KeyCode::A), Pad(PadButton::Left)]),
        (IVec2::X, [Key(KeyCode::Right), Key(KeyCode::D), Pad(PadButton::Right)]),
    ]
};

#[derive(Clone, Copy, Default)]
pub struct MenuInput {
    pub step: IVec2,
    pub confirm: bool,
    pub back: bool,
    held: IVec2,
    repeat_in: f32,
}

impl MenuInput {
    pub fn is_used(self) -> bool {
        self.confirm || self.back || self.step != IVec2::ZERO
    }

    pub(super) fn next(self, input: &Input, dt: f32) -> Self {
        let any_pressed = |controls: &[Control]| controls.iter().any(|control| input.pressed.contains(control));
        let way = |among: &[Control]| {
            WAYS.iter().find(|(_, controls)| controls.iter().any(|control| among.contains(control))).map(|way| way.0)
        };
        let stick = input.left_stick;
        let pushed = if stick.x.abs() > stick.y.abs() { stick * Vec2::X } else { stick * Vec2::Y };
        let pushed = (pushed.length() > STICK_PUSH).then(|| pushed.normalize().round().as_ivec2());
        let held = way(&input.down).or(pushed).unwrap_or_default();
        let (step, repeat_in) = match way(&input.pressed) {
            Some(way) => (way, REPEAT_AFTER),
            None if held != self.held => (held, REPEAT_AFTER),
            None if self.repeat_in <= dt => (held, REPEAT_EVERY),
            None => (IVec2::ZERO, self.repeat_in - dt),
        };
        let confirm = any_pressed(&[KeyCode::Enter, KeyCode::KpEnter, KeyCode::Space].map(Control::Key))
            || any_pressed(&[Control::Pad(PadButton::South)]);
        let back = any_pressed(&[Control::Key(KeyCode::Escape), Control::Pad(PadButton::East)]);
        Self { step, confirm, back, held, repeat_in }
    }
}
