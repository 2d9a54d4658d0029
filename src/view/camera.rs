//! What part of the world is on screen: the one mapping between the two, and how it follows, leads and shakes.
//! Screen positions are logical pixels, as macroquad gives the mouse.

use crate::content::Area;
use glam::{Vec2, vec2};

/// Every window shows about this many tiles, whatever its shape, so that none has an advantage.
const TILES_IN_VIEW: f32 = 520.0;
/// Below this an actor cannot be read, so a phone sees a little less of the field.
const MIN_PLAY_SCALE: f32 = 27.0;
const SCALE_RANGE: (f32, f32) = (0.25, 400.0);
/// How far past the map's edge a following camera may look, in tiles, so that the HUD need hide nothing.
const OVERHANG: f32 = 2.5;
/// Tiles between the warden and a HUD that he is kept clear of. It allows for the camera's lag.
const HUD_BERTH: f32 = 2.0;
/// The share of the window at each edge that several wardens are kept out of, for the HUD, and the tiles beyond that.
const GROUP_MARGIN: Vec2 = vec2(0.23, 0.17);
const GROUP_BERTH: f32 = 1.5;
/// The camera draws back no further than this for several wardens.
const MIN_GROUP_SCALE: f32 = 11.0;
const LEAD_SHARE: f32 = 0.22;
const MAX_LEAD: f32 = 2.4;
const MAX_SHAKE: f32 = 0.22;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Follow,
    /// Keeps all of an area in view as the window changes.
    Frame(Area),
    Free,
}

/// What a following camera looks at.
#[derive(Clone, Copy, Debug)]
pub(super) struct FollowTarget {
    pub at: Vec2,
    /// The size of the box round several wardens, of which `at` is the middle.
    pub spread: Vec2,
    pub aim: Option<Vec2>,
    /// Pixels at the left, top, right and bottom that it must stay out of, even by a look past the map's edge.
    pub clear: Option<[f32; 4]>,
}

#[derive(Clone, Debug)]
pub struct Camera {
    mode: Mode,
    screen: Vec2,
    /// Pixels at the right and the foot of the screen that panels cover.
    docked: Vec2,
    centre: Vec2,
    /// Logical pixels a tile.
    scale: f32,
    /// How far back it stands while following, as a multiple of the usual; `None` for as far as shows the whole map.
    pub(super) distance: Option<f32>,
    /// The usual scale is multiplied by this, which eases toward that distance or one that holds several wardens.
    drawn_back: f32,
    /// Whether the next move snaps instead of easing.
    cut: bool,
    trauma: f32,
    kick: Vec2,
    /// Moves the picture but not the mapping, so that a shake cannot spoil the aim.
    shake_offset: Vec2,
    clock: f32,
}

impl Camera {
    pub(super) fn new(physical: Vec2, density: f32) -> Self {
        let mut camera = Self {
            mode: Mode::Follow,
            screen: Vec2::ONE,
            docked: Vec2::ZERO,
            centre: Vec2::ZERO,
            scale: MIN_PLAY_SCALE,
            distance: Some(1.0),
            drawn_back: 1.0,
            cut: true,
            trauma: 0.0,
            kick: Vec2::ZERO,
            shake_offset: Vec2::ZERO,
            clock: 0.0,
        };
        camera.resize(physical, density);
        camera
    }

    pub fn to_world(&self, pixel: Vec2) -> Vec2 {
        self.centre + (pixel - self.screen / 2.0) / self.scale
    }

    pub fn to_screen(&self, at: Vec2) -> Vec2 {
        (at - self.centre) * self.scale + self.screen / 2.0
    }

    pub fn pixels_per_tile(&self) -> f32 {
        self.scale
    }

    pub fn visible(&self) -> Area {
        Area { min: self.to_world(Vec2::ZERO), max: self.to_world(self.screen) }
    }

    pub fn is_free(&self) -> bool {
        self.mode != Mode::Follow
    }

    /// Follows the player, or shows the whole map of a level that has none.
    pub fn follow(&mut self) {
        self.mode = Mode::Follow;
    }

    /// The whole map of a level with no player is shown beside what is docked.
    pub fn set_docked(&mut self, pixels: Vec2) {
        self.docked = pixels;
    }

    pub fn frame(&mut self, area: Area) {
        self.mode = Mode::Frame(area);
        self.fit(area, Vec2::ZERO);
    }

