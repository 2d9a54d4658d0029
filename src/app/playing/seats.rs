//! The players of a night as this window knows them: who is here, with what in hand, and what they ask for.

use super::{Builder, Steering, WorldView, local_player};
use crate::app::input::{Action, Controls, Device, Hand, Input};
use crate::app::save::{Settings, fraction};
use crate::app::ui::Ui;
use crate::sim::{CommandList, Commands, Order, Outcome, PlayerId, Proposal, Sim};
use crate::view::Cursor;
use glam::{Vec2, vec2};
use std::ops::{Deref, DerefMut};

/// Seconds for which the restart key must be held in play, since a slip would throw the wave away.
const RESTART_HOLD: f32 = 0.6;
/// Tiles. People at one screen cannot walk further apart, or the camera would have to draw back too far to read.
const MOST_APART: Vec2 = vec2(34.0, 20.0);

/// One for each player.
#[derive(Default)]
pub struct Seats(Vec<Seat>);

pub struct Seat {
    pub player: PlayerId,
    /// `None` for a player who is not at this window.
    pub hand: Option<Hand>,
    pub device: Device,
    pub steering: Steering,
    pub builder: Builder,
    /// Whether the choice of a boon is on its way.
    has_chosen: bool,
    restart_held_for: f32,
}

impl Seats {
    /// The first has every device.
    pub fn new(sim: &Sim) -> Self {
        let seat = |player| Seat {
            player,
            hand: (player == PlayerId::FIRST).then_some(Hand::Any),
            device: Device::default(),
            steering: Steering::new(player),
            builder: Builder::new(player),
            has_chosen: false,
            restart_held_for: 0.0,
        };
        Self(sim.world().players.ids().map(seat).collect())
    }

    pub fn here(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.iter().filter(|seat| seat.hand.is_some())
    }

    pub fn is_shared(&self) -> bool {
        self.here().count() > 1
    }

    /// Whose the mouse and the touch screen are, or else the first who is here.
    pub fn main(&self) -> &Seat {
        self.here().find(|seat| !matches!(seat.hand, Some(Hand::Pad(_)))).or(self.here().next()).unwrap_or(&self[0])
    }

    pub fn give_out(&mut self, hand_of: impl Fn(PlayerId) -> Option<Hand>) {
        for seat in self.iter_mut().filter(|seat| seat.hand != hand_of(seat.player)) {
            (seat.hand, seat.builder) = (hand_of(seat.player), Builder::new(seat.player));
            seat.steering = Steering::new(seat.player);
        }
    }

    /// Turns each one's input into commands. `may_restart` says whether the night allows it.
    pub fn read(
        &mut self,
        input: &mut Input,
        ui: &mut Ui,
        view: &impl WorldView,
        sim: &Sim,
        settings: &Settings,
        may_restart: bool,
    ) {
        for seat in self.iter_mut() {
            let Some(hand) = seat.hand else { continue };
            input.with_hand(hand, |input| {
                seat.steering.route_pointers(input, ui);
                let controls = &mut Controls { input, bindings: &settings.bindings };
                seat.read(controls, ui, view, sim, fraction(settings.aim_assist));
                seat.read_restart(controls, sim, may_restart, ui.dt);
            });
        }
        self.keep_together(sim);
    }

    /// Call it every frame, after the ticks.
    pub fn follow(&mut self, input: &Input, sim: &Sim) {
        for seat in self.iter_mut() {
            seat.device = seat.hand.map_or(seat.device, |hand| input.device_of(hand));
            seat.has_chosen &= !local_player::boons_offered(sim, seat.player).is_empty();
            seat.builder.follow_selection(sim);
        }
    }

    /// For as long as a menu is up.
    pub fn let_go(&mut self) {
        for seat in self.iter_mut() {
            seat.steering.buffer.let_go();
            seat.restart_held_for = 0.0;
        }
    }

    /// What they ask for in one tick.
    pub fn take(&mut self) -> CommandList {
        self.iter_mut().map(|seat| seat.hand.map_or(Commands::AWAY, |_| seat.steering.buffer.take())).collect()
    }

