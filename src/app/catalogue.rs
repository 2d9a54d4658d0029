//! Every built-in actor, gun and buff, for the menus that show them outside a night.

use crate::content::{Kind, KindId, Level, Look, Source, load};
use std::sync::LazyLock;

/// A level with nothing in it but the definitions.
pub fn catalogue() -> &'static Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        load(&Source::from_text("catalogue.json", r#"{ "map": ["."] }"#)).expect("the built-in definitions load").level
    });
    &LEVEL
}

pub fn kind_named<'a>(level: &'a Level, name: &str) -> Option<&'a Kind> {
    level.kinds.iter().find(|kind| kind.name == name)
}

/// Of a buff, or else of an actor.
pub fn look_named(name: &str) -> Option<&'static Look> {
    let buff = catalogue().buffs.iter().find(|buff| buff.name == name);
    buff.map(|buff| &buff.look).or_else(|| Some(&kind_named(catalogue(), name)?.look))
}

/// Whether it is one of a choice of upgrades.
pub fn is_branch(level: &Level, kind: KindId) -> bool {
    level.kinds.iter().any(|from| from.upgrades().len() > 1 && from.upgrades().contains(&kind))
}