    pub fn look_at(&mut self, at: Vec2) {
        self.mode = Mode::Free;
        self.centre = at;
    }

    /// Drags the world by this many pixels.
    pub fn pan(&mut self, pixels: Vec2) {
        self.look_at(self.centre - pixels / self.scale);
    }

    /// Frees the camera, and keeps the point under `pixel` still.
    pub fn zoom_at(&mut self, pixel: Vec2, factor: f32) {
        let anchor = self.to_world(pixel);
        self.scale = (self.scale * factor).clamp(SCALE_RANGE.0, SCALE_RANGE.1);
        self.look_at(self.centre + anchor - self.to_world(pixel));
    }

    pub(super) fn resize(&mut self, physical: Vec2, density: f32) {
        self.screen = (physical / density).max(Vec2::ONE);
        if let Mode::Frame(area) = self.mode {
            self.fit(area, Vec2::ZERO);
        }
    }

    pub(super) fn cut(&mut self) {
        self.cut = true;
        (self.trauma, self.kick) = (0.0, Vec2::ZERO);
    }

    pub(super) fn track(&mut self, target: Option<FollowTarget>, map: Vec2, dt: f32) {
        if self.mode != Mode::Follow {
            return;
        }
        let Some(FollowTarget { at, spread, aim, clear }) = target else {
            return self.fit(Area { min: Vec2::splat(-1.0), max: map + 1.0 }, self.docked);
        };
        let usual = (self.screen.element_product() / TILES_IN_VIEW).sqrt().max(MIN_PLAY_SCALE);
        let holding_all = (self.screen * (1.0 - 2.0 * GROUP_MARGIN) / (spread + 2.0 * GROUP_BERTH)).min_element();
        let drawn_back = match self.distance {
            Some(distance) if spread == Vec2::ZERO => 1.0 / distance,
            Some(distance) => (holding_all.max(MIN_GROUP_SCALE) / usual).min(1.0 / distance),
            None => (((self.screen - self.docked) / (map + 2.0 * OVERHANG)).min_element() / usual).min(1.0),
        };
        self.drawn_back += (drawn_back - self.drawn_back) * if self.cut { 1.0 } else { 1.0 - libm::expf(-5.0 * dt) };
        self.scale = usual * self.drawn_back;
        let lead = aim.map_or(Vec2::ZERO, |aim| ((aim - at) * LEAD_SHARE).clamp_length_max(MAX_LEAD));
        let slack = ((map - self.screen / self.scale) / 2.0 + OVERHANG).max(Vec2::ZERO);
        let mut wanted = (at + lead).clamp(map / 2.0 - slack, map / 2.0 + slack);
        if self.distance.is_none() {
            wanted += self.docked / 2.0 / self.scale;
        } else if spread != Vec2::ZERO {
            let room = (self.screen * (0.5 - GROUP_MARGIN) / self.scale - spread / 2.0).max(Vec2::ZERO);
            wanted = wanted.clamp(at - room, at + room);
        } else if let Some([left, top, right, bottom]) = clear {
            let room = |pixels: Vec2| (self.screen / 2.0 - pixels) / self.scale - HUD_BERTH;
            let (before, after) = (room(vec2(left, top)), room(vec2(right, bottom)));
            // Where there is less room than the berth asks, the middle of it has to do.
            let short = (before + after).min(Vec2::ZERO) / 2.0;
            wanted = wanted.min(at + before - short).max(at - after + short);
        }
        let lost = !self.visible().contains(at) && dt == 0.0;
        let share = if std::mem::take(&mut self.cut) || lost { 1.0 } else { 1.0 - libm::expf(-9.0 * dt) };
        self.centre = self.centre.lerp(wanted, share);
    }

    /// Raises the trauma to at least this, from 0 to 1. Shakes do not add up, so a big fight stays readable.
    pub(super) fn shake(&mut self, trauma: f32) {
        self.trauma = self.trauma.max(trauma.min(1.0));
    }

    pub(super) fn kick(&mut self, by: Vec2) {
        self.kick = (self.kick + by).clamp_length_max(MAX_SHAKE);
    }

