//! The level's hints, one at a time, in the words of the device in hand.

use super::GAP;
use crate::app::input::{Action, Bindings, Device};
use crate::app::ui::theme::BODY;
use crate::app::ui::{Rect, Ui};
use crate::content::{Hint, HintTrigger};
use crate::sim::{Commands, Event, Order, Sim, WavePhase};
use std::collections::VecDeque;

/// Seconds that a hint stays, however soon its trigger is met.
const LEAST_SECONDS: f32 = 2.5;
/// A hint whose trigger is never met gives way to the next after this long.
const MOST_SECONDS: f32 = 25.0;
const SECONDS_A_CHARACTER: f32 = 0.06;

#[derive(Default)]
pub struct Hints {
    /// The level's briefing, for a player who has come straight in. It goes before the first hint, a paragraph at a
    /// time, so that it hides little of the ground.
    briefing: VecDeque<String>,
    current: usize,
    shown_for: f32,
    done: Vec<HintTrigger>,
}

impl Hints {
    pub fn put_first(&mut self, briefing: &str) {
        self.briefing = briefing.split("\n\n").filter(|text| !text.trim().is_empty()).map(String::from).collect();
    }

    /// Passes over those that a night which is being continued has left behind.
    pub fn skip_past(&mut self, hints: &[Hint], wave: u32) {
        let is_past = |hint: &&Hint| match hint.until {
            Some(trigger) if self.done.contains(&trigger) => hint.wave <= wave,
            Some(HintTrigger::Rescue) => false,
            _ => hint.wave < wave,
        };
        self.current = hints.iter().take_while(is_past).count();
    }

    /// A restart puts the mourners back, and so the hint that says what to do about them.
    pub fn ask_for_rescue_again(&mut self, hints: &[Hint]) {
        self.done.retain(|&trigger| trigger != HintTrigger::Rescue);
        let place = hints.iter().take(self.current + 1).rposition(|hint| hint.until == Some(HintTrigger::Rescue));
        if let Some(place) = place {
            (self.current, self.shown_for) = (place, 0.0);
        }
    }

    pub fn observe(&mut self, events: &[Event], commands: &Commands) {
        let commanded = [
            (commands.walk != [0, 0], HintTrigger::Move),
            (commands.fire, HintTrigger::Fire),
            (commands.dash, HintTrigger::Dash),
            (matches!(commands.order, Some(Order::SelectGun(_))), HintTrigger::SwapWeapon),
            (commands.order == Some(Order::CallWave), HintTrigger::CallWave),
        ];
        let happened = events.iter().filter_map(|event| match event {
            Event::Build { .. } => Some(HintTrigger::Build),
            Event::Upgrade { .. } => Some(HintTrigger::Upgrade),
            Event::Rescue { .. } => Some(HintTrigger::Rescue),
            _ => None,
        });
        for trigger in commanded.into_iter().filter_map(|(did, trigger)| did.then_some(trigger)).chain(happened) {
            if !self.done.contains(&trigger) {
                self.done.push(trigger);
            }
        }
    }

    fn advance<'a>(&mut self, hints: &'a [Hint], wave: u32, dt: f32) -> Option<&'a Hint> {
        let hint = hints.get(self.current).filter(|hint| hint.wave <= wave)?;
        self.shown_for += dt;
        let next_is_due = hints.get(self.current + 1).is_some_and(|next| next.wave <= wave);
        let seconds = match hint.until {
            _ if hint.wave < wave && next_is_due => LEAST_SECONDS,
            Some(trigger) if self.done.contains(&trigger) => LEAST_SECONDS,
            Some(_) if next_is_due || hint.wave < wave => MOST_SECONDS,
            Some(_) => f32::INFINITY,
            None => reading_time(&hint.text),
        };
        if self.shown_for >= seconds {
            (self.current, self.shown_for) = (self.current + 1, 0.0);
            return None;
        }
        Some(hint)
    }

    pub fn draw(&mut self, ui: &mut Ui, sim: &Sim, bindings: &Bindings, column: &mut Rect) {
        if sim.world().waves.phase == WavePhase::Fighting
            && sim.level().hints.get(self.current).is_some_and(|hint| hint.until == Some(HintTrigger::CallWave))
            && self.shown_for > 0.0
            && self.briefing.is_empty()
        {
            // The wave came uncalled, so it is too late for this one.
            (self.current, self.shown_for) = (self.current + 1, 0.0);
        }
        let dt = ui.dt.min(0.1);
        if self.briefing.pop_front_if(|text| self.shown_for >= reading_time(text).min(MOST_SECONDS)).is_some() {
            self.shown_for = 0.0;
        }
        let text = if let Some(briefing) = self.briefing.front() {
            self.shown_for += dt;
            briefing.clone()
        } else {
            let Some(hint) = self.advance(&sim.level().hints, sim.world().waves.number, dt) else { return };
            with_prompts(&hint.text, bindings, ui.device)
        };
        let style = BODY.sized(if ui.is_tight() { 18.0 } else { 21.0 }).centred();
        let width = (ui.text_width(&text, style) + 2.0).min(column.w.min(760.0) - 32.0);
        let height = ui.paragraph_height(width, &text, style).min(if self.briefing.is_empty() { 100.0 } else { 160.0 });
        let plate = column.cut_bottom(height + 18.0).middle(width + 32.0, height + 18.0);
        column.cut_bottom(GAP);
        ui.opacity = (self.shown_for * 4.0).min(1.0);
        ui.face(plate, true);
        ui.paragraph(plate.pad(15.9, 8.9), &text, style);
        ui.opacity = 1.0;
    }
}

