//! The map's promises, on drawn scenes and on seeded random maps.

use fastrand::Rng;
use glam::{IVec2, Vec2, ivec2, vec2};

use super::{FloodFill, FlowField, Map, PointOrder, Route, RouteError, Tile, centre_of, tile_of, would_cut_off};
use crate::cpu::{Lanes, Vec2x4};

fn drawn(rows: &[&str]) -> Map {
    let tile = |mark| match mark {
        '#' => Tile::Wall,
        '~' => Tile::Water,
        _ => Tile::Floor,
    };
    Map::new(rows[0].len() as u32, rows.len() as u32, rows.iter().flat_map(|row| row.chars().map(tile)).collect())
}

fn open(width: u32, height: u32) -> Map {
    Map::new(width, height, vec![Tile::Floor; (width * height) as usize])
}

/// Runs a check on many maps strewn with wall and water.
fn on_random_maps(check: impl Fn(&Map, &mut Rng)) {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let roughness = rng.u32(2..35);
        let mut tile = || match rng.u32(0..100) {
            0..2 => Tile::Water,
            roll if roll < roughness => Tile::Wall,
            _ => Tile::Floor,
        };
        check(&Map::new(24, 20, (0..480).map(|_| tile()).collect()), &mut rng);
    }
}

/// Half are at the corner, edge or centre of a tile, as a designer would write them.
fn floor_point(map: &Map, rng: &mut Rng) -> Vec2 {
    loop {
        let at = vec2(rng.f32(), rng.f32()) * map.size().as_vec2();
        let at = if rng.bool() { (at * 2.0).floor() / 2.0 } else { at };
        if map.tile_at(at) == Tile::Floor {
            return at;
        }
    }
}

fn route(map: &Map, points: &[Vec2], order: PointOrder) -> Result<Route, RouteError> {
    Route::new(map, points.to_vec(), order, 0.25, &mut { Route::LOADING_BUDGET })
}

fn random_route(map: &Map, rng: &mut Rng) -> Route {
    loop {
        if let Ok(route) = route(map, &[(); 3].map(|()| floor_point(map, rng)), PointOrder::Listed) {
            return route;
        }
    }
}

fn field_to(map: &Map, source: Vec2, obstacles: &[bool]) -> FlowField {
    let mut field = FlowField::new();
    field.begin(map, [source].into_iter(), None);
    field.advance(map, obstacles, &mut { u32::MAX });
    field
}

fn gap_to(tile: IVec2, at: Vec2) -> f32 {
    at.distance(at.clamp(tile.as_vec2(), tile.as_vec2() + 1.0))
}

#[test]
fn wall_rectangles_cover_the_walls_and_nothing_else() {
    on_random_maps(|map, _| {
        let rects = map.wall_rects();
        for tile in (-2..26).flat_map(|x| (-2..22).map(move |y| ivec2(x, y))) {
            let at = centre_of(tile);
            let covered = rects.iter().any(|&(min, max)| at.cmpgt(min).all() && at.cmplt(max).all());
            assert_eq!(covered, map.tile(tile) == Tile::Wall, "{tile}");
        }
    });
}

#[test]
fn a_line_through_a_wall_is_never_called_clear() {
    on_random_maps(|map, rng| {
        for _ in 0..200 {
            let a = floor_point(map, rng);
            let b = a.lerp(floor_point(map, rng), [1.0, 0.25, 0.03][rng.u32(0..3) as usize]);
            let crossed = |kind| (0..=400).any(|i| map.tile_at(a + (b - a) * (i as f32 / 400.0)) == kind);
            assert!(map.wall_near(a, b) || !crossed(Tile::Wall), "{a} to {b}");
            assert!(!map.walkable_line(a, b, 0.0) || !(crossed(Tile::Wall) || crossed(Tile::Water)), "{a} to {b}");
        }
    });
}

#[test]
fn a_line_beside_a_wall_is_walkable_but_one_that_shaves_a_corner_is_not() {
    let map = drawn(&["......", "..##..", "......", "......"]);
    assert!(!map.wall_near(vec2(0.5, 2.1), vec2(5.5, 2.1)));
    assert!(map.walkable_line(vec2(0.5, 0.1), vec2(5.5, 0.1), 0.3));
    assert!(map.walkable_line(vec2(0.5, 2.4), vec2(5.5, 2.4), 0.3));
    assert!(!map.walkable_line(vec2(0.5, 2.2), vec2(5.5, 2.2), 0.3));
}

