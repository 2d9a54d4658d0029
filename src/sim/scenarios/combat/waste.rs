//! What claims save. Run with `--nocapture`, these print the figures in `docs/performance.md`.

use crate::sim::scenarios::scene::{Night, Scene, scene};
use serde_json::json;

/// Rounds fired, rounds that hit nobody, and runners that got through, over five seeds.
fn totals(label: &str, scene: &Scene) -> (f64, usize) {
    let nights: Vec<Night> = (1..=5).map(|seed| scene.clone().seed(seed).run_for(90.0)).collect();
    let (fired, wasted) =
        nights.iter().map(Night::figures).fold((0, 0), |sum, it| (sum.0 + it.shots, sum.1 + it.wasted));
    let (share, through) = (wasted as f64 / fired as f64, nights.iter().map(|night| night.escapes().len()).sum());
    println!("{label}: {wasted} of {fired} rounds wasted ({:.2}%), {through} runners through", share * 100.0);
    (share, through)
}

fn kill_zone() -> Scene {
    let grass = ".".repeat(30);
    scene(&format!(
        "............T.T.T............. {grass} {grass} >{}< {grass} {grass} .............T.T..............",
        &grass[2..]
    ))
    .actor("T", json!({ "gun": { "strategy": "first" } }))
    .actor("g", json!({ "move": { "speed": 5 } }))
    .weapon(json!({ "reload": 1, "range": 7, "speed": 14 }))
    .wave(json!([{ "count": 200, "every": 0.25 }]))
}

#[test]
fn five_towers_waste_next_to_nothing_and_far_more_without_claims() {
    let straight = totals("kill zone, straight", &kill_zone());
    let homing = totals("kill zone, homing", &kill_zone().weapon(json!({ "homing": { "turn": 720, "fuel": 2 } })));
    let plain = totals("kill zone, no claims", &kill_zone().with(json!({ "rules": { "save_shots": false } })));
    assert!(straight.0 <= 0.02 && homing.0 <= 0.005);
    assert!(plain.0 >= 0.15 && plain.1 > straight.1);
}

#[test]
fn a_dozen_mixed_towers_seldom_miss_on_a_winding_road() {
    let tower = |strategy: &str| json!({ "extends": "T", "gun": { "strategy": strategy } });
    let road = [[0.5, 0.5], [20.5, 0.5], [20.5, 4.5], [2.5, 4.5], [2.5, 8.5], [11.5, 8.5], [14.5, 12.5], [21.5, 8.5]];
    let yard = scene(
        ">.....................
         ......................
         ....N..##..F....S.L...
         ......................
         ......................
         ......................
         .....W..A..##..N...F..
         ......................
         .....................<
         ..............S.......
         ....L...W.............
         ...................A..
         ......................",
    )
    .with(json!({
        "routes": { "road": { "points": road } },
        "actors": {
            "N": tower("nearest"), "A": tower("farthest"), "F": tower("first"),
            "L": tower("last"), "S": tower("strongest"), "W": tower("weakest"),
            "g": { "health": { "max": 45 }, "move": { "speed": 3 } },
        },
    }))
    .weapon(json!({ "damage": [5, 15], "reload": 0.6, "range": 7, "speed": 14 }))
    .wave(json!([{ "count": 150, "every": 0.4 }, { "count": 90, "every": 5, "burst": 10, "speed_scale": 1.6 }]));
    assert!(totals("winding road", &yard).0 <= 0.03);
}
