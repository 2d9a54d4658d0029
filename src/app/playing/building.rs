//! The tower in hand and the tower selected, and the orders that they lead to.

use super::{Steering, WorldView, local_player};
use crate::app::input::{Action, CommandBuffer, Control, Controls, Device, Input};
use crate::app::ui::{Cue, Ui};
use crate::content::{KindId, Strategy};
use crate::map::tile_of;
use crate::sim::{ActorId, Order, PlayerId, Sim, WavePhase};
use glam::{IVec2, Vec2};
use macroquad::input::{KeyCode, MouseButton};

/// Tiles a second, at a stick's full tilt.
const CURSOR_SPEED: f32 = 11.0;
/// Tiles from a tower's centre within which pointing picks it.
const PICK_REACH: f32 = 0.85;

#[derive(Default)]
pub struct Builder {
    player: PlayerId,
    pub in_hand: Option<KindId>,
    pub selected: Option<ActorId>,
    selected_at: Vec2,
    /// The tower whose upgrades are on offer, and the one of them that is marked.
    choosing: Option<(ActorId, usize)>,
    /// Where the tower in hand would go.
    cursor: Vec2,
    warden_was_at: Option<Vec2>,
}

impl Builder {
    pub fn new(player: PlayerId) -> Self {
        Self { player, ..Self::default() }
    }

    pub fn plan(&self) -> Option<(KindId, IVec2)> {
        Some((self.in_hand?, tile_of(self.cursor)))
    }

    pub fn selected_row(&self, sim: &Sim) -> Option<usize> {
        sim.world().actors.row(self.selected?).filter(|&row| sim.is_tower(row))
    }

    /// The marked upgrade, while the selected tower's are on offer.
    pub fn branch(&self) -> Option<usize> {
        self.choosing.filter(|&(tower, _)| Some(tower) == self.selected).map(|(_, marked)| marked)
    }

    pub fn offer_branches(&mut self) {
        self.choosing = self.selected.map(|tower| (tower, 0));
    }

    /// An upgrade puts a new actor in the old one's place, and the selection goes with it.
    pub fn follow_selection(&mut self, sim: &Sim) {
        match self.selected_row(sim) {
            Some(row) => self.selected_at = sim.world().actors.body.at[row],
            None => self.selected = self.selected.and_then(|_| tower_near(sim, self.selected_at)),
        }
        self.choosing.take_if(|&mut (tower, _)| Some(tower) != self.selected);
    }

    pub fn read(
        &mut self,
        controls: &mut Controls,
        ui: &mut Ui,
        view: &impl WorldView,
        sim: &Sim,
        steering: &mut Steering,
    ) {
        let Steering { buffer, sticks, .. } = steering;
        if let Some(cue) = self.choose_branch(controls, sim, buffer) {
            ui.cue = Some(cue);
            return;
        }
        if let Some(kind) = self.tower_asked_for(controls, sim) {
            ui.cue = Some(self.toggle(view, sim, kind, buffer.aim));
        }
        let [_, right_thumb] = sticks.tilts();
        self.move_cursor(controls.input, view, sim, right_thumb, ui.dt);
        let tap = sticks.tap.map(|pixel| view.to_world(pixel));
        let mouse = controls.input.mouse.filter(|&at| controls.input.device == Device::Keyboard && !ui.covers(at));
        let mouse = mouse.map(|pixel| view.to_world(pixel));

        let puts_away = controls.pressed(Action::Cancel) || controls.input.key_pressed(KeyCode::Escape);
        if puts_away && (self.in_hand.is_some() || self.selected.is_some()) {
            controls.input.consume(Control::Key(KeyCode::Escape));
            let other = pointed_tower(sim, mouse).filter(|&id| self.in_hand.is_none() && Some(id) != self.selected);
            (self.in_hand, self.selected) = (None, other.filter(|_| controls.pressed(Action::Cancel)));
        } else if self.in_hand.is_some() {
            ui.cue = self.place(controls, sim, buffer, tap).or(ui.cue);
        } else {
            ui.cue = self.select(controls, sim, tap, mouse).or(ui.cue);
            self.read_tower_keys(controls, sim, buffer, mouse);
            self.follow_selection(sim);
        }
    }

