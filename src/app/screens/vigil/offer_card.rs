//! A night on offer: its map, its foes, its threat and its reward.

use crate::app::catalogue::kind_named;
use crate::app::exhibits::plain_look;
use crate::app::input::Device;
use crate::app::ui::theme::{BODY, BRASS, HEADING, LANTERN, MIST, NOTE, WHITE, faded, rgb};
use crate::app::ui::{MapThumbnail, Rect, Shape, Ui};
use crate::content::{Kind, Look, Offer, load};

const MOST_FOES: usize = 4;

pub struct OfferCard {
    name: String,
    threat: String,
    thumbnail: MapThumbnail,
    /// Each with its traits.
    foes: Vec<(Look, Vec<Look>)>,
    reward: Look,
}

impl OfferCard {
    pub fn of(Offer { source, name, threat, foes, reward, reward_sprite }: Offer) -> Result<Self, String> {
        let level = load(&source).map_err(|errors| errors.to_string())?.level;
        let mut foes: Vec<_> = foes.iter().filter_map(|name| kind_named(&level, name)).collect();
        for elite in level.groups.iter().map(|group| &level[group.kind]).filter(|kind| !kind.traits.is_empty()) {
            match foes.iter_mut().find(|foe| foe.look.sprite == elite.look.sprite) {
                Some(common) => *common = elite,
                None => foes.push(elite),
            }
        }
        let with_traits =
            |foe: &Kind| (foe.look.clone(), foe.traits.iter().map(|&buff| level[buff].look.clone()).collect());
        let foes = foes.into_iter().take(MOST_FOES).map(with_traits).collect();

        let mut gifts = level.buffs.iter().map(|buff| &buff.look).chain(level.weapons.iter().map(|gun| &gun.look));
        let gift = gifts.find(|look| look.sprite.as_ref() == Some(&reward_sprite) && reward.contains(&look.title));
        let reward = plain_look(&reward, gift.map_or("", |look| &look.about), Some(reward_sprite));
        Ok(Self { name, threat, thumbnail: MapThumbnail::of(&level), foes, reward })
    }

    pub fn draw(&self, ui: &mut Ui, mut room: Rect, lit: bool) {
        let heading = HEADING.sized(ui.by_shape(22.0, 19.0, 19.0)).centred().tinted(LANTERN);
        let for_key = if ui.device == Device::Keyboard { 28.0 } else { 0.0 };
        ui.text(room.cut_top(heading.size + 7.0).pad(for_key, 0.0), &self.name, heading);
        let reward = room.cut_bottom(ui.by_shape(70.0, 48.0, 44.0));
        self.draw_reward(ui, reward, lit);
        room = room.pad(0.0, 3.0);

        // Upright, the map stands beside the words. On a phone's side, it stands beside the foes.
        let (plan, foes, rows) = if ui.is_narrow() {
            let plan = room.cut_left(room.w * 0.44);
            room.cut_left(6.0);
            (plan, room.cut_top(room.h * 0.36), 1)
        } else if ui.is_short() {
            let mut plan = room.cut_top(room.h * 0.58);
            let foes = plan.cut_right(plan.w * 0.38);
            (plan, foes, 2)
        } else {
            (room.cut_top(room.h * 0.54), room.cut_top(62.0), 1)
        };
        self.thumbnail.draw_framed(ui, plan);
        self.draw_foes(ui, foes.pad(0.0, 2.0), rows.min(self.foes.len()).max(1));
        let style = BODY.sized(ui.by_shape(18.0, 16.0, 16.0)).centred();
        ui.paragraph_in_middle(room, &self.threat, style);
    }

    fn draw_foes(&self, ui: &mut Ui, room: Rect, rows: usize) {
        let count = self.foes.len().max(1);
        let cells = room.middle(count.div_ceil(rows) as f32 * 72.0, rows as f32 * 62.0).shared_by(count, rows, 2.0);
        for ((look, traits), cell) in self.foes.iter().zip(cells) {
            ui.glow(Shape::Disc(cell.centre(), 0.0), cell.h * 0.7, faded(MIST, 0.3));
            ui.picture_with_badges(look, traits.iter(), cell);
        }
    }

    fn draw_reward(&self, ui: &mut Ui, mut room: Rect, lit: bool) {
        ui.block(room.cut_top(1.0), faded(BRASS, 0.6));
        room.cut_top(3.0);
        let icon = room.cut_left(room.h * 0.86).middle(room.h * 0.76, room.h * 0.76);
        let light = faded(LANTERN, if lit { 0.45 * ui.flicker() } else { 0.2 });
        ui.glow(Shape::Disc(icon.centre(), 0.0), icon.h, light);
        ui.picture(&self.reward, icon, WHITE);
        let (Look { title, about, .. }, mut words) = (&self.reward, room.pad(5.0, 0.0));
        let gold = BODY.sized(ui.by_shape(19.0, 16.0, 16.0)).tinted(rgb(ui.palette.gold));
        let top = if about.is_empty() { words } else { words.cut_top(gold.size + 3.0) };
        ui.paragraph_in_middle(top, title, gold);
        let note = NOTE.sized(ui.by_shape(16.0, 14.0, 15.0));
        ui.paragraph(words, about, note);
    }
}
