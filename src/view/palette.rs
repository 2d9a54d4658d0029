//! The colours that mean something, in the world and on the HUD alike.

use crate::sim::PlayerId;

pub type Rgb = [u8; 3];

pub const WHITE: Rgb = [255; 3];
pub const BLACK: Rgb = [0; 3];
pub const INK: Rgb = [10, 13, 24];
pub const LANTERN: Rgb = [255, 148, 52];
pub const FIRE: Rgb = [255, 120, 40];
pub const FROST: Rgb = [140, 205, 255];
pub const GRAVE_LIGHT: Rgb = [90, 235, 160];
pub const HEX: Rgb = [205, 90, 255];
pub const HALO: Rgb = [255, 244, 205];
pub const SHIELD: Rgb = [110, 240, 245];
pub const EARTH: Rgb = [110, 92, 78];
pub const DUST: Rgb = [170, 176, 190];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub friend: Rgb,
    pub hostile: Rgb,
    pub warning: Rgb,
    pub good: Rgb,
    pub bad: Rgb,
    pub gold: Rgb,
}

impl Palette {
    /// The colour-blind palette never sets red against green.
    pub fn of(colour_blind: bool) -> Self {
        let usual = Self {
            friend: [120, 205, 255],
            hostile: [255, 72, 110],
            warning: [255, 184, 48],
            good: [120, 232, 140],
            bad: [255, 84, 76],
            gold: [255, 214, 96],
        };
        if colour_blind {
            Self { good: [96, 180, 255], bad: [255, 122, 24], hostile: [255, 104, 208], ..usual }
        } else {
            usual
        }
    }
}

/// How one of several players is told from the rest: never by colour alone.
#[derive(Clone, Copy)]
pub struct Livery {
    pub name: &'static str,
    pub colour: Rgb,
    pub emblem: Emblem,
}

#[derive(Clone, Copy)]
pub enum Emblem {
    Disc,
    Diamond,
    Triangle,
    Square,
}

impl Livery {
    pub fn of(player: PlayerId) -> Self {
        [
            Self { name: "Blue", colour: [96, 190, 255], emblem: Emblem::Disc },
            Self { name: "Gold", colour: [255, 206, 72], emblem: Emblem::Diamond },
            Self { name: "Green", colour: [110, 240, 170], emblem: Emblem::Triangle },
            Self { name: "Violet", colour: [208, 150, 255], emblem: Emblem::Square },
        ][player.index()]
    }
}