    /// Takes a tower in hand, or puts it back if it is the one held.
    pub fn toggle(&mut self, view: &impl WorldView, sim: &Sim, kind: KindId, aim: Vec2) -> Cue {
        if self.in_hand.is_none() {
            let ahead = local_player::position(sim, self.player).map(|at| at + aim.normalize_or(Vec2::X) * 2.0);
            self.cursor = ahead.unwrap_or(view.visible().centre());
        }
        (self.in_hand, self.selected) = ((self.in_hand != Some(kind)).then_some(kind), None);
        Cue::Move
    }

    pub fn build(&mut self, sim: &Sim, buffer: &mut CommandBuffer) -> Option<Cue> {
        let (kind, tile) = self.plan()?;
        if sim.can_build(kind, tile).is_err() {
            return Some(Cue::Refuse);
        }
        buffer.order(Order::Build { kind, tile });
        self.in_hand = None;
        None
    }

    /// While upgrades are on offer, the keys that pick a tower pick among those. `None` if no such key was pressed.
    fn choose_branch(&mut self, controls: &mut Controls, sim: &Sim, buffer: &mut CommandBuffer) -> Option<Cue> {
        let (marked, tower, count) = (self.branch()?, self.selected?, sim.upgrades_of(self.selected_row(sim)?).count());
        let confirms = controls.pressed(Action::Upgrade) || controls.pressed(Action::Use);
        if let Some(branch) = controls.number_pressed().or(confirms.then_some(marked)) {
            if branch >= count {
                return Some(Cue::Refuse);
            }
            buffer.order(Order::Upgrade(tower, branch as u8));
        } else if controls.pressed(Action::NextTower) {
            self.choosing = Some((tower, (marked + 1).min(count.saturating_sub(1))));
        } else if controls.pressed(Action::PreviousTower) {
            self.choosing = Some((tower, marked.saturating_sub(1)));
        } else if controls.pressed(Action::Cancel) || controls.input.key_pressed(KeyCode::Escape) {
            controls.input.consume(Control::Key(KeyCode::Escape));
            self.choosing = None;
        } else {
            return None;
        }
        Some(Cue::Move)
    }

    fn tower_asked_for(&self, controls: &Controls, sim: &Sim) -> Option<KindId> {
        let towers = &sim.level().towers;
        let held = towers.iter().position(|&kind| Some(kind) == self.in_hand);
        // Stepping past either end of the list leaves the hands empty.
        let place = if controls.pressed(Action::NextTower) {
            held.map(|place| (place + 1).min(towers.len() - 1)).or(Some(0))
        } else if controls.pressed(Action::PreviousTower) {
            held.map(|place| place.saturating_sub(1)).or(towers.len().checked_sub(1))
        } else {
            controls.number_pressed()
        };
        towers.get(place?).copied()
    }

    /// `drag` is the right thumb's tilt.
    fn move_cursor(&mut self, input: &Input, view: &impl WorldView, sim: &Sim, drag: Vec2, dt: f32) {
        let warden = local_player::position(sim, self.player);
        let walked = warden.zip(std::mem::replace(&mut self.warden_was_at, warden)).map(|(now, was)| now - was);
        let pushed = |tilt: Vec2| tilt * tilt.length() * CURSOR_SPEED * dt.min(0.1);
        self.cursor = match (input.device, input.mouse) {
            (Device::Keyboard, Some(mouse)) => view.to_world(mouse),
            (Device::Touch, _) => self.cursor + pushed(drag),
            _ => self.cursor + pushed(input.right_stick) + walked.unwrap_or(pushed(input.left_stick)),
        };
        let visible = view.visible();
        self.cursor = self.cursor.max(visible.min).min(visible.max);
    }

    fn place(
        &mut self,
        controls: &mut Controls,
        sim: &Sim,
        buffer: &mut CommandBuffer,
        tap: Option<Vec2>,
    ) -> Option<Cue> {
        // A finger hides what it touches, so its first tap only moves the preview.
        let tapped_again = tap.is_some_and(|at| tile_of(std::mem::replace(&mut self.cursor, at)) == tile_of(at));
        if tapped_again || controls.pressed(Action::Fire) || controls.pressed(Action::Use) {
            controls.input.spend_presses();
            return self.build(sim, buffer);
        }
        None
    }

