//! What can be seen of a state, and what can be done in it. Nothing here changes it.

use mlua::{FromLuaMulti, IntoLuaMulti};
use serde_json::Value;

use super::model::Game;
use super::position::State;
use crate::chance::{Generator, Mode, Source};
use crate::lua::entries::{self, Entry, Json, Row};
use crate::lua::error::Stop;
use crate::lua::outlines::{About, Band, Cast, LoadedMod, Offer, Progress, Topic};
use crate::lua::runtime::Listener;
use crate::lua::talk::Event;

/// Something that the game tells on request. A seat is a player's name, or "" for one with no character. With
/// none, it is the GM who is looking.
pub enum Page<'a> {
    Sheet(Option<&'a str>),
    Bags,
    Help,
    Command(&'a str),
    Rules(&'a str),
    GmHelp,
}

impl Game {
    fn look<A: IntoLuaMulti + Clone, R: FromLuaMulti>(
        &self,
        state: &State,
        entry: Entry<A, R>,
        args: A,
    ) -> Result<R, Stop> {
        self.naming_the_line(|| {
            self.runtime.open(Source::new(Generator::new(0), Mode::Closed), Listener::Players)?;
            self.runtime.restore(state)?;
            self.runtime.call(entry, args.clone())
        })
    }

    pub fn show(&self, state: &State, page: Page) -> Result<Vec<Event>, Stop> {
        match page {
            Page::Sheet(seat) => self.look(state, entries::SHOW_SHEET, (seat.map(String::from),)),
            Page::Bags => self.look(state, entries::SHOW_BAGS, ()),
            Page::Help => self.look(state, entries::SHOW_HELP, ()),
            Page::Command(id) => self.look(state, entries::SHOW_COMMAND, (id.into(),)),
            Page::Rules(topic) => self.look(state, entries::SHOW_RULES, (topic.into(),)),
            Page::GmHelp => self.look(state, entries::SHOW_GM_HELP, ()),
        }?;
        Ok(self.take_events(0))
    }

    /// The sheet as data. While a secret is in play, a seat gets only what the game's own `view` hook gives.
    pub fn view(&self, state: &State, seat: Option<&str>) -> Result<Value, Stop> {
        Ok(self.look(state, entries::VIEW, (seat.map(String::from),))?.0)
    }

    /// The status line, and the ids of the commands that are open, as if `seat` were up.
    pub fn prompt(&self, state: &State, seat: Option<&str>) -> Result<(Vec<Event>, Vec<String>), Stop> {
        let open = self.look(state, entries::PROMPT, (seat.map(String::from),))?;
        Ok((self.take_events(0), open))
    }

    /// Every move and command, as if `seat` were up.
    pub fn offers(&self, state: &State, seat: Option<&str>) -> Result<Vec<Offer>, Stop> {
        Ok(printable(self.look(state, entries::OFFERS, (seat.map(String::from),))?))
    }

    /// The commands that follow `gm`, but for those that a session carries out itself.
    pub fn gm_offers(&self, state: &State) -> Result<Vec<Offer>, Stop> {
        Ok(printable(self.look(state, entries::GM_OFFERS, ())?))
    }

    pub fn cast(&self, state: &State) -> Result<Cast, Stop> {
        Ok(self.look(state, entries::CAST, ())?.0)
    }

    /// The same state with another actor up, or with nobody.
    pub fn with_up(&self, state: &State, actor: Option<&str>) -> Result<State, Stop> {
        self.look(state, entries::PUT_UP, (actor.map(String::from),)).and_then(|()| self.state())
    }

    pub fn topics(&self, state: &State) -> Result<Vec<Topic>, Stop> {
        Ok(self.look(state, entries::TOPICS, ())?.0)
    }

    pub fn about(&self, state: &State) -> Result<About, Stop> {
        Ok(self.look(state, entries::ABOUT, ())?.0)
    }

    /// What could follow the whole words typed so far.
    pub fn complete(&self, state: &State, words: &[&str]) -> Result<Vec<String>, Stop> {
        Ok(self.look(state, entries::COMPLETE, (words.iter().map(|word| word.to_string()).collect(),))?.0)
    }

    pub fn evaluate(&self, state: &State, expression: &str) -> Result<Value, Stop> {
        Ok(self.look(state, entries::EVALUATE, (expression.into(),))?.0)
    }

    /// What some Lua says with chance closed, unless it changes the state.
    pub fn try_lua(&self, state: &State, source: &str) -> Result<Option<Vec<Event>>, Stop> {
        self.look(state, entries::LUA, (source.into(),))?;
        Ok(self.runtime.capture()?.is_same_as(state).then(|| self.take_events(0)))
    }

    /// The ids of typed pieces, all of which are in one of the game's bags.
    pub fn pieces(&self, state: &State, typed: &str) -> Result<Vec<String>, Stop> {
        self.look(state, entries::PIECES, (typed.into(),))
    }

    /// A row's words, with the game's stand-in for any gap that its rules would fill.
    pub fn without_gaps(&self, state: &State, words: &str) -> Result<String, Stop> {
        if words.contains('{') {
            self.look(state, entries::WITHOUT_GAPS, (words.into(),))
        } else {
            Ok(words.into())
        }
    }

    /// A line that gives a move with the first choice for each argument, if it is open.
    pub fn line_if_open(&self, state: &State, id: &str) -> Result<Option<String>, Stop> {
        self.look(state, entries::LINE_IF_OPEN, (id.into(),))
    }

    /// What a line gives, unless that is a move.
    pub fn other_than_move(&self, state: &State, line: &str) -> Result<Option<String>, Stop> {
        self.look(state, entries::OTHER_THAN_MOVE, (line.into(),))
    }

    /// Which of some commands are open, and whether the game is over.
    pub fn progress(&self, state: &State, commands: &[String]) -> Result<Progress, Stop> {
        Ok(self.look(state, entries::PROGRESS, (commands.to_vec(),))?.0)
    }

    /// Runs every metric and split, for its mistakes.
    pub fn try_metrics(&self, state: &State) -> Result<(), Stop> {
        self.look(state, entries::TRY_METRICS, ())
    }

    /// Whether the game has a command of this name.
    pub fn claims(&self, word: &str) -> Result<bool, Stop> {
        self.runtime.call(entries::CLAIMS, (word.into(),))
    }

    pub fn move_ids(&self) -> Result<Vec<String>, Stop> {
        self.runtime.call(entries::MOVE_IDS, ())
    }

    /// In the order in which the rules list them.
    pub fn bands(&self) -> Result<Vec<Band>, Stop> {
        Ok(self.runtime.call(entries::BANDS, ())?.0)
    }

    /// The mods that are not shipped, and what each changed.
    pub fn loaded_mods(&self) -> Result<Vec<LoadedMod>, Stop> {
        if self.mods().iter().all(|found| found.is_shipped) {
            return Ok(Vec::new());
        }
        Ok(self.runtime.call(entries::MODS, ())?.0)
    }

    /// The rows that those mods wrote or changed.
    pub fn own_rows(&self) -> Result<std::collections::BTreeSet<Row>, Stop> {
        Ok(self.runtime.unmetered(|| self.runtime.call(entries::OWN_ROWS, ()))?.0)
    }
}

fn printable(Json(mut offers): Json<Vec<Offer>>) -> Vec<Offer> {
    for offer in &mut offers {
        offer.args = offer.args.drain(..).map(|arg| arg.printable()).collect();
        for text in [Some(&mut offer.name), offer.help.as_mut(), offer.why.as_mut()].into_iter().flatten() {
            *text = crate::text::printable(text).into_owned();
        }
    }
    offers
}
