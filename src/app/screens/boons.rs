//! The choice of a boon between waves, for which the game waits.

use super::play::is_interrupted;
use super::{Play, Request};
use crate::app::exhibits;
use crate::app::input::{Action, Controls, Device};
use crate::app::playing::local_player;
use crate::app::ui::format::{capitalised, listed};
use crate::app::ui::theme::{BODY, BRASS, HEADING, LANTERN, NOTE, WHITE, faded, rgb};
use crate::app::ui::{Cue, Exhibit, Rect, Shape, Ui};
use crate::content::{Buff, BuffId, Holder, Level, Look};
use crate::sim::{PlayerId, Sim};

pub struct Boons {
    player: PlayerId,
    offer: Vec<Card>,
    held: Vec<Exhibit>,
    pauses_without_focus: bool,
}

pub(super) struct Card {
    buff: Buff,
    /// Whom it is for, and how many of it the player already has.
    note: String,
    /// What it is made of, if it is a combination, or else the combination that it opens or leads to.
    combination: Option<Combination>,
}

struct Combination {
    words: String,
    /// What the one that it opens does.
    about: String,
    looks: Vec<Look>,
    /// Whether nothing more is needed for it.
    is_ripe: bool,
}

impl Boons {
    pub fn new(play: &Play) -> Self {
        let (sim, player) = (play.night.sim(), play.seats.main().player);
        Self {
            player,
            offer: Card::offered(sim, player),
            held: exhibits::boons(sim.level(), local_player::boons_taken(sim, player)),
            pauses_without_focus: play.pauses_without_focus(),
        }
    }

    pub fn show(&self, ui: &mut Ui, controls: &Controls) -> Option<Request> {
        ui.interrupting_page("boons");
        ui.dim_background(0.5);
        let (count, narrow) = (self.offer.len(), ui.is_narrow());
        let (width, height) = if narrow { (520.0, 160.0 + 184.0 * count as f32) } else { (960.0, 520.0) };
        let mut room = ui.dialog("Choose a Boon", width, height).inset(4.0);
        if !self.held.is_empty() {
            ui.strip(room.cut_bottom(34.0).shifted(0.0, 8.0), &self.held, 34.0, 0.5);
        }
        let cards = if narrow { room.grid(1, count, 14.0) } else { room.grid(count, 1, 18.0) };

        let mut choice = controls.number_pressed().filter(|&place| place < count && ui.is_listening());
        for (place, (boon, card)) in self.offer.iter().zip(cards).enumerate() {
            let interaction = ui.focusable(card, &boon.buff.name);
            ui.face(card, interaction.lit);
            boon.draw(ui, card, interaction.lit);
            if ui.device == Device::Keyboard && controls.bindings.leaves_number(place) {
                ui.key_cap(&mut card.inset(10.0).cut_top(22.0), &(place + 1).to_string());
            }
            choice = choice.or(interaction.activated.then_some(place));
        }
        if choice.is_some() {
            ui.cue = Some(Cue::Confirm);
        }
        let pauses = controls.pressed_in_menu(Action::Pause) || is_interrupted(controls, self.pauses_without_focus);
        choice.map(|place| Request::ChooseBoon(self.player, place as u8)).or(pauses.then_some(Request::Pause))
    }
}

impl Card {
    pub(super) fn offered(sim: &Sim, player: PlayerId) -> Vec<Self> {
        let held = local_player::boons_taken(sim, player);
        local_player::boons_offered(sim, player).iter().map(|&boon| Self::of(sim.level(), boon, held)).collect()
    }

    fn of(level: &Level, boon: BuffId, held: &[BuffId]) -> Self {
        let whose = if level[boon].holder() == Holder::Towers { "For your towers" } else { "For the warden" };
        let note = match held.iter().filter(|&&taken| taken == boon).count() {
            0 => whose.into(),
            count => format!("{whose} · you have {count}"),
        };
        Self { buff: level[boon].clone(), note, combination: Combination::of(level, boon, held) }
    }

    pub(super) fn name(&self) -> &str {
        &self.buff.name
    }

