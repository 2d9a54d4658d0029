//! Draws the editor's marks over the map: routes as they will be walked, spawners, areas and what is selected.

use super::handles::{Handle, Role, route_colour};
use crate::app::tools::editor::context::{PanelContext, colour_of, describe};
use crate::app::tools::editor::document::KeyPath;
use crate::app::tools::editor::language::names;
use crate::app::tools::egui_host::theme::{BLOOD, BONE, LANTERN, MIST, NIGHT, SERIES};
use crate::content::{Area, NamedRoute};
use crate::play::Trial;
use crate::view::Camera;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, StrokeKind, pos2, vec2};
use glam::Vec2;
use serde_json::Value;

const BETWEEN_ARROWS: f32 = 56.0;
const MOST_ARROWS: usize = 500;

pub struct Markers<'a> {
    pub painter: &'a Painter,
    pub camera: &'a Camera,
    /// Logical pixels in a point.
    pub scale: f32,
    /// The places that what is selected names, each with its noun.
    pub mentioned: Vec<(&'static str, &'a str)>,
}

pub fn mentioned<'a>(editor: &PanelContext<'a>) -> Vec<(&'static str, &'a str)> {
    let of = |noun| names::used_in(editor.json(), &editor.selection.path, noun).map(move |name| (noun, name));
    // A wave or a whole page would light up everything.
    let is_one_thing = !matches!(editor.selection.path.steps()[..], [] | [_] | ["waves", _]);
    ["route", "spawner", "gate", "placed actor"].into_iter().filter(|_| is_one_thing).flat_map(of).collect()
}

