//! Waves as the editor sees them: when each group spawns, and the edits that add, copy and remove one.

use super::document::{Edit, KeyPath};
use crate::content::{Level, limits};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// How many waves past the listed ones are shown of an endless night.
const ENDLESS_SHOWN: u32 = 30;
/// How long a group is guessed to live after its last spawn, for one that waits until it is cleared.
const CLEARING: f64 = 5.0;

/// One group's part in a wave. Times are seconds from its start.
pub struct SpawnSpan {
    pub path: KeyPath,
    /// `None` for a recurring group that sits this wave out.
    pub count: Option<f64>,
    pub spawns: f64,
    pub every: f64,
    pub after: f64,
    /// What `after` counts from.
    pub origin: f64,
    /// Whether the times depend on the fight, and so are only a guess.
    pub is_guess: bool,
    /// It stops with the others, however many it has left.
    pub is_support: bool,
}

impl SpawnSpan {
    pub fn start(&self) -> f64 {
        self.origin + self.after
    }

    pub fn end(&self) -> f64 {
        self.start() + self.every * (self.spawns - 1.0).max(0.0)
    }
}

pub fn wave_path(number: u32) -> KeyPath {
    KeyPath::of("waves").join(number - 1)
}

fn listed(json: &Value) -> u32 {
    KeyPath::of("waves").count(json) as u32
}

pub fn waves_shown(json: &Value) -> u32 {
    let unlisted = if json["wave_count"] == "endless" { ENDLESS_SHOWN } else { 0 };
    (listed(json) + unlisted).max(json["wave_count"].as_f64().unwrap_or_default() as u32).min(limits::WAVES)
}

/// The groups that an entry of a wave draws from, or else the group that it is.
fn options(json: &Value, entry: KeyPath) -> Vec<(KeyPath, &Value)> {
    let (options, itself) = (entry.join("one_of").entries(json), entry.read(json));
    if options.is_empty() { vec![(entry, itself)] } else { options }
}

/// The entry that draws this group, if it is one of several.
pub fn draw_of(group: &KeyPath) -> Option<KeyPath> {
    (group.parent().last() == "one_of").then(|| group.parent().parent())
}

/// The least and the most that a wave brings, whatever is drawn, each as a count and a health.
pub fn totals(level: &Level, wave: u32) -> [(f64, f64); 2] {
    let lasts = level.wave(wave).and_then(|wave| wave.lasts);
    let mut draws: BTreeMap<u16, Vec<(f64, f64)>> = BTreeMap::new();
    for batch in level.possible_batches(wave) {
        let group = &level[batch.group];
        let in_time =
            lasts.map(|lasts| f64::from((lasts - group.after) / group.every).ceil().max(0.0) * f64::from(group.burst));
        let count = f64::from(batch.count).min(in_time.unwrap_or(f64::MAX));
        let health = count * f64::from(level[group.kind].max_health(batch.health_scale));
        draws.entry(group.choice.first.0).or_default().push((count, health));
    }
    [f64::min, f64::max].map(|pick| {
        let picked =
            draws.values().filter_map(|draw| draw.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))));
        picked.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1))
    })
}