#[test]
fn no_push_leaves_a_body_in_a_wall_or_beyond_one() {
    on_random_maps(|map, rng| {
        for _ in 0..30 {
            let radius = rng.f32() * 0.8;
            let mut at = map.push_out(floor_point(map, rng), radius);
            for _ in 0..30 {
                let step = (vec2(rng.f32(), rng.f32()) - 0.5) * [0.2, 1.0, 8.0, 1e12][rng.u32(0..4) as usize];
                let next = map.slide(at, step, radius);
                assert!(map.connected(at, next), "{at} by {step} to {next}");
                at = next;
                let round = super::tiles::STEPS.map(|step| tile_of(at) + step);
                let is_clear = |&tile: &IVec2| map.is_floor(tile) || gap_to(tile, at) > radius.min(0.45) - 1e-3;
                assert!(round.iter().all(is_clear), "{at} with radius {radius}");
            }
        }
    });
}

#[test]
fn four_at_a_time_find_the_same_walls_as_one_at_a_time() {
    on_random_maps(|map, rng| {
        for _ in 0..200 {
            let centres = [(); 4].map(|()| vec2(rng.f32(), rng.f32()) * (map.size() + 6).as_vec2() - 3.0);
            let reaches = [(); 4].map(|()| rng.f32().powi(3) * 2.0);
            let found = map.walls_around_four(Vec2x4::of(centres), reaches.into());
            let alone = [0, 1, 2, 3].map(|lane| map.wall_around(centres[lane], Vec2::splat(reaches[lane])));
            assert_eq!([0, 1, 2, 3].map(|lane| found >> lane & 1 == 1), alone);
        }
    });
}

#[test]
fn a_step_that_is_not_a_number_goes_nowhere() {
    assert_eq!(open(9, 9).slide(Vec2::splat(4.5), vec2(f32::NAN, 0.1), 0.3), Vec2::splat(4.5));
}

#[test]
fn route_points_sort_by_an_axis_or_into_a_short_walk() {
    let map = open(24, 24);
    let zigzag: Vec<Vec2> = (0..7).map(|i| vec2(2.5 + 3.0 * i as f32, [3.5, 19.5][i % 2])).collect();
    let row = |y: f32| (0..7).map(move |i| vec2(2.5 + 3.0 * i as f32, y));
    let u_turn: Vec<Vec2> = row(2.5).chain([vec2(20.5, 5.5), vec2(20.5, 8.5)]).chain(row(11.5).rev()).collect();
    let spiral = (0..30).map(|i| Vec2::from_angle(0.4 * i as f32) * (3.0 + 0.28 * i as f32) + 12.0).collect();
    let flipped = zigzag.iter().map(|at| vec2(at.y, at.x)).collect();
    for (order, points) in
        [(PointOrder::X, zigzag), (PointOrder::Y, flipped), (PointOrder::Chain, u_turn), (PointOrder::Chain, spiral)]
    {
        for seed in 0..20 {
            let (mut rng, mut shuffled) = (Rng::with_seed(seed), points.clone());
            shuffled.sort_by_cached_key(|_| rng.u32(..));
            let sorted = route(&map, &shuffled, order).unwrap().points;
            assert!(sorted == points || sorted.iter().rev().eq(&points), "{order:?} gave {sorted:?}");
        }
    }
}

#[test]
fn a_chain_counts_the_walk_round_a_wall() {
    let map = drawn(&["................", "##############..", "................"]);
    let hairpin = [(0.5, 0.5), (6.5, 0.5), (12.5, 0.5), (12.5, 2.5), (6.5, 2.5), (0.5, 2.5)].map(Vec2::from);
    assert_eq!(route(&map, &[0, 5, 1, 4, 2, 3].map(|i| hairpin[i]), PointOrder::Chain).unwrap().points, hairpin);
}

#[test]
fn a_route_that_cannot_be_walked_says_which_points() {
    let map = drawn(&["..~..", "..#.."]);
    let (west, moat, east) = (vec2(0.5, 0.5), vec2(2.5, 0.5), vec2(4.5, 0.5));
    let error = |points: &[Vec2]| route(&map, points, PointOrder::Chain).unwrap_err();
    assert_eq!(error(&[west]), RouteError::TooFewPoints);
    assert_eq!(error(&[west, moat]), RouteError::OffFloor { index: 1, at: moat });
    assert_eq!(error(&[west, west, east]), RouteError::NoWay { index: 2, from: west, to: east });
}

