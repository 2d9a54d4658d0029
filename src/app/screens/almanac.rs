//! The almanac: the feats, and all that has been met, with the rest as silhouettes.

use super::Request;
use crate::app::catalogue::{catalogue, is_branch, kind_named};
use crate::app::exhibits;
use crate::app::feats::Feat;
use crate::app::save::{Journal, Table};
use crate::app::ui::format::{amount, capitalised, listed};
use crate::app::ui::theme::{LANTERN, NOTE};
use crate::app::ui::{Exhibit, Gallery, Ui};
use crate::content::{Action, Buff, BuffId, Kind, KindId, Look, VigilPlan};

pub struct Almanac {
    title: &'static str,
    sections: Vec<(&'static str, Gallery)>,
    open: usize,
}

impl Almanac {
    pub fn of(journal: &Journal) -> Self {
        let curses = exhibits::curses(catalogue(), u8::MAX).into_iter().zip(1..);
        let curses =
            curses.map(|(curse, rung)| known_if(rung <= journal.rung, curse, "Keep a Vigil on the rung below."));
        let feats =
            Feat::all().iter().map(|feat| Exhibit { is_known: journal.has_earned(feat), ..exhibits::feat(feat) });
        let sections = vec![
            ("Feats", Gallery::new(feats.collect(), true)),
            ("Foes", Gallery::new(foes(journal), false)),
            ("Towers", Gallery::new(towers(journal), false)),
            ("Boons", Gallery::new(boons(journal), false)),
            ("Guns", Gallery::new(guns(journal), true)),
            ("Wardens", Gallery::new(wardens(journal), true)),
            ("Curses", Gallery::new(curses.collect(), true)),
        ];
        Self { title: "Almanac", sections, open: 0 }
    }