impl Markers<'_> {
    pub fn draw(&self, editor: &PanelContext, handles: &[Handle], midpoints: &[Handle], hovered: Option<&Handle>) {
        for named in &editor.draft.level.routes {
            self.route(editor, named);
        }
        for handle in midpoints.iter().chain(handles) {
            self.handle(editor, handle, hovered.is_some_and(|it| it.path == handle.path && it.role == handle.role));
        }
        let mut blamed = handles.iter().filter_map(|handle| Some((handle, editor.draft.problem_in(&handle.path)?)));
        if let Some((handle, problem)) = blamed.next() {
            self.tag(self.place(handle.at) + vec2(0.0, 38.0), describe(problem), colour_of(problem));
        }
    }

    /// Brighter tiles saw more deaths, and wider rings more leaks.
    pub fn fates(&self, trial: &Trial) {
        let tile = |at: [i32; 2]| {
            let min = glam::IVec2::from(at).as_vec2();
            self.rect(Area { min, max: min + 1.0 })
        };
        for (at, share) in trial.deaths() {
            self.painter.rect_filled(tile(at), 0, SERIES[1].gamma_multiply(0.1 + 0.65 * share));
        }
        for (at, share) in trial.leaks() {
            self.painter.circle_stroke(tile(at).center(), tile(at).width() * (0.3 + share), (3.0, BLOOD));
        }
    }

    /// The tile under a tool, with the actor that it would place.
    pub fn cursor(&self, editor: &PanelContext, at: Vec2, actor: Option<&String>) {
        let tile = self.rect(Area { min: at.floor(), max: at.floor() + 1.0 });
        self.painter.rect(tile, 0, LANTERN.gamma_multiply(0.2), (1.5, LANTERN), StrokeKind::Outside);
        if let Some(actor) = actor {
            editor.paint_actor(self.painter, actor, tile);
        }
    }

    fn route(&self, editor: &PanelContext, NamedRoute { name, route, .. }: &NamedRoute) {
        let (selected, path) = (&editor.selection.path, KeyPath::of("routes").join(name));
        let is_lit = selected.is_within(&path) || self.mentioned.contains(&("route", name));
        let colour = route_colour(editor.json(), &name.as_str().into()).gamma_multiply(if is_lit { 1.0 } else { 0.75 });
        let (width, line) =
            (if is_lit { 3.5 } else { 2.0 }, Vec::from_iter(route.path.iter().map(|&at| self.place(at))));
        // Segment by segment, since a line that turns right back would grow a spike.
        for (width, colour) in [(width + 2.5, NIGHT.gamma_multiply(0.6)), (width, colour)] {
            self.painter.extend(line.windows(2).map(|leg| Shape::line_segment([leg[0], leg[1]], (width, colour))));
        }
        let gap = BETWEEN_ARROWS * self.scale / self.camera.pixels_per_tile();
        let alongs = (0..MOST_ARROWS).map(|arrow| (arrow as f32 + 0.5) * gap).take_while(|&along| along < route.length);
        for along in alongs {
            let (at, heading) = (self.place(route.centre(along)), route.heading(along));
            let ahead = vec2(heading.x, heading.y) * (width + 2.5);
            self.painter.line(vec![at - ahead + ahead.rot90(), at, at - ahead - ahead.rot90()], (2.0, colour));
        }
        // Near its start, since routes often share their ends.
        if let Some(leg) = line.windows(2).take(2).max_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1]))) {
            self.tag(leg[0].lerp(leg[1], 0.65) - vec2(0.0, 9.0), name.clone(), colour);
        }
    }

    fn handle(&self, editor: &PanelContext, Handle { path, at, role }: &Handle, is_hovered: bool) {
        let (painter, centre, selected) = (self.painter, self.place(*at), &editor.selection.path);
        let (thing, json) = (path.first(2), editor.json());
        let name = names::name_of(json, &thing);
        let is_selected = match role {
            Role::RoutePoint => path == selected,
            _ => thing == *selected || self.mentioned.contains(&(names::noun_of(&thing), name)),
        };
        let lit = (is_selected || is_hovered).then_some(LANTERN);
        let colour = editor.problem_colour(path).or(lit);
        match *role {
            Role::Area(area) => {
                let (usual, fill, words) = describe_area(&thing, thing.read(json));
                let (colour, rect) = (colour.unwrap_or(usual), self.rect(area));
                painter.rect(rect, 0, colour.gamma_multiply(fill), (1.5, colour), StrokeKind::Middle);
                self.tag(rect.center_top() - vec2(0.0, 3.0), words, colour);
            }
            Role::Corner(_) => {
                painter.rect_filled(Rect::from_center_size(centre, vec2(8.0, 8.0)), 1, colour.unwrap_or(MIST));
            }
            Role::Spawner => {
                let colour = colour.unwrap_or(BONE);
                painter.circle(centre, 15.0, NIGHT.gamma_multiply(0.55), (2.5, colour));
                self.tag(centre - vec2(0.0, 19.0), name.into(), colour);
            }
            Role::Actor => {
                painter.circle_stroke(centre, 13.0, colour.map_or((1.0, MIST.gamma_multiply(0.4)), |it| (2.0, it)));
                if let Some(colour) = colour.or((!name.is_empty()).then_some(MIST)) {
                    let actor = thing.read(json)["actor"].as_str().unwrap_or_default();
                    self.tag(centre - vec2(0.0, 19.0), if name.is_empty() { actor } else { name }.into(), colour);
                }
            }
            Role::Midpoint => {
                painter.circle(centre, 4.5, if is_hovered { LANTERN } else { BONE }, (1.5, NIGHT));
            }
            Role::RoutePoint => {
                let fill = editor.problem_colour(path).unwrap_or(route_colour(editor.json(), &name.into()));
                painter.circle(centre, 8.0, fill, lit.map_or((1.5, NIGHT), |_| (2.5, Color32::WHITE)));
                // Its place in the walk, which for a sorted route is not its place in the list.
                let route = editor.draft.level.routes.iter().find(|named| named.name == name);
                if let Some(index) = route.and_then(|named| named.route.points.iter().position(|point| point == at)) {
                    painter.text(centre, Align2::CENTER_CENTER, index + 1, FontId::proportional(13.0), NIGHT);
                }
            }
        }
    }

    /// Words that stand on a point, and are kept inside the panel.
    fn tag(&self, foot: Pos2, words: String, colour: Color32) {
        let room = self.painter.clip_rect().shrink(4.0);
        if room.expand(30.0).contains(foot) {
            let words = self.painter.layout(words, FontId::proportional(14.0), colour, room.width());
            let mut rect = Align2::CENTER_BOTTOM.anchor_size(foot, words.size());
            rect = rect
                .translate(vec2((room.left() - rect.left()).max(0.0) + (room.right() - rect.right()).min(0.0), 0.0));
            self.painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 2, NIGHT.gamma_multiply(0.8));
            self.painter.galley(rect.min, words, colour);
        }
    }

    fn place(&self, at: Vec2) -> Pos2 {
        let pixel = self.camera.to_screen(at) / self.scale;
        pos2(pixel.x, pixel.y)
    }

    fn rect(&self, area: Area) -> Rect {
        Rect::from_two_pos(self.place(area.min), self.place(area.max))
    }
}

/// Its colour, how strongly that fills it, and its tag.
fn describe_area(path: &KeyPath, thing: &Value) -> (Color32, f32, String) {
    match path.steps()[..] {
        ["gates", name] if thing["open"] == true => (SERIES[2], 0.1, format!("{name} (open)")),
        ["gates", name] => (SERIES[2], 0.4, name.into()),
        ["triggers", _] => (SERIES[3], 0.14, format!("trigger {}", path.next().last())),
        ["zones", _] => (MIST, 0.12, thing["does"].as_str().unwrap_or("zone").into()),
        _ => (BONE, 0.12, path.last().into()),
    }
}
