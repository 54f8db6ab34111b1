//! Walks a reader's blocks: has each grid or list read, and gives it the title and the dice that stand above.

use std::mem::{replace, take};

use super::block::{Block, Mark, Setting};
use super::hints::{self, Force, Hint, MOST_HINTS};
use super::input::{Input, MOST_TABLES, Result};
use super::purpose::{self, Purpose};
use super::{decide::check_used, die, draft::Draft, layout, layouts, title::Title};

#[derive(Default)]
struct Outline {
    /// The headings above, outermost first: the level, the title, and the dice given to the sections inside.
    headings: Vec<(u8, Title, Vec<Hint>)>,
    caption: Option<Title>,
    /// The last paragraph since the last table or caption.
    intro: String,
    /// The dice in the prose since the last table, the last first.
    hints: Vec<Hint>,
    /// The line that chooses layouts for the next table, and their names.
    layouts: (u32, String),
    /// The tables since the last heading.
    section: Vec<Draft>,
    done: Vec<Draft>,
}

/// The tables for rolling, and after them those that only a link can reach.
pub fn read(blocks: Vec<Block>, input: &mut Input) -> Result<Vec<Draft>> {
    let has_prose = blocks.iter().any(|block| matches!(block, Block::Prose(_)));
    let mut outline = Outline::default();
    for block in blocks.into_iter().chain([Block::Heading(0, String::new())]) {
        outline.take(block, has_prose, input)?;
        input.limit(None, outline.done.len() + outline.section.len(), MOST_TABLES, "tables")?;
    }
    // A file with no die in it may still be someone's list of loot.
    let has_dice = outline.done.iter().any(|draft| draft.is_for_rolling);
    for draft in &mut outline.done {
        die::settle(draft, input);
        if has_dice && !draft.is_for_rolling {
            input.pass_over(draft.lines());
        } else if !draft.is_for_rolling && draft.telling_column().is_some_and(|name| name != "Item") {
            let cause =
                "has no die, keys or weights, so each row is equally likely. It may not be for rolling.";
            input.warn(*draft.lines().start(), &draft.column, cause);
        }
        draft.is_for_rolling |= !has_dice;
    }
    outline.done.retain(|draft| draft.is_for_rolling || draft.anchor.is_some());
    Ok(outline.done)
}

impl Outline {
    fn take(&mut self, block: Block, has_prose: bool, input: &mut Input) -> Result<()> {
        match block {
            Block::Heading(level, text) => {
                self.close_section();
                self.headings.retain(|above| above.0 < level);
                self.headings.push((level, Title::parse(&text), Vec::new()));
            }
            Block::Caption(text) => (self.caption, self.intro) = (Some(Title::parse(&text)), String::new()),
            Block::Prose(text) => {
                // A caption may have a roller and one paragraph below it.
                let is_slight = |text: &str| text.is_empty() || text.starts_with("`dice:");
                self.caption.take_if(|_| !is_slight(&self.intro) && !is_slight(&text));
                self.hints.splice(..0, hints::in_prose(&text));
                self.hints.truncate(MOST_HINTS);
                self.intro = text;
            }
            Block::Anchor(name) => {
                if let Some(last) = self.section.last_mut() {
                    last.anchor = Some(name);
                }
            }
            Block::Layouts(line, names) => self.layouts = (line, names),
            Block::Grid(grid) => {
                self.add(purpose::of_grid(grid.setting), |it| layouts::read_grid(grid, it), input)?
            }
            Block::List(items, _, Setting::InProse) if items[1..].iter().all(|it| it.mark == Mark::Inner) => {
            }
            Block::List(items, starts_with_row, setting) => {
                let title = self.caption.clone().unwrap_or_else(|| self.heading());
                let setting =
                    if setting == Setting::InProse && !has_prose { Setting::InOutline } else { setting };
                let purpose = purpose::of_list(&items, setting, &title, &self.intro, self.section.is_empty());
                let has_die = title.die.is_some() || self.hints.iter().any(|it| it.force <= Force::ForTable);
                let read = |input: &mut Input| layouts::read_list(&items, starts_with_row, has_die, input);
                self.add(purpose, read, input)?;
            }
        }
        Ok(())
    }

    fn heading(&self) -> Title {
        self.headings.last().map(|heading| heading.1.clone()).unwrap_or_default()
    }