#[test]
fn routes_past_the_budget_are_refused() {
    let map = drawn(&["..#..", "..#..", "....."]);
    let laid = Route::new(&map, vec![vec2(0.5, 0.5), vec2(4.5, 0.5)], PointOrder::Listed, 0.0, &mut 30);
    assert_eq!(laid.unwrap_err(), RouteError::TooMuchWork);
}

#[test]
fn a_route_of_no_length_stays_on_its_point() {
    let (map, at) = (open(5, 5), Vec2::splat(2.5));
    let route = route(&map, &[at, at], PointOrder::Chain).unwrap();
    assert_eq!((route.length, route.place(&map, 1.0, 0.5, 0.5, 0.3), route.project(Vec2::ONE, 0.0)), (0.0, at, 0.0));
    assert!(route.heading(0.0).is_normalized());
}

#[test]
fn a_route_is_no_longer_than_the_best_way_by_tiles() {
    on_random_maps(|map, rng| {
        let [from, to] = [(); 2].map(|()| centre_of(tile_of(floor_point(map, rng))));
        match (route(map, &[from, to], PointOrder::Listed), field_to(map, to, &[]).sample(from)) {
            // The field counts a diagonal as 1.4.
            (Ok(route), Some((_, by_tiles))) => assert!(route.length <= by_tiles * 1.011, "{from} to {to}"),
            (route, way) => assert!(route.is_err() && way.is_none()),
        }
    });
}

#[test]
fn a_runner_stays_on_covered_floor_and_never_jumps() {
    on_random_maps(|map, rng| {
        let route = random_route(map, rng);
        for _ in 0..6 {
            let (offset, turn, radius) = (rng.f32() * 1.2 - 0.6, 0.3 + rng.f32() * 0.5, 0.2 + rng.f32() * 0.4);
            let mut last = route.place(map, -1.0, offset, turn, radius);
            for along in (0..(route.length * 50.0) as u32 + 9).map(|i| i as f32 / 50.0) {
                let at = route.place(map, along, offset, turn, radius);
                assert_eq!(map.tile_at(at), Tile::Floor, "{at}");
                assert!(at.distance(last) < 0.1, "from {last} to {at} on {:?}", route.path);
                assert!(route.covers(tile_of(route.centre(along))) || route.covers(tile_of(at)), "{at}");
                last = at;
            }
        }
    });
}

#[test]
fn a_lane_is_full_width_in_the_open_and_narrows_for_a_gap() {
    let map = drawn(&["......#......", "......#......", ".............", "......#......", "......#......"]);
    let route = route(&map, &[vec2(0.5, 2.5), vec2(12.5, 2.5)], PointOrder::Listed).unwrap();
    assert!(route.place(&map, 2.0, 0.6, 0.5, 0.3).abs_diff_eq(vec2(2.5, 3.1), 1e-4));
    assert!(route.place(&map, 6.0, 0.6, 0.5, 0.3).abs_diff_eq(vec2(6.5, 2.7), 1e-4));
    assert!(route.covers(ivec2(2, 3)) && !route.covers(ivec2(2, 4)));
    assert!((route.project(vec2(9.0, 4.0), 1.0) - 8.5).abs() < 1e-3);
}

#[test]
fn a_walker_joins_a_route_from_anywhere_that_is_connected() {
    on_random_maps(|map, rng| {
        let route = random_route(map, rng);
        for _ in 0..20 {
            let start = floor_point(map, rng);
            assert_eq!(route.join(map, start).is_some(), map.connected(start, route.path[0]));
            let mut at = start;
            let arrives = (0..2000).any(|_| match route.join(map, at) {
                Some(join) if at.distance(route.centre(join.along)) > 0.7 => {
                    at = map.slide(at, join.heading * 0.1, 0.45);
                    false
                }
                _ => true,
            });
            assert!(arrives, "from {start}, stuck at {at}");
        }
    });
}

#[test]
fn a_route_behind_a_wall_is_joined_where_it_can_be_walked_to() {
    let map = drawn(&["..........", "#########.", ".........."]);
    let route = route(&map, &[vec2(0.5, 0.5), vec2(9.5, 0.5)], PointOrder::Listed).unwrap();
    let join = route.join(&map, vec2(0.5, 2.5)).unwrap();
    assert!(join.along > 8.5 && join.heading.x > 0.9 && (join.distance - 11.0).abs() < 0.5, "{join:?}");
}