    pub(super) fn update_shake(&mut self, strength: f32, dt: f32) {
        self.clock = (self.clock + dt) % 60.0;
        self.trauma = (self.trauma - 2.2 * dt).max(0.0);
        self.kick *= libm::expf(-16.0 * dt);
        let tremble = vec2(libm::sinf(self.clock * 83.0), libm::sinf(self.clock * 67.0 + 1.0));
        self.shake_offset = (tremble * self.trauma * self.trauma * MAX_SHAKE + self.kick) * strength;
    }

    /// The centre and scale that take a point to the GPU's clip space, where y is up.
    pub(super) fn projection(&self) -> (Vec2, Vec2) {
        (self.centre + self.shake_offset, vec2(2.0, -2.0) * self.scale / self.screen)
    }

    fn fit(&mut self, area: Area, docked: Vec2) {
        self.scale = ((self.screen - docked) / (area.max - area.min).max(Vec2::splat(8.0)))
            .min_element()
            .clamp(SCALE_RANGE.0, SCALE_RANGE.1);
        self.centre = area.centre() + docked / 2.0 / self.scale;
    }
}

#[cfg(test)]
mod tests {
    use super::{Camera, FollowTarget, MAX_LEAD, MIN_PLAY_SCALE};
    use crate::content::Area;
    use glam::{Vec2, vec2};

    const MAP: Vec2 = vec2(200.0, 200.0);

    fn following(at: Vec2, aim: Option<Vec2>, logical: Vec2, density: f32) -> Camera {
        let mut camera = Camera::new(logical * density, density);
        camera.track(Some(FollowTarget { at, spread: Vec2::ZERO, aim, clear: None }), MAP, 0.0);
        camera
    }

    #[test]
    fn the_mouse_points_at_what_is_drawn_under_it_at_every_density() {
        for density in [1.0, 1.5, 2.0] {
            for logical in [vec2(1280.0, 720.0), vec2(390.0, 844.0)] {
                let camera = following(vec2(50.0, 60.0), None, logical, density);
                let at = vec2(53.25, 57.5);
                let (centre, scale) = camera.projection();
                let physical = ((at - centre) * scale * vec2(0.5, -0.5) + 0.5) * logical * density;
                assert!(camera.to_world(physical / density).abs_diff_eq(at, 1e-3));
                assert!(camera.to_screen(at).abs_diff_eq(physical / density, 1e-2));
            }
        }
    }

    #[test]
    fn a_big_screen_sees_no_more_than_a_small_one_and_a_phone_stays_readable() {
        let cull_area = |logical| following(MAP / 2.0, None, logical, 1.0).visible();
        assert!(cull_area(vec2(1280.0, 720.0)).min.abs_diff_eq(cull_area(vec2(3840.0, 2160.0)).min, 1e-3));
        assert_eq!(following(MAP / 2.0, None, vec2(667.0, 375.0), 2.0).pixels_per_tile(), MIN_PLAY_SCALE);
    }

    #[test]
    fn it_leads_toward_the_aim_but_only_so_far() {
        let camera = following(MAP / 2.0, Some(vec2(199.0, 100.0)), vec2(1280.0, 720.0), 1.0);
        assert!(camera.visible().centre().abs_diff_eq(MAP / 2.0 + Vec2::X * MAX_LEAD, 1e-3));
    }

    #[test]
    fn on_a_phone_the_warden_is_clear_of_the_hud_anywhere_on_the_map() {
        let phones =
            [(vec2(390.0, 844.0), [0.0, 260.0, 0.0, 330.0]), (vec2(844.0, 390.0), [150.0, 160.0, 90.0, 150.0])];
        for (screen, clear @ [left, top, right, bottom]) in phones {
            for (at, aim) in [0.5, 100.0, 199.5].into_iter().flat_map(|at| [(at, 0.0), (at, 200.0)]) {
                let (mut camera, at) = (Camera::new(screen, 1.0), Vec2::splat(at));
                camera.track(
                    Some(FollowTarget { at, spread: Vec2::ZERO, aim: Some(Vec2::splat(aim)), clear: Some(clear) }),
                    MAP,
                    0.0,
                );
                let free = Area { min: vec2(left, top) + 30.0, max: screen - vec2(right, bottom) - 30.0 };
                assert!(free.contains(camera.to_screen(at)), "{at} in {screen}");
            }
        }
    }

