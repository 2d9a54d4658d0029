//! What each of our weapons did with its rounds, a page at a time.

use crate::app::ui::format::{abridged, amount, capitalised};
use crate::app::ui::theme::{BODY, BONE, BRASS, Color, HEADING, IRON, LANTERN, MIST, faded};
use crate::app::ui::{Rect, Ui};
use crate::sim::{Sim, WeaponStats};
use std::ops::Range;

const ROW: f32 = 25.0;
/// Two of headings and one of totals.
const OTHER_ROWS: usize = 3;
const MOST_ROWS: usize = 9;
/// Each with its share of the whole table's width; the names have the rest.
const COLUMNS: [(&str, f32); 6] =
    [("Fired", 0.11), ("Wasted", 0.135), ("Fired", 0.125), ("Dealt", 0.115), ("Shrugged", 0.165), ("Overkill", 0.145)];
const NAMES: f32 = 0.205;

/// A heading, and the columns under it.
type Group = (&'static str, Range<usize>);
const GROUPS: &[Group] = &[("Rounds", 0..2), ("Damage", 2..6)];

pub struct WeaponTable {
    /// The most damaging first.
    rows: Vec<(String, [f64; 6])>,
    page: usize,
}

impl WeaponTable {
    pub fn of(sim: &Sim) -> Self {
        let tallies = sim.level().weapons.iter().zip(&sim.world().stats.weapons);
        let mut ours: Vec<_> = tallies.filter(|(_, stats)| stats.ours).collect();
        ours.sort_by(|a, b| b.1.dealt.total_cmp(&a.1.dealt));
        let rows = ours.into_iter().map(|(weapon, stats)| (capitalised(&weapon.look.title), figures(stats))).collect();
        Self { rows, page: 0 }
    }

    /// The height that it would like.
    pub fn height(&self, ui: &Ui) -> f32 {
        let rows = if self.rows.is_empty() { 0 } else { self.rows.len().min(MOST_ROWS) + OTHER_ROWS };
        (rows * tables(ui).len()) as f32 * ROW
    }

    pub fn show(&mut self, ui: &mut Ui, room: Rect) {
        let tables = tables(ui);
        let per_page = ((room.h / ROW + 0.01) as usize / tables.len()).saturating_sub(OTHER_ROWS);
        if self.rows.is_empty() || per_page == 0 {
            return;
        }
        let pages = self.rows.len().div_ceil(per_page);
        let corner = Rect::new(room.x, room.y + 6.0, if ui.is_narrow() { 110.0 } else { 130.0 }, 38.0);
        if pages > 1 && ui.button(corner, &format!("Page {}/{pages}", self.page % pages + 1)) {
            self.page += 1;
        }
        let write = if ui.is_narrow() { abridged } else { amount };
        let shown = self.rows.iter().skip(self.page % pages * per_page).take(per_page);
        let totals: [f64; 6] = std::array::from_fn(|column| self.rows.iter().map(|(_, figures)| figures[column]).sum());
        for (mut room, groups) in room.grid(1, tables.len(), 0.0).zip(tables) {
            draw_headings(ui, room.cut_top(ROW), groups);
            draw_row(ui, room.cut_top(ROW), groups, "", COLUMNS.map(|(name, _)| name.into()), MIST);
            for (place, (name, figures)) in shown.clone().enumerate() {
                let row = room.cut_top(ROW);
                ui.block(row, faded(IRON, if place % 2 == 0 { 0.16 } else { 0.0 }));
                draw_row(ui, row, groups, name, figures.map(write), BONE);
            }
            let row = room.cut_top(ROW);
            ui.block(row, faded(IRON, 0.3));
            draw_row(ui, row, groups, "In all", totals.map(write), LANTERN);
        }
    }
}

/// Six columns cannot be read on an upright phone, so there each group is a table of its own.
fn tables(ui: &Ui) -> std::slice::Chunks<'static, Group> {
    GROUPS.chunks(if ui.is_narrow() { 1 } else { GROUPS.len() })
}

fn figures(stats: &WeaponStats) -> [f64; 6] {
    [stats.shots as f64, stats.wasted as f64, stats.fired, stats.dealt, stats.shrugged, stats.overkill]
}

fn draw_headings(ui: &mut Ui, row: Rect, groups: &[Group]) {
    let (_, columns) = split(row, groups);
    for (label, group) in groups {
        let left = columns[group.start].x + 8.0;
        let mut span = Rect::new(left, row.y, columns[group.end - 1].right() - left, ROW);
        ui.block(span.cut_bottom(1.0), faded(BRASS, 0.6));
        ui.text(span, label, HEADING.sized(17.0).centred().tinted(MIST));
    }
}

fn draw_row(ui: &mut Ui, row: Rect, groups: &[Group], name: &str, cells: [String; 6], color: Color) {
    let (style, (first, columns)) =
        (BODY.sized(if ui.is_narrow() { 17.0 } else { 18.0 }).tinted(color), split(row, groups));
    ui.text(first, name, style);
    for (text, column) in cells.iter().zip(columns).filter(|(_, column)| column.w > 0.0) {
        ui.text(Rect { x: column.x + 6.0, w: column.w - 6.0, ..column }, text, style.right());
    }
}

/// The name's place and each column's. One that is in none of the groups has no width.
fn split(row: Rect, groups: &[Group]) -> (Rect, [Rect; 6]) {
    let is_shown = |column| groups.iter().any(|(_, group)| group.contains(&column));
    let shares: [f32; 6] = std::array::from_fn(|column| if is_shown(column) { COLUMNS[column].1 } else { 0.0 });
    let mut row = row.pad(5.0, 0.0);
    let width = row.w / (NAMES + shares.iter().sum::<f32>());
    (row.cut_left(width * NAMES), shares.map(|share| row.cut_left(width * share)))
}
