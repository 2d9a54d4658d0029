//! What a boon or a gift is worth to this warden and these towers on this night, as a share of the whole defence.

use fastrand::Rng;

use super::forecast::Forecast;
use super::output::{Fighter, Tallies};
use crate::content::{Action, Bans, Buff, BuffId, Gift, Holder, KindId, Level, WeaponId};
use crate::play::bot::skill::Limits;
use crate::sim::{Player, Sim};

/// What a combination counts for in a boon that it needs, by how many of its needs are then still missing.
const PROSPECTS: [f32; 2] = [0.6, 0.12];

/// What the player has, and how the night is going.
#[derive(Clone)]
pub(super) struct Kit<'a> {
    pub level: &'a Level,
    pub forecast: &'a Forecast,
    pub warden: Option<KindId>,
    pub guns: Vec<WeaponId>,
    pub boons: Vec<BuffId>,
    pub towers: Vec<KindId>,
    pub tallies: Tallies,
    /// The warden's share of the harm done.
    pub wardens_share: f32,
    /// From about 0.5 for a warden who is never touched.
    pub peril: f32,
    pub lives: u32,
    /// The money that the defence will have cost by the end of the forecast.
    pub wealth: f32,
}

pub fn choose_boon(sim: &Sim, player: &Player, limits: &Limits, rng: &mut Rng) -> Option<u8> {
    let (level, world, actors) = (sim.level(), sim.world(), &sim.world().actors);
    // A boon may outlast the night, so it is never judged by the last wave alone.
    let forecast = Forecast::tonight(sim, world.waves.number.min(level.wave_count.unwrap_or(u32::MAX).max(3) - 2));
    let (row, towers) = (player.row(&actors.tags), (0..actors.len()).filter(|&row| sim.is_tower(row)));
    let sum = |of: &dyn Fn(usize) -> f32| towers.clone().map(of).sum::<f32>();
    let dealt = row.map_or(0.0, |row| actors.record.dealt[row]);
    let max = row.map_or(1.0, |row| actors.health.max[row].max(1.0));
    let worst_wave = world.stats.waves.iter().map(|wave| wave.damage_taken).fold(0.0, f32::max);
    let kit = Kit {
        level,
        forecast: &forecast,
        warden: row.map(|row| actors.tags.kind[row]),
        guns: player.guns.iter().map(|gun| gun.weapon).collect(),
        boons: player.boons.clone(),
        towers: towers.clone().take(24).map(|row| actors.tags.kind[row]).collect(),
        tallies: Tallies::expected(level, towers.clone().count()),
        // It falls as more towers are built.
        wardens_share: 0.75 * (dealt + 1.0) / (dealt + 1.0 + sum(&|row| actors.record.dealt[row])),
        peril: 0.5 + (3.0 * worst_wave / max).min(3.0) + row.map_or(0.0, |row| 1.0 - actors.health.left(row) / max),
        lives: world.economy.lives,
        wealth: 400.0 + sum(&|row| actors.record.paid[row] as f32) + forecast.income.last().unwrap_or(&0.0),
    };
    let worths = (0..).zip(player.boon_offer.iter().map(|&boon| limits.misjudge(kit.worth_of_boon(boon), rng)));
    worths.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}

