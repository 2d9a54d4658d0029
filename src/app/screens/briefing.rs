//! What a night holds, before it begins.

use super::Go;
use crate::app::Assignment;
use crate::app::hud::Chart;
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::ui::{Rect, Shape};
use crate::app::wording::{capitalised, counted, roman};
use crate::content::{KindId, Level};
use crate::view::is_hostile;

/// An endless night's foes are those of this many waves.
const WAVES_SURVEYED: u32 = 30;

pub struct Briefing {
    assignment: Box<Assignment>,
    chart: Chart,
    foes: Vec<KindId>,
}

impl Briefing {
    pub fn new(assignment: Assignment) -> Self {
        Self { chart: Chart::of(&assignment.level), foes: foes_of(&assignment.level), assignment: Box::new(assignment) }
    }

    pub fn show(&self, shell: &mut Shell) -> Option<Go> {
        let level = &self.assignment.level;
        shell.ui.page("briefing", 0);
        shell.ui.veil(0.55);
        let narrow = shell.ui.is_narrow();
        let title = match self.assignment.chapter() {
            Some(chapter) => format!("{} · {}", roman(chapter + 1), level.name),
            None => level.name.clone(),
        };
        let mut room = shell.ui.dialog(&title, 940.0, if narrow { 800.0 } else { 520.0 });
        let [back, begin] = room.cut_bottom(48.0).middle(520.0, 48.0).columns(12.0);
        room.cut_bottom(10.0);
        self.draw_foes(shell, room.cut_bottom(if narrow { 150.0 } else { 72.0 }), if narrow { 2 } else { 1 });
        room.cut_bottom(8.0);

        let mut plan = if narrow { room.cut_top(room.h * 0.46) } else { room.cut_right(room.w * 0.42) };
        _ = if narrow { room.cut_top(8.0) } else { room.cut_right(24.0) };
        let terms = self.terms(shell);
        shell.ui.text(plan.cut_bottom(28.0), &terms, NOTE.centred().tinted(LANTERN));
        let drawn = self.chart.draw(&shell.ui, plan.inset(3.0), faded(WHITE, shell.ui.opacity));
        shell.ui.outline(Shape::Plaque(drawn.inset(-2.0), 2.0), 1.0, BRASS);
        let style = BODY.sized(21.0);
        let height = shell.ui.paragraph_height(room.w, &level.briefing, style);
        shell.ui.paragraph(room.middle(room.w, height), &level.briefing, style);

        let begins = shell.ui.button(begin, "Begin");
        if shell.ui.button(back, "Back") || shell.ui.wants_back() {
            return Some(Go::Nights);
        }
        begins.then(|| Go::Play(self.assignment.clone()))
    }

    fn terms(&self, shell: &Shell) -> String {
        let Assignment { level, setup, night, .. } = &*self.assignment;
        let best = night.as_ref().and_then(|night| shell.save.progress.best(night, &setup.difficulty));
        let length = match (level.wave_count, best) {
            (Some(waves), _) => counted(waves, "wave"),
            (None, Some(best)) => format!("Endless · best {}", counted(best.waves, "wave")),
            (None, None) => "Endless".into(),
        };
        format!("{length} · {}", capitalised(&setup.difficulty))
    }

    fn draw_foes(&self, shell: &mut Shell, room: Rect, rows: usize) {
        let columns = self.foes.len().div_ceil(rows).clamp(1, (room.w / 78.0) as usize);
        let cells = room.middle(columns as f32 * 110.0, room.h).grid(columns, rows, 4.0);
        // The last to come are the night's own, so they are the ones kept when not all fit.
        for (&kind, mut cell) in self.foes.iter().skip(self.foes.len().saturating_sub(columns * rows)).zip(cells) {
            let look = &self.assignment.level[kind].look;
            shell.ui.text(cell.cut_bottom(20.0), &capitalised(&look.title), NOTE.sized(16.0).centred());
            shell.ui.glow(Shape::Disc(cell.centre(), 0.0), 44.0, faded(MIST, 0.3));
            shell.picture(look, cell.middle(56.0, 50.0), WHITE);
        }
    }
}

/// In the order that they come.
fn foes_of(level: &Level) -> Vec<KindId> {
    let mut foes = Vec::new();
    let waves = 1..=level.wave_count.unwrap_or(WAVES_SURVEYED).min(WAVES_SURVEYED);
    for group in waves.flat_map(|wave| level.batches(wave)).map(|batch| &level[batch.group]) {
        if is_hostile(level, group) && !foes.contains(&group.kind) {
            foes.push(group.kind);
        }
    }
    foes
}
