//! The tower in hand and the tower selected, and the orders that they lead to.

use super::input::{Action, Control, Device, Pilot};
use super::lookout::warden_at;
use super::shell::Shell;
use super::ui::Cue;
use crate::content::{KindId, Strategy};
use crate::map::tile_of;
use crate::sim::{ActorId, Order, Phase, Sim};
use glam::{IVec2, Vec2};
use macroquad::input::{KeyCode, MouseButton};

/// Tiles a second, at a stick's full tilt.
const CURSOR_SPEED: f32 = 11.0;
/// Tiles from a tower's centre within which pointing picks it.
const PICK_REACH: f32 = 0.85;

#[derive(Default)]
pub struct Builder {
    pub in_hand: Option<KindId>,
    pub selected: Option<ActorId>,
    selected_at: Vec2,
    /// Where the tower in hand would go.
    cursor: Vec2,
    warden_was_at: Option<Vec2>,
}

impl Builder {
    pub fn plan(&self) -> Option<(KindId, IVec2)> {
        Some((self.in_hand?, tile_of(self.cursor)))
    }

    pub fn selected_row(&self, sim: &Sim) -> Option<usize> {
        sim.world().directory.row(self.selected?).filter(|&row| sim.is_tower(row))
    }

    /// An upgrade puts a new actor in the old one's place, and the selection goes with it.
    pub fn follow_selection(&mut self, sim: &Sim) {
        match self.selected_row(sim) {
            Some(row) => self.selected_at = sim.world().actors.at[row],
            None => self.selected = self.selected.and_then(|_| tower_near(sim, self.selected_at)),
        }
    }

    /// `tap` is where a finger tapped the field, and `drag` the right thumb's tilt.
    pub fn read(&mut self, shell: &mut Shell, sim: &Sim, pilot: &mut Pilot, tap: Option<Vec2>, drag: Vec2) {
        self.choose_tower(shell, sim, pilot.aim);
        self.move_cursor(shell, sim, drag);
        let tap = tap.map(|pixel| shell.view.camera.to_world(pixel));
        let puts_away = shell.pressed(Action::Cancel) || shell.input.key_pressed(KeyCode::Escape);
        if puts_away && (self.in_hand.is_some() || self.selected.is_some()) {
            shell.input.consume(Control::Key(KeyCode::Escape));
            let other = pointed_tower(shell, sim).filter(|&id| self.in_hand.is_none() && Some(id) != self.selected);
            (self.in_hand, self.selected) = (None, other.filter(|_| shell.pressed(Action::Cancel)));
        } else if self.in_hand.is_some() {
            self.place(shell, sim, pilot, tap);
        } else {
            self.select(shell, sim, tap);
            self.command(shell, sim, pilot);
            self.follow_selection(sim);
        }
    }

    /// Takes a tower in hand, or puts it back if it is the one held.
    pub fn toggle(&mut self, shell: &mut Shell, sim: &Sim, kind: KindId, aim: Vec2) {
        if self.in_hand.is_none() {
            let ahead = warden_at(sim).map(|at| at + aim.normalize_or(Vec2::X) * 2.0);
            self.cursor = ahead.unwrap_or(shell.view.camera.visible().centre());
        }
        (self.in_hand, self.selected) = ((self.in_hand != Some(kind)).then_some(kind), None);
        shell.ui.cue = Some(Cue::Move);
    }

    pub fn build(&mut self, shell: &mut Shell, sim: &Sim, pilot: &mut Pilot) {
        let Some((kind, tile)) = self.plan() else { return };
        if sim.can_build(kind, tile).is_ok() {
            pilot.order(Order::Build { kind, tile });
            self.in_hand = None;
        } else {
            shell.ui.cue = Some(Cue::Refuse);
        }
    }

    fn choose_tower(&mut self, shell: &mut Shell, sim: &Sim, aim: Vec2) {
        let towers = &sim.level().towers;
        let held = towers.iter().position(|&kind| Some(kind) == self.in_hand);
        // Stepping past either end of the list leaves the hands empty.
        let place = if shell.pressed(Action::NextTower) {
            held.map(|place| (place + 1).min(towers.len() - 1)).or(Some(0))
        } else if shell.pressed(Action::PreviousTower) {
            held.map(|place| place.saturating_sub(1)).or(towers.len().checked_sub(1))
        } else {
            shell.input.number_pressed()
        };
        if let Some(&kind) = place.and_then(|place| towers.get(place)) {
            self.toggle(shell, sim, kind, aim);
        }
    }

