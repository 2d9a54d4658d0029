//! Between the nights of a Vigil: the two or three that may come next, and what is carried into them.

use crate::app::catalogue::{catalogue, kind_named};
use crate::app::exhibits;
use crate::app::input::{Controls, Device};
use crate::app::playing::VigilRun;
use crate::app::screens::{Request, VigilRequest};
use crate::app::ui::format::{grouped, roman};
use crate::app::ui::theme::{BODY, BRASS, HEADING, LANTERN, MIST, NOTE, WHITE, faded, rgb};
use crate::app::ui::{Cue, Exhibit, MapThumbnail, Rect, Shape, Ui};
use crate::content::{Look, Offer, load};
use std::sync::Arc;

/// Seconds for which a bot lets the offers be seen.
const BOT_WAIT: f32 = 3.0;

pub struct Crossroads {
    run: Arc<VigilRun>,
    cards: Vec<Card>,
    /// Guns, and then boons.
    carried: Vec<Exhibit>,
    money: u32,
    age: f32,
}

struct Card {
    offer: Offer,
    thumbnail: MapThumbnail,
    foes: Vec<Foe>,
    reward: Look,
}

/// With its traits.
type Foe = (Look, Vec<Look>);

impl Crossroads {
    pub fn new(run: Arc<VigilRun>) -> Result<Self, String> {
        let cards = run.offers().into_iter().map(Card::of).collect::<Result<_, _>>()?;
        let left = run.record.vigil().carried;
        let carried = [exhibits::carried_guns(&left), exhibits::carried_boons(&left)].concat();
        Ok(Self { run, cards, carried, money: left.money, age: 0.0 })
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &Controls) -> Option<Request> {
        ui.interrupting_page("crossroads");
        ui.dim_background(0.6);
        self.age += ui.dt.min(0.1);
        let (narrow, short, count) = (ui.is_narrow(), ui.is_short(), self.cards.len());
        let (record, nights) = (&self.run.record, self.run.plan.nights() as usize);
        let title = format!("Choose Night {} of {}", roman(record.night()), roman(nights));
        let mut room = ui.dialog(&title, 1160.0, if narrow { 960.0 } else { 690.0 });
        if let Some(last) = record.nights.last().filter(|_| !short) {
            let words = format!("{} is held, with {} laid to rest.", last.title, grouped(last.kills));
            ui.text(room.cut_top(30.0).shifted(0.0, -4.0), &words, NOTE.sized(18.0).centred());
        }
        let foot = room.cut_bottom(if narrow {
            96.0
        } else if short {
            42.0
        } else {
            56.0
        });
        room.cut_bottom(if ui.is_tight() { 8.0 } else { 16.0 });

        let cells = if narrow {
            room.middle(room.w, count as f32 * 250.0).grid(1, count, 8.0)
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

impl Card {
    fn of(offer: Offer) -> Result<Self, String> {
        let level = load(&offer.source).map_err(|errors| errors.to_string())?.level;
        let foes = offer.foes.iter().filter_map(|name| kind_named(&level, name));
        let foes =
            foes.map(|foe| (foe.look.clone(), foe.traits.iter().map(|&buff| level[buff].look.clone()).collect()));
        let reward = exhibits::plain_look("", "", Some(offer.reward_sprite.clone()));
        Ok(Self { thumbnail: MapThumbnail::of(&level), foes: foes.collect(), reward, offer })
    }

    fn draw(&self, ui: &mut Ui, mut room: Rect, lit: bool) {
        let is_tight = ui.is_tight();
        let (heading, body) =
            if is_tight { (HEADING.sized(19.0), BODY.sized(16.0)) } else { (HEADING, BODY.sized(19.0)) };
        let name = room.cut_top(heading.size + 7.0).pad(if ui.device == Device::Keyboard { 28.0 } else { 0.0 }, 0.0);
        ui.text(name, &self.offer.name, heading.centred().tinted(LANTERN));
        room.cut_top(4.0);

        // Upright, the map stands beside the words. On a phone's side, it stands beside the foes.
        let mut beside = ui.is_narrow().then(|| room.cut_left(room.w * 0.44));
        room.cut_left(if ui.is_narrow() { 8.0 } else { 0.0 });
        let mut reward = room.cut_bottom(if is_tight { 44.0 } else { 66.0 });
        ui.block(room.cut_bottom(7.0).cut_top(1.0).shifted(0.0, 3.0), faded(BRASS, 0.6));
        let icon = reward.cut_left(reward.h * 0.86).middle(reward.h * 0.76, reward.h * 0.76);
        let light = faded(LANTERN, if lit { 0.45 * ui.flicker() } else { 0.2 });
        ui.glow(Shape::Disc(icon.centre(), 0.0), icon.h, light);
        ui.picture(&self.reward, icon, WHITE);
        let (words, gold) = (reward.pad(5.0, 0.0), body.tinted(rgb(ui.palette.gold)));
        let height = ui.paragraph_height(words.w, &self.offer.reward, gold);
        ui.paragraph(words.middle(words.w, height), &self.offer.reward, gold);

        let height = ui
            .paragraph_height(room.w, &self.offer.threat, body)
            .min(room.h * if beside.is_some() { 0.62 } else { 0.4 });
        ui.paragraph(room.cut_bottom(height.max(2.0 * body.line_height())), &self.offer.threat, body.centred());
        let (foes, rows) = match ui.is_short() && !ui.is_narrow() {
            _ if beside.is_some() => (room, 1),
            true => (room.cut_right(room.w * 0.36), 2),
            false => (room.cut_bottom(68.0), 1),
        };
        self.thumbnail.draw_framed(ui, beside.take().unwrap_or(room));
        self.draw_foes(ui, foes.pad(0.0, 3.0), rows.min(self.foes.len()).max(1));
    }

    fn draw_foes(&self, ui: &mut Ui, room: Rect, rows: usize) {
        let count = self.foes.len().max(1);
        let cells = room.middle(count.div_ceil(rows) as f32 * 72.0, rows as f32 * 62.0).shared_by(count, rows, 2.0);
        for ((look, traits), cell) in self.foes.iter().zip(cells) {
            ui.glow(Shape::Disc(cell.centre(), 0.0), cell.h * 0.7, faded(MIST, 0.3));
            ui.picture_with_badges(look, traits.iter(), cell);
        }
    }
}
