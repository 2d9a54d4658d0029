//! Lowers what many definitions share: references, points, rectangles, colours and looks.

use crate::content::format;
use crate::content::level::{
    Area, BuffId, DamageType, FactionId, FlagId, GateId, KindId, Light, Look, PickupId, RouteId, SoundId, SpawnerId,
    Theme, WeaponId,
};
use glam::Vec2;

pub fn list<File: Into<T>, T>(entries: Vec<File>) -> Vec<T> {
    entries.into_iter().map(Into::into).collect()
}

pub fn names<File: Into<T>, T, const MOST: usize>(file: Option<format::OneOrMore<File, MOST>>) -> Vec<T> {
    match file {
        None => Vec::new(),
        Some(format::OneOrMore::One(name)) => vec![name.into()],
        Some(format::OneOrMore::More(names)) => list(names),
    }
}

pub fn parts<File: Into<T>, T>(entries: Vec<format::Part<File>>) -> Vec<Option<T>> {
    entries.into_iter().map(|part| part.0.map(Into::into)).collect()
}

macro_rules! references {
    ($($reference:ident => $id:ident;)*) => {$(
        impl From<format::$reference> for $id {
            fn from(file: format::$reference) -> Self {
                Self(file.0)
            }
        }
    )*};
}

references! {
    ActorRef => KindId;
    WeaponRef => WeaponId;
    FactionRef => FactionId;
    PickupRef => PickupId;
    BuffRef => BuffId;
    RouteRef => RouteId;
    SpawnerRef => SpawnerId;
    GateRef => GateId;
    FlagRef => FlagId;
    SoundRef => SoundId;
    DamageTypeRef => DamageType;
}

impl From<format::Point> for Vec2 {
    fn from(file: format::Point) -> Self {
        file.0.into()
    }
}

impl From<format::Rect> for Area {
    fn from(format::Rect([x, y, width, height]): format::Rect) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }
}

impl From<format::Roll> for [f32; 2] {
    fn from(file: format::Roll) -> Self {
        match file {
            format::Roll::Exactly(damage) => [damage; 2],
            format::Roll::Between(bounds) => bounds,
        }
    }
}

impl From<format::Color> for [u8; 3] {
    fn from(file: format::Color) -> Self {
        format::Color::parse(&file.0).unwrap_or_default()
    }
}

impl From<format::Look> for Look {
    fn from(file: format::Look) -> Self {
        Self {
            title: file.title,
            about: file.about,
            sprite: file.sprite.map(|sprite| sprite.0),
            tint: file.tint.into(),
            scale: file.scale,
            light: file.light.map(Into::into),
            sound: file.sound.map(Into::into),
            boss: file.boss,
        }
    }
}

impl From<format::Light> for Light {
    fn from(file: format::Light) -> Self {
        Self { color: file.color.into(), radius: file.radius }
    }
}

impl From<format::Theme> for Theme {
    fn from(file: format::Theme) -> Self {
        match file {
            format::Theme::Cemetery => Self::Cemetery,
            format::Theme::Marsh => Self::Marsh,
            format::Theme::Abbey => Self::Abbey,
            format::Theme::Winter => Self::Winter,
            format::Theme::Ashes => Self::Ashes,
        }
    }
}

/// The look of a definition, whose title is by default its name.
pub fn titled_look(file: format::Look, name: &str) -> Look {
    let mut look = Look::from(file);
    if look.title.is_empty() {
        look.title = name.replace('_', " ");
    }
    look
}
