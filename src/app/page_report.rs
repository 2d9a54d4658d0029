//! Tells the web page what is on screen, which is how the browser tests play without reading pixels.

use super::frame::{App, Field};
use super::lookout::nearest_foe;
use super::screens::Play;
use super::shell::Shell;
use crate::content::campaign;
use crate::platform::report_state;
use serde_json::{Map, Value, json};

pub fn send(App { shell, field, editor, .. }: &App) {
    let (ui, save) = (&shell.ui, &shell.save);
    let buttons: Map<_, _> =
        ui.listed.iter().map(|widget| (widget.name.clone(), json!(widget.centre.to_array()))).collect();
    let mut report = json!({
        "screen": ui.page_name(),
        "focus": ui.listed.iter().find(|widget| widget.focused).map(|widget| &widget.name),
        "buttons": buttons,
        "notice": shell.notices.showing(),
        "nights_won": save.progress.reached(&campaign().nights),
        "progress": save.progress,
        "settings": save.settings,
        "unsaved": editor.as_ref().is_some_and(|editor| editor.has_unsaved_changes()),
    });
    if let Field::Play(play) = field
        && let (Value::Object(report), Value::Object(night)) = (&mut report, night(shell, play))
    {
        report.extend(night);
    }
    match (field, editor) {
        (Field::Editor, Some(editor)) => report["level"] = editor.level_name().into(),
        (Field::Replay(viewer), _) => {
            report["level"] = viewer.playback.sim().level().name.as_str().into();
            report["tick"] = viewer.playback.sim().ticks().into();
        }
        _ => {}
    }
    report_state(&report.to_string());
}

fn night(shell: &Shell, play: &Play) -> Value {
    let (sim, camera) = (play.night.sim(), &shell.view.camera);
    let (world, actors, visible) = (sim.world(), &sim.world().actors, camera.visible());
    let warden = world.warden_row();
    let from = warden.map_or(visible.centre(), |row| actors.at[row]);
    let nearest = nearest_foe(sim, from, visible.min.distance(visible.max)).filter(|&at| visible.contains(at));
    json!({
        "level": sim.level().name,
        "tick": sim.ticks(),
        "wave": world.waves.number,
        "towers": sim.standing_towers().len(),
        "money": world.purse.money,
        "warden": warden.map(|_| from.to_array()),
        "warden_at": warden.map(|_| camera.to_screen(from).to_array()),
        "kills": warden.map(|row| actors.kills[row]),
        "aim_at": nearest.map(|at| camera.to_screen(at).to_array()),
    })
}
