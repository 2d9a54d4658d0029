//! Into the replay viewer, what its controls do, and the way back out.

use crate::app::playing::WorldView;
use crate::app::screens::{Reel, ReplayRequest, ReplayViewer, Request, Screen};
use crate::app::state::App;

impl<V: WorldView> App<V> {
    /// A night that the replay interrupts, or the menu that it came from, waits beneath it.
    pub(super) fn watch(&mut self, reel: Reel) {
        let playback = &reel.playback;
        let playing = self.stack.play().filter(|play| play.run.source == *playback.source());
        let playing = playing.and_then(|play| play.run.pack.clone());
        self.close_night();
        self.stack.close_above(|screen| matches!(screen, Screen::Editor(_) | Screen::Play(_)) || lists_replays(screen));
        let pack = playing.or_else(|| self.pack_for(playback.source()));
        self.stack.push(Screen::Replay(Box::new(ReplayViewer::begin(reel, pack, &mut self.ticker))));
    }

    pub(super) fn watch_own_replay(&mut self) {
        let Some((replay, number)) =
            self.stack.play().and_then(|play| Some((play.night.session.replay()?, play.number)))
        else {
            return;
        };
        self.watch_or_say_why(Reel::new(vec![replay], None));
        if let Some(Screen::Replay(viewer)) = self.stack.world_mut() {
            viewer.number = number;
        }
    }

    pub(super) fn watch_next_night(&mut self) {
        let Some(Screen::Replay(viewer)) = self.stack.world_mut() else { return };
        let reel = Reel::new(std::mem::take(&mut viewer.later), viewer.caption.clone());
        self.watch_or_say_why(reel);
    }

    fn watch_or_say_why(&mut self, reel: Result<Reel, String>) {
        match reel {
            Ok(reel) => self.watch(reel),
            Err(cause) => self.notices.post(cause),
        }
    }

    pub(super) fn apply_replay(&mut self, request: ReplayRequest) {
        let Some(Screen::Replay(viewer)) = self.stack.world_mut() else { return };
        match request {
            ReplayRequest::PlayOrPause => viewer.play_or_pause(),
            ReplayRequest::Seek(position) => viewer.seek(position),
            ReplayRequest::SetSpeed(place) => viewer.set_speed(place),
            ReplayRequest::ToggleWholeMap => viewer.shows_whole_map ^= true,
            ReplayRequest::Step => viewer.step_once(&mut self.ticker),
        }
    }

    pub(super) fn leave_replay(&mut self) {
        self.stack.pop();
        if self.stack.top().is_some_and(lists_replays) {
            return;
        }
        let Some(play) = self.stack.play() else { return self.apply(Request::Title) };
        self.ticker.view.enter(play.night.sim());
        self.apply(play.pause_request());
    }
}

fn lists_replays(screen: &Screen) -> bool {
    matches!(screen, Screen::Shelf(_) | Screen::VigilSummary(_))
}
