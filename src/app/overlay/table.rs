//! The overlay's tables of text. They are painted cell by cell, which costs far less than a widget for each.

use super::graph::colour;
use crate::app::panels::theme::{BONE, LANTERN, MIST};
use crate::profile::{Frame, Part, Spread, StageFigures};
use egui::{Align2, Color32, FontId, Sense, Ui, vec2};

const ROW_HEIGHT: f32 = 14.5;
const CELL_WIDTH: f32 = 56.0;
const INDENT: f32 = 12.0;

pub struct Row {
    pub label: &'static str,
    pub depth: u8,
    pub colour: Color32,
    /// Set from the right edge.
    pub cells: Vec<String>,
}

pub fn show(ui: &mut Ui, rows: &[Row]) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), rows.len() as f32 * ROW_HEIGHT), Sense::hover());
    let font = FontId::proportional(14.0);
    for (index, row) in rows.iter().enumerate() {
        let down = index as f32 * ROW_HEIGHT - 1.0;
        let left = response.rect.left_top() + vec2(f32::from(row.depth) * INDENT, down);
        painter.text(left, Align2::LEFT_TOP, row.label, font.clone(), row.colour);
        for (column, cell) in row.cells.iter().rev().enumerate() {
            let right = response.rect.right_top() + vec2(-(column as f32) * CELL_WIDTH, down);
            painter.text(right, Align2::RIGHT_TOP, cell, font.clone(), row.colour);
        }
    }
}

/// Each part of these frames, with its stages under it and the costliest lit.
pub fn stages<'a>(frames: impl ExactSizeIterator<Item = &'a Frame> + Clone) -> Vec<Row> {
    let figures = |label, depth, colour, ms: Spread| Row {
        label,
        depth,
        colour,
        cells: [ms.mean, ms.p99, ms.max].map(|ms| format!("{ms:.2}")).into(),
    };
    let spread = |ms: &dyn Fn(&Frame) -> f64| Spread::of(&mut frames.clone().map(ms).collect::<Vec<_>>());
    let stages = StageFigures::of(frames.clone());
    let costliest = StageFigures::costliest(&stages).map(|stage| stage.name);

    let heading = Row {
        label: "ms in a frame",
        depth: 0,
        colour: MIST,
        cells: ["mean", "p99", "worst"].map(String::from).into(),
    };
    let mut rows = vec![heading, figures("Whole frame", 0, BONE, spread(&|frame| frame.ms))];
    for part in Part::ALL {
        rows.push(figures(
            label(part),
            0,
            if part == Part::Waiting { MIST } else { colour(part) },
            spread(&|frame| frame.parts_ms[part as usize]),
        ));
        let is_broken_down = !matches!(part, Part::Overlay | Part::Waiting);
        for stage in stages.iter().filter(|stage| stage.part == part && is_broken_down) {
            let shade = if Some(stage.name) == costliest { LANTERN } else { MIST };
            rows.push(figures(stage.name, stage.depth + 1, shade, stage.ms));
        }
    }
    rows.push(Row {
        label: "Costliest stage",
        depth: 0,
        colour: LANTERN,
        cells: costliest.map(String::from).into_iter().collect(),
    });
    rows
}

fn label(part: Part) -> &'static str {
    match part {
        Part::Simulation => "Simulation",
        Part::Drawing => "Drawing",
        Part::Overlay => "This overlay",
        Part::Other => "Other",
        Part::Unaccounted => "Unaccounted for",
        Part::Waiting => "Waiting for the display",
    }
}