impl Kit<'_> {
    fn with(&self, boons: &[BuffId]) -> Self {
        let lacking = boons.iter().filter(|boon| !self.boons.contains(boon));
        Kit { boons: self.boons.iter().chain(lacking).copied().collect(), ..self.clone() }
    }

    /// For itself, and for the combinations that it leads to.
    fn worth_of_boon(&self, boon: BuffId) -> f32 {
        let needs_of = |id: BuffId| self.level[id].boon.as_ref().map_or(&[][..], |it| &it.needs);
        let leads_to = |id: &&BuffId| needs_of(**id).contains(&boon) && !self.boons.contains(&boon);
        let prospects = self.level.boons.iter().filter(leads_to).take(4).map(|&id| {
            let missing = needs_of(id).iter().filter(|need| **need != boon && !self.boons.contains(need)).count();
            PROSPECTS.get(missing).map_or(0.0, |chance| chance * self.with(needs_of(id)).gain_from(id).max(0.0))
        });
        self.gain_from(boon) + prospects.sum::<f32>()
    }

    fn gain_from(&self, boon: BuffId) -> f32 {
        let mut then = self.clone();
        then.boons.push(boon);
        let gift = self.level[boon].boon.as_ref().map_or(0.0, |it| self.worth_of(Gift { boon: None, ..it.gives }));
        self.gain_to(&then) + gift
    }

    pub fn worth_of(&self, gift: Gift) -> f32 {
        let gun = gift.weapon.filter(|gun| !self.guns.contains(gun)).map_or(0.0, |gun| {
            let mut then = self.clone();
            then.guns.push(gun);
            self.gain_to(&then)
        });
        let boon =
            gift.boon.filter(|&boon| self.level[boon].has_room(self.boons.iter().filter(|&&it| it == boon).count()));
        let has_ammo = self.guns.iter().any(|&gun| self.level[gun].ammo.is_some());
        gun + boon.map_or(0.0, |boon| self.worth_of_boon(boon))
            + gift.money as f32 / self.wealth
            + 0.15 * gift.lives as f32 / self.lives.max(1) as f32
            + 1e-4 * gift.health.min(100.0) * self.peril
            + if has_ammo { 0.03 * gift.ammo.min(6.0) / 6.0 } else { 0.0 }
    }

    /// The share by which another kit is the better.
    fn gain_to(&self, then: &Kit) -> f32 {
        let [(warden, towers), (new_warden, new_towers)] = [self, then].map(|kit| (kit.warden(), kit.towers()));
        let wardens_share = if towers.is_empty() { 1.0 } else { self.wardens_share };
        let stronger = self.forecast.mean(|stream| {
            let Some(target) = stream.profile(self.level, 4.0) else { return 0.0 };
            // A longer range gives a tower more road, and a warden little.
            let guns = |guns: &[Fighter]| {
                let rate = |gun: &Fighter| gun.harm_rate(target.within(gun.range())) * (3.0 + gun.boost.range);
                guns.first().map_or(0.0, rate) + 0.5 * guns.iter().map(rate).fold(0.0, f32::max)
            };
            let all = |towers: &[Fighter]| -> f32 {
                towers.iter().map(|it| it.harm_rate(target.within(it.range())) * (0.6 + it.boost.range)).sum()
            };
            let help = |guns: &[Fighter]| {
                guns.first()
                    .map(|gun| gun.hindrance(target, stream.speed))
                    .map_or(0.0, |(delay, gain)| 0.1 * delay + 0.6 * gain)
            };
            let gain = |now: f32, then: f32| ((then - now) / now.max(1.0)).min(2.0);
            wardens_share * gain(guns(&warden), guns(&new_warden))
                + (1.0 - wardens_share) * gain(all(&towers), all(&new_towers))
                + (help(&new_warden) - help(&warden))
        });
        stronger + then.comfort(&new_warden, &new_towers) - self.comfort(&warden, &towers)
    }

    /// The worth of all but harm: staying alive, getting about and earning.
    fn comfort(&self, warden: &[Fighter], towers: &[Fighter]) -> f32 {
        /// Seconds of fighting over which what a buff gives again and again is counted.
        const SECONDS: f32 = 90.0;
        let Some(boost) = warden.first().map(|gun| gun.boost) else { return 0.0 };
        let given = self.forecast.mean(|stream| {
            let (Some(target), mut given) = (stream.profile(self.level, 4.0), 0.0) else { return 0.0 };
            for fighter in warden.iter().take(1).chain(towers) {
                let shot = fighter.firing.map_or(0.0, |firing| firing.harm_rate(target));
                fighter.each_reaction(target, shot, &mut |action, times| match action {
                    Action::Heal { amount, .. } => given += 0.025 * self.peril * (0.5 * amount * times).min(4.0),
                    Action::Give(Gift { money, lives, .. }) => {
                        given += SECONDS * times * self.worth_of(Gift { money, lives, ..Gift::default() });
                    }
                    _ => {}
                });
            }
            given
        });
        let health = self.warden.and_then(|kind| self.level[kind].health.as_ref());
        let regen = boost.regen_from(health.map_or(0.0, |health| health.regen));
        let safety = 0.35 * boost.armor / (boost.armor.abs() + 8.0) + 0.22 * regen / (regen + 4.0) - 0.25 * boost.harm;
        let getting_about = 0.15 * boost.speed.min(1.6) + 0.02 * boost.dash_rate.min(3.0) + 0.005 * boost.magnet;
        let has_claims = towers.first().is_none_or(|tower| !tower.boost.forbids.contains(Bans::CLAIMS));
        given + safety * self.peril + getting_about + 0.3 * boost.bounty + 0.1 * f32::from(has_claims)
    }

    fn held_by(&self, holder: Holder) -> Vec<&Buff> {
        self.boons.iter().map(|&boon| &self.level[boon]).filter(|buff| buff.holder() == holder).collect()
    }

    /// The warden with each of its guns.
    pub fn warden(&self) -> Vec<Fighter<'_>> {
        let (level, boons) = (self.level, self.held_by(Holder::Warden));
        let armed =
            |&gun: &WeaponId| Some(Fighter::new(level, &level[self.warden?], Some(&level[gun]), &boons, self.tallies));
        self.guns.iter().filter_map(armed).collect()
    }

    pub fn towers(&self) -> Vec<Fighter<'_>> {
        let boons = self.held_by(Holder::Towers);
        self.towers.iter().map(|&kind| Fighter::tower(self.level, kind, &boons, self.tallies)).collect()
    }
}
