//! What every generated night and every Vigil's offers keep to, and what a designer's copy is told of its mistakes.

use super::plan::{Offer, VigilPlan};
use crate::content::{Diagnostics, Document, Source, load};
use serde_json::Value;
use std::collections::BTreeSet;

fn level_of(offer: &Offer) -> Value {
    serde_json::from_str(&offer.source.level.text).unwrap()
}

fn all_offers(plan: &VigilPlan, seeds: std::ops::Range<u64>) -> Vec<Offer> {
    seeds.flat_map(|seed| (1..=plan.nights()).flat_map(move |night| plan.offers(seed, night, &[]))).collect()
}

fn read(text: String) -> Result<VigilPlan, Diagnostics> {
    VigilPlan::read(&Document { name: "vigil.json".into(), text }, Source::from_text("", r#"{ "map": ["."] }"#))
}

/// The built-in tables with the first `old` made `new`.
fn changed(old: &str, new: &str) -> Result<VigilPlan, Diagnostics> {
    assert!(VigilPlan::TEXT.contains(old), "{old}");
    read(VigilPlan::TEXT.replacen(old, new, 1))
}

fn assert_all_load(seeds: std::ops::Range<u64>) {
    for offer in all_offers(&VigilPlan::built_in(), seeds) {
        let warnings = load(&offer.source).unwrap().warnings;
        assert!(warnings.is_empty(), "{warnings}\n{}", offer.source.level.text);
    }
}

#[test]
fn every_offer_loads_without_a_warning() {
    assert_all_load(0..4);
}

#[test]
#[ignore = "takes minutes"]
fn thousands_of_offers_load_without_a_warning() {
    assert_all_load(4..300);
}

#[test]
fn a_vigil_repeats_no_theme_and_a_night_s_offers_differ() {
    let plan = VigilPlan::built_in();
    for seed in [0, 1, 2, 20261229, u64::MAX] {
        let nights: Vec<_> = (1..=5).map(|night| plan.offers(seed, night, &[])).collect();
        let themes: BTreeSet<_> = nights.iter().flatten().map(|offer| level_of(offer)["theme"].to_string()).collect();
        assert_eq!((themes.len(), nights[0].len()), (5, 1));
        for offers in &nights[1..] {
            let distinct = |of: fn(&Offer) -> &String| offers.iter().map(of).collect::<BTreeSet<_>>().len();
            assert!((2..=3).contains(&offers.len()));
            let counts = [distinct(|it| &it.name), distinct(|it| &it.foes[0]), distinct(|it| &it.reward_sprite)];
            assert_eq!(counts, [offers.len(); 3]);
        }
        for offer in &nights[4] {
            assert_eq!(level_of(offer)["waves"][7]["groups"][0]["actor"], *offer.foes[0]);
            assert!(["sexton", "lich", "bellringer", "carrion_queen"].contains(&&*offer.foes[0]));
        }
    }
}

#[test]
fn every_set_piece_is_used_and_nothing_wild_meets_a_mourner() {
    let texts: Vec<_> = all_offers(&VigilPlan::built_in(), 0..15).into_iter().map(|it| it.source.level.text).collect();
    let with = |word: &'static str| texts.iter().filter(move |text| text.contains(&format!("\"{word}\"")));
    for set_piece in ["rescue", "altar", "gates", "lasts", "vault", "sky", "sinkhole", "traits"] {
        assert!(with(set_piece).count() >= 5, "{set_piece}");
    }
    for wild in ["zealot", "bomber", "widow", "volatile", "spiteful", "keg"] {
        assert!(with(wild).count() > 0 && with(wild).all(|text| !text.contains("\"rescue\"")), "{wild}");
    }
}

#[test]
fn a_locked_boon_is_neither_offered_nor_given_and_changes_no_map() {
    let (plan, locked) = (VigilPlan::built_in(), ["tallow", "ninepins", "heavy_loads", "reaper"].map(String::from));
    for (seed, night) in (0..4).flat_map(|seed| (1..=5).map(move |night| (seed, night))) {
        for (some, all) in plan.offers(seed, night, &locked).iter().zip(plan.offers(seed, night, &[])) {
            assert!(locked.iter().all(|boon| !some.source.level.text.contains(&format!("\"{boon}\""))));
            assert_eq!(["map", "waves"].map(|key| level_of(some)[key] == level_of(&all)[key]), [true; 2]);
        }
    }
    let boons = |locked| load(&plan.offers(0, 1, locked)[0].source).unwrap().level.boons.len();
    assert_eq!(boons(&locked), boons(&[]) - locked.len());
}

#[test]
fn the_built_in_tables_pass_the_checks_of_a_copy_and_give_the_same_nights() {
    assert_eq!(read(VigilPlan::TEXT.into()).unwrap().offers(3, 4, &[]), VigilPlan::built_in().offers(3, 4, &[]));
}

#[test]
fn a_mistake_in_a_copy_is_named_at_its_line() {
    let mistakes = [
        (r#""foe": "bloat""#, r#""foe": "bloot""#, "did you mean `bloat`?"),
        (r#""watchman""#, r#""ghoul""#, "there is no warden called `ghoul`"),
        (r#""step": [3, 4]"#, r#""step": [0, 4]"#, "must be at least 3"),
        (r#""name": "marsh""#, r#""name": "swamp""#, "there is no theme called `swamp`"),
        (r#"{ "name": "tombs""#, r#"{ "name": "graves""#, "`graves` is listed twice"),
        (r##""#m.p....#""##, r##""#m.p..é.#""##, "a piece cannot hold `é`"),
        ("[[0, 1], [7, 1]", "[[0, 1], [2000000000, 1]", "outside the plan's `size`"),
        (r#""gate": [5, 6]"#, r#""gate": [1, 6]"#, "would shut another road"),
        (r#""gate": [5, 6]"#, r#""gate": [5, 2000000000]"#, "must be on its road"),
    ];
    for (old, new, cause) in mistakes {
        let line = VigilPlan::TEXT[..VigilPlan::TEXT.find(old).unwrap()].matches('\n').count() + 1;
        let message = changed(old, new).err().expect(new).to_string();
        assert!(message.contains(&format!("vigil.json:{line}:")) && message.contains(cause), "{message}");
    }
}

/// Every number, text and list under a value, as a JSON pointer.
fn pointers(value: &Value, pointer: &str, found: &mut Vec<String>) {
    match value {
        Value::Object(keys) => keys.iter().for_each(|(key, it)| pointers(it, &format!("{pointer}/{key}"), found)),
        Value::Array(items) => {
            (0..).zip(items).for_each(|(index, it)| pointers(it, &format!("{pointer}/{index}"), found))
        }
        _ => {}
    }
    found.extend((!value.is_object()).then(|| pointer.to_owned()));
}

#[test]
fn tables_with_extreme_values_are_refused_or_still_give_nights() {
    let tables: Value = jsonc_parser::parse_to_serde_value(VigilPlan::TEXT, &Default::default()).unwrap();
    let (base, mut rng) = (Source::from_text("", ""), fastrand::Rng::with_seed(1));
    let (definitions, mut all) = (crate::content::inherited(&base), Vec::new());
    pointers(&tables, "", &mut all);
    let (mut kept, mut accepted) = (tables, 0);
    // Each change that is accepted stays, so the tables grow ever stranger.
    for seed in 0..150 {
        let mut copy = kept.clone();
        let Some(value) = copy.pointer_mut(&all[rng.usize(..all.len())]) else { continue };
        *value = match value {
            Value::Array(items) => items[..rng.usize(..=items.len().min(2))].into(),
            Value::String(_) => "".into(),
            _ => [0, 1, 4, 24][rng.usize(..4)].into(),
        };
        let document = Document { name: "vigil.json".into(), text: copy.to_string() };
        if let Ok(tables) = super::open::tables(&document, &definitions) {
            let plan = VigilPlan::new(tables, definitions.clone(), base.clone());
            assert!(plan.offers(seed, 1 + seed as u32 % 5, &[]).iter().all(|offer| level_of(offer)["map"].is_array()));
            (kept, accepted) = (copy, accepted + 1);
        }
    }
    assert!((40..140).contains(&accepted), "{accepted}");
}
