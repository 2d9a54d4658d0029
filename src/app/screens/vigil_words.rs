//! A Vigil in a few words, for a button, a list or a replay's caption.

use crate::app::exhibits::warden_title;
use crate::app::save::{Ending, VigilRecord};
use crate::app::ui::format::{counted, day, roman};
use crate::play::Terms;

pub fn name_of(terms: &Terms) -> String {
    if terms.is_daily { format!("The Vigil of {}", day(terms.seed)) } else { "The Vigil".into() }
}

/// Who keeps it, and under how many curses.
pub fn describe(warden: &str, curse: u8) -> String {
    let curses = if curse > 0 { format!(" · {}", counted(curse.into(), "curse")) } else { String::new() };
    warden_title(warden) + &curses
}

/// How far it got.
pub fn standing(record: &VigilRecord) -> String {
    match record.ending {
        None => format!("Night {}", roman(record.night())),
        Some(Ending::Won) => "Kept to the end".into(),
        Some(Ending::Lost(_)) => format!("Broken on night {}", roman(record.night())),
    }
}
