//! Forming a party, seating it in a night, and following what its room and its gamepads do.

use crate::app::party::{Couch, Online, Party, warden_named};
use crate::app::playing::{Follower, Guest, RunSettings, WorldView};
use crate::app::screens::{PartyRequest, Question, Request, Screen};
use crate::app::state::App;
use crate::app::ui::Cue;
use crate::app::ui::format::capitalised;
use crate::net::{Client, Invitation, Presence, Role, SEATS, SharedNight, Trouble, VigilPlace};
use crate::platform::{Connection, IS_WEB, ask_for_text, copy_to_clipboard, page_invitation};
use crate::sim::PlayerId;
use crate::view::Livery;

const KEPT: &str = "The night is kept under Replays and Saves, where it can be watched or continued.";

impl<V: WorldView> App<V> {
    pub(super) fn apply_party(&mut self, request: PartyRequest) {
        match request {
            PartyRequest::Menu => self.stack.push(Screen::Together),
            PartyRequest::Couch => self.form_party(Some(Party::Couch(Couch::new(self.input.hand_in_use(), 0)))),
            PartyRequest::Host => self.enter_room(Connection::host(&self.hosting, SEATS as u8, "")),
            PartyRequest::AskForLink => self.ask_for_link(),
            PartyRequest::Join(invitation, bot) => {
                self.enter_room(Connection::open(&invitation, Role::Guest));
                self.party.iter_mut().filter_map(Party::client_mut).for_each(|client| client.pilot = bot);
            }
            PartyRequest::CopyLink => {
                if let Some(Party::Online(online)) = &self.party
                    && let Some((link, _)) = &online.link
                {
                    copy_to_clipboard(link);
                    self.notices.post(format!("Copied {link}"));
                }
            }
            PartyRequest::NextWarden(seat) => self.next_warden(seat),
            PartyRequest::Resize(size) => self.party.iter_mut().for_each(|party| party.resize(size)),
            PartyRequest::Leave => self.form_party(None),
        }
    }

    pub(in crate::app) fn enter_room(&mut self, connection: Result<Connection, String>) {
        match connection {
            Ok(connection) => self.form_party(Some(Party::Online(Box::new(Online::new(connection))))),
            Err(cause) => self.tell("No Room", capitalised(&cause) + "."),
        }
    }

    fn form_party(&mut self, party: Option<Party>) {
        (self.party, self.awaited) = (party, None);
        self.open_menus([]);
    }

    fn tell(&mut self, title: &'static str, text: String) {
        self.apply(Request::Ask(Box::new(Question { title, text, answers: Vec::new() })));
    }

    /// On a page, a bare code is that of a room on the page's own relay.
    fn ask_for_link(&mut self) {
        let Some(text) = ask_for_text("Paste the link, or type the room's code:") else { return };
        let by_code = Invitation::check_code(text.trim()).ok().and_then(|code| page_invitation(&code));
        match by_code.map_or_else(|| Invitation::parse(&text), Ok) {
            Ok(invitation) => self.apply_party(PartyRequest::Join(invitation, None)),
            Err(cause) if IS_WEB => self.notices.post(capitalised(&cause) + "."),
            Err(cause) => self.notices.post(format!("Copy your friend's link first: {cause}.")),
        }
    }

    /// Each chooses among the wardens that this machine has opened.
    fn next_warden(&mut self, seat: PlayerId) {
        let Some(party) = &mut self.party else { return };
        let later = (party.warden_choice(seat) + 1..).map_while(|choice| Some((choice, warden_named(choice)?)));
        let next = { later }.find(|(_, name)| self.save.journal.lock_on(name).is_none());
        party.choose_warden(seat, next.map_or(0, |(choice, _)| choice));
    }

    /// The same night with a warden for each of the party. A Vigil keeps those that it began with.
    pub(super) fn for_party(&self, mut run: RunSettings) -> RunSettings {
        if let Some(party) = self.party.as_ref().filter(|_| run.vigil.is_none() && run.guest.is_none()) {
            let wardens = party.wardens().into_iter().skip(run.setup.wardens.len());
            run.setup.wardens.extend(wardens);
            run.setup.players = party.players();
            run.setup.wardens.truncate(run.setup.players.into());
        }
        run
    }

    /// Call it for a night that has just been put on the stack. With several wardens, it is the party's.
    pub(super) fn seat_party(&mut self) {
        let Some(play) = self.stack.play_mut().filter(|play| play.is_co_op()) else { return };
        if self.party.is_none() && play.is_human() {
            self.party = Some(Party::Couch(Couch::new(self.input.hand_in_use(), play.run.setup.players)));
        }
        let Some(party) = &mut self.party else { return };
        let covered = party.covered();
        play.seats.give_out(|seat| party.hand_of(seat));
        let Some(client) = party.client_mut() else { return play.night.session.cover_seats(covered) };
        play.follower = Some(Follower::default());
        if let Some(replay) = play.night.session.replay().filter(|_| client.is_host()) {
            let vigil = play.run.vigil.as_ref().and_then(|vigil| {
                let (terms, night) = (vigil.record.terms.clone(), vigil.record.night() as u8);
                Some(VigilPlace { terms, night, choice: vigil.record.choice_in_play()? })
            });
            if let Err(cause) = client.share(&SharedNight { replay, covered, vigil, pack: play.run.pack.clone() }) {
                self.open_menus([]);
                self.tell("This Night Cannot Be Shared", capitalised(&cause) + ".");
            }
        }
    }

