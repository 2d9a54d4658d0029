//! Walking, aiming, firing and changing guns, from whichever device is in hand.

use super::enemies::enemies_near;
use super::{WorldView, local_player};
use crate::app::input::{Action, CommandBuffer, Control, Controls, Device, Input, STICK_REACH, TouchSticks, assisted};
use crate::app::ui::Ui;
use crate::sim::{Order, PlayerId, Sim};
use glam::{Vec2, vec2};
use macroquad::input::MouseButton;

/// Tiles from the warden to the crosshair, for a stick.
const STICK_AIM_DISTANCE: f32 = 4.5;
const ASSIST_RANGE: f32 = 13.0;
/// Assistance never bends a shot to pass this near a hostage.
const HOSTAGE_BERTH: f32 = 0.8;

#[derive(Default)]
pub struct Steering {
    player: PlayerId,
    /// Where the warden is drawn, if that is ahead of the simulation.
    pub drawn_at: Option<Vec2>,
    pub buffer: CommandBuffer,
    pub sticks: TouchSticks,
    /// The point in the world that is aimed at.
    pub crosshair: Option<Vec2>,
    /// Where a stick last pointed, before assistance.
    heading: Vec2,
}

impl Steering {
    pub fn new(player: PlayerId) -> Self {
        Self { player, ..Self::default() }
    }

    /// Reads the touch sticks, and spends a click that is meant for the HUD.
    pub fn route_pointers(&mut self, input: &mut Input, ui: &Ui) {
        let on_world = input.pointers.iter().filter(|pointer| !ui.covers(pointer.origin));
        self.sticks.follow(on_world, ui.screen.centre().x * ui.scale, STICK_REACH * ui.scale);
        if input.pointers.iter().any(|pointer| pointer.finger.is_none() && pointer.began && ui.covers(pointer.origin)) {
            input.consume(Control::Mouse(MouseButton::Left));
        }
    }

    /// With `is_placing`, the right stick and the trigger are placing a tower.
    pub fn read(&mut self, controls: &Controls, view: &impl WorldView, sim: &Sim, aim_assist: f32, is_placing: bool) {
        let [left_thumb, right_thumb] = self.sticks.tilts();
        let buffer = &mut self.buffer;
        buffer.walk = key_direction(|action| controls.held(action)) + controls.input.left_stick + left_thumb * 1.25;
        if let Some(step) = key_direction(|action| controls.pressed(action)).try_normalize() {
            buffer.stepped = step;
        }
        buffer.firing = !is_placing && (controls.held(Action::Fire) || right_thumb != Vec2::ZERO);
        buffer.fired |= !is_placing && controls.pressed(Action::Fire);
        buffer.dashed |= controls.pressed(Action::Dash);
        for (action, step) in [(Action::NextGun, 1), (Action::PreviousGun, -1)] {
            if controls.pressed(action) {
                self.change_gun(sim, step);
            }
        }
        let stick = if is_placing { Vec2::ZERO } else { controls.input.right_stick + right_thumb };
        let mouse = controls.input.mouse.filter(|_| controls.input.device == Device::Keyboard);
        self.crosshair = self.drawn_at.or(local_player::position(sim, self.player)).map(|from| match mouse {
            Some(mouse) => self.aim_at(from, view.to_world(mouse)),
            None => self.aim_by_stick(sim, from, stick, aim_assist),
        });
    }

    /// Takes up the next gun that way which is not empty.
    pub fn change_gun(&mut self, sim: &Sim, step: isize) {
        let player = local_player::player(sim, self.player);
        let count = player.guns.len() as isize;
        let mut places = (1..count).map(|turn| (player.selected_gun as isize + turn * step).rem_euclid(count) as usize);
        if let Some(place) = places.find(|&place| player.guns[place].ammo != Some(0)) {
            self.buffer.order(Order::SelectGun(place as u8));
        }
    }

    fn aim_at(&mut self, from: Vec2, target: Vec2) -> Vec2 {
        self.heading = (target - from).normalize_or(Vec2::X);
        self.buffer.aim = self.heading;
        target
    }

    /// Returns the point aimed at. `strength` is that of the aim assist, from 0 to 1.
    fn aim_by_stick(&mut self, sim: &Sim, from: Vec2, stick: Vec2, strength: f32) -> Vec2 {
        // With no stick pushed the warden faces the way he walks, but holds his aim while he fires.
        let walk = if self.buffer.firing { Vec2::ZERO } else { self.buffer.walk };
        self.heading = [stick, walk, self.heading].into_iter().find_map(Vec2::try_normalize).unwrap_or(Vec2::X);
        let is_aiming = stick != Vec2::ZERO || self.buffer.firing || self.buffer.fired;
        self.buffer.aim = if is_aiming { assist(sim, from, self.heading, strength) } else { self.heading };
        from + self.buffer.aim * STICK_AIM_DISTANCE
    }
}

fn key_direction(is_on: impl Fn(Action) -> bool) -> Vec2 {
    let axis = |less, more| f32::from(is_on(more)) - f32::from(is_on(less));
    vec2(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down))
}

fn assist(sim: &Sim, from: Vec2, heading: Vec2, strength: f32) -> Vec2 {
    let (world, caster) = (sim.world(), sim.physics().query());
    let (actors, enemies) = (&world.actors, enemies_near(sim, from, ASSIST_RANGE).map(|at| at - from));
    let endangers_a_hostage = |enemy: Vec2| {
        let (way, mut rows) = (enemy.normalize(), world.counts.hostages.iter().filter_map(|&id| world.actors.row(id)));
        rows.any(|row| {
            way.dot(actors.body.at[row] - from) > 0.0 && way.perp_dot(actors.body.at[row] - from).abs() < HOSTAGE_BERTH
        })
    };
    assisted(heading, strength, enemies, |enemy| {
        !caster.wall_between(from, from + enemy) && !endangers_a_hostage(enemy)
    })
}
