//! What the HUD is shown, and what it answers with. It changes nothing in the game itself.

use crate::app::input::{Action, Device};
use crate::app::playing::{Seat, Seats, local_player};
use crate::app::save::Settings;
use crate::app::ui::Ui;
use crate::content::{Area, KindId};
use crate::net::Roster;
use crate::play::Session;
use crate::sim::{Order, Sim};
use glam::{Vec2, vec2};

#[derive(Clone, Copy)]
pub struct HudState<'a> {
    pub sim: &'a Sim,
    pub settings: &'a Settings,
    /// The one that this part of the HUD is for, among all.
    pub seat: &'a Seat,
    pub seats: &'a Seats,
    pub session: &'a Session,
    /// For a night over a network, which cannot be hurried.
    pub room: Option<Roster>,
    /// The part of the world that is on screen.
    pub visible: Area,
    pub is_fast: bool,
    /// A bot needs no buttons and no hints.
    pub is_human: bool,
}

impl HudState<'_> {
    /// What to press for it on this device; empty for touch.
    pub fn prompt(&self, action: Action, device: Device) -> String {
        self.settings.bindings.prompt(action, device)
    }

    /// In points.
    pub fn warden_on(&self, ui: &Ui) -> Option<Vec2> {
        let (Area { min, max }, window) = (self.visible, vec2(ui.screen.w, ui.screen.h) + ui.docked / ui.scale);
        local_player::position(self.sim, self.seat.player).map(|at| (at - min) / (max - min) * window)
    }
}

/// A button of the HUD that was pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HudRequest {
    Pause,
    ToggleFastForward,
    ToggleWholeMap,
    NextGun,
    Dash,
    /// Takes this tower in hand, or puts it back.
    ToggleTower(KindId),
    /// Closes the tower's panel.
    Deselect,
    /// Opens the choice among the selected tower's upgrades.
    OfferBranches,
    /// Builds the tower in hand.
    Build,
    Order(Order),
}