    /// `tap` and `mouse` are places in the world.
    fn select(&mut self, controls: &mut Controls, sim: &Sim, tap: Option<Vec2>, mouse: Option<Vec2>) -> Option<Cue> {
        let (before, click) = (self.selected, Control::Mouse(MouseButton::Left));
        // In a fight a click is a shot, whatever is under it.
        let is_calm =
            local_player::position(sim, self.player).is_none() || sim.world().waves.phase != WavePhase::Fighting;
        if let Some(at) = tap {
            self.selected = tower_near(sim, at);
        } else if controls.pressed(Action::Use) {
            self.selected =
                pointed_tower(sim, mouse).filter(|&id| Some(id) != before).or_else(|| self.next_nearest(sim));
        } else if controls.pressed(Action::Cancel) || is_calm && controls.input.pressed.contains(&click) {
            self.selected = pointed_tower(sim, mouse);
        }
        if self.selected != before {
            controls.input.consume(click);
            return Some(Cue::Move);
        }
        None
    }

    /// The tower keys work on the one under the mouse, or else the one selected.
    fn read_tower_keys(&mut self, controls: &Controls, sim: &Sim, buffer: &mut CommandBuffer, mouse: Option<Vec2>) {
        for action in [Action::Upgrade, Action::Strategy, Action::Sell] {
            if controls.pressed(action) {
                let before = self.selected;
                self.selected = pointed_tower(sim, mouse).or(before);
                // A sale is not undone, so it needs that tower's panel to be up already.
                if action == Action::Sell && (before.is_none() || self.selected != before) {
                    continue;
                }
                self.selected = self.selected.or_else(|| self.next_nearest(sim));
                let Some(row) = self.selected_row(sim) else { continue };
                if action == Action::Upgrade && has_branches(sim, row) {
                    self.offer_branches();
                } else if let Some(order) = tower_order(sim, row, action) {
                    buffer.order(order);
                }
            }
        }
    }

    /// Goes through the towers from the warden outward, and then to none.
    fn next_nearest(&self, sim: &Sim) -> Option<ActorId> {
        let (actors, from) = (&sim.world().actors, local_player::position(sim, self.player).unwrap_or_default());
        let rank = |row: usize| (actors.body.at[row].distance_squared(from).to_bits(), row);
        let after = self.selected_row(sim).map(rank);
        towers(sim).map(rank).filter(|&rank| Some(rank) > after).min().map(|(_, row)| actors.tags.id[row])
    }
}

pub fn tower_order(sim: &Sim, row: usize, action: Action) -> Option<Order> {
    let id = sim.world().actors.tags.id[row];
    match action {
        Action::Upgrade => sim.upgrades_of(row).next().map(|_| Order::Upgrade(id, 0)),
        Action::Strategy => strategy_of(sim, row).map(|strategy| Order::SetStrategy(id, strategy.next())),
        Action::Sell => Some(Order::Sell(id)),
        _ => None,
    }
}

/// Whether the player must choose among its upgrades.
pub fn has_branches(sim: &Sim, row: usize) -> bool {
    sim.upgrades_of(row).count() > 1
}

pub fn strategy_of(sim: &Sim, row: usize) -> Option<Strategy> {
    let (guns, id) = (&sim.world().guns, sim.world().actors.tags.id[row]);
    guns.row_of(id).map(|gun| guns.strategy[gun])
}

fn towers(sim: &Sim) -> impl Iterator<Item = usize> {
    (0..sim.world().actors.len()).filter(|&row| sim.is_tower(row))
}

fn pointed_tower(sim: &Sim, mouse: Option<Vec2>) -> Option<ActorId> {
    tower_near(sim, mouse?)
}

fn tower_near(sim: &Sim, at: Vec2) -> Option<ActorId> {
    let actors = &sim.world().actors;
    let near =
        towers(sim).map(|row| (actors.body.at[row].distance(at), row)).filter(|&(distance, _)| distance < PICK_REACH);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, row)| actors.tags.id[row])
}
