//! What is laid over a shared night while it is not in time with its relay.

use crate::app::playing::Follower;
use crate::app::ui::Ui;
use crate::app::ui::theme::{BODY, LANTERN};
use crate::net::Client;
use crate::sim::Sim;

pub fn show(ui: &mut Ui, follower: &Follower, client: &Client, sim: &Sim) {
    if let Some(share) = follower.catching_up {
        ui.dim_background(1.0);
        let mut room = ui.dialog(&sim.level().name, 560.0, 200.0);
        let words = format!("Catching up with the others: wave {}", sim.world().waves.number.max(1));
        ui.text(room.cut_top(36.0), &words, BODY.centred());
        return ui.gauge(room.middle(room.w, 14.0), share, 0.0, LANTERN);
    }
    let words = match &client.night {
        _ if !client.is_seated => "The connection broke. Trying again…",
        Some(night) if !night.has_started() => "Waiting for everyone to load the night…",
        _ => return,
    };
    let plate = ui.screen.middle(ui.text_width(words, BODY) + 40.0, 44.0).shifted(0.0, 80.0);
    ui.plate(plate);
    ui.text(plate.pad(12.0, 0.0), words, BODY.centred().tinted(LANTERN));
}
