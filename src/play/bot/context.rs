//! The game as one of the bot's decisions sees it.

use glam::Vec2;

use super::skill::Limits;
use crate::content::{Buff, Holder, Level};
use crate::sim::{Player, PlayerId, Sim, Tick};

#[derive(Clone, Copy)]
pub(super) struct BotContext<'a> {
    pub sim: &'a Sim,
    pub level: &'a Level,
    pub limits: &'a Limits,
    pub id: PlayerId,
    pub player: &'a Player,
    /// The warden's row, and where it stands.
    pub row: usize,
    pub at: Vec2,
    pub now: Tick,
}

impl<'a> BotContext<'a> {
    /// The boons and curses that the warden has, or every tower.
    pub fn held_by(&self, holder: Holder) -> Vec<&'a Buff> {
        let held = self.player.boons.iter().chain(&self.sim.world().players.curses);
        held.map(|&buff| &self.level[buff]).filter(|buff| buff.holder() == holder).collect()
    }

    /// The warden's boons, curses and traits.
    pub fn buffs(&self) -> Vec<&'a Buff> {
        let (level, mut buffs) = (self.level, self.held_by(Holder::Warden));
        buffs.extend(level[self.sim.world().actors.tags.kind[self.row]].traits.iter().map(|&buff| &level[buff]));
        buffs
    }

    pub fn is_on_screen(&self, at: Vec2) -> bool {
        (at - self.at).abs().cmple(self.limits.sight.into()).all()
    }
}
