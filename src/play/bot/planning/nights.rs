//! Picks the next night of a Vigil, by what each would ask of this warden and what it would leave him with.

use fastrand::Rng;

use super::boons::Kit;
use super::forecast::Forecast;
use super::output::Tallies;
use crate::content::{Action, BuffId, KindId, Level, WeaponId};
use crate::play::bot::skill::Skill;
use crate::sim::Setup;

/// The share of strength for the nights to come that it would give up for a night that is half as dangerous.
const CAUTION: f32 = 0.4;

impl Skill {
    /// The place of the night that it takes, of those that could be played under `setup`.
    pub fn choose_night(self, offered: &[&Level], setup: &Setup) -> u8 {
        let Some(limits) = self.limits() else { return 0 };
        let mut rng = Rng::with_seed(setup.seed ^ u64::from(setup.carried.money));
        let worths = (0..).zip(offered.iter().map(|level| limits.misjudge(appeal(level, setup), &mut rng)));
        worths.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
    }
}

fn appeal(level: &Level, setup: &Setup) -> f32 {
    let first = level.wave_count.unwrap_or(1).max(4) - 3;
    let forecast = Forecast::new(level, first, setup.seed, &|group| level.destinations(group).next().map(|it| it.0));
    let earlier = (1..first.min(100)).map(|wave| Forecast::pay_of(level, wave, setup.seed));
    let money = (level.money.saturating_add(setup.carried.money)) as f32 + earlier.sum::<f32>();
    let kit = kit_for(level, &forecast, setup, money);
    let gifts = level.trigger_actions().map(|it| if let Action::Give(gift) = it { kit.worth_of(gift) } else { 0.0 });
    (1.0 + gifts.sum::<f32>()) / libm::powf(danger(&kit, money).max(1e-3), libm::log2f(1.0 + CAUTION))
}

/// What is carried goes by name, as it does into the night itself.
fn kit_for<'a>(level: &'a Level, forecast: &'a Forecast, setup: &Setup, money: f32) -> Kit<'a> {
    let chosen = level.wardens().find(|&kind| setup.wardens.first() == Some(&level[kind].name));
    let warden = chosen.or_else(|| level.place.iter().map(|it| it.kind).find(|&kind| level[kind].control.is_some()));
    let own = warden.and_then(|kind| level[kind].control.as_ref());
    let (mut guns, mut boons) = (own.map_or(Vec::new(), |control| control.weapons.clone()), Vec::new());
    if let Some(carried) = setup.carried.players.first() {
        let gun = |(name, _): &(String, _)| level.weapons.iter().position(|it| it.name == *name);
        guns.extend(carried.weapons.iter().filter_map(gun).map(|place| WeaponId(place as u16)));
        let boon = |name: &String| level.buffs.iter().position(|it| it.name == *name);
        boons.extend(carried.boons.iter().filter_map(boon).map(|place| BuffId(place as u16)));
    }
    // The middle of what each tower can grow into.
    let typical = |&kind: &KindId| level.upgrade_tree(kind).iter().take(3).next_back().map(|&(tier, _)| tier);
    Kit {
        level,
        forecast,
        warden,
        guns,
        boons,
        towers: level.towers.iter().take(24).filter_map(typical).collect(),
        tallies: Tallies::expected(level, 6),
        wardens_share: 0.35,
        peril: 1.0,
        lives: level.lives,
        wealth: 400.0 + money + forecast.income.last().unwrap_or(&0.0),
    }
}

/// The greatest load of any wave: its health, over what the warden and the towers that the money buys could take.
fn danger(kit: &Kit, money: f32) -> f32 {
    let (level, warden, towers) = (kit.level, kit.warden(), kit.towers());
    let wardens_harm = kit.forecast.wardens_harm(level, &warden);
    let mut loads = vec![0.0; kit.forecast.income.len()];
    for (stream, wardens_harm) in kit.forecast.streams.iter().zip(wardens_harm) {
        let for_a_coin = towers.iter().zip(&level.towers).map(|(tower, &first)| {
            let price = level.upgrade_tree(first).iter().take(3).next_back().map_or(1, |&(_, price)| price.max(1));
            let rate = stream.profile(level, 0.7 * tower.range()).map_or(0.0, |target| tower.harm_rate(target));
            rate * (0.7 * stream.seconds + 2.0 * tower.range() / stream.speed) / price as f32
        });
        // Only a part of the money goes on the tower that suits this stream best.
        let (best, sum) = for_a_coin.fold((0.0, 0.0), |(best, sum), harm| (harm.max(best), sum + harm));
        let towers_harm =
            (0.25 * best + 0.75 * sum / towers.len().max(1) as f32) * (money + kit.forecast.income[stream.wave]);
        loads[stream.wave] += stream.stakes * stream.count * stream.health / (wardens_harm + towers_harm);
    }
    loads.into_iter().fold(0.0, f32::max)
}