/// Times come from the text, so that a group with a mistake in it is still there to be mended.
pub fn spans(json: &Value, level: &Level, wave: u32) -> Vec<SpawnSpan> {
    let number = |group: &Value, key: &str, default: f64| group[key].as_f64().unwrap_or(default).clamp(0.0, 1e9);
    let own = wave_path(wave).join("groups").entries(json).into_iter().flat_map(|(entry, _)| options(json, entry));
    let own = own.map(|(path, group)| (path, group, Some(number(group, "count", 1.0))));
    let recurring = KeyPath::of("recurring").entries(json).into_iter().enumerate().flat_map(|(index, (entry, _))| {
        options(json, entry).into_iter().enumerate().map(move |(option, (path, group))| {
            let loaded = level.recurring.get(index).and_then(|it| Some((it, it.choice.groups().nth(option)?)));
            let batch = loaded.and_then(|(recurring, id)| recurring.batch(id, &level[id], wave));
            (path, group, batch.map(|batch| f64::from(batch.count)))
        })
    });
    let (groups, mut spans): (Vec<_>, Vec<_>) = (own.chain(recurring))
        .map(|(path, group, count)| {
            let spawns = (count.unwrap_or_default() / number(group, "burst", 1.0).max(1.0)).ceil();
            let (every, after) = (number(group, "every", 1.0), number(group, "after", 0.0));
            let is_support = group["support"] == true;
            let is_guess = is_support || group["max_alive"].is_number();
            (group, SpawnSpan { path, count, spawns, every, after, origin: 0.0, is_guess, is_support })
        })
        .unzip();

    let named = groups.iter().enumerate().filter_map(|(index, group)| Some((group["name"].as_str()?, index)));
    let named: BTreeMap<_, _> = named.filter(|&(_, index)| spans[index].count.is_some()).collect();
    let wait_of = |group: &&Value| {
        let (until, name) = group["wait_for"].as_object()?.iter().next()?;
        Some((*named.get(name.as_str()?)?, until == "cleared"))
    };
    let mut waits = Vec::from_iter(groups.iter().map(wait_of));
    for first in 0..spans.len() {
        // Each wait is taken once, so a circle of them ends too.
        let (mut index, mut chain) = (first, Vec::new());
        while let Some((awaited, until_cleared)) = waits[index].take() {
            chain.push((std::mem::replace(&mut index, awaited), awaited, until_cleared));
        }
        for (index, awaited, until_cleared) in chain.into_iter().rev() {
            spans[index].origin = spans[awaited].end() + if until_cleared { CLEARING } else { 0.0 };
            spans[index].is_guess |= until_cleared || spans[awaited].is_guess;
        }
    }
    spans
}

/// A wave past the list has no text to edit until the list is filled up to it.
pub fn list_up_to(json: &Value, wave: u32) -> Option<Edit> {
    let missing = wave.checked_sub(listed(json)).filter(|&missing| missing > 0)?;
    Some(Edit::Insert(KeyPath::of("waves"), listed(json) as usize, vec![json!({}); missing as usize]))
}

/// Puts a copy of a wave after it; for wave 0, an empty first wave.
pub fn copy_wave(json: &Value, wave: u32) -> Vec<Edit> {
    let copy = match wave {
        0 => Edit::Insert(KeyPath::of("waves"), 0, vec![json!({ "groups": [] })]),
        _ => Edit::Duplicate(wave_path(wave)),
    };
    list_up_to(json, wave).into_iter().chain([copy]).chain(recount(json, 1.0)).collect()
}

pub fn remove_wave(json: &Value, wave: u32) -> Vec<Edit> {
    let removal = (wave <= listed(json)).then(|| Edit::Remove(wave_path(wave)));
    removal.into_iter().chain(recount(json, -1.0)).collect()
}

/// Exchanges a wave with the next.
pub fn swap_waves(json: &Value, wave: u32) -> Vec<Edit> {
    list_up_to(json, wave + 1).into_iter().chain([Edit::Swap(wave_path(wave), wave_path(wave + 1))]).collect()
}

fn recount(json: &Value, by: f64) -> Option<Edit> {
    Some(Edit::Set(KeyPath::of("wave_count"), json!((json["wave_count"].as_f64()? + by).max(0.0))))
}

/// A group that loads at once: like the level's first, or else of its first runner, spawner and route.
pub fn new_group(json: &Value, level: &Level) -> Value {
    let first = |table: &str| json[table].as_object().and_then(|table| table.keys().next()).map(String::as_str);
    let like = level.groups.first();
    let runner = || level.kinds.iter().find(|kind| kind.speed.is_some() && kind.bounty > 0);
    let actor = like.map(|group| &level[group.kind]).or_else(runner).map_or("", |kind| &kind.name);
    let from = like.map(|group| level[group.from].name.as_str()).or(first("spawners"));
    let mut group = json!({ "actor": actor, "count": 10, "from": from.unwrap_or_default() });
    if let Some(route) =
        like.map_or(first("routes"), |group| group.routes.first().map(|&route| level[route].name.as_str()))
    {
        group["route"] = route.into();
    }
    group
}

