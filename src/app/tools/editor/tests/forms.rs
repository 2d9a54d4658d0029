//! What the forms write.

use super::desk::Desk;
use serde_json::json;

const LEVEL: &str = r#"{
  "map": ["....."], "spawners": { "west": [0.5, 0.5] },
  "waves": [{ "groups": [{ "actor": "tom", "from": "west" }] }],
  "actors": {
    // He bursts
    "tom": {
      "extends": "ghoul", // for now
      "on_death": [
        // first
        { "spawn": "rat" },
        { "heal": 5 }
      ],
      "gun": { "weapon": "revolver" }
    },
    "son": { "extends": "tom" }
  }
}"#;

fn at(steps: &str) -> Desk {
    let mut desk = Desk::with_level(LEVEL);
    desk.select(steps);
    desk
}

#[test]
fn an_inherited_key_is_written_only_while_it_differs() {
    let mut desk = at("actors/son");
    desk.click("health unfold");
    desk.fill("health.max", "123");
    assert_eq!(desk.text(), LEVEL.replace(r#""tom" }"#, r#""tom", "health": { "max": 123 } }"#));
    desk.click("health.max remove");
    assert_eq!(desk.text(), LEVEL);
}

#[test]
fn an_inherited_component_is_switched_off_with_null_and_comes_back_whole() {
    let mut desk = at("actors/son");
    desk.click("gun switch");
    assert_eq!(*desk.read("actors/son"), json!({ "extends": "tom", "gun": null }));
    desk.assert_loads();
    desk.click("gun switch");
    assert_eq!(desk.text(), LEVEL);
}

#[test]
fn a_change_to_an_inherited_list_writes_out_all_of_it() {
    let mut desk = at("actors/son");
    desk.click("on_death unfold");
    desk.fill("on_death.0.count", "12");
    assert_eq!(*desk.read("actors/son/on_death"), json!([{ "spawn": "rat", "count": 12 }, { "heal": 5 }]));
}

#[test]
fn of_two_keys_that_exclude_each_other_the_new_one_stays() {
    let mut desk = at("actors/son");
    desk.click("body unfold");
    desk.click("body.size switch");
    assert_eq!(*desk.read("actors/son/body"), json!({ "size": [1, 1], "radius": null }));
    desk.assert_loads();
}

#[test]
fn actions_are_added_changed_moved_and_removed_and_the_comments_stay() {
    let mut desk = at("actors/tom");
    desk.choose("on_death add", "blast");
    desk.choose("on_death.2.blast", "shotgun");
    desk.click("on_death.0 down");
    desk.choose("on_death.0 form", "die");
    desk.click("on_death.0 remove");
    assert_eq!(desk.text(), LEVEL.replace(r#""heal": 5"#, r#""blast": "shotgun""#));
}

#[test]
fn a_new_name_is_followed_everywhere_even_past_one_that_is_in_use() {
    let mut desk = at("actors/tom");
    desk.fill("name", "rat_king");
    assert_eq!(desk.text(), LEVEL.replace("\"tom\"", "\"rat_king\""));
    desk.select("spawners/west");
    desk.fill("name", "door");
    assert_eq!(desk.text(), LEVEL.replace("\"tom\"", "\"rat_king\"").replace("west", "door"));
}

#[test]
fn a_new_definition_of_each_kind_loads_and_so_does_one_that_stops_extending() {
    let mut desk = at("");
    for (table, base) in [("weapons", "shotgun"), ("pickups", "shotgun"), ("factions", "enemy"), ("actors", "hound")] {
        desk.click("Cast");
        desk.click(table);
        desk.click("New, blank");
        desk.click("Back");
        desk.choose("New, like… own", base);
        assert_eq!(*desk.read(&format!("{table}/{base}_1")), json!({ "extends": base }));
        desk.assert_loads();
    }
    desk.click("extends remove");
    assert_eq!(*desk.read("actors/hound_1"), desk.editor.draft.inherited["actors"]["hound"]);
}

#[test]
fn a_trigger_is_made_from_menus_and_follows_the_names_of_a_gate_a_route_and_a_placed_actor() {
    let places = r#""gates": { "door": { "rect": [3, 0, 1, 1] } }, "place": [{ "actor": "keg", "at": [1.5, 0.5] }],
      "routes": { "road": { "points": [[0.5, 0.5], [4.5, 0.5]] } }, "waves""#;
    let mut desk = Desk::with_level(&LEVEL.replace("\"waves\"", places));
    desk.select("place/0");
    desk.fill("name", "urn");
    desk.click("Triggers");
    desk.click("+ Trigger");
    desk.choose("when form", "all");
    desk.choose("when.all add", "dead");
    desk.choose("do.0 form", "open");
    desk.select("waves/0/groups/0");
    desk.choose("route", "road");
    desk.choose("route form", "a list");
    desk.choose(" form", "one_of");
    for (thing, name) in [("place/0", "altar"), ("gates/door", "sluice"), ("routes/road", "way")] {
        desk.select(thing);
        desk.fill("name", name);
    }
    let when = json!({ "all": [{ "wave_start": 1 }, { "dead": "altar" }] });
    assert_eq!(*desk.read("triggers"), json!([{ "when": when, "do": [{ "open": "sluice" }] }]));
    assert_eq!(
        *desk.read("waves/0/groups/0"),
        json!({ "one_of": [{ "actor": "tom", "from": "west", "route": ["way"] }] })
    );
    desk.assert_loads();
}

#[test]
fn a_recurring_group_becomes_a_draw_and_back_and_still_recurs() {
    let group = json!({ "actor": "rat", "from": "west", "count": 3, "add": 2 });
    let mut desk = Desk::with_level(&LEVEL.replace("\"waves\"", &format!("\"recurring\": [{group}], \"waves\"")));
    desk.select("recurring/0");
    desk.choose(" form", "one_of");
    assert_eq!(desk.read("recurring/0/add"), 2);
    desk.assert_loads();
    desk.choose(" form", "actor");
    assert_eq!(*desk.read("recurring/0"), group);
}