    /// A tick in which all who are here give this order, and do nothing else.
    pub fn all_ordering(&self, order: Order) -> CommandList {
        let own =
            |seat: &Seat| Commands { order: Some(order), ..Commands::steering(Vec2::ZERO, seat.steering.buffer.aim) };
        self.iter().map(|seat| seat.hand.map_or(Commands::AWAY, |_| own(seat))).collect()
    }

    /// How far the longest hold that restarts the wave has got, up to 1.
    pub fn restart_hold(&self) -> f32 {
        self.iter().map(|seat| seat.restart_held_for / RESTART_HOLD).fold(0.0, f32::max)
    }

    fn keep_together(&mut self, sim: &Sim) {
        let places = self.here().filter_map(|seat| local_player::position(sim, seat.player));
        let (min, max) = places.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        for seat in self.iter_mut() {
            let (Some(at), buffer) = (local_player::position(sim, seat.player), &mut seat.steering.buffer) else {
                continue;
            };
            for walk in [&mut buffer.walk, &mut buffer.stepped] {
                let is_too_far = Vec2::select(walk.cmpgt(Vec2::ZERO), at - min, max - at).cmpge(MOST_APART);
                *walk = Vec2::select(is_too_far, Vec2::ZERO, *walk);
            }
        }
    }
}

impl Seat {
    pub fn is_choosing_boon(&self, sim: &Sim) -> bool {
        self.hand.is_some() && !self.has_chosen && !local_player::boons_offered(sim, self.player).is_empty()
    }

    pub fn choose_boon(&mut self, place: u8) {
        self.steering.buffer.order(Order::ChooseBoon(Some(place)));
        self.has_chosen = true;
    }

    /// `is_over_hud` is of its mouse.
    pub fn cursor(&self, is_over_hud: bool) -> Option<Cursor> {
        let aim = self.steering.crosshair.filter(|_| self.builder.in_hand.is_none());
        self.hand.map(|_| Cursor {
            aim,
            selected: self.builder.selected,
            build: self.builder.plan().filter(|_| !is_over_hud),
        })
    }

    fn read(&mut self, controls: &mut Controls, ui: &mut Ui, view: &impl WorldView, sim: &Sim, aim_assist: f32) {
        let Self { player, steering, builder, .. } = self;
        let is_asked = sim.state().votes.open.is_some_and(|vote| !vote.has_agreed(*player));
        if is_asked && controls.pressed(Action::Cancel) && builder.in_hand.is_none() && builder.selected.is_none() {
            steering.buffer.order(Order::Object);
        }
        builder.read(controls, ui, view, sim, steering);
        steering.read(controls, view, sim, aim_assist, builder.in_hand.is_some());
        if controls.pressed(Action::CallWave) {
            steering.buffer.order(Order::CallWave);
        }
    }

    /// A press is enough after a loss, and to agree with a friend.
    fn read_restart(&mut self, controls: &Controls, sim: &Sim, may_restart: bool, dt: f32) {
        let is_asked = sim.state().votes.open.is_some_and(|vote| vote.proposal == Proposal::RestartWave);
        let is_lost = matches!(sim.world().outcome, Some(Outcome::Lost(_)));
        let is_pressed = may_restart && controls.pressed(Action::RestartWave);
        let is_holding = controls.held(Action::RestartWave) && (self.restart_held_for > 0.0 || is_pressed);
        self.restart_held_for = if is_holding { self.restart_held_for + dt.clamp(1e-4, 0.1) } else { 0.0 };
        if is_pressed && (is_asked || is_lost) || self.restart_held_for >= RESTART_HOLD {
            self.restart_held_for = 0.0;
            self.steering.buffer.order(Order::RestartWave);
        }
    }
}

impl Deref for Seats {
    type Target = [Seat];

    fn deref(&self) -> &[Seat] {
        &self.0
    }
}

impl DerefMut for Seats {
    fn deref_mut(&mut self) -> &mut [Seat] {
        &mut self.0
    }
}