    /// Before the screens read the input, so that the press with which someone joins does nothing else.
    pub(in crate::app) fn gather_party(&mut self) {
        let couch = match &mut self.party {
            Some(Party::Couch(couch)) => couch,
            Some(Party::Online(online)) => return online.poll(),
            None => return,
        };
        let in_lobby = matches!(self.stack.top(), Some(Screen::Title(_)));
        let play = self.stack.play().filter(|play| play.is_co_op() && !play.is_over());
        let gone = couch.drop_unplugged(&self.input);
        let joined =
            couch.admit(&mut self.input, play.map_or(if in_lobby { SEATS } else { 0 }, |play| play.seats.len()));
        if in_lobby {
            couch.let_out(&mut self.input);
        }
        self.ui.cue = self.ui.cue.or(joined.first().map(|_| Cue::Confirm));
        let hands = couch.hands;
        let Some(play) = self.stack.play_mut().filter(|play| play.is_co_op()) else { return };
        play.seats.give_out(|seat| hands[seat.index()]);
        joined.iter().for_each(|&seat| self.notices.post(format!("{} has joined.", Livery::of(seat).name)));
        for &seat in &gone {
            let name = Livery::of(seat).name;
            self.notices.post(format!("{name}'s gamepad is unplugged. A bot stands in until a button is pressed."));
        }
        if !gone.is_empty()
            && self.stack.top().is_some_and(|top| matches!(top, Screen::Play(_)) || top.is_choice_of_boons())
        {
            self.apply(Request::Pause);
        }
    }

    /// After a frame's requests.
    pub(super) fn follow_party(&mut self) {
        self.follow_night();
        let Some(Party::Online(online)) = &mut self.party else { return };
        for (seat, presence) in online.take_news() {
            let what = match presence {
                Presence::Here => "has joined.",
                Presence::Empty if seat == PlayerId::FIRST => "has lost the connection. The room waits a little.",
                Presence::Empty => "has left, and can come back by the link.",
                Presence::OutOfStep => {
                    "fell out of step with the host's game, and has left. Each side keeps its replay."
                }
            };
            self.notices.post(format!("{} {what}", Livery::of(seat).name));
        }
        let client = &mut online.connection.client;
        let is_playing = self.stack.shared_night().is_some_and(|play| play.night.is_over() || !play.is_over());
        let is_played_out = !is_playing || client.night.as_ref().is_none_or(|night| night.backlog() == 0);
        if let Some((night, level)) = client.take_night() {
            let guest = Some(Guest { vigil_night: night.vigil.map(|place| place.night.into()) });
            let run = RunSettings::new(night.replay.source().clone(), level, night.replay.setup().clone());
            let run = RunSettings { guest, pack: night.pack, bot: client.pilot, ..run };
            self.play_unbriefed(run);
        } else if let Some(trouble) =
            client.trouble.clone().filter(|it| is_played_out || !it.is_hosts_leaving() || self.stack.play().is_none())
        {
            self.lose_room(&trouble);
        } else if client.is_host() {
            self.follow_as_host(is_playing);
        } else {
            self.follow_as_guest(is_playing, is_played_out);
        }
    }

    /// Closes a menu that the night has moved on from, as it does when the others answer first.
    fn follow_night(&mut self) {
        let Some(play) = self.stack.play().filter(|play| play.is_co_op()) else { return };
        let is_stale = match self.stack.top() {
            Some(Screen::Results(_)) => !play.is_over(),
            top => top.is_some_and(Screen::is_choice_of_boons) && play.choosing_boons().next().is_none(),
        };
        if is_stale {
            self.apply(Request::Resume);
        }
    }

    fn client(&mut self) -> Option<&mut Client> {
        self.party.as_mut()?.client_mut()
    }

    fn follow_as_host(&mut self, is_playing: bool) {
        let Some(client) = self.client() else { return };
        let people = client.roster.people();
        if !is_playing {
            client.end_night();
        }
        if let Some((_, start)) = self.awaited.take_if(|(awaited, _)| people >= *awaited) {
            self.start(start);
        }
    }

    fn follow_as_guest(&mut self, is_playing: bool, is_played_out: bool) {
        let is_decided = self.stack.shared_night().is_some_and(|play| play.night.is_over());
        let Some(client) = self.client() else { return };
        match &client.night {
            Some(_) if !is_playing => self.party = None,
            Some(night) if night.has_ended() && is_played_out => {
                client.end_night();
                self.leave_shared_night(is_decided);
                if !is_decided {
                    self.notices.post("The host has left the night.");
                }
            }
            // It has been given another seat, and the night is on its way again.
            None if is_playing => self.open_menus([]),
            _ => {}
        }
    }

    /// The results of a night that is decided stay up.
    fn leave_shared_night(&mut self, is_decided: bool) {
        self.stack.shared_night().into_iter().for_each(|play| play.follower = None);
        match is_decided {
            true if self.stack.play().is_some() => self.apply(Request::Results),
            true => {}
            false => self.open_menus([]),
        }
    }

    fn lose_room(&mut self, trouble: &Trouble) {
        let (is_decided, was_playing) =
            self.stack.shared_night().map_or((false, false), |play| (play.night.is_over(), play.is_human()));
        let had_entered = self.client().is_some_and(|client| client.seat.is_some());
        (self.party, self.awaited) = (None, None);
        self.leave_shared_night(is_decided);
        let cause = capitalised(&trouble.to_string()) + ".";
        match () {
            _ if is_decided && trouble.is_hosts_leaving() => self.notices.post(cause),
            _ if was_playing => self.tell("Out of the Room", format!("{cause}\n{KEPT}")),
            _ => self.tell(if had_entered { "Out of the Room" } else { "No Room" }, cause),
        }
    }
}
