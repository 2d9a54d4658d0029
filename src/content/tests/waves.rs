//! Groups that recur and groups that wait.

use super::{assert_says, errors, group, lane};
use crate::content::{GroupId, WaitFor, test_level};
use serde_json::json;

#[test]
fn a_recurring_group_grows_by_thirds_without_rounding_down() {
    let recurring = group(json!({ "count": 1, "first_wave": 2, "every_waves": 2, "add": 1.0 / 3.0, "max_count": 2 }));
    let level = test_level(lane(json!({ "waves": [], "recurring": [recurring], "wave_count": 14 })));
    let counts: Vec<u32> = (1..=14).map(|wave| level.batches(wave).map(|batch| batch.count).sum()).collect();
    assert_eq!(counts, [0, 1, 0, 1, 0, 1, 0, 2, 0, 2, 0, 2, 0, 2]);
}

#[test]
fn a_group_waits_for_the_one_of_that_name_in_its_own_wave() {
    let wave =
        json!({ "groups": [group(json!({ "wait_for": { "cleared": "van" } })), group(json!({ "name": "van" }))] });
    let level = test_level(lane(json!({ "waves": [wave, wave] })));
    assert!(matches!(level.groups[2].wait_for, Some(WaitFor::Cleared(GroupId(3)))));
}

#[test]
fn a_group_that_could_never_start_or_run_is_refused() {
    let waits = |name: &str, on: &str| group(json!({ "name": name, "wait_for": { "spawned": on } }));
    for (groups, words) in [
        (json!([waits("a", "b"), waits("b", "c"), waits("c", "b")]), "circle, so `b`"),
        (json!([waits("a", "a")]), "circle"),
        (json!([waits("a", "ratz"), group(json!({ "name": "rats" }))]), "did you mean `rats`"),
        (json!([waits("a", "b"), group(json!({ "name": "b", "support": true }))]), "a support group"),
        (json!([group(json!({ "name": "a" })), group(json!({ "name": "a" }))]), "another group"),
        (json!([group(json!({ "actor": "warden" }))]), "placed but not spawned"),
    ] {
        assert_says(errors(lane(json!({ "waves": [{ "groups": groups }] }))), words);
    }
    assert_says(errors(lane(json!({ "actors": { "walker": {} } }))), "cannot move");
}
