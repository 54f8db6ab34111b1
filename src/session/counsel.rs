//! What `hint` remembers from one call to the next.

use std::rc::Rc;

use serde_json::json;

use crate::analysis::best::{Aim, Best};
use crate::game::{Game, State, Stop};
use crate::mods::Mod;

/// Keeps what has been worked out for the last goal, while the rules and their options stay the same.
#[derive(Default)]
pub struct Counsel(Option<(Rc<[Mod]>, serde_json::Value, Aim, Best)>);

impl Counsel {
    pub fn best(&mut self, game: &Game, state: &State, aim: &Aim) -> Result<&mut Best, Stop> {
        let (mods, options) = (
            game.mods(),
            json!(game.about(state)?.options.into_iter().map(|it| it.value).collect::<Vec<_>>()),
        );
        let kept =
            self.0.take().filter(|kept| Rc::ptr_eq(&kept.0, &mods) && (&kept.1, &kept.2) == (&options, aim));
        let best = kept.map_or_else(|| Best::new(game, state, aim), |kept| Ok(kept.3))?;
        Ok(&mut self.0.insert((mods, options, aim.clone(), best)).3)
    }
}
