//! Picks the tables and lists that are for rolling out of a Markdown document, and finds their titles.

mod code;
mod lists;

use self::lists::ROLLING;
use super::draft::Draft;
use super::entries::{self, Entries};
use super::grid::{self, Line};
use super::markers::{marker_of, take_list};
use super::markup::{self, Block, Role, TextLine};
use super::orders::{self, MOST_ORDERS, Order};
use super::source::Source;
use super::title::{Title, caption, mentions};
use super::typed::is_rule;
use super::{ImportError, MOST_CELLS, MOST_TABLES, header, list, sections};

struct Heading {
    level: u8,
    title: Title,
    /// The dice that it and its prose give to the tables of the sections inside it.
    orders: Vec<Order>,
}

/// What stands between two headings.
#[derive(Default)]
struct Section {
    /// The headings above, outermost first.
    headings: Vec<Heading>,
    /// The tables so far, each with its caption.
    tables: Vec<(Draft, Option<Title>)>,
    /// The bold or "Table:" line since the last table.
    caption: Option<Title>,
    /// The last paragraph since the last table or caption.
    intro: String,
    /// The paragraphs before that one. They are searched for dice only when a table needs one.
    unread: Vec<String>,
    /// The dice in the paragraphs before those, the last first.
    orders: Vec<Order>,
    /// The caption that a callout has set aside until it ends.
    outer_caption: Option<Title>,
}

pub fn read(text: &str, source: &mut Source) -> Result<Vec<Draft>, ImportError> {
    if text.bytes().filter(|&byte| byte == b'|').count() > MOST_CELLS {
        return Err(source.too_many("cells", MOST_CELLS));
    }
    let blocks = markup::blocks(text);
    let is_one_list =
        blocks.iter().all(|block| !matches!(block, Block::Text(line) if line.role == Role::Opening));
    let mut entries = entries::find(&blocks);
    let mut drafts = Vec::new();
    let mut section = Section::default();
    let mut blocks = blocks.into_iter().peekable();
    while let Some(block) = blocks.next().filter(|_| drafts.len() <= MOST_TABLES) {
        match block {
            Block::Heading(level, line) => {
                if let Some(entries) = entries.remove(&line.number).filter(|run| !run.are_chapters()) {
                    section.add_entries(entries, level, source)?;
                }
                section.close(&mut drafts);
                section.headings.retain(|above| above.level < level);
                section.headings.push(Heading { level, title: Title::parse(&line.text), orders: Vec::new() });
            }
            Block::Callout(title) => {
                section.end_paragraph();
                section.unread.push(title.clone());
                section.outer_caption = section.caption.clone();
                section.caption = (!title.is_empty()).then(|| Title::parse(&title)).or(section.caption);
            }
            Block::CalloutEnd => {
                section.end_paragraph();
                section.caption = section.outer_caption.take();
            }
            Block::Code(line, code) => section.add_code(line, &code, source)?,
            Block::Grid(lines) => section.add_grid(lines, source)?,
            Block::Text(line)
                if line.role != Role::Inner
                    && (marker_of(&line).is_some() || list::split_keys(&line.text).is_some()) =>
            {
                let lines = take_list(line, &mut blocks);
                section.add_list(&lines, is_one_list, source);
                if !section.tables.last().is_some_and(|(draft, _)| draft.is_for_rolling) {
                    let steps = lines.iter().rev().take(MOST_ORDERS);
                    section.orders.extend(steps.flat_map(|line| orders::in_passing(&line.text)));
                }
            }
            Block::Text(line) => section.add_prose(line),
        }
    }
    section.close(&mut drafts);
    // A file with no die in it may still be someone's list of loot.
    let has_dice = drafts.iter().any(|draft| draft.is_for_rolling);
    for draft in drafts.iter_mut() {
        let line = draft.spec.place.line.unwrap_or(1);
        draft.has_note_links = true;
        if !draft.is_for_rolling && has_dice {
            source.pass_over(line);
            draft.spec.rows.clear();
        } else if !draft.is_for_rolling && !draft.column.is_empty() && !header::is_text(&draft.column) {
            source.warn(line, "the table has no die, keys or weights, so every row is equally likely. It may not be meant for rolling.");
        }
    }
    Ok(drafts)
}

/// Whether a line is a short name and a colon, as "Grey bag:" is.
fn is_label(line: &str) -> bool {
    line.ends_with(':')
        && line.split(' ').count() <= 3
        && !mentions(line, &ROLLING)
        && !mentions(line, &["the", "these", "is", "are", "to"])
}

impl Section {
    fn title(&self) -> Title {
        self.caption
            .as_ref()
            .or(self.headings.last().map(|heading| &heading.title))
            .cloned()
            .unwrap_or_default()
    }

    fn add_prose(&mut self, line: TextLine) {
        if let Some(anchor) = line.text.strip_prefix('^') {
            self.set_anchor(anchor);
        } else if line.is_bold || caption(&line.text).is_some() || is_label(&line.text) {
            self.caption = Some(Title::parse(&line.text));
            self.end_paragraph();
        } else if line.role == Role::Opening {
            // A caption may have a roller or one paragraph below it.
            self.caption.take_if(|_| !self.intro.is_empty() && !line.text.starts_with("`dice:"));
            self.end_paragraph();
            self.intro = line.text;
        } else {
            self.intro.extend([" ", &line.text]);
        }
    }

