//! Between the nights of a Vigil: the two or three that may come next, and what is carried into them.

use super::offer_card::OfferCard;
use crate::app::catalogue::{catalogue, kind_named};
use crate::app::exhibits;
use crate::app::input::{Controls, Device};
use crate::app::playing::VigilRun;
use crate::app::screens::{Request, VigilRequest};
use crate::app::ui::format::{grouped, roman};
use crate::app::ui::theme::{BODY, NOTE, rgb};
use crate::app::ui::{Cue, Exhibit, Rect, Ui};
use std::sync::Arc;

/// Seconds for which a bot lets the offers be seen.
const BOT_WAIT: f32 = 3.0;

pub struct Crossroads {
    run: Arc<VigilRun>,
    cards: Vec<OfferCard>,
    /// Guns, and then boons.
    carried: Vec<Exhibit>,
    money: u32,
    /// Of the night that has just been won.
    epilogue: String,
    age: f32,
}

impl Crossroads {
    pub fn new(run: Arc<VigilRun>) -> Result<Self, String> {
        let cards = run.offers().into_iter().map(OfferCard::of).collect::<Result<_, _>>()?;
        let left = run.record.vigil().carried;
        let carried = [exhibits::carried_guns(&left), exhibits::carried_boons(&left)].concat();
        let held = run.record.nights.last().map(|night| format!("{} is held. ", night.title));
        let epilogue = held.unwrap_or_default() + &run.epilogue();
        Ok(Self { run, cards, carried, money: left.money, epilogue, age: 0.0 })
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &Controls) -> Option<Request> {
        ui.interrupting_page("crossroads");
        ui.dim_background(0.6);
        self.age += ui.dt.min(0.1);
        let (narrow, short, count) = (ui.is_narrow(), ui.is_short(), self.cards.len());
        let (record, nights) = (&self.run.record, self.run.plan.nights() as usize);
        let title = format!("Choose Night {} of {}", roman(record.night()), roman(nights));
        let mut room = ui.dialog(&title, 1160.0, if narrow { 960.0 } else { 690.0 });
        if !short {
            let style = NOTE.sized(if narrow { 16.0 } else { 18.0 }).centred();
            let height = ui.paragraph_height(room.w, &self.epilogue, style).min(46.0);
            ui.paragraph(room.cut_top(height + 8.0).shifted(0.0, -2.0), &self.epilogue, style);
        }
        let foot = room.cut_bottom(ui.by_shape(56.0, 42.0, 96.0));
        room.cut_bottom(if ui.is_tight() { 8.0 } else { 16.0 });

        let cells = if narrow {
            room.middle(room.w, count as f32 * 270.0).grid(1, count, 8.0)
        } else {
            room.middle(count as f32 * 440.0, room.h).grid(count, 1, if short { 8.0 } else { 16.0 })
        };
        let mut choice = controls.number_pressed().filter(|&place| place < count && ui.is_listening());
        for (place, (card, cell)) in self.cards.iter().zip(cells).enumerate() {
            let interaction = ui.focusable(cell, &format!("Night {}", place + 1));
            ui.face(cell, interaction.lit);
            card.draw(ui, cell.inset(if ui.is_tight() { 8.0 } else { 12.0 }), interaction.lit);
            if ui.device == Device::Keyboard && controls.bindings.leaves_number(place) {
                ui.key_cap(&mut cell.inset(10.0).cut_top(24.0), &(place + 1).to_string());
            }
            choice = choice.or(interaction.activated.then_some(place));
        }
        if let Some(skill) = self.run.bot.filter(|_| self.age > BOT_WAIT) {
            choice = record.vigil().bots_choice(&self.run.offers(), skill).ok().map(|(place, _)| place.into());
        }
        if choice.is_some() {
            ui.cue = Some(Cue::Confirm);
        }
        let chosen = choice.map(|place| Request::Vigil(VigilRequest::Choose(self.run.clone(), place as u8)));
        chosen.or(self.draw_foot(ui, foot))
    }

    fn draw_foot(&self, ui: &mut Ui, mut foot: Rect) -> Option<Request> {
        let buttons = if ui.is_narrow() { foot.cut_bottom(44.0) } else { foot.cut_right(340.0).middle(330.0, 46.0) };
        let mut purse = foot.cut_left(96.0);
        ui.icon("icon_coin", purse.cut_left(28.0).middle(24.0, 24.0));
        let gold = rgb(ui.palette.gold);
        ui.text(purse, &grouped(self.money), BODY.sized(22.0).tinted(gold));
        ui.strip(foot.middle(foot.w, 46.0), &self.carried, 42.0, 0.0);

        let [hold, leave] = buttons.columns(8.0);
        let holds = ui.button(hold, "What You Hold").then(|| {
            let (level, terms) = (catalogue(), &self.run.record.terms);
            let own = kind_named(level, &terms.warden).map_or(Vec::new(), |warden| exhibits::traits(level, warden));
            Request::Holdings([own, self.carried.clone(), exhibits::curses(level, terms.curse)].concat())
        });
        holds.or((ui.button(leave, "Leave") || ui.wants_back()).then_some(Request::Title))
    }
}