#[test]
fn the_widest_walker_follows_a_field_to_its_source() {
    on_random_maps(|map, rng| {
        let source = floor_point(map, rng);
        let field = field_to(map, source, &[]);
        for _ in 0..20 {
            let mut at = floor_point(map, rng);
            assert_eq!(field.sample(at).is_some(), map.connected(at, source));
            let Some((_, way)) = field.sample(at) else { continue };
            let arrives = (0..(way * 13.0) as u32 + 5).any(|_| {
                at = map.slide(at, field.sample(at).unwrap().0 * 0.1, 2.0);
                tile_of(at) == tile_of(source)
            });
            assert!(arrives, "stuck at {at} on the way to {source}");
        }
    });
}

#[test]
fn a_field_goes_round_a_fixed_body_and_through_it_only_if_it_must() {
    for (map, passes_through) in [(open(5, 2), false), (open(5, 1), true)] {
        let field = field_to(&map, vec2(4.5, 0.5), &[false, false, true]);
        let way: Vec<IVec2> = std::iter::successors(Some(IVec2::ZERO), |&tile| field.next_tile(tile)).collect();
        assert_eq!((way.contains(&ivec2(2, 0)), way.last()), (passes_through, Some(&ivec2(4, 0))));
    }
}

#[test]
fn the_last_field_is_read_until_the_next_is_done() {
    let (map, middle) = (open(21, 1), vec2(10.5, 0.5));
    let mut field = field_to(&map, vec2(0.5, 0.5), &[]);
    field.begin(&map, [vec2(20.5, 0.5)].into_iter(), Some((ivec2(5, -9), ivec2(99, 9))));
    while field.is_working() {
        assert_eq!(field.sample(middle), Some((Vec2::NEG_X, 10.0)));
        field.advance(&map, &[], &mut 3);
    }
    assert_eq!((field.sample(middle), field.sample(vec2(4.5, 0.5))), (Some((Vec2::X, 10.0)), None));
    field.clear();
    assert_eq!(field.sample(middle), None);
}

#[test]
fn blocking_a_tile_cuts_off_exactly_when_it_splits_the_floor() {
    on_random_maps(|map, rng| {
        for _ in 0..10 {
            let [taken, tile] = [(); 2].map(|()| tile_of(floor_point(map, rng)));
            let built = |at| if at == tile || at == taken { Tile::Wall } else { map.tile(at) };
            let after = Map::new(24, 20, map.all_tiles().map(built).collect());
            let sides = super::tiles::SIDES.map(|side| tile + side);
            let sides: Vec<Vec2> = sides.into_iter().filter(|&side| after.is_floor(side)).map(centre_of).collect();
            let splits = sides.iter().any(|&side| !after.connected(side, sides[0]));
            assert_eq!(would_cut_off(map, |at| at == taken, tile, tile), splits, "{tile}");
        }
    });
}

#[test]
fn a_point_is_in_the_tile_below_it_on_either_side_of_zero() {
    for value in [-2.0, -1.5, -1e-6, -0.0, 0.0, 0.999_999_9, 1.0, 2047.9999_f32] {
        assert_eq!(tile_of(vec2(value, -value)), vec2(value, -value).floor().as_ivec2(), "{value}");
    }
    assert_eq!(open(9, 9).index(tile_of(vec2(f32::INFINITY, f32::MIN))), None);
}

#[test]
fn a_flood_fill_on_foot_reaches_exactly_what_is_connected() {
    on_random_maps(|map, rng| {
        let start = floor_point(map, rng);
        let fill = FloodFill::on_foot(map, [tile_of(start)].into_iter());
        assert!(map.all_tiles().map(centre_of).all(|at| fill.has(at) == map.connected(start, at)), "from {start}");
    });
}

#[test]
fn a_flood_fill_stops_after_its_steps() {
    let map = drawn(&["#.~..."]);
    let fill = FloodFill::new(&map, [ivec2(1, 0)].into_iter(), |tile| tile != Tile::Wall, 2);
    assert_eq!(fill.tiles().map(|tile| tile.x).collect::<Vec<_>>(), [1, 2, 3]);
}