    /// For a card that is much wider than it is high.
    pub(super) fn draw_low(&self, ui: &mut Ui, card: Rect) {
        let (look, mut room) = (&self.buff.look, card.pad(9.0, 6.0));
        if let Some(combination) = self.combination.as_ref().filter(|_| room.h > 90.0) {
            let colour = if combination.is_ripe { LANTERN } else { NOTE.color };
            ui.text(room.cut_bottom(19.0), &combination.words, NOTE.sized(15.0).tinted(colour));
        }
        ui.picture(look, room.cut_left(room.w * 0.17).middle(54.0, 60.0), WHITE);
        room.cut_left(8.0);
        ui.text(room.cut_top(25.0), &capitalised(&look.title), HEADING.sized(20.0).tinted(LANTERN));
        ui.paragraph(room, &look.about, BODY.sized(17.0));
    }

    fn draw(&self, ui: &mut Ui, card: Rect, lit: bool) {
        let (look, mut room) = (&self.buff.look, card.inset(if ui.is_tight() { 9.0 } else { 14.0 }));
        if let Some(combination) = &self.combination {
            let foot = room.cut_bottom(ui.by_shape(70.0, 62.0, 44.0));
            combination.draw(ui, foot);
            if combination.is_ripe {
                ui.outline(Shape::Plaque(card.inset(4.0), 5.0), 1.0, if lit { LANTERN } else { BRASS });
            }
        }
        let top = if ui.is_short() { 76.0 } else { 106.0 };
        let emblem = if ui.is_narrow() { room.cut_left(88.0) } else { room.cut_top(top) }.middle(76.0, top - 10.0);
        let light = faded(LANTERN, if lit { 0.5 * ui.flicker() } else { 0.16 });
        ui.glow(Shape::Disc(emblem.centre(), 0.0), 84.0, light);
        ui.picture(look, emblem, WHITE);
        ui.text(room.cut_top(28.0), &capitalised(&look.title), HEADING.centred().tinted(LANTERN));
        let color = if self.buff.holder() == Holder::Towers { rgb(ui.palette.friend) } else { NOTE.color };
        ui.text(room.cut_top(21.0), &self.note, NOTE.centred().tinted(color));
        ui.paragraph(room.pad(0.0, 3.0), &look.about, BODY.sized(19.0).centred());
    }
}

impl Combination {
    fn of(level: &Level, boon: BuffId, held: &[BuffId]) -> Option<Self> {
        let needs = |boon: BuffId| level[boon].boon.as_ref().map_or(&[][..], |boon| &boon.needs);
        let titles = |boons: &[BuffId]| listed(&boons.iter().map(|&boon| &*level[boon].look.title).collect::<Vec<_>>());
        let with = |words, boons: &[BuffId], is_ripe| {
            let about = if let [only] = *boons { level[only].look.about.clone() } else { String::new() };
            Some(Self { words, about, looks: boons.iter().map(|&boon| level[boon].look.clone()).collect(), is_ripe })
        };
        if needs(boon).len() > 1 {
            return with(format!("Combines {}", titles(needs(boon))), needs(boon), true);
        }
        let lacking = |whole| needs(whole).iter().copied().filter(|&need| need != boon && !held.contains(&need));
        // One that needs a boon which this night never offers cannot come about.
        let is_in_reach = |&whole: &BuffId| lacking(whole).all(|need| level.boons.contains(&need));
        let wholes = level.boons.iter().copied().filter(|&whole| needs(whole).contains(&boon) && !held.contains(&boon));
        let wholes: Vec<_> = wholes.filter(is_in_reach).collect();
        let opened: Vec<_> = wholes.iter().copied().filter(|&whole| lacking(whole).next().is_none()).collect();
        if !opened.is_empty() {
            return with(format!("Opens {}", titles(&opened)), &opened, true);
        }
        let (whole, others) = wholes.first().map(|&whole| (whole, lacking(whole).collect::<Vec<_>>()))?;
        with(format!("With {}, opens {}", titles(&others), level[whole].look.title), &[whole], false)
    }

    fn draw(&self, ui: &mut Ui, mut room: Rect) {
        ui.block(room.cut_top(1.0), faded(BRASS, 0.6));
        room.cut_top(3.0);
        for look in self.looks.iter().take(2) {
            ui.picture(look, room.cut_left(room.h.min(32.0)), faded(WHITE, if self.is_ripe { 1.0 } else { 0.6 }));
        }
        let (mut room, style) = (room.pad(5.0, 0.0), NOTE.sized(16.0));
        let top = if self.about.is_empty() { room } else { room.cut_top(20.0) };
        ui.paragraph_in_middle(top, &self.words, style.tinted(if self.is_ripe { LANTERN } else { BODY.color }));
        ui.paragraph(room, &self.about, style.sized(15.0));
    }
}
