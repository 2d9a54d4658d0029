//! The screens, one a file. Each draws itself, reads its own input and says where to go next.

mod bindings;
mod boons;
mod briefing;
mod ending;
mod nights;
pub mod pause;
mod play;
mod replay;
mod results;
mod settings;
mod stars;
pub mod title;
mod weapon_table;

pub use briefing::Briefing;
pub use ending::Ending;
pub use nights::Nights;
pub use play::Play;
pub use replay::Viewer;
pub use results::Results;
pub use settings::Settings;

use super::Assignment;
use super::shell::Shell;
use crate::content::Source;
use crate::play::Playback;
use std::path::PathBuf;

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
    /// The field is the editor or a replay, which draw their own controls.
    Bare,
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
    /// Back to the editor, or into it with the level in play.
    Edit,
    /// With the file that it came from.
    EditOther(Source, Option<PathBuf>),
    /// And then on to this.
    CloseEditor(Box<Go>),
    Watch(Box<Playback>),
    LeaveReplay,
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
