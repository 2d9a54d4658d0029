//! Spends the money: picks the tower or upgrade that adds most for its price, saves up, and buys it on the screen.

use fastrand::Rng;
use glam::Vec2;

use super::Scene;
use super::siting::{Defence, Survey};
use super::watch::Watch;
use crate::content::KindId;
use crate::map::tile_of;
use crate::sim::{Order, Phase, Refusal, Tick, ticks};

/// Seconds that it spends trying to get a site onto the screen.
const PATIENCE: f32 = 15.0;
/// How many of the best sites are tried against the rules for building.
const MOST_TRIED: usize = 40;

#[derive(Clone, Copy)]
struct Purchase {
    order: Order,
    at: Vec2,
    cost: u32,
    /// Worth for the price.
    appeal: f32,
}

#[derive(Default)]
pub(super) struct Builder {
    survey: Option<Survey>,
    plan: Option<Purchase>,
    /// The wave, and whether it was being fought, when the plan was made.
    planned_in: Option<(u32, bool)>,
    can_afford_since: Option<Tick>,
    next_purchase: Tick,
}

impl Builder {
    pub fn wanted_site(&self) -> Option<Vec2> {
        self.plan.filter(|_| self.can_afford_since.is_some()).map(|plan| plan.at)
    }

    /// Whether it has bought all that it wants and can afford.
    pub fn is_content(&self) -> bool {
        self.planned_in.is_some() && self.can_afford_since.is_none()
    }

    pub fn shop(&mut self, scene: Scene, watch: &Watch, rng: &mut Rng) -> Option<Order> {
        let world = scene.sim.world();
        let has_hands_free = watch.foes.first().is_none_or(|foe| foe.distance > 2.5);
        if scene.now < self.next_purchase || !has_hands_free {
            return None;
        }
        let moment = Some((world.waves.number, world.waves.phase == Phase::Fighting));
        let is_overdue = self.can_afford_since.is_some_and(|since| scene.now > since + ticks(PATIENCE / 3.0));
        if self.planned_in != moment || is_overdue {
            self.plan = self.best_purchase(scene, is_overdue, rng);
            (self.planned_in, self.can_afford_since) = (moment, None);
        }
        let plan = self.plan.filter(|plan| plan.cost <= world.purse.money)?;
        self.can_afford_since.get_or_insert(scene.now);
        if !scene.is_on_screen(plan.at) {
            return None;
        }
        (self.plan, self.planned_in, self.can_afford_since) = (None, None, None);
        self.next_purchase = scene.now + ticks(scene.limits.shopping);
        Some(plan.order)
    }

    fn best_purchase(&mut self, scene: Scene, must_be_on_screen: bool, rng: &mut Rng) -> Option<Purchase> {
        let (sim, level) = (scene.sim, scene.level);
        let world = sim.world();
        if world.waves.phase == Phase::Done
            || world.purse.money == 0 && world.waves.number == 1 && world.waves.phase != Phase::Fighting
        {
            return None;
        }
        let survey = self.survey.get_or_insert_with(|| Survey::new(scene));
        let defence = Defence::new(scene, survey);
        let off_screen = if must_be_on_screen {
            0.0
        } else if world.waves.phase == Phase::Fighting {
            0.6
        } else {
            0.9
        };
        let appeal = |worth: f32, cost: u32, at: Vec2| {
            // Money that is being saved up shoots nothing meanwhile.
            let wait = ((world.purse.money + 1) as f32 / cost.max(1) as f32).min(1.0);
            worth / cost.max(1) as f32 * (0.6 + 0.4 * wait) * if scene.is_on_screen(at) { 1.0 } else { off_screen }
        };

        let mut purchases = Vec::new();
        for tower in &defence.towers {
            let Some((next, cost)) = sim.upgrade_of(tower.row) else { continue };
            let [now, then] = [tower.kind, next].map(|kind| defence.worth(&defence.candidate(kind), &tower.outlook));
            let (order, at) = (Order::Upgrade(world.actors.id[tower.row]), tower.outlook.at);
            purchases.push(Purchase {
                order,
                at,
                cost,
                appeal: scene.limits.misjudge(appeal(then - now, cost, at), rng) * 1.2,
            });
        }
        // A tower's body stops its neighbours' rounds.
        let crowding =
            |at: Vec2| defence.towers.iter().filter(|tower| tower.outlook.at.distance(at) < 1.9).count() as f32;
        let elbow_room: Vec<f32> = survey.sites.iter().map(|site| 1.0 / (1.0 + 0.25 * crowding(site.at))).collect();
        for &kind in level.towers.iter().take(MOST_TRIED) {
            let Some(cost) = level[kind].build.as_ref().map(|build| build.cost) else { continue };
            let candidate = defence.candidate(kind);
            let alike = defence.towers.iter().filter(|tower| grows_into(scene, kind, tower.kind)).count();
            let novelty = scene.limits.misjudge(1.0 / (1.0 + 0.12 * alike as f32), rng);
            for (site, room) in survey.sites.iter().zip(&elbow_room) {
                let worth = scene.limits.misjudge(defence.worth(&candidate, site) * novelty * room, rng);
                let order = Order::Build { kind, tile: tile_of(site.at) };
                purchases.push(Purchase { order, at: site.at, cost, appeal: appeal(worth, cost, site.at) });
            }
        }

        for _ in 0..MOST_TRIED {
            let best = *purchases.iter().filter(|it| it.appeal > 0.0).max_by(|a, b| a.appeal.total_cmp(&b.appeal))?;
            let Order::Build { kind, tile } = best.order else { return Some(best) };
            match sim.can_build(kind, tile) {
                Ok(()) | Err(Refusal::TooDear) => return Some(best),
                Err(Refusal::Occupied) => {}
                // Asked no more, since the answer will not change.
                Err(_) => survey.sites.retain(|site| site.at != best.at),
            }
            purchases.retain(|other| other.at != best.at || matches!(other.order, Order::Upgrade(_)));
        }
        None
    }
}

fn grows_into(scene: Scene, first: KindId, kind: KindId) -> bool {
    const MOST_TIERS: usize = 8;
    let tiers = std::iter::successors(Some(first), |&tier| scene.level[tier].build.as_ref()?.upgrades_to);
    tiers.take(MOST_TIERS).any(|tier| tier == kind)
}
