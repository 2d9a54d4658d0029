//! Everything that a screen, a tool or a dropped file can ask for. `app/apply` acts on it.

use super::{Reel, ReplayRequest};
use crate::app::playing::{HudRequest, RunOptions, RunSettings, VigilRun};
use crate::app::save::{Campaign, Export, NightId, PackId, Settings, VigilId};
use crate::app::tools::{EditorRequest, ProfilerRequest};
use crate::app::ui::Exhibit;
use crate::content::{Pack, Source};
use crate::net::Invitation;
use crate::play::{Skill, Terms};
use crate::sim::PlayerId;
use std::path::PathBuf;
use std::sync::Arc;

pub enum Request {
    /// Closes the screen on top.
    Back,
    Title,
    /// Those of the campaign in play, or else the built-in ones.
    Nights,
    /// For the night with this key.
    Briefing(String),
    /// With the last night's epilogue.
    Ending(String),
    Almanac,
    /// The words of these, between the nights of a Vigil.
    Holdings(Vec<Exhibit>),
    Settings,
    Rebinding,
    ChangeSettings(Box<Settings>),
    /// A browser's, which is no setting.
    FullScreen,
    Notice(String),
    Quit,
    Ask(Box<Question>),
    /// The one at this place among those of the question on top.
    Answer(usize),

    /// With the browser's dialog, or on the desktop with our own. What is picked is then as if it were dropped.
    PickFile,
    Browse(PathBuf),
    OpenFile(PathBuf),

    Party(PartyRequest),
    Pack(PackRequest),
    Vigil(VigilRequest),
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
    Hud(PlayerId, HudRequest),
    Pause,
    Resume,
    OfferBoons,
    /// The one at this place in the offer.
    ChooseBoon(PlayerId, u8),
    RestartWave,
    RestartNight,
    Results,

    Watch(Box<Reel>),
    /// The replay of the night in play.
    WatchReplay,
    SaveReplay,
    Replay(ReplayRequest),
    WatchNextNight,
    LeaveReplay,

    /// Back to the editor, or into it with the level in play.
    Edit,
    /// The same by its key, which a slip could press.
    EditAfterAsking,
    /// With the file that it came from. It asks before it leaves a night.
    EditDropped(Box<Source>, Option<PathBuf>),
    EditOther(Box<Source>, Option<PathBuf>),
    /// With its folder, if it has one.
    EditPack(Arc<Pack>, Option<PathBuf>),
    /// From the editor, which has already asked about unsaved changes.
    Editor(EditorRequest),
    Profiler(ProfilerRequest),
}

pub enum PartyRequest {
    /// The choice among the next three.
    Menu,
    Couch,
    Host,
    AskForLink,
    /// With the bot that plays the seat, if a person does not.
    Join(Invitation, Option<Skill>),
    CopyLink,
    NextWarden(PlayerId),
    /// To this many seats. Bots fill those that are empty.
    Resize(u8),
    Leave,
}

pub enum PackRequest {
    List,
    /// One from outside, with its folder if it has one.
    Offer(Arc<Pack>, Option<PathBuf>),
    Install(Campaign),
    /// Its nights.
    Show(PackId),
    Edit(PackId),
    Remove(PackId),
    /// The pack of the night in play, as it was just saved.
    Reload(Arc<Pack>),
}

pub enum VigilRequest {
    /// The screen where one is begun.
    Start,
    Begin(RunOptions),
    /// A new one like this.
    Again(Arc<VigilRun>),
    Daily(Terms),
    /// Goes on with it, or shows how it ended.
    Open(VigilId),
    /// The night at this place in the offer.
    Choose(Arc<VigilRun>, u8),
    GiveUp,
    Watch(Arc<VigilRun>),
    SaveReplay(Arc<VigilRun>),
    Share(Arc<VigilRun>),
    Delete(VigilId),
}

pub enum SavesRequest {
    Continue(NightId),
    Watch(NightId),
    Export(NightId),
    Delete(NightId),
    ExportAll,
    Import(Box<Export>),
}

/// What is asked before a dropped file is let change anything.
pub struct Question {
    pub title: &'static str,
    pub text: String,
    /// Each but the one that cancels, with the label of its button.
    pub answers: Vec<(&'static str, Request)>,
}

impl Question {
    pub fn new(title: &'static str, text: String, verb: &'static str, answer: Request) -> Self {
        Self { title, text, answers: vec![(verb, answer)] }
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
                | Self::Pack(PackRequest::Reload(_))
                | Self::Hud(..)
                | Self::ChooseBoon(..)
                | Self::Party(PartyRequest::NextWarden(_) | PartyRequest::Resize(_))
                | Self::OfferBoons
                | Self::SaveReplay
                | Self::Replay(_)
                | Self::Profiler(_)
        )
    }
}