    #[test]
    fn a_map_with_no_warden_is_shown_whole_beside_what_is_docked() {
        for (screen, docked) in [(vec2(1280.0, 720.0), vec2(600.0, 0.0)), (vec2(390.0, 844.0), vec2(0.0, 420.0))] {
            let mut camera = Camera::new(screen, 1.0);
            camera.set_docked(docked);
            camera.track(None, MAP, 0.0);
            let free = Area { min: Vec2::ZERO, max: screen - docked };
            assert!([Vec2::ZERO, MAP].iter().all(|&corner| free.contains(camera.to_screen(corner))), "{screen}");
            assert!(camera.to_screen(MAP / 2.0).abs_diff_eq(free.centre(), 1e-2));
        }
    }

    #[test]
    fn it_draws_back_to_hold_several_wardens_anywhere_on_the_map() {
        for (corner, spread) in [(0.5, vec2(34.0, 2.0)), (90.0, vec2(3.0, 20.0)), (165.0, vec2(34.0, 20.0))] {
            let (mut camera, corner) = (Camera::new(vec2(1280.0, 720.0), 1.0), Vec2::splat(corner));
            camera.track(Some(FollowTarget { at: corner + spread / 2.0, spread, aim: None, clear: None }), MAP, 0.0);
            let free = Area { min: vec2(280.0, 110.0), max: vec2(1000.0, 610.0) };
            assert!([corner, corner + spread].iter().all(|&at| free.contains(camera.to_screen(at))), "{corner}");
            assert!((18.0..30.0).contains(&camera.pixels_per_tile()));
        }
    }

    #[test]
    fn it_draws_back_to_the_whole_map_from_anywhere_and_comes_in_again() {
        for (screen, at) in [(vec2(1280.0, 720.0), Vec2::splat(0.5)), (vec2(390.0, 844.0), vec2(199.0, 80.0))] {
            let mut camera = following(at, None, screen, 1.0);
            let near = camera.pixels_per_tile();
            let mut settle = |distance| {
                camera.distance = distance;
                let target = Some(FollowTarget { at, spread: Vec2::ZERO, aim: None, clear: Some([100.0; 4]) });
                (0..180).for_each(|_| camera.track(target, MAP, 1.0 / 60.0));
                (camera.visible(), camera.pixels_per_tile())
            };
            let (seen, _) = settle(None);
            assert!(seen.contains(Vec2::splat(0.01)) && seen.contains(MAP - 0.01), "{screen}");
            assert!((settle(Some(2.0)).1 / near - 0.5).abs() < 1e-3);
        }
    }

    #[test]
    fn it_follows_alike_at_any_frame_rate() {
        let after_a_sixth_of_a_second = |rate: u32| {
            let mut camera = following(MAP / 2.0, None, vec2(1280.0, 720.0), 1.0);
            let target = Some(FollowTarget { at: MAP / 2.0 + 5.0, spread: Vec2::ZERO, aim: None, clear: None });
            (0..rate / 6).for_each(|_| camera.track(target, MAP, 1.0 / rate as f32));
            camera.centre
        };
        let [slow, fast] = [30, 144].map(after_a_sixth_of_a_second);
        assert!((101.0..104.5).contains(&slow.x), "it is still on its way at {slow}");
        assert!(slow.abs_diff_eq(fast, 1e-2));
    }

    #[test]
    fn shaking_moves_the_picture_but_not_the_aim_and_can_be_turned_off() {
        let mut camera = following(MAP / 2.0, None, vec2(1280.0, 720.0), 1.0);
        let (aim, still) = (camera.to_world(Vec2::ONE), camera.projection());
        camera.shake(1.0);
        camera.update_shake(1.0, 0.01);
        assert_eq!(camera.to_world(Vec2::ONE), aim);
        assert_ne!(camera.projection(), still);
        camera.update_shake(0.0, 0.01);
        assert_eq!(camera.projection(), still);
    }

    #[test]
    fn a_free_zoom_keeps_the_point_under_the_mouse() {
        let mut camera = Camera::new(vec2(1280.0, 720.0), 1.0);
        camera.frame(Area { min: Vec2::ZERO, max: MAP });
        let mouse = vec2(200.0, 600.0);
        let under = camera.to_world(mouse);
        camera.zoom_at(mouse, 3.0);
        assert!(camera.to_world(mouse).abs_diff_eq(under, 1e-3));
    }
}
