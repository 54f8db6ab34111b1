//! Which device holds which actor, now and in the past.

use serde::{Deserialize, Serialize};

use crate::session::seat::Tenure;

/// From log entry `since` on, an actor bears a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Claim {
    /// The same through a change of name.
    actor: usize,
    name: String,
    /// None for an actor that the GM made.
    token: Option<String>,
    since: u64,
    /// Play went another way after an undo. The claim still says whose secrets those were.
    is_undone: bool,
}

/// The seats of a table. It holds tokens, so it is kept beside a save and never in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seating {
    /// Oldest first.
    claims: Vec<Claim>,
    /// The last device with no seat to give a command that stopped at a question.
    pub(super) newcomer: Option<String>,
}

impl Seating {
    /// `now` is the log entry at which the game stands, so undo and redo need no record of their own.
    fn claim(&self, name: &str, now: u64) -> Option<&Claim> {
        self.claims.iter().rfind(|claim| claim.name == name && claim.since <= now && !claim.is_undone)
    }

    pub(super) fn holder(&self, name: &str, now: u64) -> Option<&str> {
        self.claim(name, now)?.token.as_deref()
    }

    pub(super) fn tenures(&self, token: &str) -> Vec<Tenure> {
        let tenure = |(at, claim): (usize, &Claim)| {
            let next = self.claims[at + 1..].iter().find(|later| later.name == claim.name);
            Tenure {
                name: claim.name.clone(),
                entries: claim.since..next.map_or(u64::MAX, |next| next.since),
            }
        };
        self.claims
            .iter()
            .enumerate()
            .filter(|(_, claim)| claim.token.as_deref() == Some(token))
            .map(tenure)
            .collect()
    }

    /// Follows a step of the game from entry `from`, which is logged from entry `since` on. New actors go to
    /// `maker`.
    pub(super) fn follow(
        &mut self,
        from: u64,
        since: u64,
        before: &[String],
        after: &[String],
        maker: Option<&str>,
    ) {
        let mut undone = Vec::new();
        for claim in self.claims.iter_mut().filter(|claim| claim.since > from && !claim.is_undone) {
            claim.is_undone = true;
            undone.push(claim.name.clone());
        }
        for (at, name) in after.iter().enumerate() {
            let is_new = !before.contains(name);
            // A new name in an old one's place is the same actor.
            let old_name = before.get(at).filter(|old| before.len() == after.len() && !after.contains(old));
            let known = if is_new { old_name } else { Some(name) };
            let (actor, token) = match known.map(|known| self.claim(known, from)) {
                _ if !is_new && !undone.contains(name) => continue,
                Some(Some(claim)) => (claim.actor, claim.token.clone()),
                Some(None) => (self.claims.len(), None),
                None => (self.claims.len(), maker.map(String::from)),
            };
            self.claims.push(Claim { actor, name: name.clone(), token, since, is_undone: false });
        }
    }

    /// The device gets the actor, with all that the actor has been told.
    pub(super) fn hand(&mut self, name: &str, token: &str, now: u64) {
        let Some(actor) = self.claim(name, now).map(|claim| claim.actor) else {
            let (actor, token) = (self.claims.len(), Some(token.into()));
            return self
                .claims
                .insert(0, Claim { actor, name: name.into(), token, since: 0, is_undone: false });
        };
        self.claims
            .iter_mut()
            .filter(|claim| claim.actor == actor)
            .for_each(|claim| claim.token = Some(token.into()));
    }
}
