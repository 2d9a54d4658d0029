//! Boons, curses, guns and feats as the menus and the HUD show them.

use super::catalogue::{catalogue, kind_named, look_named};
use super::feats::Feat;
use super::ui::Exhibit;
use super::ui::format::{capitalised, counted, listed, roman};
use crate::content::{Buff, BuffId, Holder, Kind, Level, Look};
use crate::sim::{Carried, PlayerId, Sim};

/// Whom a boon is for, and what it needs.
pub fn boon_note(level: &Level, buff: &Buff) -> String {
    let whose = if buff.holder() == Holder::Towers { "For your towers" } else { "For the warden" };
    let needs: Vec<_> = buff.boon.iter().flat_map(|boon| &boon.needs).map(|&need| &*level[need].look.title).collect();
    if needs.is_empty() { whose.into() } else { format!("{whose} · needs {}", listed(&needs)) }
}

/// Each once, with its count, in the order that they were first taken.
pub fn boons(level: &Level, held: &[BuffId]) -> Vec<Exhibit> {
    let exhibit = |boon: BuffId| Exhibit {
        count: held.iter().filter(|&&other| other == boon).count(),
        ..Exhibit::new(&level[boon].look, boon_note(level, &level[boon]))
    };
    each_once(held).map(exhibit).collect()
}

fn each_once(held: &[BuffId]) -> impl Iterator<Item = BuffId> {
    held.iter().enumerate().filter(|&(place, boon)| !held[..place].contains(boon)).map(|(_, &boon)| boon)
}

/// The traits of a player's warden and then the boons, with how far each that grows has grown.
pub fn held(sim: &Sim, player: PlayerId) -> Vec<Exhibit> {
    let (level, world) = (sim.level(), sim.world());
    let warden = world.warden_row(player).map(|row| &level[world.actors.tags.kind[row]]);
    let (own, taken) = (warden.map_or(Vec::new(), |warden| traits(level, warden)), &world.players[player].boons);
    let mut exhibits = [own, boons(level, taken)].concat();
    let buffs = warden.into_iter().flat_map(|warden| warden.traits.clone()).chain(each_once(taken));
    for (exhibit, buff) in exhibits.iter_mut().zip(buffs) {
        exhibit
            .note
            .extend(sim.steps_of(player, buff).map(|steps| format!(" · counts {} now", counted(steps, "time"))));
    }
    exhibits
}

/// Those in force on this rung of the ladder.
pub fn curses(level: &Level, up_to: u8) -> Vec<Exhibit> {
    let in_force = level.curses().into_iter().filter(|&(rung, _)| rung <= up_to);
    in_force.map(|(rung, curse)| Exhibit::new(&level[curse].look, format!("Curse {}", roman(rung.into())))).collect()
}

/// Its rule, and then its dash.
pub fn traits(level: &Level, warden: &Kind) -> Vec<Exhibit> {
    let notes = ["Rule", "Dash"].into_iter().chain(std::iter::repeat("Rule"));
    warden.traits.iter().zip(notes).map(|(&buff, note)| Exhibit::new(&level[buff].look, note)).collect()
}

pub fn carried_boons(carried: &Carried) -> Vec<Exhibit> {
    let level = catalogue();
    let id_of = |name: &String| Some(BuffId(level.buffs.iter().position(|buff| buff.name == *name)? as u16));
    boons(level, &carried.players.iter().flat_map(|player| &player.boons).filter_map(id_of).collect::<Vec<_>>())
}

pub fn carried_guns(carried: &Carried) -> Vec<Exhibit> {
    let names = carried.players.iter().flat_map(|player| &player.weapons).map(|(name, _)| name);
    let guns = names.filter_map(|name| catalogue().weapons.iter().find(|weapon| weapon.name == *name));
    guns.map(|gun| Exhibit::new(&gun.look, "Gun")).collect()
}

/// What a warden of this name is called on screen.
pub fn warden_title(name: &str) -> String {
    capitalised(kind_named(catalogue(), name).map_or(name, |kind| &kind.look.title))
}

/// Its picture is that of the first thing that it opens.
pub fn feat(feat: &Feat) -> Exhibit {
    let opened: Vec<_> = feat.opens.iter().filter_map(|name| look_named(name)).collect();
    let look = plain_look(&feat.title, &feat.about, opened.first().and_then(|first| first.sprite.clone()));
    let names = listed(&opened.iter().map(|look| &*look.title).collect::<Vec<_>>()).replace("The ", "the ");
    Exhibit::new(&look, if names.is_empty() { "For the glory of it".into() } else { format!("Opens {names}") })
}

/// With no sprite, it is a star.
pub fn plain_look(title: &str, about: &str, sprite: Option<String>) -> Look {
    let (title, about) = (title.into(), about.into());
    Look { title, about, sprite, tint: [255; 3], scale: 1.0, light: None, sound: None, boss: false }
}
