//! What a connection asks for when it wants it, so that a move need not wait for it.

use serde_json::{Value, json};

use super::Table;
use super::frame::{Content, Heading};
use super::taps::SHARED_COMMANDS;
use crate::game::{Event, Offer, Page};
use crate::session::{Refusal, Seat, Session, engine, markdown};

const MOST_ENTRIES: usize = 200;
/// Of the words in one page of the story.
const MOST_STORY_BYTES: usize = 512 << 10;

impl Table {
    pub(super) fn about(&self) -> Value {
        self.common.about.get_or_init(|| json!(self.session.about().ok())).clone()
    }

    fn sheet(&self, seat: &Seat) -> Result<Vec<Event>, Refusal> {
        let (game, scene) = (&self.session.game, &self.session.scene);
        let show = |viewer| Ok(game.show(&scene.state, Page::Sheet(viewer))?);
        match scene.cast(game).is_sheet_shared {
            true => self.common.sheet.get_or_init(|| show(None)).clone(),
            false => show(seat.viewer()),
        }
    }

    /// A part that a mod's mistake has broken is left empty, so that `undo` and `reload` stay in reach.
    pub(super) fn panel(&mut self, seat: &Seat) -> Value {
        let (step, about, mut faults) = (self.step(), self.about(), Vec::new());
        let (mut sheet, session) = (or_note(self.sheet(seat), &mut faults), &mut self.session);
        let is_seated = session.is_seated(seat);
        let (status, offers) = match is_seated {
            true => or_note(status_and_offers(session, seat), &mut faults),
            false => (Vec::new(), or_note(session.ways_in(), &mut faults)),
        };
        let overrides =
            seat.is_gm().then(|| session.game.gm_offers(&session.scene.state).map_err(Refusal::from));
        let overrides = or_note(overrides.transpose(), &mut faults).unwrap_or_default();
        sheet.retain(|event| seat.sees(event, step));
        sheet.extend(faults.into_iter().map(|fault| Event::new("warning", seat.hear(fault).message)));
        let describe =
            |it: &engine::Command| json!({ "name": it.name(), "usage": it.usage, "help": it.help });
        let engine: Vec<_> = usable(session, seat).map(describe).collect();
        json!({
            "step": step,
            "about": about,
            // Who moved last can be a secret.
            "up": session.who_is_up().filter(|_| seat.is_gm() || !session.has_secret()),
            "status": status,
            "sheet": sheet,
            "offers": offers,
            "gm": overrides,
            "engine": engine,
            "topics": self.common.topics.get_or_init(|| json!(session.game.topics(&session.scene.state).unwrap_or_default())),
        })
    }

    pub(super) fn story(&self, seat: &Seat, before: Option<u64>) -> Value {
        let (mut entries, mut bytes, mut more) = (Vec::new(), 0, false);
        self.session.journal.walk_back(|entry| {
            let is_wanted = before.is_none_or(|before| entry.number < before);
            let Some(entry) =
                seat.recall(entry).filter(|it| is_wanted && !(it.typed.is_empty() && it.events.is_empty()))
            else {
                return true;
            };
            more = entries.len() == MOST_ENTRIES || bytes > MOST_STORY_BYTES;
            if !more {
                bytes += entry.typed.len() + entry.events.iter().map(|event| event.text.len()).sum::<usize>();
                let mut told = json!(Heading::of(&entry));
                told["events"] = json!(entry.events);
                entries.push(told);
            }
            !more
        });
        entries.reverse();
        json!({ "entries": entries, "more": more })
    }

    /// For a device that has just come to a seat.
    pub(super) fn with_story(&self, seat: &Seat, mut fields: Value) -> Content {
        fields["story"] = self.story(seat, None);
        Content::fields(fields)
    }

    pub(super) fn journal(&self, seat: &Seat) -> Result<Value, Refusal> {
        let about = self.session.about()?;
        let entries: Vec<_> =
            self.session.story(usize::MAX).into_iter().filter_map(|entry| seat.recall(entry)).collect();
        Ok(json!({ "name": format!("{}.md", about.id), "text": markdown::story(&about.name, &entries) }))
    }

    pub(super) fn completions(&mut self, seat: &Seat, line: &str) -> Vec<String> {
        let session = &mut self.session;
        let first = line.trim_start_matches('/').split_whitespace().next().unwrap_or_default().to_lowercase();
        let is_usable = |session: &Session, word: &str| {
            engine::find(word)
                .is_none_or(|command| usable(session, seat).any(|it| it.name() == command.name()))
                || session.game.claims(word).unwrap_or(false)
        };
        let is_answer = session.question().is_some() && !line.starts_with('/');
        let is_first_word = !line.contains(' ');
        let is_withheld = match is_answer {
            true => session.question_for(seat).is_none(),
            false => !is_first_word && (!is_usable(session, &first) || !session.is_seated(seat)),
        };
        if is_withheld {
            return Vec::new();
        }
        let mut words = session.as_if_up(seat, |it| Ok(it.complete(line))).unwrap_or_default();
        words.retain(|word| is_answer || !is_first_word || is_usable(session, word.trim_start_matches('/')));
        words
    }
}

fn status_and_offers(session: &Session, seat: &Seat) -> Result<(Vec<String>, Vec<Offer>), Refusal> {
    let (game, state) = (&session.game, &session.scene.state);
    let status = game
        .prompt(state, seat.actor())?
        .0
        .into_iter()
        .filter(|event| seat.sees(event, session.journal.len()));
    Ok((status.map(|event| event.text).collect(), game.offers(state, seat.actor())?))
}

fn or_note<T: Default>(result: Result<T, Refusal>, faults: &mut Vec<Refusal>) -> T {
    result.map_err(|fault| faults.push(fault)).unwrap_or_default()
}

fn usable(session: &Session, seat: &Seat) -> impl Iterator<Item = &'static engine::Command> {
    let is_usable = |name| SHARED_COMMANDS.contains(&name) && session.may_use(seat, name).is_ok();
    engine::COMMANDS.iter().filter(move |command| is_usable(command.name()))
}
