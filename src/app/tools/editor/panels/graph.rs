//! The night at a glance: a bar for each wave's count and a line for its health. A click picks the wave.

use crate::app::tools::editor::context::{PanelContext, Selection};
use crate::app::tools::editor::document::Draft;
use crate::app::tools::editor::schedule;
use crate::app::tools::egui_host::theme::{EMBER, IRON, LANTERN, MIST, NIGHT, SERIES};
use crate::app::ui::format::amount;
use egui::{Align, Align2, FontId, Layout, Rect, RichText, Sense, Shape, Ui, pos2, vec2};

/// Of a longer night, this many waves round the selected one.
const MOST_BARS: u32 = 60;
const COUNT: egui::Color32 = SERIES[0];
const HEALTH: egui::Color32 = SERIES[1];

pub fn show(ui: &mut Ui, editor: &mut PanelContext) {
    let (level, total) = (&editor.draft.level, schedule::waves_shown(editor.json()));
    let first = editor.selection.wave.saturating_sub(MOST_BARS / 2).min(total.saturating_sub(MOST_BARS)) + 1;
    let waves = (first..=total).take(MOST_BARS as usize).map(|wave| (wave, totals(editor.draft, wave)));
    let waves = Vec::from_iter(waves);
    let known = waves.iter().filter_map(|&(_, totals)| Some(totals?[1]));
    let most = known.fold((1.0_f64, 1.0_f64), |most, it| (most.0.max(it.0), most.1.max(it.1)));

    ui.horizontal(|ui| {
        ui.label(RichText::new("Waves").heading());
        ui.label(RichText::new("count").small().color(COUNT));
        ui.label(RichText::new("health").small().color(HEALTH));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if editor.button(ui, "+ Wave", "Add a wave at the end, like the last") {
                let is_endless = editor.json()["wave_count"] == "endless";
                let last = if is_endless { level.waves.len() as u32 } else { total };
                editor.edits.extend(schedule::copy_wave(editor.json(), last));
                *editor.selection = Selection::wave(last + 1);
            }
        });
    });
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
    let (frame, font) = (response.rect, FontId::proportional(13.0));
    painter.rect_filled(frame, 2, NIGHT);
    let plot = Rect::from_min_max(frame.min + vec2(4.0, 22.0), frame.max - vec2(4.0, 18.0));
    let step = plot.width() / waves.len().max(5) as f32;
    let height = |share: f64| plot.bottom() - plot.height() * share as f32;
    let mut line = Vec::new();
    for (place, &(wave, totals)) in waves.iter().enumerate() {
        let x = plot.left() + step * (place as f32 + 0.5);
        let column = Rect::from_x_y_ranges(x - step / 2.0..=x + step / 2.0, frame.y_range());
        let is_selected = wave == editor.selection.wave;
        if is_selected {
            painter.rect_filled(column, 2, EMBER.gamma_multiply(0.7));
        }
        if response.hover_pos().is_some_and(|at| column.contains(at)) {
            painter.rect_filled(column, 2, IRON.gamma_multiply(0.3));
            let figures = format!("Wave {wave}: {}", figures(editor.draft, wave));
            if response.clone().on_hover_text_at_pointer(figures).clicked() {
                *editor.selection = Selection::wave(wave);
            }
        }
        if let Some([low, high]) = totals {
            // The faint part of a bar, and the stroke through a point, are what depends on the draw.
            for (count, strength) in [(high.0, 0.25), (low.0, if is_selected { 0.85 } else { 0.4 })] {
                let bar =
                    Rect::from_x_y_ranges(x - step * 0.3..=x + step * 0.3, height(count / most.0)..=plot.bottom());
                painter.rect_filled(bar, 1, COUNT.gamma_multiply(strength));
            }
            painter.vline(x, height(high.1 / most.1)..=height(low.1 / most.1), (2.0, HEALTH));
            line.push(pos2(x, height(low.1.midpoint(high.1) / most.1)));
        }
        let problem_colour = editor.problem_colour(&schedule::wave_path(wave));
        if step > 16.0 || wave.is_multiple_of(5) || problem_colour.is_some() {
            let colour = problem_colour.unwrap_or(if is_selected { LANTERN } else { MIST });
            painter.text(pos2(x, frame.bottom() - 1.0), Align2::CENTER_BOTTOM, wave, font.clone(), colour);
        }
    }
    painter.hline(plot.x_range(), plot.top(), (1.0, IRON.gamma_multiply(0.5)));
    painter.extend(line.iter().map(|&at| Shape::circle_filled(at, (step * 0.25).min(3.5), HEALTH)));
    painter.line(line, (2.0, HEALTH));
    if editor.draft.has_errors() {
        let words = if editor.draft.has_loaded { "As it was before the errors" } else { "Mend the errors to see it" };
        painter.text(plot.center_top() - vec2(0.0, 3.0), Align2::CENTER_BOTTOM, words, font, MIST);
        return;
    }
    painter.text(plot.left_top() + vec2(2.0, -3.0), Align2::LEFT_BOTTOM, amount(most.0), font.clone(), COUNT);
    painter.text(plot.right_top() - vec2(2.0, 3.0), Align2::RIGHT_BOTTOM, amount(most.1), font, HEALTH);
}

fn totals(draft: &Draft, wave: u32) -> Option<[(f64, f64); 2]> {
    draft.has_loaded_wave(wave).then(|| schedule::totals(&draft.level, wave))
}

/// A wave's totals in words.
pub fn figures(draft: &Draft, wave: u32) -> String {
    let range =
        |low: f64, high: f64| if low == high { amount(low) } else { format!("{} to {}", amount(low), amount(high)) };
    match totals(draft, wave) {
        _ if draft.has_errors() => "no totals until the errors are mended".into(),
        Some([low, high]) => format!("{} actors · {} health", range(low.0, high.0), range(low.1, high.1)),
        None => String::new(),
    }
}
