//! What a seat may do.

use crate::game::{Action, Offer};
use crate::session::seat::Seat;
use crate::session::transaction::Ran;
use crate::session::{Giver, Privacy, Refusal, Session};

/// What a player needs, to give one of the engine's commands.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Nothing,
    Seat,
    /// It is worked out from the whole state.
    NoSecret,
}

/// Any other is the GM's alone. `undo` and `skip` have rules of their own besides.
const FOR_PLAYERS: [(&str, Need); 14] = [
    ("help", Need::Nothing),
    ("rules", Need::Nothing),
    ("sheet", Need::Nothing),
    ("log", Need::Nothing),
    ("recap", Need::Nothing),
    ("credits", Need::Nothing),
    ("undo", Need::Nothing),
    ("skip", Need::Nothing),
    ("roll", Need::Seat),
    ("note", Need::Seat),
    ("bag", Need::NoSecret),
    ("odds", Need::NoSecret),
    ("hint", Need::NoSecret),
    ("table", Need::NoSecret),
];

/// The GM's overrides that quote the state.
const QUOTING_OVERRIDES: [&str; 3] = ["set", "remove", "return"];

fn not_allowed(message: impl AsRef<str>) -> Refusal {
    Refusal::new("not_allowed", message)
}

fn no_seat() -> Refusal {
    Refusal::new("no_seat", "You have no character. Join the game first, or ask the GM for a seat.")
}

fn takes_name(offer: &Offer) -> bool {
    offer.args.iter().any(|arg| arg.kind.as_deref() == Some("name"))
}

impl Session {
    pub(in crate::session) fn is_seated(&self, seat: &Seat) -> bool {
        seat.is_gm() || !seat.held.is_empty() || !self.has_actors()
    }

    pub(in crate::session) fn may_use(&self, seat: &Seat, command: &str) -> Result<(), Refusal> {
        match FOR_PLAYERS.iter().find(|(name, _)| *name == command).map(|(_, need)| *need) {
            _ if seat.is_gm() => Ok(()),
            None => Err(not_allowed(format!("Only the GM can use `{command}`."))),
            Some(Need::Seat) if !self.is_seated(seat) => Err(no_seat()),
            Some(Need::NoSecret) if self.has_secret() => {
                Err(not_allowed(format!("While a secret is in play, only the GM can use `{command}`.")))
            }
            Some(_) => Ok(()),
        }
    }

    /// Whether the latest command is from a player who has no actor yet.
    pub(in crate::session) fn awaits_newcomer(&self) -> bool {
        self.timeline.now.by == Giver { is_player: true, actor: None } && self.has_actors()
    }

    pub(in crate::session) fn may_undo(&self, seat: &Seat) -> Result<(), Refusal> {
        let now = &self.timeline.now;
        let is_own = match &now.by.actor {
            _ if now.is_reroll => false,
            Some(actor) => seat.holds(actor),
            None => now.by.is_player && (seat.is_newcomer || !self.has_actors()),
        };
        match () {
            () if !self.timeline.can_undo() => Err(Refusal::new("not_open", "There is nothing to undo.")),
            () if seat.is_gm() => Ok(()),
            () if self.has_secret() || !now.privacy.is_open() => {
                Err(not_allowed("Once a secret is in play, only the GM can undo."))
            }
            () if is_own => Ok(()),
            () if self.is_seated(seat) => {
                Err(not_allowed("The last command was not yours. The GM can undo it."))
            }
            () => Err(no_seat()),
        }
    }

    pub(in crate::session) fn may_answer(&self, seat: &Seat) -> Result<(), Refusal> {
        let waiting_for =
            |whom: &str| Err(Refusal::new("not_your_turn", format!("The table is waiting for {whom}.")));
        match self.question_for(seat) {
            _ if seat.is_gm() && seat.actor().is_none() => Ok(()),
            None => waiting_for("somebody else"),
            Some(question) if question.who.iter().any(|name| Some(&**name) == seat.actor()) => Ok(()),
            Some(question) if !question.who.is_empty() => waiting_for(&question.who.join(", ")),
            Some(_) if seat.is_gm() => Ok(()),
            Some(_) if self.awaits_newcomer() && seat.is_newcomer => Ok(()),
            Some(_) if self.awaits_newcomer() => waiting_for("a newcomer"),
            Some(_) if self.is_seated(seat) => Ok(()),
            Some(_) => Err(no_seat()),
        }
    }

