//! The wave under way and its goal, or the one to come, the button that calls it, and the bosses' health.

use super::GAP;
use super::status::{SHIELD_BAR, draw_shield};
use crate::app::input::Action;
use crate::app::playing::{HudRequest, HudState};
use crate::app::ui::format::{capitalised, clock, counted, grouped};
use crate::app::ui::theme::{BODY, BONE, Color, HEADING, LANTERN, NIGHT, NOTE, faded, mix, rgb};
use crate::app::ui::{Rect, Ui};
use crate::content::KindId;
use crate::sim::{ActorId, DT, Order, Sim, Status, TICKS_PER_SECOND, WavePhase};
use crate::view::{Palette, Shield};

const WIDTH: f32 = 360.0;
const PREVIEW_CELL: f32 = 66.0;
/// A countdown turns to a warning for this many of its last seconds.
const LAST_SECONDS: u32 = 10;

pub fn draw(ui: &mut Ui, state: &HudState, column: &mut Rect) -> Option<HudRequest> {
    let (level, world) = (state.sim.level(), state.sim.world());
    let number = world.waves.number;
    let title = match level.wave_count {
        Some(0) => "No waves".into(),
        Some(count) => format!("Wave {number} of {count}"),
        None => format!("Wave {number}"),
    };
    let is_waiting = matches!(world.waves.phase, WavePhase::Countdown(_) | WavePhase::AwaitingCall);
    let goal = level.wave(number).filter(|_| world.waves.phase == WavePhase::Fighting).map_or("", |wave| &wave.goal);
    let goal_style = BODY.sized(18.0).centred();
    let goal_height = ui.paragraph_height(column.w.min(WIDTH) - 24.0, goal, goal_style).min(46.0);
    let height = if is_waiting { 78.0 } else { 44.0 + goal_height };
    let plate = column.cut_top(height).middle(WIDTH, height);
    column.cut_top(4.0);
    ui.plate(plate);
    let mut room = plate.pad(12.0, 5.0);
    let mut top = room.cut_top(28.0);
    let status = top.cut_right(top.w * 0.5);
    ui.text(top, &title, HEADING.sized(20.0).tinted(LANTERN));
    if is_waiting {
        draw_preview(ui, state.sim, number, room);
    }
    ui.paragraph(room.cut_bottom(goal_height), goal, goal_style);
    let calls =
        is_waiting && state.is_human && state.sim.state().votes.open.is_none() && draw_call_button(ui, state, column);
    let mut style = BODY.sized(18.0).right();
    let words = match world.waves.phase {
        WavePhase::Countdown(start) => format!("in {} s", (start.saturating_sub(world.clock) as f32 * DT).ceil()),
        WavePhase::AwaitingCall => "awaits your call".into(),
        WavePhase::Fighting if let Some(end) = world.waves.ends_at(level) => {
            let (whole, left) = (end - world.waves.began_at, end.saturating_sub(world.clock));
            ui.gauge(room.cut_top(5.0), left as f32 / whole.max(1) as f32, 0.0, LANTERN);
            let seconds = left.div_ceil(TICKS_PER_SECOND);
            style = style.sized(24.0).tinted(if seconds <= LAST_SECONDS { rgb(ui.palette.warning) } else { BONE });
            clock(seconds)
        }
        WavePhase::Fighting => {
            let (whole, left) = (world.waves.total(level), world.waves.remaining(level));
            ui.gauge(room.cut_top(5.0), left as f32 / whole.max(1) as f32, 0.0, rgb(ui.palette.hostile));
            format!("{} left", grouped(left))
        }
        WavePhase::Done if world.counts.hostiles > 0 => counted(world.counts.hostiles, "foe") + " left",
        WavePhase::Done if !world.counts.hostages.is_empty() => "Save the mourners".into(),
        WavePhase::Done => String::new(),
    };
    ui.text(status, &words, style);
    calls.then_some(HudRequest::Order(Order::CallWave))
}

