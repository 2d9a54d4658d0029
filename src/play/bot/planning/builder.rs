//! Spends the money: picks the tower or upgrade that adds most for its price, saves up, and buys it on the screen.

use fastrand::Rng;
use glam::Vec2;

use super::defence::Defence;
use super::forecast::PerStream;
use super::tower_sites::{Coverage, SiteMap};
use crate::content::KindId;
use crate::map::tile_of;
use crate::play::bot::context::BotContext;
use crate::play::bot::perception::Perception;
use crate::sim::{Order, Refusal, Tick, WavePhase, ticks};

/// Seconds that it spends trying to get a site onto the screen, before it settles for one that is.
const PATIENCE: f32 = 5.0;
/// Good sites run out, so a better tower on one is worth a little more than its figures say.
const UPGRADE_BIAS: f32 = 1.2;
/// What a tower may grow into counts for less than what it is, since the money has yet to be earned.
const LATER_STEPS: f32 = 0.9;
/// How many of the best sites are tried against the rules for building.
const MOST_TRIED: usize = 40;

#[derive(Clone, Copy)]
struct Purchase {
    order: Order,
    at: Vec2,
    cost: u32,
    /// What it would add for each coin.
    appeal: f32,
}

#[derive(Default)]
pub struct Builder {
    site_map: Option<SiteMap>,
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

    pub fn shop(&mut self, ctx: BotContext, perception: &Perception, rng: &mut Rng) -> Option<Order> {
        let world = ctx.sim.world();
        let has_hands_free = perception.foes.first().is_none_or(|foe| foe.distance > 2.5);
        if ctx.now < self.next_purchase || !has_hands_free {
            return None;
        }
        let moment = Some((world.waves.number, world.waves.phase == WavePhase::Fighting));
        let is_overdue = self.can_afford_since.is_some_and(|since| ctx.now > since + ticks(PATIENCE));
        if self.planned_in != moment || is_overdue {
            self.plan = self.best_purchase(ctx, is_overdue, rng);
            (self.planned_in, self.can_afford_since) = (moment, None);
        }
        let plan = self.plan.filter(|plan| plan.cost <= world.economy.money)?;
        self.can_afford_since.get_or_insert(ctx.now);
        if !ctx.is_on_screen(plan.at) {
            return None;
        }
        (self.plan, self.planned_in, self.can_afford_since) = (None, None, None);
        self.next_purchase = ctx.now + ticks(ctx.limits.shopping);
        Some(plan.order)
    }

    fn best_purchase(&mut self, ctx: BotContext, must_be_on_screen: bool, rng: &mut Rng) -> Option<Purchase> {
        let world = ctx.sim.world();
        let has_towers = || (0..world.actors.len()).any(|row| ctx.sim.is_tower(row));
        if world.waves.phase == WavePhase::Done || ctx.level.towers.is_empty() && !has_towers() {
            return None;
        }
        let site_map = self.site_map.get_or_insert_with(|| SiteMap::new(ctx.level, ctx.at));
        let defence = Defence::new(ctx, site_map);
        let mut purchases = upgrades(ctx, &defence);
        for &kind in ctx.level.towers.iter().take(MOST_TRIED) {
            let whim = ctx.limits.misjudge(1.0, rng);
            purchases.extend(
                builds(ctx, &defence, site_map, kind).into_iter().map(|it| Purchase { appeal: it.appeal * whim, ..it }),
            );
        }
        let off_screen = match world.waves.phase {
            _ if must_be_on_screen => 0.0,
            WavePhase::Fighting => 0.6,
            _ => 0.9,
        };
        for purchase in &mut purchases {
            let cost = purchase.cost.max(1) as f32;
            // Money that is being saved up shoots nothing meanwhile.
            let soon = 0.6 + 0.4 * (world.economy.money as f32 / cost).min(1.0);
            let handy = if ctx.is_on_screen(purchase.at) { 1.0 } else { off_screen };
            purchase.appeal = ctx.limits.misjudge(purchase.appeal * soon * handy, rng);
        }

        for _ in 0..MOST_TRIED {
            let best = *purchases.iter().filter(|it| it.appeal > 0.0).max_by(|a, b| a.appeal.total_cmp(&b.appeal))?;
            let Order::Build { kind, tile } = best.order else { return Some(best) };
            match ctx.sim.can_build(kind, tile) {
                Ok(()) | Err(Refusal::TooExpensive) => return Some(best),
                Err(Refusal::Occupied) => {}
                // Asked no more, since the answer will not change.
                Err(_) => site_map.sites.retain(|site| site.at != best.at),
            }
            purchases.retain(|other| other.at != best.at);
        }
        None
    }
}

/// Each next step of each tower, for what it adds or, if that is more for the money, for what it leads to.
fn upgrades(ctx: BotContext, defence: &Defence) -> Vec<Purchase> {
    let mut purchases = Vec::new();
    for tower in &defence.towers {
        let now = defence.harm(&tower.candidate, &tower.coverage);
        for ((next, cost), branch) in ctx.sim.upgrades_of(tower.row).zip(0..) {
            let order = Order::Upgrade(ctx.sim.world().actors.tags.id[tower.row], branch);
            let appeal = best_return(ctx, defence, next, &tower.coverage, &now) * UPGRADE_BIAS;
            purchases.push(Purchase { order, at: tower.coverage.at, cost, appeal });
        }
    }
    purchases
}

fn builds(ctx: BotContext, defence: &Defence, site_map: &SiteMap, kind: KindId) -> Vec<Purchase> {
    let (cost, candidate) = (ctx.level[kind].price(), defence.candidate(kind));
    let is_free = |site: &&Coverage| defence.towers.iter().all(|tower| tile_of(tower.coverage.at) != tile_of(site.at));
    let sites = site_map.sites.iter().filter(is_free).map(|site| {
        // A tower's body stops its neighbours' bullets.
        let solid = defence.towers.iter().filter(|tower| ctx.level[tower.candidate.kind].body.is_some());
        let crowding = solid.filter(|tower| tower.coverage.at.distance(site.at) < 1.9).count();
        let harm = defence.harm(&candidate, site);
        (site, defence.worth(|place| harm[place]) / (1.0 + 0.25 * crowding as f32) / cost.max(1) as f32)
    });
    let sites: Vec<_> = sites.collect();
    // What it can grow into is judged at its best site alone.
    let best = sites.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, appeal)| *appeal > 0.0);
    let promise = best.map_or(0.0, |(site, appeal)| best_return(ctx, defence, kind, site, &[0.0; _]) / appeal);
    let purchase = |&(site, appeal): &(&Coverage, f32)| Purchase {
        order: Order::Build { kind, tile: tile_of(site.at) },
        at: site.at,
        cost,
        appeal: appeal * promise,
    };
    sites.iter().map(purchase).collect()
}

/// The most that a coin adds, of those spent on a kind there and on all that it can grow into.
fn best_return(ctx: BotContext, defence: &Defence, kind: KindId, site: &Coverage, now: &PerStream) -> f32 {
    let returns = ctx.level.upgrade_tree(kind).into_iter().map(|(tier, price)| {
        let then = defence.harm(&defence.candidate(tier), site);
        let doubt = if tier == kind { 1.0 } else { LATER_STEPS };
        doubt * defence.worth(|place| then[place] - now[place]) / price.max(1) as f32
    });
    returns.fold(0.0, f32::max)
}