    /// An actor that the sender may speak for.
    pub(in crate::session) fn own_actor(&self, name: &str) -> Result<String, Refusal> {
        let name = self.find_actor(name)?;
        let is_own = self.seat.is_gm() || self.seat.holds(&name);
        if is_own { Ok(name) } else { Err(not_allowed(format!("You do not play {name}."))) }
    }

    /// Gives one of the game's commands as the sender's actor.
    pub(in crate::session) fn give(&mut self, line: &str) -> Result<(), Refusal> {
        if self.seat.giver.is_default() || !self.has_actors() {
            return self.act(Action::Command(line.into()), line);
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let name = word.trim_end_matches([':', ',']).trim_matches('"');
        let is_named = self.find_actor(name).is_ok() && !self.game.claims(&name.to_lowercase())?;
        if is_named {
            self.seat.giver.actor = Some(self.own_actor(name)?);
        }
        let (command, actors) = (if is_named { rest.trim_start() } else { line }, self.actors().to_vec());
        let Some(actor) = self.seat.actor().map(String::from) else { return self.give_unseated(word, line) };
        // With a command's name the actor would be passed over, and the line given as whoever is up.
        if self.game.claims(&actor.to_lowercase())? {
            return Err(not_allowed(format!(
                "{actor} is now the name of a command too. The GM can rename them."
            )));
        }
        let typed = if command.is_empty() { line } else { command };
        let mut ran = self.run(self.begin(Action::Command(format!("\"{actor}\" {command}")), typed), 0)?;
        // An actor who takes a new name still gave the command.
        let now = &ran.scene.cast(&self.game).actors;
        if now.len() == actors.len() && !now.contains(&actor) {
            ran.position.by.actor = now.iter().find(|name| !actors.contains(name)).cloned().or(Some(actor));
        }
        self.advance(ran, typed);
        Ok(())
    }

    /// It is tried, and stands only if it makes an actor. Why any other failed is nothing that they may know.
    fn give_unseated(&mut self, word: &str, line: &str) -> Result<(), Refusal> {
        let is_way_in = self.ways_in()?.iter().any(|offer| offer.id == word.to_lowercase());
        let is_move = self.game.move_ids()?.contains(&word.to_lowercase());
        match self.run(self.begin(Action::Command(line.into()), line), 0).map_err(Refusal::from) {
            Ok(ran) if is_way_in || (!is_move && self.newly_made(&ran).is_some()) => {
                let ran = self.seat_newcomer(ran)?;
                self.advance(ran, line);
                Ok(())
            }
            Err(refusal) if is_way_in || refusal.code == "unknown_command" => Err(refusal),
            _ => Err(no_seat()),
        }
    }

    fn newly_made(&self, ran: &Ran) -> Option<String> {
        let (before, after) = (self.actors(), &ran.scene.cast(&self.game).actors);
        after.iter().find(|name| !before.contains(name)).filter(|_| after.len() > before.len()).cloned()
    }

    /// A newcomer's command becomes that of the actor that it makes, and may not end without making one.
    pub(in crate::session) fn seat_newcomer(&self, mut ran: Ran) -> Result<Ran, Refusal> {
        if ran.position.by.is_player && ran.position.by.actor.is_none() && self.has_actors() {
            ran.position.by.actor = self.newly_made(&ran);
            if ran.position.by.actor.is_none() && ran.scene.waiting.is_none() {
                return Err(no_seat());
            }
        }
        Ok(ran)
    }

    /// The commands that are there to make an actor: the game's opening one, or else those that take a new name.
    pub(in crate::session) fn ways_in(&mut self) -> Result<Vec<Offer>, Refusal> {
        let (opening, mut offers) =
            (self.about()?.opening, self.as_if_up(&Seat::onlooker(), |it| it.offers())?);
        let is_opening = |offer: &Offer| Some(&offer.id) == opening.as_ref();
        let is_opening_enough =
            offers.iter().any(|offer| is_opening(offer) && (takes_name(offer) || !offer.open));
        offers.retain(|offer| is_opening(offer) || (takes_name(offer) && !is_opening_enough));
        Ok(offers)
    }

    /// What players may know of an action that leads from the scene in hand to `ran`.
    pub(in crate::session) fn privacy_of(&self, ran: &Ran) -> Privacy {
        let first_word = |line: &str| line.split_whitespace().next().unwrap_or_default().to_lowercase();
        match &ran.position.action {
            _ if !self.has_secret() && !ran.scene.state.has_secret() => Privacy::Open,
            Some(Action::Roll(_) | Action::Table(_)) => Privacy::Open,
            Some(Action::Gm(line)) if QUOTING_OVERRIDES.contains(&&*first_word(line)) => Privacy::Whole,
            _ => Privacy::Line,
        }
    }
}
