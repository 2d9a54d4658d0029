//! Tells the web page what is on screen, which is how the browser tests play without reading pixels.

use super::output::Output;
use super::party::Party;
use super::playing::{local_player, nearest_enemy};
use super::screens::Screen;
use super::state::App;
use super::tools::Editor;
use crate::content::Pack;
use crate::net::SEATS;
use crate::platform::report_state;
use crate::sim::{PlayerId, Sim};
use crate::view::Camera;
use serde_json::{Map, Value, json};

/// `ending` keeps a decided night's checksum between frames, since it reads the whole state.
pub fn send(App { stack, ui, notices, save, ticker, party, .. }: &App<Output>, ending: &mut Option<u64>) {
    let decided = stack.play().map(|play| play.night.sim()).filter(|sim| sim.world().outcome.is_some());
    *ending = decided.map(|sim| ending.unwrap_or_else(|| sim.checksum()));
    let buttons: Map<_, _> =
        ui.listed.iter().map(|widget| (widget.name.clone(), json!(widget.centre.to_array()))).collect();
    let mut report = json!({
        "screen": ui.page_name(),
        "focus": ui.listed.iter().find(|widget| widget.focused).map(|widget| &widget.name),
        "buttons": buttons,
        "notice": notices.showing(),
        "nights_won": save.progress.reached(&Pack::campaign().manifest.nights),
        "question": if let Some(Screen::Question(asked)) = stack.top() { Some(&asked.text) } else { None },
        "progress": save.progress,
        "settings": save.settings,
        "shelf": save.shelf.entries.iter().map(|entry| &entry.summary).collect::<Vec<_>>(),
        "unsaved": stack.editor().is_some_and(Editor::has_unsaved_changes),
    });
    if let Some(play) = stack.play()
        && let (Value::Object(report), Value::Object(night)) =
            (&mut report, night(play.night.sim(), play.seats.main().player, &ticker.view.view.camera))
    {
        report.extend(night);
        report.insert("checksum".into(), ending.map(|checksum| format!("{checksum:016x}")).into());
    }
    if let Some(party) = party {
        report["seats"] = (0..SEATS as u8).map(|seat| format!("{:?}", party.occupant(PlayerId(seat)))).collect();
    }
    if let Some(Party::Online(online)) = party {
        report["link"] = online.link.as_ref().map(|(link, _)| link.as_str()).into();
    }
    match stack.world() {
        Some(Screen::Editor(editor)) => report["level"] = editor.level_name().into(),
        Some(Screen::Replay(viewer)) => {
            report["level"] = viewer.playback.sim().level().name.as_str().into();
            report["tick"] = viewer.playback.sim().ticks().into();
        }
        _ => {}
    }
    report_state(&report.to_string());
}

fn night(sim: &Sim, player: PlayerId, camera: &Camera) -> Value {
    let (world, actors, visible) = (sim.world(), &sim.world().actors, camera.visible());
    let warden = local_player::warden_row(sim, player);
    let from = warden.map_or(visible.centre(), |row| actors.body.at[row]);
    let nearest = nearest_enemy(sim, from, visible.min.distance(visible.max)).filter(|&at| visible.contains(at));
    json!({
        "level": sim.level().name,
        "tick": sim.ticks(),
        "wardens": Vec::from_iter(world.players.ids().map(|id| local_player::position(sim, id).map(<[f32; 2]>::from))),
        "wave": world.waves.number,
        "towers": sim.standing_towers().len(),
        "money": world.economy.money,
        "warden": warden.map(|_| from.to_array()),
        "warden_at": warden.map(|_| camera.to_screen(from).to_array()),
        "kills": warden.map(|row| actors.record.kills[row]),
        "aim_at": nearest.map(|at| camera.to_screen(at).to_array()),
    })
}
