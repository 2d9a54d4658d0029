//! Dawn, after a campaign's last night.

use super::{PackRequest, Request};
use crate::app::save::{Campaign, Progress, Score};
use crate::app::ui::format::{counted, grouped};
use crate::app::ui::theme::{BODY, BONE, Color, LANTERN, NIGHT, TITLE, faded, mix};
use crate::app::ui::{Rect, Shape, Ui};
use glam::vec2;

const SUNRISE_SECONDS: f32 = 7.0;
const HIGH_SKY: Color = Color::from_hex(0x1f2f57);
const MID_SKY: Color = Color::from_hex(0x6d5578);
const LOW_SKY: Color = Color::from_hex(0xf2a65e);

pub struct Ending {
    campaign: Campaign,
    epilogue: String,
    age: f32,
}

impl Ending {
    pub fn new(campaign: Campaign, epilogue: String) -> Self {
        Self { campaign, epilogue, age: 0.0 }
    }

    pub fn show(&mut self, ui: &mut Ui, progress: &Progress) -> Option<Request> {
        ui.interrupting_page("ending");
        self.age += ui.dt;
        draw_sunrise(ui, (self.age / SUNRISE_SECONDS).min(1.0));
        let (screen, short) = (ui.screen, ui.is_short());
        let mut room = screen.pad(24.0, 12.0).middle(880.0, screen.h);
        let [next, title] = room.cut_bottom(48.0).middle(520.0, 48.0).columns(12.0);
        let (record, style) = (record(&self.campaign, progress), BODY.sized(if short { 20.0 } else { 22.0 }).centred());
        ui.text(room.cut_bottom(36.0), &record, style.sized(20.0).tinted(LANTERN));
        room.cut_top(if short { 0.0 } else { screen.h * 0.04 });
        let heading = TITLE.sized(if short { 44.0 } else { 64.0 });
        ui.text(room.cut_top(heading.size), "Dawn", heading);
        ui.divider(room.cut_top(if short { 14.0 } else { 28.0 }).middle(360.0, 24.0));
        ui.paragraph(room, &self.epilogue, style);

        let request = match self.campaign.endless() {
            Some(endless) => ui.button(next, "Endless Night").then_some(Request::Briefing(endless)),
            None => ui.button(next, "Packs").then_some(Request::Pack(PackRequest::List)),
        };
        request.or((ui.button(title, "Title") || ui.wants_back()).then_some(Request::Title))
    }
}

fn record(campaign: &Campaign, progress: &Progress) -> String {
    let nights = campaign.nights();
    let scores: Vec<Score> = nights.iter().filter_map(|night| progress.best_of_all(night)).collect();
    let stars: usize = scores.iter().map(|score| usize::from(score.stars)).sum();
    let kills: u64 = scores.iter().map(|score| u64::from(score.kills)).sum();
    let kept = counted(scores.len() as u32, "night");
    format!("{kept} · {} laid to rest · {stars} of {} stars", grouped(kills), nights.len() * 3)
}

fn draw_sunrise(ui: &mut Ui, risen: f32) {
    let opacity = std::mem::replace(&mut ui.opacity, 1.0);
    let mut sky = ui.screen;
    let skyline = (sky.w * 0.26).max(240.0);
    let horizon = sky.bottom() - skyline * 0.46;
    let [high, middle, low] = [HIGH_SKY, MID_SKY, LOW_SKY].map(|color| mix(NIGHT, color, 0.3 + 0.7 * risen));
    let skyline = Rect::new(-2.0 * sky.w, sky.bottom() + 2.0 - skyline, 5.0 * sky.w, skyline);
    ui.block(sky, low);
    ui.gradient(sky.cut_top((horizon * 0.72).round()), [high, high, middle, middle]);
    ui.gradient(Rect { h: horizon - sky.y, ..sky }, [middle, middle, low, low]);
    let radius = horizon * 0.13;
    let sun = Shape::Disc(vec2(sky.centre().x, horizon + radius * (1.0 - 1.3 * risen)), radius);
    ui.glow(sun, radius * 4.0, faded(LANTERN, 0.6 * risen));
    ui.shade(sun, BONE, LANTERN);
    ui.icon("title_skyline", skyline);
    ui.opacity = opacity;
}
