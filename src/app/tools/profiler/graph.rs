//! The overlay's two charts: a bar for each frame, and the nested stages of one.

use super::FRAMES_SHOWN;
use crate::app::tools::egui_host::theme::{BLOOD, BONE, IRON, LANTERN, MIST, NIGHT, SERIES};
use crate::profile::{Frame, Part, WAITING};
use crate::sim::DT;
use egui::{Align2, Color32, FontId, Mesh, Rect, Sense, Ui, pos2, vec2};

const BUDGET_MS: f32 = DT * 1e3;
const GRAPH_HEIGHT: f32 = 72.0;
const FLAME_HEIGHT: f32 = 18.0;
const LANE_HEIGHT: f32 = 9.0;

pub fn colour(part: Part) -> Color32 {
    match part {
        Part::Simulation => SERIES[1],
        Part::Drawing => SERIES[0],
        Part::Overlay => SERIES[3],
        Part::Other => SERIES[2],
        Part::Unaccounted => BLOOD,
        Part::Waiting => IRON,
    }
}

/// Returns the frame that is clicked or dragged over.
pub fn frames<'a>(
    ui: &mut Ui,
    mut frames: impl Iterator<Item = &'a Frame> + Clone,
    picked: Option<u64>,
) -> Option<&'a Frame> {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), GRAPH_HEIGHT), Sense::click_and_drag());
    let (rect, bar) = (response.rect, response.rect.width() / FRAMES_SHOWN as f32);
    // In whole budgets, so that the scale seldom jumps.
    let most_work = frames.clone().map(|frame| frame.work_ms() as f32).fold(0.0, f32::max);
    let height_of_a_ms = GRAPH_HEIGHT / (BUDGET_MS * (most_work / BUDGET_MS).ceil().clamp(2.0, 6.0));

    let mut bars = Mesh::default();
    bars.add_colored_rect(rect, NIGHT);
    for (index, frame) in frames.clone().enumerate() {
        let (left, mut bottom) = (rect.left() + index as f32 * bar, rect.bottom());
        for (part, ms) in Part::ALL.into_iter().zip(frame.parts_ms) {
            let top = (bottom - ms as f32 * height_of_a_ms).max(rect.top());
            if bottom - top >= 0.25 {
                let fill = if picked == Some(frame.number) { BONE } else { colour(part) };
                bars.add_colored_rect(Rect::from_min_max(pos2(left, top), pos2(left + bar, bottom)), fill);
            }
            bottom = top;
        }
    }
    painter.add(bars);
    let budget = rect.bottom() - BUDGET_MS * height_of_a_ms;
    painter.hline(rect.x_range(), budget, (1.0, LANTERN));
    painter.text(pos2(rect.left() + 3.0, budget), Align2::LEFT_BOTTOM, "16.7 ms", FontId::proportional(13.0), LANTERN);
    response.interact_pointer_pos().and_then(|at| frames.nth(((at.x - rect.left()) / bar) as usize))
}

/// The frame's work from left to right, each stage under the span that holds it. Below those each thread has a lane,
/// which is dark where it waits.
pub fn flames(ui: &mut Ui, frame: &Frame) {
    let rows = frame.spans.iter().map(|span| span.depth + 1).max().unwrap_or(1);
    let top_of_lane = |thread: usize| f32::from(rows) * FLAME_HEIGHT + thread as f32 * LANE_HEIGHT;
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), top_of_lane(frame.threads())), Sense::hover());
    let width_of_a_ms = response.rect.width() / frame.work_ms().max(1e-3) as f32;
    painter.rect_filled(response.rect, 0, NIGHT);
    let (mut part, mut hovered) = (Part::Other, None);
    for span in frame.spans.iter().filter(|span| span.name != WAITING) {
        part = if span.depth == 0 { Part::of(span.name) } else { part };
        let offset =
            vec2((span.start - frame.start).as_secs_f32() * 1e3 * width_of_a_ms, f32::from(span.depth) * FLAME_HEIGHT);
        let rect = Rect::from_min_size(
            response.rect.min + offset,
            vec2((span.ms() as f32 * width_of_a_ms - 1.0).max(0.5), FLAME_HEIGHT - 1.0),
        );
        painter.rect_filled(rect, 0, colour(part));
        if rect.width() > 20.0 {
            let left = rect.left_center() + vec2(2.0, 0.0);
            painter.with_clip_rect(rect).text(left, Align2::LEFT_CENTER, span.name, FontId::proportional(13.0), NIGHT);
        }
        hovered = response.hover_pos().filter(|&at| rect.contains(at)).map(|_| span).or(hovered);
    }
    for stint in &frame.stints {
        let offset = vec2((stint.start - frame.start).as_secs_f32() * 1e3 * width_of_a_ms, top_of_lane(stint.thread));
        let size = vec2(stint.ms() as f32 * width_of_a_ms, LANE_HEIGHT - 2.0);
        painter.rect_filled(Rect::from_min_size(response.rect.min + offset, size), 0, BONE);
    }
    if let Some(span) = hovered {
        response
            .on_hover_ui_at_pointer(|ui| drop(ui.colored_label(MIST, format!("{}: {:.3} ms", span.name, span.ms()))));
    }
}
