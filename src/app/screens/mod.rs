//! The screens, one a file. Each draws itself, reads its own input and says where to go next.

mod bindings;
mod boons;
mod briefing;
mod ending;
mod nights;
pub mod pause;
mod play;
mod results;
mod settings;
pub mod title;

pub use briefing::Briefing;
pub use ending::Ending;
pub use nights::Nights;
pub use play::Play;
pub use results::Results;
pub use settings::Settings;

use super::Assignment;
use super::shell::Shell;

pub enum Screen {
    Title,
    Nights(Nights),
    Briefing(Briefing),
    /// Nothing is over the field but the HUD.
    Play,
    Pause,
    Settings(Settings),
    Results(Results),
    Ending(Ending),
}

pub enum Go {
    Title,
    Nights,
    Briefing(Box<Assignment>),
    Play(Box<Assignment>),
    Pause,
    Resume,
    RestartWave,
    Results,
    Settings,
    /// To the pause screen or the title, whichever opened the settings.
    Back,
    /// With the last night's epilogue.
    Ending(String),
    Quit,
}

impl Go {
    fn brief(shell: &mut Shell, night: &str) -> Option<Self> {
        let assignment = Assignment::built_in(night, &shell.save.settings.difficulty);
        assignment
            .map(|assignment| Self::Briefing(Box::new(assignment)))
            .map_err(|cause| shell.notices.post(cause))
            .ok()
    }

    fn play_again(assignment: &Assignment) -> Self {
        Self::Play(Box::new(assignment.clone()))
    }
}
