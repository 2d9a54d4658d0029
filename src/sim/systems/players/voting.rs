//! Holds back the orders that several players must agree to, and answers for whoever keeps the rest waiting.

use crate::content::Rules;
use crate::sim::commands::{CommandList, Commands, Order};
use crate::sim::state::{Outcome, Proposal, Vote, Votes, WavePhase, World};
use crate::sim::time::ticks;

/// The commands that the tick obeys.
pub fn settle(rules: &Rules, world: &World, votes: &mut Votes, given: &[Commands]) -> CommandList {
    let mut commands: CommandList = given.iter().copied().collect();
    if commands.len() > 1 {
        cast_votes(rules, world, &mut votes.open, &mut commands);
        carry_vote(&mut votes.open, &mut commands);
        pass_boons(rules, world, &mut votes.boon_steps_left, &mut commands);
    }
    commands
}

/// Ends a vote that the last step has overtaken.
pub fn drop_moot(world: &World, votes: &mut Votes) {
    votes.open.take_if(|vote| !is_possible(world, vote.proposal));
}

fn cast_votes(rules: &Rules, world: &World, open: &mut Option<Vote>, commands: &mut [Commands]) {
    for (proposer, commands) in world.players.ids().zip(commands) {
        let proposal = match commands.order {
            Some(Order::CallWave) => Proposal::CallWave,
            Some(Order::RestartWave) => Proposal::RestartWave,
            Some(Order::Object) => {
                *open = None;
                continue;
            }
            _ => continue,
        };
        commands.order = None;
        // A restart outranks a call, or two players could take turns to put each other's vote off.
        open.take_if(|vote| (vote.proposal, proposal) == (Proposal::CallWave, Proposal::RestartWave));
        if is_possible(world, proposal) {
            let vote =
                open.get_or_insert(Vote { proposal, proposer, ayes: 0, steps_left: ticks(rules.coop.vote_time) });
            vote.ayes |= u8::from(vote.proposal == proposal) << proposer.0;
        }
    }
}

fn is_possible(world: &World, proposal: Proposal) -> bool {
    match proposal {
        Proposal::CallWave => {
            !world.is_waiting() && matches!(world.waves.phase, WavePhase::Countdown(_) | WavePhase::AwaitingCall)
        }
        Proposal::RestartWave => world.outcome != Some(Outcome::Won),
    }
}

/// A vote that has passed becomes the order of the first player who has none.
fn carry_vote(open: &mut Option<Vote>, commands: &mut [Commands]) {
    let Some(vote) = open else { return };
    let is_agreed = commands.iter().zip(0..).all(|(commands, player)| commands.away || vote.ayes >> player & 1 == 1);
    vote.steps_left = vote.steps_left.saturating_sub(1);
    if (is_agreed || vote.steps_left == 0)
        && let Some(free) = commands.iter_mut().find(|commands| commands.order.is_none())
    {
        free.order = open.take().map(|vote| vote.proposal.order());
    }
}

fn pass_boons(rules: &Rules, world: &World, steps_left: &mut Option<u32>, commands: &mut [Commands]) {
    if world.outcome.is_some() || !world.is_waiting() {
        *steps_left = None;
        return;
    }
    // One person alone keeps nobody waiting.
    let has_company = commands.iter().filter(|commands| !commands.away).count() > 1;
    let left = steps_left.unwrap_or(ticks(rules.coop.boon_time)).saturating_sub(has_company.into());
    let is_undecided = |(player, commands): &(_, &mut Commands)| {
        let has_answered = matches!(commands.order, Some(Order::ChooseBoon(_) | Order::RestartWave));
        !world.players[*player].boon_offer.is_empty() && !has_answered
    };
    let is_awaited = world.players.ids().zip(&mut *commands).filter(is_undecided).any(|(_, commands)| !commands.away);
    *steps_left = (left > 0 && is_awaited).then_some(left);
    if steps_left.is_none() {
        for (_, commands) in world.players.ids().zip(commands).filter(is_undecided) {
            commands.order = Some(Order::ChooseBoon(Some(0)));
        }
    }
}
