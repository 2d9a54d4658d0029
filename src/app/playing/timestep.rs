//! Turns frames of any length into ticks of one length.

use crate::sim::DT;

/// A longer frame counts as this long, so a hidden tab does not come back to minutes of ticks.
const LONGEST_FRAME: f32 = 0.1;
/// Seconds of a frame that ticks may take. Past it the game slows, where catching up would make the next frame longer.
const BUDGET: f32 = 0.025;

#[derive(Default)]
pub struct Timestep {
    /// Game seconds not yet ticked.
    owed: f32,
    /// Real seconds for which the game stands still.
    held: f32,
}

impl Timestep {
    /// Calls `tick`, which returns the real seconds that it took, as often as is due. Returns the game seconds passed.
    pub fn run(&mut self, frame: f32, speed: f32, mut tick: impl FnMut() -> f32) -> f32 {
        let frame = frame.clamp(0.0, LONGEST_FRAME);
        let running = (frame - self.held).max(0.0);
        self.held = (self.held - frame).max(0.0);
        self.owed += running * speed;
        let mut spent = 0.0;
        while self.owed >= DT && spent < BUDGET {
            spent += tick();
            self.owed -= DT;
        }
        let forgiven = self.owed - self.owed % DT;
        self.owed -= forgiven;
        running * speed - forgiven
    }

    pub fn hold(&mut self, seconds: f32) {
        self.held = self.held.max(seconds);
    }

    /// How far the picture is from the tick before to the latest one.
    pub fn blend(&self) -> f32 {
        (self.owed / DT).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Timestep;
    use crate::sim::DT;

    fn ticks_in(timestep: &mut Timestep, frame: f32, speed: f32, cost: f32) -> i32 {
        let mut ticks = 0;
        timestep.run(frame, speed, || {
            ticks += 1;
            cost
        });
        ticks
    }

    #[test]
    fn ten_seconds_are_the_same_ticks_at_any_frame_rate() {
        for (speed, expected) in [(0.5, 300), (1.0, 600), (3.0, 1800)] {
            for rate in [30, 60, 144] {
                let mut timestep = Timestep::default();
                let ticks: i32 = (0..rate * 10).map(|_| ticks_in(&mut timestep, 1.0 / rate as f32, speed, 0.0)).sum();
                assert!((ticks - expected).abs() <= 1, "{ticks} ticks at {rate} Hz");
            }
        }
    }

    #[test]
    fn a_long_absence_is_not_caught_up() {
        assert!(ticks_in(&mut Timestep::default(), 300.0, 1.0, 0.0) <= 6);
    }

    #[test]
    fn a_machine_too_slow_slows_the_game_and_keeps_drawing() {
        let (mut timestep, mut frame, cost) = (Timestep::default(), DT, 0.03);
        for _ in 0..100 {
            let ticks = ticks_in(&mut timestep, frame, 3.0, cost);
            assert_eq!(ticks, 1);
            frame = cost + 0.005;
        }
        assert!(ticks_in(&mut timestep, DT, 1.0, 0.0) <= 2, "no debt is left to repay");
    }

    #[test]
    fn a_hold_stops_the_ticks_and_then_lets_them_go() {
        let mut timestep = Timestep::default();
        timestep.hold(0.1);
        assert_eq!(ticks_in(&mut timestep, 0.1, 1.0, 0.0), 0);
        assert_eq!(ticks_in(&mut timestep, 0.051, 1.0, 0.0), 3);
    }
}
