//! A night's score at a glance.

use crate::app::shell::Shell;
use crate::app::ui::Rect;
use crate::app::ui::theme::{Color, WHITE};

/// Three stars in the middle of the box, this many of them lit.
pub fn stars(shell: &mut Shell, room: Rect, lit: u8) {
    let side = room.h * 0.92;
    for (place, cell) in (0..).zip(room.middle(side * 3.3, side).columns::<3>(side * 0.15)) {
        shell.tinted_icon("icon_star", cell, if place < lit { WHITE } else { Color::new(0.2, 0.28, 1.0, 0.55) });
    }
}
