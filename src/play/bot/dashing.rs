//! What a warden's dash does, read from its buffs, and when that is worth a dash that no blow has forced.

use glam::Vec2;

use super::context::BotContext;
use super::perception::{Perception, is_precious};
use crate::content::{Action, Occasion};
use crate::sim::Status;

/// It hurries to a goal that is further off than this many dashes.
const FAR: f32 = 2.5;
/// What it leaves behind is of use with foes this near, unless that has a gun which reaches further.
const LEAVING_RANGE: f32 = 3.5;

#[derive(Clone, Copy, Default)]
pub(super) struct DashStyle {
    /// Tiles that it runs.
    pub run: f32,
    /// Tiles that it first jumps, through anything.
    pub blink: f32,
    /// How far round its start it hurts foes, and friends.
    strikes: f32,
    endangers: f32,
    /// With foes this near, it leaves or gains something that is of use.
    helps: f32,
}

impl DashStyle {
    /// `None` unless the warden could dash now.
    pub fn when_ready(ctx: BotContext) -> Option<DashStyle> {
        let (level, world) = (ctx.level, ctx.sim.world());
        let control = level[world.actors.tags.kind[ctx.row]].control.as_ref()?;
        let dash = control.dash.filter(|_| ctx.player.dash_ready_at <= world.clock)?;
        let mut style = DashStyle { run: dash.speed * dash.seconds, ..DashStyle::default() };
        for action in ctx.buffs().into_iter().flat_map(|buff| &buff.reactions[Occasion::Dash as usize]) {
            match *action {
                Action::Teleport(tiles) => style.blink += tiles,
                Action::Blast(weapon) => {
                    style.strikes = style.strikes.max(level[weapon].splash);
                    style.endangers = style.endangers.max(level[weapon].splash_on_friends());
                }
                Action::Volley(weapon) => style.strikes = style.strikes.max(level[weapon].range),
                Action::Sound(_) | Action::Say { .. } => {}
                Action::Spawn { kind, .. } if let Some(gun) = &level[kind].gun => {
                    style.helps = style.helps.max(level[gun.weapon].range).max(LEAVING_RANGE);
                }
                _ => style.helps = style.helps.max(LEAVING_RANGE),
            }
        }
        Some(style)
    }

    pub fn length(self) -> f32 {
        self.blink + self.run
    }

    /// Whether a dash from here would hurt a friend who must not be.
    pub fn is_reckless(self, ctx: BotContext, perception: &Perception) -> bool {
        let is_caught = |row: usize| ctx.sim.world().actors.body.at[row].distance(ctx.at) < self.endangers + 1.0;
        self.endangers > 0.0 && perception.friends.iter().any(|it| is_precious(ctx, it.row) && is_caught(it.row))
    }

    /// Whether there are foes enough, and near enough, for what it does.
    pub fn would_tell(self, perception: &Perception) -> bool {
        let within = |range: f32| perception.foes.iter().take_while(|foe| foe.distance < range).count();
        within(self.strikes) >= 2 || within(self.helps) >= 1
    }

    /// Whether it has far to go, and nobody to leave behind or to run into.
    pub fn would_hurry(self, ctx: BotContext, perception: &Perception, goal: Option<Vec2>) -> bool {
        goal.is_some_and(|goal| goal.distance(ctx.at) > FAR * self.length())
            && self.length() > 1.0
            && perception.foes.first().is_none_or(|foe| foe.distance > 2.0 * self.length())
            && !perception.friends.iter().any(|it| is_precious(ctx, it.row) && is_following(ctx, it.row))
    }
}

fn is_following(ctx: BotContext, row: usize) -> bool {
    ctx.sim.world().actors.tags.status[row].contains(Status::FOLLOWING)
}
