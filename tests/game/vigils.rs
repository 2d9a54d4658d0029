//! `simulate vigil`, its replay and its balance report, on a designer's copy with two short nights.

use crate::program::Program;
use serde_json::{Value, json};

fn with_short_vigil() -> Program {
    let program = Program::new();
    let options = Default::default();
    let mut plan: Value = jsonc_parser::parse_to_serde_value(include_str!("../../data/vigil.json"), &options).unwrap();
    let mut night = plan["nights"][0].clone();
    for (key, value) in
        [("offers", json!([2, 2])), ("strength", json!([8, 8])), ("seconds", json!(5)), ("rescue", json!(0))]
    {
        night[key] = value;
    }
    night["waves"].as_array_mut().unwrap().truncate(3);
    (plan["nights"], plan["boon_every"]) = (json!([night, night]), json!(1));
    plan["bosses"].as_array_mut().unwrap().iter_mut().for_each(|boss| boss["actor"] = json!("shambler"));
    program.write("vigil.json", plan);
    program
}

#[test]
fn a_vigil_is_played_in_order_and_its_replay_gives_the_same_reports() {
    let program = with_short_vigil();
    let played =
        program.json_lines("simulate vigil.json --seed 3 --warden poacher --curse 2 --json --record run.replay");
    let summary =
        |night: &Value| json!([night["night"], night["outcome"], night["vigil"]["warden"], night["vigil"]["standard"]]);
    let expected = ["night_1", "night_2"].map(|name| json!([name, "won", "poacher", false]));
    assert_eq!(played.iter().map(summary).collect::<Vec<_>>(), expected);
    assert!(played[0]["weapons"].as_array().unwrap().iter().any(|used| used["weapon"] == "crossbow"));
    assert_eq!(program.json_lines("replay run.replay --verify --json"), played);
}

#[test]
fn the_built_in_vigil_is_the_game_that_everyone_gets() {
    let program = Program::new();
    assert_eq!(program.json_lines("simulate vigil --seed 7 --seconds 1 --json --record run.replay").len(), 1);
    let said = program.run("replay run.replay --verify").out;
    assert!(said.contains("seed 7, as digger at curse 0. Nights won: 0. It is the game that everyone gets"), "{said}");
}

#[test]
fn many_vigils_give_the_rates_of_wardens_boons_and_towers() {
    let program = with_short_vigil();
    let said = program.run("simulate vigil.json --seed 6 --runs 2 --report page.html").out;
    let row = |name: &str| {
        said.lines()
            .find(|line| line.starts_with(name))
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    assert_eq!(row("watchman").as_deref(), Some("watchman 50% of 2 100% of 1"), "{said}");
    assert!(row("gatling").is_some_and(|row| row.starts_with("gatling 0% of 4 -")), "{said}");
    assert_eq!(
        said.lines().skip_while(|line| !line.starts_with("boon ")).nth(1).map(|line| line.contains("100% of")),
        Some(true)
    );
    assert!(program.read("page.html").contains("<td>watchman<td>50% of 2"));
}

#[test]
fn what_a_vigil_cannot_be_is_refused_and_a_level_of_its_name_is_still_a_level() {
    let program = Program::new();
    for (option, cause) in
        [("--warden ghoul", "choose from warden, watchman"), ("--curse 11", "ends at 10"), ("--night a", "generate")]
    {
        let ran = program.run(&format!("simulate vigil {option}"));
        assert!(ran.code == Some(1) && ran.err.contains(cause), "{}", ran.err);
    }
    for name in ["vigil", "vigil.json"] {
        program.write(name, json!({ "map": ["."] }));
        assert_eq!(program.json_lines(&format!("simulate {name} --json"))[0].get("vigil"), None);
    }
}