    /// One page, of what is carried between the nights of a Vigil.
    pub fn of_holdings(held: Vec<Exhibit>) -> Self {
        Self { title: "What You Hold", sections: vec![("", Gallery::new(held, false))], open: 0 }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        ui.page("almanac", 0);
        ui.dim_background(0.55);
        let (narrow, count) = (ui.is_narrow(), self.sections.len());
        let mut room = ui.dialog(self.title, 1160.0, if narrow { 960.0 } else { 680.0 });
        // Back stands with the tabs, since a phone on its side has no height to spare.
        let rows = if narrow && count > 1 { 2 } else { 1 };
        let bar =
            if count > 1 { room.cut_top(rows as f32 * 48.0 - 6.0) } else { room.cut_bottom(42.0).middle(220.0, 42.0) };
        let tabs = if count > 1 { count } else { 0 };
        let cells: Vec<_> = bar.shared_by(tabs + 1, rows, 6.0).collect();
        for (place, ((name, _), &cell)) in self.sections.iter().zip(&cells[..tabs]).enumerate() {
            if ui.tab(cell, name, place == self.open) {
                self.open = place;
            }
        }
        let leaves = ui.button(cells[tabs], "Back") || ui.wants_back();

        let gallery = &mut self.sections[self.open].1;
        if count > 1 {
            let known = gallery.exhibits.iter().filter(|exhibit| exhibit.is_known).count();
            let words = format!("{known} of {}", gallery.exhibits.len());
            ui.text(room.cut_top(28.0), &words, NOTE.centred().tinted(LANTERN));
        }
        gallery.show(ui, if count > 1 { room } else { room.pad(0.0, 8.0) });
        leaves.then_some(Request::Back)
    }
}

/// One that is not known keeps its name and its words to itself, and has these in their place.
fn known_if(is_known: bool, exhibit: Exhibit, hint: &str) -> Exhibit {
    let unknown = Look { title: "Not yet met".into(), about: hint.into(), ..exhibit.look.clone() };
    if is_known { exhibit } else { Exhibit { is_known, ..Exhibit::new(&unknown, "") } }
}

/// The same, with the feat that opens it for a hint.
fn known_unless_locked(journal: &Journal, name: &str, is_met: bool, exhibit: Exhibit) -> Exhibit {
    let hint = journal.lock_on(name).map(|feat| format!("The feat {} opens it. {}", feat.title, feat.about));
    known_if(is_met, exhibit, &hint.unwrap_or_default())
}

fn kind(journal: &Journal, kind: &Kind, note: String) -> Exhibit {
    known_if(journal.has_met(Table::Actor, &kind.name), Exhibit::new(&kind.look, note), "")
}

/// And then the traits that elites have.
fn foes(journal: &Journal) -> Vec<Exhibit> {
    let level = catalogue();
    let is_later_form = |id| level.kinds.iter().any(|kind| kind.later_forms().any(|form| form == id));
    let kinds =
        (0..).map(KindId).zip(&level.kinds).filter(|&(id, it)| level.is_hostile(it, it.faction) && !is_later_form(id));
    let foe = |(_, foe): (_, &Kind)| {
        let armor = foe.health.as_ref().map(|health| health.armor).filter(|&armor| armor > 0.0);
        let mut facts = vec![format!("Health {}", amount(foe.max_health(1.0)))];
        facts.extend(armor.map(|armor| format!("armour {}", amount(armor))));
        facts.extend(foe.flies.then(|| "flies".into()));
        facts.extend(foe.traits.iter().map(|&buff| level[buff].look.title.to_lowercase()));
        kind(journal, foe, facts.join(" · "))
    };
    // Doused and marked have such pictures too, but they are put on others, and nobody is born with them.
    let is_put_on = |id| level.buffs.iter().flat_map(Buff::actions).flat_map(Action::buffs).any(|put_on| put_on == id);
    let is_trait = |buff: &Buff| buff.look.sprite == Some(format!("trait_{}", buff.name));
    let traits = (0..).map(BuffId).zip(&level.buffs).filter(|&(id, buff)| is_trait(buff) && !is_put_on(id));
    let traits = traits.map(|(_, buff)| {
        known_if(journal.has_met(Table::Buff, &buff.name), Exhibit::new(&buff.look, "An elite's trait"), "")
    });
    kinds.map(foe).chain(traits).collect()
}

/// Each, and then the branches that it ends in.
fn towers(journal: &Journal) -> Vec<Exhibit> {
    let (level, mut towers) = (catalogue(), Vec::new());
    for &first in &level.towers {
        for (tower, price) in level.upgrade_tree(first) {
            if tower == first {
                towers.push(kind(journal, &level[tower], format!("Costs {price}")));
            } else if is_branch(level, tower) {
                let note = format!("A branch of the {} · {price} in all", level[first].look.title.to_lowercase());
                towers.push(kind(journal, &level[tower], note));
            }
        }
    }
    towers
}

fn boons(journal: &Journal) -> Vec<Exhibit> {
    let level = catalogue();
    let boons = level.buffs.iter().filter(|buff| buff.boon.is_some()).map(|buff| {
        let exhibit = Exhibit::new(&buff.look, exhibits::boon_note(level, buff));
        let needs = buff.boon.as_ref().map_or(&[][..], |boon| &boon.needs);
        let is_met = |name: &str| journal.has_met(Table::Buff, name);
        // A combination tells what it needs before it is met, or few would ever find one.
        let note = if needs.len() > 1 { exhibit.note.clone() } else { String::new() };
        let shown = known_unless_locked(journal, &buff.name, is_met(&buff.name), exhibit);
        if shown.is_known { shown } else { Exhibit { note, ..shown } }
    });
    boons.collect()
}

/// Those that a warden starts with, or a pickup gives.
fn guns(journal: &Journal) -> Vec<Exhibit> {
    let level = catalogue();
    let own = level.wardens().flat_map(|warden| level[warden].control.iter().flat_map(|control| &control.weapons));
    let mut guns: Vec<_> = own.copied().chain(level.pickups.iter().filter_map(|pickup| pickup.gives.weapon)).collect();
    guns.sort_unstable();
    guns.dedup();
    let exhibits = guns.into_iter().map(|gun| &level[gun]).map(|gun| {
        let rounds = gun.ammo.map_or("never runs dry".into(), |ammo| format!("holds {}", ammo.max));
        let exhibit = Exhibit::new(&gun.look, format!("Damage {} · {rounds}", amount(gun.damage[1])));
        known_if(journal.has_met(Table::Gun, &gun.name), exhibit, "")
    });
    exhibits.collect()
}

fn wardens(journal: &Journal) -> Vec<Exhibit> {
    let (level, plan) = (catalogue(), VigilPlan::built_in());
    let wardens = plan.wardens().iter().filter_map(|name| kind_named(level, name)).map(|warden| {
        let guns = warden.control.iter().flat_map(|control| &control.weapons).map(|&gun| &*level[gun].look.title);
        let note = format!("{} · health {}", capitalised(&listed(&guns.collect::<Vec<_>>())), warden.max_health(1.0));
        let about: Vec<_> = warden.traits.iter().map(|&buff| &*level[buff].look.about).collect();
        let exhibit = Exhibit::new(&Look { about: about.join(" "), ..warden.look.clone() }, note);
        known_unless_locked(journal, &warden.name, journal.lock_on(&warden.name).is_none(), exhibit)
    });
    wardens.collect()
}