#[cfg(test)]
mod tests {
    use super::{copy_wave, new_group, remove_wave, spans, swap_waves, totals, wave_path};
    use crate::app::tools::editor::document::{Draft, Edit, KeyPath};
    use crate::content::Source;
    use serde_json::json;

    const LEVEL: &str = r#"{
      "map": ["....."], "spawners": { "gate": [0.5, 0.5] }, "wave_count": 4,
      "waves": [{ "groups": [
        { "actor": "ghoul", "from": "gate", "wait_for": { "spawned": "van" }, "after": 1 },
        { "actor": "ghoul", "from": "gate", "name": "van", "count": 5, "burst": 2, "every": 3, "after": 2 }
      ] }],
      "recurring": [{ "actor": "ghoul", "from": "gate", "first_wave": 2, "count": 2, "add": 3 }]
    }"#;

    fn after(edits: impl Fn(&Draft) -> Vec<Edit>) -> Draft {
        let mut draft = Draft::new(Source::from_text("level.json", LEVEL));
        draft.apply(&edits(&draft));
        draft.check();
        assert!(!draft.has_errors(), "{}", draft.text());
        draft
    }

    fn counts(Draft { level, .. }: &Draft) -> Vec<u32> {
        (1..=level.wave_count.unwrap()).map(|wave| level.batches(wave).map(|batch| batch.count).sum()).collect()
    }

    #[test]
    fn a_group_that_waits_is_drawn_from_the_last_spawn_of_the_other() {
        let draft = after(|_| Vec::new());
        let times = |wave| {
            Vec::from_iter(spans(&draft.json, &draft.level, wave).iter().map(|it| (it.count, it.start(), it.end())))
        };
        assert_eq!(times(1), [(Some(1.0), 9.0, 9.0), (Some(5.0), 2.0, 8.0), (None, 0.0, 0.0)]);
        assert_eq!(times(3), [(Some(5.0), 0.0, 4.0)]);
    }

    #[test]
    fn each_group_of_a_draw_has_a_span_and_the_totals_end_with_the_wave() {
        let group = |count: u32| json!({ "actor": "ghoul", "from": "gate", "count": count });
        let wave = json!({ "lasts": 10, "groups": [{ "one_of": [group(4), group(900)] }] });
        let recurring = json!({ "one_of": [group(1), group(2)], "add": 1 });
        let draft = after(|_| {
            vec![Edit::Set(wave_path(1), wave.clone()), Edit::Set(KeyPath::of("recurring").join(0), recurring.clone())]
        });
        let counts = |wave| Vec::from_iter(spans(&draft.json, &draft.level, wave).iter().filter_map(|span| span.count));
        assert_eq!((counts(1), counts(2)), (vec![4.0, 900.0, 1.0, 2.0], vec![2.0, 3.0]));
        assert_eq!(totals(&draft.level, 1).map(|(count, _)| count), [5.0, 12.0]);
    }

    #[test]
    fn waves_are_copied_moved_and_removed_whether_or_not_they_are_listed() {
        assert_eq!(counts(&after(|_| Vec::new())), [6, 2, 5, 8]);
        assert_eq!(counts(&after(|draft| copy_wave(&draft.json, 1))), [6, 8, 5, 8, 11]);
        assert_eq!(counts(&after(|draft| copy_wave(&draft.json, 4))), [6, 2, 5, 8, 11]);
        assert_eq!(counts(&after(|draft| swap_waves(&draft.json, 1))), [0, 8, 5, 8]);
        assert_eq!(counts(&after(|draft| remove_wave(&draft.json, 1))), [0, 2, 5]);
        assert_eq!(counts(&after(|draft| remove_wave(&draft.json, 3))), [6, 2, 5]);
    }

    #[test]
    fn a_new_group_loads() {
        let group = |draft: &Draft| vec![new_group(&draft.json, &draft.level)];
        assert_eq!(counts(&after(|draft| vec![Edit::Insert(wave_path(1).join("groups"), 0, group(draft))]))[0], 16);
    }
}
