//! What each of our weapons did with its rounds, a page at a time.

use crate::app::ui::theme::*;
use crate::app::ui::{Rect, Ui};
use crate::app::wording::{abridged, amount, capitalised};
use crate::sim::{Sim, WeaponTally};

const ROW: f32 = 25.0;
/// Two of headings and one of totals.
const OTHER_ROWS: usize = 3;
const MOST_ROWS: usize = 9;
/// Each with its share of the table's width; the names have the rest.
const COLUMNS: [(&str, f32); 6] =
    [("Fired", 0.11), ("Wasted", 0.135), ("Fired", 0.125), ("Dealt", 0.115), ("Shrugged", 0.165), ("Overkill", 0.145)];
const ROUND_COLUMNS: usize = 2;

pub struct WeaponTable {
    /// The most damaging first.
    rows: Vec<(String, [f64; 6])>,
    page: usize,
}

impl WeaponTable {
    pub fn of(sim: &Sim) -> Self {
        let tallies = sim.level().weapons.iter().zip(&sim.world().tally.weapons);
        let mut ours: Vec<_> = tallies.filter(|(_, tally)| tally.ours).collect();
        ours.sort_by(|a, b| b.1.dealt.total_cmp(&a.1.dealt));
        let rows = ours.into_iter().map(|(weapon, tally)| (capitalised(&weapon.look.title), figures(tally))).collect();
        Self { rows, page: 0 }
    }

    /// The height that it would like.
    pub fn height(&self) -> f32 {
        if self.rows.is_empty() { 0.0 } else { (self.rows.len().min(MOST_ROWS) + OTHER_ROWS) as f32 * ROW }
    }

    pub fn show(&mut self, ui: &mut Ui, mut room: Rect) {
        let per_page = ((room.h / ROW + 0.01) as usize).saturating_sub(OTHER_ROWS);
        if self.rows.is_empty() || per_page == 0 {
            return;
        }
        let pages = self.rows.len().div_ceil(per_page);
        let corner = draw_headings(ui, room.cut_top(2.0 * ROW));
        if pages > 1 && ui.button(corner, &format!("Page {}/{pages}", self.page % pages + 1)) {
            self.page += 1;
        }
        let write = if ui.is_narrow() { abridged } else { amount };
        let shown = self.rows.iter().skip(self.page % pages * per_page).take(per_page);
        for (place, (name, figures)) in shown.enumerate() {
            draw_row(ui, room.cut_top(ROW), name, figures.map(write), BONE, if place % 2 == 0 { 0.16 } else { 0.0 });
        }
        let totals: [f64; 6] = std::array::from_fn(|column| self.rows.iter().map(|(_, figures)| figures[column]).sum());
        draw_row(ui, room.cut_top(ROW), "In all", totals.map(write), LANTERN, 0.3);
    }
}

fn figures(tally: &WeaponTally) -> [f64; 6] {
    [tally.rounds as f64, tally.wasted as f64, tally.fired, tally.dealt, tally.shrugged, tally.overkill]
}

/// Returns the free corner over the names.
fn draw_headings(ui: &mut Ui, rect: Rect) -> Rect {
    let (corner, columns) = split(rect);
    for (label, group) in [("Rounds", &columns[..ROUND_COLUMNS]), ("Damage", &columns[ROUND_COLUMNS..])] {
        let left = group[0].x + 8.0;
        let mut span = Rect::new(left, rect.y, group[group.len() - 1].right() - left, ROW);
        ui.block(span.cut_bottom(1.0), faded(BRASS, 0.6));
        ui.text(span, label, HEADING.sized(16.0).centred().tinted(MIST));
    }
    draw_row(ui, { rect }.cut_bottom(ROW), "", COLUMNS.map(|(name, _)| name.into()), MIST, 0.0);
    Rect::new(rect.x, rect.y + 6.0, corner.w.min(130.0), 38.0)
}

fn draw_row(ui: &mut Ui, rect: Rect, name: &str, cells: [String; 6], color: Color, shade: f32) {
    let (style, (first, columns)) = (BODY.sized(if ui.is_narrow() { 15.0 } else { 18.0 }).tinted(color), split(rect));
    ui.block(rect, faded(IRON, shade));
    ui.text(first, name, style);
    for (text, column) in cells.iter().zip(columns) {
        ui.text(Rect { x: column.x + 6.0, w: column.w - 6.0, ..column }, text, style.right());
    }
}

fn split(row: Rect) -> (Rect, [Rect; 6]) {
    let mut row = row.pad(5.0, 0.0);
    let width = row.w;
    let name = row.cut_left(width * (1.0 - COLUMNS.iter().map(|(_, share)| share).sum::<f32>()));
    (name, COLUMNS.map(|(_, share)| row.cut_left(width * share)))
}