pub fn reading_time(text: &str) -> f32 {
    LEAST_SECONDS + text.chars().count() as f32 * SECONDS_A_CHARACTER
}

/// Each placeholder with the action that it names, and its words on a touch screen.
const PLACEHOLDERS: [(&str, Action, &str); 13] = [
    ("{fire}", Action::Fire, "your right thumb"),
    ("{dash}", Action::Dash, "the dash button"),
    ("{swap_weapon}", Action::NextGun, "a tap on the gun's name"),
    ("{build}", Action::NextTower, "a tap on its picture"),
    ("{select}", Action::Use, "a tap"),
    ("{upgrade}", Action::Upgrade, "the panel that a tap on it opens"),
    ("{sell}", Action::Sell, "its Sell button"),
    ("{strategy}", Action::Strategy, "its Aims button"),
    ("{call_wave}", Action::CallWave, "the Call button"),
    ("{fast_forward}", Action::FastForward, "the arrows at the top right"),
    ("{restart_wave}", Action::RestartWave, "the pause menu"),
    ("{draw_back}", Action::DrawBack, "the small map"),
    ("{pause}", Action::Pause, "the button at the top right"),
];

fn with_prompts(text: &str, bindings: &Bindings, device: Device) -> String {
    let keys = [Action::Up, Action::Left, Action::Down, Action::Right].map(|action| bindings.prompt(action, device));
    let (walk, aim) = match device {
        Device::Keyboard => (keys.join(" "), "the mouse"),
        Device::Gamepad => ("the left stick".into(), "the right stick"),
        Device::Touch => ("your left thumb".into(), "your right thumb"),
    };
    let is_one_thumb =
        device == Device::Touch && text.find("{aim}").zip(text.find("{fire}")).is_some_and(|(aim, fire)| aim < fire);
    let text = if is_one_thumb { text.replace("{fire}", "the same push") } else { text.into() };
    let text = text.replace("{move}", &walk).replace("{aim}", aim);
    PLACEHOLDERS.iter().fold(text, |text, &(placeholder, action, by_touch)| match (device, action) {
        (Device::Touch, _) => text.replace(placeholder, by_touch),
        (Device::Keyboard, Action::NextTower) => text.replace(placeholder, "the number keys"),
        _ => text.replace(placeholder, &in_a_sentence(bindings.prompt(action, device))),
    })
}

fn in_a_sentence(prompt: String) -> String {
    if prompt.ends_with(" click") { format!("a {}", prompt.to_lowercase()) } else { prompt }
}

#[cfg(test)]
mod tests {
    use super::{Hints, with_prompts};
    use crate::app::input::{Bindings, Device};
    use crate::app::playing::RunSettings;
    use crate::content::{Hint, HintTrigger, Pack};
    use crate::sim::Commands;

    #[test]
    fn a_hint_names_the_controls_of_the_device_in_hand() {
        let said = |device| with_prompts("{move}, then {dash}", &Bindings::default(), device);
        assert_eq!(said(Device::Keyboard), "W A S D, then Space");
        assert_eq!(said(Device::Gamepad), "the left stick, then LT");
        assert_eq!(said(Device::Touch), "your left thumb, then the dash button");
        let both = with_prompts("Aim with {aim} and fire with {fire}.", &Bindings::default(), Device::Touch);
        assert_eq!(both, "Aim with your right thumb and fire with the same push.");
    }

    #[test]
    fn no_built_in_hint_shows_a_placeholder() {
        for night in &Pack::campaign().manifest.nights {
            for hint in &RunSettings::built_in(night, "normal").unwrap().level.hints {
                assert!(
                    !with_prompts(&hint.text, &Bindings::default(), Device::Gamepad).contains('{'),
                    "{}",
                    hint.text
                );
            }
        }
    }

    #[test]
    fn a_hint_waits_for_its_deed_and_the_next_for_its_wave() {
        let hint = |text: &str, wave, until| Hint { text: text.into(), wave, until };
        let all = [hint("dash", 1, Some(HintTrigger::Dash)), hint("later", 2, None)];
        let mut hints = Hints::default();
        assert_eq!(hints.advance(&all, 1, 100.0).unwrap().text, "dash");
        hints.observe(&[], &Commands { dash: true, ..Commands::default() });
        assert!(hints.advance(&all, 1, 0.1).is_none() && hints.advance(&all, 1, 0.1).is_none());
        assert_eq!(hints.advance(&all, 2, 0.1).unwrap().text, "later");
    }

    #[test]
    fn a_continued_night_skips_what_is_past_and_a_restart_brings_the_rescue_back() {
        let hint = |text: &str, wave, until| Hint { text: text.into(), wave, until };
        let all = [hint("old", 1, None), hint("rescue", 2, Some(HintTrigger::Rescue)), hint("later", 3, None)];
        let mut hints = Hints { done: vec![HintTrigger::Rescue], ..Hints::default() };
        hints.skip_past(&all, 2);
        assert!(hints.advance(&all, 2, 0.1).is_none());
        hints.ask_for_rescue_again(&all);
        assert_eq!(hints.advance(&all, 2, 100.0).unwrap().text, "rescue");
    }
}
