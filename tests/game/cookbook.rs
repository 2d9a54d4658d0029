//! Every recipe of docs/cookbook.md loads without a warning, and can be won.

use crate::program::Program;
use serde_json::Value;

fn parse(block: &str) -> Value {
    jsonc_parser::parse_to_serde_value(block, &Default::default()).unwrap()
}

fn blocks(section: &str) -> impl Iterator<Item = &str> {
    section.split("```jsonc\n").skip(1).map(|rest| rest.split("```").next().unwrap())
}

#[test]
fn every_recipe_laid_over_the_base_is_a_sound_night() {
    let mut blocks = blocks(include_str!("../../docs/cookbook.md"));
    let (base, game, mut recipes) = (parse(blocks.next().unwrap()), Program::new(), Vec::new());
    for block in blocks {
        match block.lines().next().and_then(|line| line.strip_prefix("// ")).filter(|name| name.ends_with(".json")) {
            Some(file) => game.write(file, block),
            None => recipes.push(block),
        }
    }
    assert!(recipes.len() >= 12);
    for recipe in recipes {
        let mut level = base.clone();
        level.as_object_mut().unwrap().extend(parse(recipe).as_object().unwrap().clone());
        game.write("recipe.json", level.to_string());
        assert_eq!(game.run("check recipe.json").err, "", "{recipe}");
        assert_eq!(game.json_lines("simulate recipe.json --seconds 300 --json")[0]["outcome"], "won", "{recipe}");
    }
}