    fn end_paragraph(&mut self) {
        self.unread.push(std::mem::take(&mut self.intro));
    }

    fn read_paragraphs(&mut self) {
        let found = self.unread.drain(..).rev().flat_map(|text| orders::in_prose(&text));
        self.orders = found.chain(self.orders.drain(..)).take(MOST_ORDERS).collect();
    }

    /// The dice in the prose since the last table, the last first.
    fn all_orders(&mut self) -> Vec<Order> {
        self.read_paragraphs();
        orders::in_prose(&self.intro)
            .into_iter()
            .chain(self.orders.iter().cloned())
            .take(MOST_ORDERS)
            .collect()
    }

    /// Whether the title or the prose gives a die to what comes next.
    fn has_die(&mut self) -> bool {
        self.tables.is_empty() && self.title().die.is_some()
            || self.all_orders().iter().any(|order| order.is_firm)
    }

    fn add_entries(&mut self, entries: Entries, level: u8, source: &mut Source) -> Result<(), ImportError> {
        if self.has_die()
            && self.tables.is_empty()
            && self.headings.last().is_none_or(|above| above.level < level)
        {
            return self.add_grid(entries.lines, source);
        }
        source.pass_over(entries.lines[0].number);
        Ok(())
    }

    fn set_anchor(&mut self, anchor: &str) {
        if let Some((draft, _)) = self.tables.last_mut() {
            draft.anchor = Some(anchor.to_owned());
        }
    }

    fn add_grid(&mut self, mut lines: Vec<Line>, source: &mut Source) -> Result<(), ImportError> {
        let anchor = lines.pop_if(|line| line.filled() == 1 && line.cell(0).starts_with('^'));
        // Tables with no blank line between them reach us as one.
        lines.retain(|line| !is_rule(&line.cells.join("|")));
        for (title, lines) in sections::split(lines, source) {
            self.caption = title.or(self.caption.take());
            for draft in grid::read(lines, '|', true, source)? {
                self.add(draft);
            }
            self.caption = None;
        }
        if let Some(line) = anchor {
            self.set_anchor(&line.cell(0)[1..]);
        }
        self.end_table();
        Ok(())
    }

    fn add(&mut self, mut draft: Draft) {
        if self.title().die.is_none() {
            draft.offer_die(Title::parse(&self.intro).die.as_ref());
            let had_die = draft.spec.die.is_some();
            draft.obey(&self.all_orders());
            draft.is_for_rolling |= !had_die && draft.spec.die.is_some();
        }
        match self.tables.last_mut() {
            Some((above, _)) if self.caption.is_none() && draft.carries_on(above) => {
                above.spec.rows.extend(draft.spec.rows)
            }
            _ => self.tables.push((draft, self.caption.clone())),
        }
    }

    fn end_table(&mut self) {
        self.end_paragraph();
        self.read_paragraphs();
        self.orders.retain(|order| order.is_for_several);
        (self.caption, self.outer_caption) = (None, None);
    }

    /// Names the section's tables: by caption, by the heading if they have it to themselves, or by column.
    fn close(&mut self, drafts: &mut Vec<Draft>) {
        if let Some((draft, _)) = self.tables.last_mut() {
            draft.obey(&orders::in_passing(&self.intro));
        }
        let is_rolled =
            |(draft, caption): &&(Draft, Option<Title>)| draft.is_for_rolling && caption.is_none();
        let is_shared = self.tables.iter().filter(is_rolled).count() > 1;
        let heading = self.headings.last().map(|heading| heading.title.clone()).unwrap_or_default();
        let has_rolled = self.tables.iter().any(|table| is_rolled(&table));
        self.end_table();
        if let Some(heading) = self.headings.last_mut() {
            heading.orders = std::mem::take(&mut self.orders);
            heading.orders.extend(Order::of_title(&heading.title));
        }
        self.orders.clear();
        for (mut draft, caption) in self.tables.drain(..) {
            // Once a table has the heading's die to itself, those with titles of their own are free of it.
            let is_free = caption.is_some() && has_rolled;
            let column = draft.telling_column().map(str::to_owned);
            let title = match caption {
                Some(caption) if caption.name.is_empty() => Title { name: heading.name.clone(), ..caption },
                Some(caption) => caption,
                None if is_shared || (has_rolled && !draft.is_for_rolling) => Title {
                    name: column.unwrap_or_else(|| heading.name.clone()),
                    die: None,
                    ..heading.clone()
                },
                None => heading.clone(),
            };
            draft.entitle(&title);
            self.headings.iter().rev().for_each(|above| draft.offer_die(above.title.die.as_ref()));
            for above in self.headings.iter().rev().skip(is_free.into()) {
                draft.obey(&above.orders);
            }
            let sections = self.headings.iter().map(|above| &above.title.name);
            draft.sections =
                sections.filter(|name| **name != title.name && !name.is_empty()).cloned().collect();
            drafts.push(draft);
        }
        // The sections inside are free of it too, as they are of a whole document's title, such as "d20 Modern".
        if let Some(heading) = self.headings.last_mut() {
            let title_orders = usize::from(heading.title.die.is_some() && (has_rolled || heading.level == 1));
            heading.orders.truncate(heading.orders.len() - title_orders);
        }
    }
}