    /// Reads a grid or a list by the layouts chosen for it, and keeps the tables that may be for rolling.
    fn add<F>(&mut self, purpose: Purpose, read: F, input: &mut Input) -> Result<()>
    where
        F: FnOnce(&mut Input) -> Result<Vec<Draft>>,
    {
        let (line, names) = take(&mut self.layouts);
        let own = layout::parse(&names).map_err(|cause| input.refuse(line, cause))?;
        let for_all = (!own.is_empty()).then(|| (replace(&mut input.chosen, own), take(&mut input.used)));
        let (drafts, purpose) = (read(input)?, if for_all.is_some() { Purpose::Rolling } else { purpose });
        if let Some(for_all) = for_all {
            check_used(Some(line), input)?;
            (input.chosen, input.used) = for_all;
        }
        let (is_one, mut is_kept) = (drafts.len() == 1, false);
        for mut draft in drafts {
            // Tables side by side go by their columns' names.
            draft.title = draft.title.or(self.caption.clone().filter(|_| is_one));
            self.add_hints(&mut draft);
            let has_die = die::best(&draft).is_some_and(|best| best.0 < die::Suit::Mentioned);
            if purpose == Purpose::Steps || (purpose == Purpose::OnlyUnderDie && !has_die) {
                input.pass_over(draft.lines());
                continue;
            }
            let looks_so = purpose == Purpose::AsItLooks && draft.is_for_rolling;
            (draft.is_for_rolling, is_kept) = (purpose == Purpose::Rolling || has_die || looks_so, true);
            match self.section.last_mut().filter(|above| draft.title.is_none() && carries_on(above, &draft)) {
                Some(above) => above.spec.rows.extend(draft.spec.rows),
                None => self.section.push(draft),
            }
        }
        if is_kept {
            self.hints.retain(|hint| hint.is_for_several);
            (self.caption, self.intro) = Default::default();
        }
        Ok(())
    }

    /// The dice of a table's title, of its heading, of the prose, and of the headings further out.
    fn add_hints(&self, draft: &mut Draft) {
        let own = draft.title.as_ref().or(self.caption.as_ref());
        draft.hints.extend(own.and_then(|own| hints::in_title(own, Force::Title)));
        // Once a table has had the heading's die, those with titles of their own are free of it.
        let force = match (self.section.is_empty(), &draft.title) {
            (true, None) => Force::Title,
            (false, Some(_)) => Force::Distant,
            _ => Force::ForTable,
        };
        draft.hints.extend(hints::in_title(&self.heading(), force));
        let outer = self.headings.iter().rev().flat_map(|above| &above.2);
        draft.hints.extend(self.hints.iter().chain(outer).cloned());
    }

    /// Names the section's tables: by caption, by the heading if they have it to themselves, or by column.
    fn close_section(&mut self) {
        if let Some(last) = self.section.last_mut() {
            last.hints.extend(
                hints::in_prose(&self.intro).into_iter().map(|it| Hint { force: Force::Mention, ..it }),
            );
        }
        let rolled = self.section.iter().filter(|it| it.is_for_rolling && it.title.is_none()).count();
        let heading = self.heading();
        for mut draft in self.section.drain(..) {
            let is_shared = rolled > usize::from(draft.is_for_rolling) && draft.title.is_none();
            let title = draft.title.take().unwrap_or(heading.clone());
            let name = draft.telling_column().filter(|_| is_shared).unwrap_or(&title.name);
            draft.spec.name = if name.is_empty() { &heading.name } else { name }.to_owned();
            let mut above = self.headings.iter().rev().map(|above| above.1.name.clone());
            draft.section = above.find(|above| *above != draft.spec.name && !above.is_empty());
            draft.spec.repeats = !title.has_no_repeats;
            draft.is_for_rolling |= title.die.is_some() && !is_shared;
            self.done.push(draft);
        }
        let for_several = take(&mut self.hints).into_iter().filter(|hint| hint.is_for_several);
        if let Some((level, _, hints)) = self.headings.last_mut() {
            let force = if rolled > 0 || *level == 1 { Force::Distant } else { Force::ForTable };
            hints.extend(for_several.chain(hints::in_title(&heading, force)));
        }
        (self.caption, self.intro) = Default::default();
    }
}

/// Whether `below` is the rest of `above`, with the header again after a break.
fn carries_on(above: &Draft, below: &Draft) -> bool {
    let has_die = |it: &Hint| it.force != Force::Header || above.hints.iter().any(|old| old.die == it.die);
    let follows = above.keys().next_back().zip(below.keys().next()).is_some_and(|(a, b)| a.is_followed_by(b));
    follows && above.column == below.column && below.hints.iter().all(has_die)
}
