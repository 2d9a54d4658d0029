//! The lines of computer-aimed guns: to the friend that one holds fire for, along a hostile's aim, and to the target
//! of the selected tower.

use crate::content::Components;
use crate::sim::{GunStatus, Status};
use crate::view::frame::Frame;
use crate::view::palette::INK;
use crate::view::render::Layers;
use glam::{Vec2, vec2};

const MAX_GUN_LINES: usize = 120;

pub fn draw_gun_lines(frame: &Frame, layers: &mut Layers) {
    if !frame.is_zoomed_in() {
        return;
    }
    let (guns, actors) = (&frame.world.guns, &frame.world.actors);
    let owners = (0..guns.len()).filter_map(|gun| Some((gun, actors.row(guns.owner[gun])?)));
    let at_work = owners
        .filter(|&(gun, row)| guns.status[gun] != GunStatus::Idle && frame.circle_in_view(actors.body.at[row], 8.0));
    for (gun, row) in at_work.take(MAX_GUN_LINES) {
        let from = frame.position_of(row) + frame.sprite_sets[actors.tags.kind[row]].socket(guns.aim[gun]);
        let target = guns.target[gun].and_then(|id| actors.row(id));
        let is_hostile = actors.tags.status[row].contains(Status::HOSTILE);
        match (guns.status[gun], target) {
            (GunStatus::Held(friend), _) if !is_hostile => {
                if let Some(friend) = actors.row(friend) {
                    held_fire(frame, row, from, friend, layers);
                }
            }
            // A hostile shows its aim, so that its shot can be dodged.
            (_, Some(target)) if is_hostile && actors.tags.has(target, Components::CONTROL) => {
                let line = frame.line(from + guns.aim[gun] * 0.6, from + guns.aim[gun] * 2.6, 0.03);
                layers.overlay.push(line.flat(frame.palette.hostile, 0.45));
            }
            (_, Some(target)) if frame.marks.each_cursor().any(|(_, it)| it.selected == Some(actors.tags.id[row])) => {
                layers.overlay.extend(
                    frame
                        .dashes(from, frame.position_of(target), 0.04)
                        .map(|dash| dash.flat(frame.palette.friend, 0.7)),
                );
            }
            _ => {}
        }
    }
}

fn held_fire(frame: &Frame, row: usize, from: Vec2, friend: usize, layers: &mut Layers) {
    let (amber, at) = (frame.palette.warning, frame.position_of(friend));
    let way = (at - from).normalize_or(Vec2::X);
    let end = at - way * (frame.world.actors.body.radius[friend] + 0.22);
    layers.overlay.push(frame.line(from, end, 0.16).flat(amber, 0.16));
    layers.overlay.extend(frame.dashes(from, end, 0.06).map(|dash| dash.tinted(amber)));
    layers.overlay.push(frame.line(end - way.perp() * 0.26, end + way.perp() * 0.26, 0.09).tinted(amber));
    // A pause icon over the gun.
    let badge = frame.head_of(row) - Vec2::Y * 0.26;
    layers.overlay.push(frame.atlas.disc.around(badge, 0.22).tinted(INK));
    layers.overlay.push(frame.atlas.disc.around(badge, 0.185).tinted(amber));
    layers
        .overlay
        .extend([-0.055, 0.055].map(|x| frame.atlas.white.at(badge + Vec2::X * x).sized(vec2(0.06, 0.19)).tinted(INK)));
}
