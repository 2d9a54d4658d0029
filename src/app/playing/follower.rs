//! Keeps a shared night in time with its relay: one's own inputs go out by the clock, the steps that come back are
//! played at an even pace, and one's own warden is drawn where it will be.

use super::{LiveSession, Seat, Ticker, WorldView};
use crate::net::{Client, Pacer};
use crate::platform::now;
use crate::sim::{Commands, DT, PlayerId, Sim};
use crate::view::Predicted;
use std::time::Duration;

/// A longer frame counts as this long for one's own inputs, since the relay has already filled the gap.
const LONGEST_FRAME: f32 = 0.25;
/// Of a frame, for steps that are seen and for those that are not.
const WORK_A_FRAME: Duration = Duration::from_millis(50);
const WORK_CATCHING_UP: Duration = Duration::from_millis(100);
/// Catching up is done once no more steps than this are left.
const NEARLY_THERE: u32 = 10;
/// How fast a wrong guess is mended, a second; one that is out by more tiles than this is mended at once.
const MENDING: f32 = 12.0;
const TOO_FAR_OUT: f32 = 3.0;

#[derive(Default)]
pub struct Follower {
    pub pacer: Pacer,
    pub predicted: Option<Predicted>,
    /// From 0 to 1, while steps are played unseen.
    pub catching_up: Option<f32>,
    /// The share of a tick since the last input.
    input_phase: f32,
}

impl Follower {
    pub fn send_inputs(&mut self, client: &mut Client, seat: &mut Seat, dt: f32) {
        self.input_phase += dt.min(LONGEST_FRAME) / DT;
        while self.input_phase >= 1.0 {
            self.input_phase -= 1.0;
            // With none, the seat counts as away, and nobody waits for its vote.
            if self.catching_up.is_none() && client.is_seated {
                client.send_input(seat.steering.buffer.take());
            }
        }
    }

    /// Plays the steps that are due. `after` sees the game after each that moved time on, with what the people asked.
    /// Says whether it has just caught up, after steps that the view never saw.
    pub fn advance(
        &mut self,
        client: &mut Client,
        night: &mut LiveSession,
        ticker: &mut Ticker<impl WorldView>,
        dt: f32,
        mut after: impl FnMut(&Sim, &[Commands]),
    ) -> bool {
        let Some(lockstep) = &client.night else { return false };
        let (start, is_unseen) = (now(), self.catching_up.or(lockstep.catching_up()).is_some());
        let (due, budget) = match is_unseen {
            true => (u32::MAX, WORK_CATCHING_UP),
            false => (self.pacer.due(dt, lockstep.backlog()), WORK_A_FRAME),
        };
        // With no step to play, it is still asked for one, which tells the relay that the night is loaded.
        for _ in 0..due.max((!lockstep.has_started()).into()) {
            let Some(people) = client.next_step(&mut night.session) else { break };
            let has_moved_on = if is_unseen { night.step_unseen(&people) } else { night.step(ticker, &people) };
            if has_moved_on {
                after(night.sim(), &people);
            }
            if now() - start > budget {
                break;
            }
        }
        let lockstep = client.night.as_ref().filter(|_| is_unseen);
        self.catching_up = lockstep.and_then(|it| it.catching_up().or((it.backlog() > NEARLY_THERE).then_some(1.0)));
        is_unseen && self.catching_up.is_none()
    }

    pub fn predict(&mut self, client: &Client, sim: &Sim, player: PlayerId, dt: f32) {
        let before = self.predicted.take();
        let (Some(warden), Some(last)) = (sim.world().players[player].warden, client.last_input()) else { return };
        let Some((ahead, velocity)) = sim.predict(player, client.pending()).filter(|_| !sim.world().is_waiting())
        else {
            return;
        };
        let wanted = ahead - velocity * DT * (1.0 - self.input_phase);
        let carried_on = before.filter(|it| it.warden == warden).map(|it| it.at + velocity * dt);
        let at = carried_on.filter(|at| at.distance(wanted) < TOO_FAR_OUT).unwrap_or(wanted);
        let at = at.lerp(wanted, 1.0 - libm::expf(-MENDING * dt));
        self.predicted = Some(Predicted { warden, at, velocity, facing: last.aim_vector() });
    }
}
