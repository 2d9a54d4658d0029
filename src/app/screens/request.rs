//! Everything that a screen, a tool or a dropped file can ask for. `app/apply` acts on it.

use super::ReplayRequest;
use crate::app::playing::{HudRequest, RunSettings};
use crate::app::save::{Export, NightId, Settings};
use crate::app::tools::{EditorRequest, ProfilerRequest};
use crate::content::Source;
use crate::play::Playback;
use std::path::PathBuf;

pub enum Request {
    /// Closes the screen on top.
    Back,
    Title,
    Nights,
    /// For the built-in night of this name.
    Briefing(String),
    /// With the last night's epilogue.
    Ending(String),
    Settings,
    Rebinding,
    ChangeSettings(Box<Settings>),
    /// A browser's, which is no setting.
    FullScreen,
    Notice(String),
    Quit,
    Ask(Box<Question>),
    /// To the question on top.
    Yes,

    Shelf,
    Saves(SavesRequest),
    /// A night that is being continued has been played forward to where it was left.
    CaughtUp,

    /// A level from outside, whose briefing comes first.
    Offer(Box<RunSettings>),
    Play(Box<RunSettings>),
    /// Straight in, with the briefing shown over the game.
    PlayUnbriefed(Box<RunSettings>),
    /// The night in play, on its level as it was just saved.
    Reload(Box<RunSettings>),
    Hud(HudRequest),
    Pause,
    Resume,
    OfferBoons,
    /// The one at this place in the offer.
    ChooseBoon(u8),
    RestartWave,
    RestartNight,
    Results,

    Watch(Box<Playback>),
    /// The replay of the night in play.
    WatchReplay,
    SaveReplay,
    Replay(ReplayRequest),
    LeaveReplay,

    /// Back to the editor, or into it with the level in play.
    Edit,
    /// The same by its key, which a slip could press.
    EditAfterAsking,
    /// With the file that it came from. It asks before it leaves a night.
    EditDropped(Box<Source>, Option<PathBuf>),
    EditOther(Box<Source>, Option<PathBuf>),
    /// From the editor, which has already asked about unsaved changes.
    Editor(EditorRequest),
    Profiler(ProfilerRequest),
}

pub enum SavesRequest {
    Continue(NightId),
    Watch(NightId),
    Export(NightId),
    Delete(NightId),
    ExportAll,
    Import(Box<Export>),
    /// With the browser's dialog.
    PickFile,
}

/// What is asked before a dropped file is let change anything.
pub struct Question {
    pub title: &'static str,
    pub text: String,
    /// The label of the button that says yes.
    pub verb: &'static str,
    pub answer: Request,
}

impl Question {
    pub fn new(title: &'static str, text: String, verb: &'static str, answer: Request) -> Self {
        Self { title, text, verb, answer }
    }
}

impl Request {
    /// Whether it is the player's way from one screen to another.
    pub fn is_transition(&self) -> bool {
        !matches!(
            self,
            Self::ChangeSettings(_)
                | Self::FullScreen
                | Self::Notice(_)
                | Self::Reload(_)
                | Self::Hud(_)
                | Self::OfferBoons
                | Self::SaveReplay
                | Self::Replay(_)
                | Self::Profiler(_)
        )
    }
}
