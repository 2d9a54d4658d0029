//! Walking, aiming, firing and changing guns, from whichever device is in hand.

use super::input::{Action, Control, Device, Pilot, STICK_REACH, Thumbs, assisted};
use super::lookout::{foes_near, warden_at};
use super::save::share;
use super::shell::Shell;
use crate::sim::{Order, Sim};
use glam::{Vec2, vec2};
use macroquad::input::MouseButton;

/// Tiles from the warden to the crosshair, for a stick.
const STICK_AIM_DISTANCE: f32 = 4.5;
const ASSIST_RANGE: f32 = 13.0;
/// Assistance never bends a shot to pass this near a hostage.
const HOSTAGE_BERTH: f32 = 0.8;

#[derive(Default)]
pub struct Steering {
    pub pilot: Pilot,
    pub thumbs: Thumbs,
    /// The point in the world that is aimed at.
    pub crosshair: Option<Vec2>,
    /// Where a stick last pointed, before assistance.
    heading: Vec2,
}

impl Steering {
    /// Reads the thumbs, and spends a click that is meant for the HUD.
    pub fn sort_presses(&mut self, shell: &mut Shell) {
        let Shell { input, ui, .. } = shell;
        let on_field = input.pointers.iter().filter(|pointer| !ui.covers(pointer.origin));
        self.thumbs.follow(on_field, ui.screen.centre().x * ui.scale, STICK_REACH * ui.scale);
        if input.pointers.iter().any(|pointer| pointer.finger.is_none() && pointer.began && ui.covers(pointer.origin)) {
            input.consume(Control::Mouse(MouseButton::Left));
        }
    }

    /// With `hands_full`, the right stick and the trigger are placing a tower.
    pub fn read(&mut self, shell: &Shell, sim: &Sim, hands_full: bool) {
        let [left_thumb, right_thumb] = self.thumbs.tilts();
        let pilot = &mut self.pilot;
        pilot.walk = key_direction(|action| shell.held(action)) + shell.input.left_stick + left_thumb * 1.25;
        if let Some(step) = key_direction(|action| shell.pressed(action)).try_normalize() {
            pilot.stepped = step;
        }
        pilot.firing = !hands_full && (shell.held(Action::Fire) || right_thumb != Vec2::ZERO);
        pilot.fired |= !hands_full && shell.pressed(Action::Fire);
        pilot.dashed |= shell.pressed(Action::Dash);
        for (action, step) in [(Action::NextGun, 1), (Action::PreviousGun, -1)] {
            if shell.pressed(action) {
                self.change_gun(sim, step);
            }
        }
        let stick = if hands_full { Vec2::ZERO } else { shell.input.right_stick + right_thumb };
        self.crosshair = warden_at(sim).map(|at| self.aim(shell, sim, at, stick));
    }

    /// Takes up the next gun that way which is not empty.
    pub fn change_gun(&mut self, sim: &Sim, step: isize) {
        let Some(warden) = &sim.world().warden else { return };
        let count = warden.guns.len() as isize;
        let mut places = (1..count).map(|turn| (warden.drawn as isize + turn * step).rem_euclid(count) as usize);
        if let Some(place) = places.find(|&place| warden.guns[place].ammo != Some(0)) {
            self.pilot.order(Order::Draw(place as u8));
        }
    }

    fn aim(&mut self, shell: &Shell, sim: &Sim, from: Vec2, stick: Vec2) -> Vec2 {
        if let (Device::Keyboard, Some(mouse)) = (shell.input.device, shell.input.mouse) {
            let target = shell.view.camera.to_world(mouse);
            self.heading = (target - from).normalize_or(Vec2::X);
            self.pilot.aim = self.heading;
            return target;
        }
        // With no stick pushed the warden faces the way he walks, but holds his aim while he fires.
        let walk = if self.pilot.firing { Vec2::ZERO } else { self.pilot.walk };
        self.heading = [stick, walk, self.heading].into_iter().find_map(Vec2::try_normalize).unwrap_or(Vec2::X);
        let is_aiming = stick != Vec2::ZERO || self.pilot.firing || self.pilot.fired;
        let strength = share(shell.save.settings.aim_assist);
        self.pilot.aim = if is_aiming { assist(sim, from, self.heading, strength) } else { self.heading };
        from + self.pilot.aim * STICK_AIM_DISTANCE
    }
}

fn key_direction(is_on: impl Fn(Action) -> bool) -> Vec2 {
    let axis = |less, more| f32::from(is_on(more)) - f32::from(is_on(less));
    vec2(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down))
}

fn assist(sim: &Sim, from: Vec2, heading: Vec2, strength: f32) -> Vec2 {
    let (world, caster) = (sim.world(), sim.physics().caster(sim.level()));
    let (actors, foes) = (&world.actors, foes_near(sim, from, ASSIST_RANGE).map(|at| at - from));
    let endangers_a_hostage = |foe: Vec2| {
        let (way, mut rows) = (foe.normalize(), world.census.hostages.iter().filter_map(|&id| world.directory.row(id)));
        rows.any(|row| {
            way.dot(actors.at[row] - from) > 0.0 && way.perp_dot(actors.at[row] - from).abs() < HOSTAGE_BERTH
        })
    };
    assisted(heading, strength, foes, |foe| !caster.wall_between(from, from + foe) && !endangers_a_hostage(foe))
}
