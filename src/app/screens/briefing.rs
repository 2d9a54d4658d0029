//! What a night holds, before it begins.

use super::Request;
use crate::app::exhibits::warden_title;
use crate::app::playing::RunSettings;
use crate::app::save::{Journal, Progress, Save};
use crate::app::ui::format::{capitalised, counted, grouped, roman};
use crate::app::ui::theme::{BODY, LANTERN, MIST, NOTE, WHITE, faded};
use crate::app::ui::{MapThumbnail, Rect, Shape, Ui};
use crate::content::{KindId, Level, VigilPlan};
use crate::sim::Carried;

/// An endless night's enemies are those of this many waves.
const WAVES_LISTED: u32 = 30;

pub struct Briefing {
    /// Whether it came by a dropped file or a link, and so perhaps in the middle of a fight.
    pub is_unasked: bool,
    pub run: Box<RunSettings>,
    thumbnail: MapThumbnail,
    enemies: Vec<KindId>,
}

impl Briefing {
    pub fn new(run: RunSettings) -> Self {
        let (thumbnail, enemies) = (MapThumbnail::of(&run.level), enemies_of(&run.level));
        Self { is_unasked: false, thumbnail, enemies, run: Box::new(run) }
    }

    pub fn unasked(run: RunSettings) -> Self {
        Self { is_unasked: true, ..Self::new(run) }
    }

    pub fn show(&mut self, ui: &mut Ui, Save { progress, journal, .. }: &Save) -> Option<Request> {
        let (level, wardens) = (self.run.level.clone(), self.wardens(journal));
        if self.is_unasked {
            ui.interrupting_page("briefing");
        } else {
            ui.page("briefing", 0);
        }
        ui.dim_background(0.55);
        let narrow = ui.is_narrow();
        let title = match self.run.chapter().filter(|&chapter| chapter > 0 || self.run.next_night().is_some()) {
            Some(chapter) => format!("{} · {}", roman(chapter + 1), level.name),
            None => level.name.clone(),
        };
        let mut room = ui.dialog(&title, 940.0, if narrow { 800.0 } else { 520.0 });
        let (count, rows) = if wardens.len() > 1 { (3, if narrow { 2 } else { 1 }) } else { (2, 1) };
        let foot = room.cut_bottom(rows as f32 * 60.0 - 12.0);
        let buttons: Vec<_> = foot.middle(count as f32 * 260.0, foot.h).shared_by(count, rows, 12.0).collect();
        let (back, begin) = (buttons[count - 2], buttons[count - 1]);
        room.cut_bottom(10.0);
        self.draw_enemies(ui, room.cut_bottom(if narrow { 150.0 } else { 72.0 }), if narrow { 2 } else { 1 });
        room.cut_bottom(8.0);

        let mut plan = if narrow { room.cut_top(room.h * 0.46) } else { room.cut_right(room.w * 0.42) };
        _ = if narrow { room.cut_top(8.0) } else { room.cut_right(24.0) };
        let summary = self.summary(progress);
        ui.text(plan.cut_bottom(28.0), &summary, NOTE.centred().tinted(LANTERN));
        self.thumbnail.draw_framed(ui, plan);
        if let Some(brought) = brought(&self.run.setup.carried) {
            ui.text(room.cut_bottom(28.0), &brought, NOTE.tinted(LANTERN));
        }
        ui.paragraph_in_middle(room, &level.briefing, BODY.sized(21.0));

        let begins = ui.button(begin, "Begin");
        if ui.button(back, "Back") || ui.wants_back() {
            return Some(Request::Back);
        }
        if wardens.len() > 1 {
            self.choose_warden(ui, buttons[0], &wardens);
        }
        begins.then(|| Request::Play(self.run.clone()))
    }

    /// Those that may play it: the night's own, which has no name here, and each that a feat has opened.
    fn wardens(&self, journal: &Journal) -> Vec<Option<String>> {
        let (level, plan) = (&self.run.level, VigilPlan::built_in());
        let has_choice = self.run.is_journaled()
            && self.run.setup.players == 1
            && level.place.iter().any(|placed| level[placed.kind].control.is_some());
        let open = plan.wardens().iter().filter(|name| has_choice && journal.lock_on(name).is_none());
        [None].into_iter().chain(open.cloned().map(Some)).collect()
    }

    /// A button that turns to the next.
    fn choose_warden(&mut self, ui: &mut Ui, button: Rect, wardens: &[Option<String>]) {
        let chosen = self.run.setup.wardens.first();
        if ui.button_with_note(button, "Change Warden", &warden_title(chosen.map_or("warden", |name| name))) {
            let next = wardens.iter().position(|warden| warden.as_ref() == chosen).map_or(0, |place| place + 1);
            self.run.setup.wardens = Vec::from_iter(wardens[next % wardens.len()].clone());
        }
    }

    fn summary(&self, progress: &Progress) -> String {
        let RunSettings { level, setup, night, .. } = &*self.run;
        let best = night.as_ref().and_then(|night| progress.best(night, &setup.difficulty));
        let length = match (level.wave_count, best) {
            (Some(waves), _) => counted(waves, "wave"),
            (None, Some(best)) => format!("Endless · best {}", counted(best.waves, "wave")),
            (None, None) => "Endless".into(),
        };
        let players = if setup.players > 1 { format!(" · {} wardens", setup.players) } else { String::new() };
        format!("{length} · {}{players}", capitalised(&setup.difficulty))
    }

    fn draw_enemies(&self, ui: &mut Ui, room: Rect, rows: usize) {
        let columns = self.enemies.len().div_ceil(rows).clamp(1, (room.w / 78.0) as usize);
        let cells = room.middle(columns as f32 * 110.0, room.h).grid(columns, rows, 4.0);
        // The last to come are the night's own, so they are the ones kept when not all fit.
        for (&kind, mut cell) in self.enemies.iter().skip(self.enemies.len().saturating_sub(columns * rows)).zip(cells)
        {
            let look = &self.run.level[kind].look;
            ui.text(cell.cut_bottom(20.0), &capitalised(&look.title), NOTE.sized(16.0).centred());
            ui.glow(Shape::Disc(cell.centre(), 0.0), 44.0, faded(MIST, 0.3));
            ui.picture(look, cell.middle(56.0, 50.0), WHITE);
        }
    }
}

/// What the night before left, if anything.
fn brought(Carried { money, players }: &Carried) -> Option<String> {
    let (boons, guns) =
        players.first().map_or((0, 0), |player| (player.boons.len() as u32, player.weapons.len() as u32));
    let parts = [(*money, grouped(*money) + " in coin"), (boons, counted(boons, "boon")), (guns, counted(guns, "gun"))];
    let parts: Vec<_> = parts.into_iter().filter(|&(count, _)| count > 0).map(|(_, words)| words).collect();
    (!parts.is_empty()).then(|| format!("You bring {}", parts.join(" · ")))
}

/// In the order that they come.
fn enemies_of(level: &Level) -> Vec<KindId> {
    let mut enemies = Vec::new();
    let waves = 1..=level.wave_count.unwrap_or(WAVES_LISTED).min(WAVES_LISTED);
    for group in waves.flat_map(|wave| level.possible_batches(wave)).map(|batch| &level[batch.group]) {
        if level.is_hostile_group(group) && !enemies.contains(&group.kind) {
            enemies.push(group.kind);
        }
    }
    enemies
}