    fn move_cursor(&mut self, shell: &Shell, sim: &Sim, drag: Vec2) {
        let (warden, camera) = (warden_at(sim), &shell.view.camera);
        let walked = warden.zip(std::mem::replace(&mut self.warden_was_at, warden)).map(|(now, was)| now - was);
        let pushed = |tilt: Vec2| tilt * tilt.length() * CURSOR_SPEED * shell.dt.min(0.1);
        self.cursor = match (shell.input.device, shell.input.mouse) {
            (Device::Keyboard, Some(mouse)) => camera.to_world(mouse),
            (Device::Touch, _) => self.cursor + pushed(drag),
            _ => self.cursor + pushed(shell.input.right_stick) + walked.unwrap_or(pushed(shell.input.left_stick)),
        };
        let visible = camera.visible();
        self.cursor = self.cursor.max(visible.min).min(visible.max);
    }

    fn place(&mut self, shell: &mut Shell, sim: &Sim, pilot: &mut Pilot, tap: Option<Vec2>) {
        // A finger hides what it touches, so its first tap only moves the preview.
        let tapped_again = tap.is_some_and(|at| tile_of(std::mem::replace(&mut self.cursor, at)) == tile_of(at));
        if tapped_again || shell.pressed(Action::Fire) || shell.pressed(Action::Use) {
            self.build(shell, sim, pilot);
            shell.input.spend_presses();
        }
    }

    fn select(&mut self, shell: &mut Shell, sim: &Sim, tap: Option<Vec2>) {
        let (before, click) = (self.selected, Control::Mouse(MouseButton::Left));
        // In a fight a click is a shot, whatever is under it.
        let is_calm = warden_at(sim).is_none() || sim.world().waves.phase != Phase::Fighting;
        if let Some(at) = tap {
            self.selected = tower_near(sim, at);
        } else if shell.pressed(Action::Use) {
            self.selected =
                pointed_tower(shell, sim).filter(|&id| Some(id) != before).or_else(|| self.next_nearest(sim));
        } else if shell.pressed(Action::Cancel) || is_calm && shell.input.pressed.contains(&click) {
            self.selected = pointed_tower(shell, sim);
        }
        if self.selected != before {
            shell.input.consume(click);
            shell.ui.cue = Some(Cue::Move);
        }
    }

    /// The tower keys work on the one under the mouse, or else the one selected.
    fn command(&mut self, shell: &Shell, sim: &Sim, pilot: &mut Pilot) {
        for action in [Action::Upgrade, Action::Strategy, Action::Sell] {
            if shell.pressed(action) {
                // A sale is not undone, so it needs the tower's panel to be up.
                if action != Action::Sell {
                    self.selected = pointed_tower(shell, sim).or(self.selected).or_else(|| self.next_nearest(sim));
                }
                if let Some(order) = self.selected_row(sim).and_then(|row| tower_order(sim, row, action)) {
                    pilot.order(order);
                }
            }
        }
    }

    /// Goes through the towers from the warden outward, and then to none.
    fn next_nearest(&self, sim: &Sim) -> Option<ActorId> {
        let (actors, from) = (&sim.world().actors, warden_at(sim).unwrap_or_default());
        let rank = |row: usize| (actors.at[row].distance_squared(from).to_bits(), row);
        let after = self.selected_row(sim).map(rank);
        towers(sim).map(rank).filter(|&rank| Some(rank) > after).min().map(|(_, row)| actors.id[row])
    }
}

pub fn tower_order(sim: &Sim, row: usize, action: Action) -> Option<Order> {
    let id = sim.world().actors.id[row];
    match action {
        Action::Upgrade => sim.upgrade_of(row).map(|_| Order::Upgrade(id)),
        Action::Strategy => strategy_of(sim, row).map(|strategy| Order::SetStrategy(id, strategy.next())),
        Action::Sell => Some(Order::Sell(id)),
        _ => None,
    }
}

pub fn strategy_of(sim: &Sim, row: usize) -> Option<Strategy> {
    let (guns, id) = (&sim.world().guns, sim.world().actors.id[row]);
    guns.row_of(id).map(|gun| guns.strategy[gun])
}

fn towers(sim: &Sim) -> impl Iterator<Item = usize> {
    (0..sim.world().actors.len()).filter(|&row| sim.is_tower(row))
}

fn pointed_tower(shell: &Shell, sim: &Sim) -> Option<ActorId> {
    let mouse = shell.input.mouse.filter(|&at| shell.input.device == Device::Keyboard && !shell.ui.covers(at))?;
    tower_near(sim, shell.view.camera.to_world(mouse))
}

fn tower_near(sim: &Sim, at: Vec2) -> Option<ActorId> {
    let actors = &sim.world().actors;
    let near = towers(sim).map(|row| (actors.at[row].distance(at), row)).filter(|&(distance, _)| distance < PICK_REACH);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, row)| actors.id[row])
}