fn draw_call_button(ui: &mut Ui, state: &HudState, column: &mut Rect) -> bool {
    let label = match state.sim.early_bonus() {
        0 => "Call the wave".into(),
        bonus => format!("Call now for +{}", grouped(bonus)),
    };
    let (button, key) = (column.cut_top(38.0).middle(210.0, 38.0), state.prompt(Action::CallWave, ui.device));
    column.cut_top(GAP);
    ui.hud_button(button, &label, &key, LANTERN)
}

fn draw_preview(ui: &mut Ui, sim: &Sim, wave: u32, room: Rect) {
    let level = sim.level();
    let mut kinds: Vec<(KindId, u64)> = Vec::new();
    for batch in sim.batches(wave).filter(|batch| batch.count > 0) {
        let kind = level[batch.group].kind;
        match kinds.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, count)) => *count += u64::from(batch.count),
            None => kinds.push((kind, batch.count.into())),
        }
    }
    kinds.sort_by_key(|&(kind, _)| !level[kind].look.boss);
    let (style, most) = (BODY.sized(17.0), kinds.iter().map(|&(_, count)| count).max().unwrap_or(0));
    let width = PREVIEW_CELL.max(PREVIEW_CELL / 2.0 + ui.text_width(&grouped(most), style) + 6.0);
    let shown = kinds.len().min((room.w / width) as usize + 1);
    let cells = room.middle(shown as f32 * width, room.h).grid(shown, 1, 2.0);
    for (place, (&(kind, count), mut cell)) in kinds.iter().zip(cells).enumerate() {
        if place + 1 == shown && kinds.len() > shown {
            return ui.text(cell, &format!("+{}", kinds.len() - place), NOTE.centred());
        }
        let traits = level[kind].traits.iter().map(|&buff| &level[buff].look);
        ui.picture_with_badges(&level[kind].look, traits, cell.cut_left(cell.w.min(PREVIEW_CELL) * 0.5).pad(0.0, 2.0));
        ui.text(cell.shifted(3.0, 0.0), &grouped(count), style);
    }
}

pub fn draw_bosses(ui: &mut Ui, sim: &Sim, bosses: [Option<ActorId>; 2], column: &mut Rect, flashes: bool) {
    let world = sim.world();
    for row in bosses.into_iter().filter_map(|id| world.actors.row(id?)) {
        if let Some(shield) = Shield::of(sim, row) {
            draw_shield(ui, column.cut_top(SHIELD_BAR).middle(560.0, SHIELD_BAR).pad(22.0, 0.0), shield, flashes);
        }
        let bar = column.cut_top(28.0).middle(560.0, 24.0).pad(10.0, 0.0);
        let name = capitalised(&sim.level()[world.actors.tags.kind[row]].look.title);
        let share = world.actors.health.left(row) / world.actors.health.max[row].max(1e-3);
        let color = side_color(ui.palette, sim, row);
        ui.gauge(bar, share, 0.0, mix(color, NIGHT, 0.3));
        // A notch for each phase that is still to come.
        let kinds = [world.actors.record.born_as[row], world.actors.tags.kind[row]];
        for phase in kinds.iter().flat_map(|&kind| &sim.level()[kind].phases).filter(|phase| phase.below < share) {
            let mut notch = Rect { x: bar.x + bar.w * phase.below - 1.0, w: 2.0, ..bar };
            ui.block(notch.cut_top(5.0), faded(BONE, 0.9));
            ui.block(notch.cut_bottom(5.0), faded(BONE, 0.9));
        }
        ui.text(bar.pad(12.0, 0.0), &name, HEADING.sized(19.0).centred());
        for x in [bar.x, bar.right()] {
            ui.jewel(glam::vec2(x, bar.centre().y), 9.0);
        }
    }
}

pub fn side_color(palette: Palette, sim: &Sim, row: usize) -> Color {
    let is_hostile = sim.world().actors.tags.status[row].contains(Status::HOSTILE);
    rgb(if is_hostile { palette.hostile } else { palette.friend })
}
