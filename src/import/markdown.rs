//! Picks the tables and lists that are for rolling out of a Markdown document, and finds their titles.

use super::draft::{Draft, USUAL_TOPS};
use super::grid::{self, Line};
use super::list::{self, Item};
use super::markers::{items_of, marker_of, take_list};
use super::markup::{self, Block, Role, TextLine};
use super::source::Source;
use super::title::{Title, caption, mentions};
use super::typed::is_rule;
use super::{ImportError, MOST_CELLS, MOST_TABLES, header, pages, rekey, sections};

/// Words above a list that is followed in order.
const STEPS: [&str; 23] = [
    "overview",
    "summary",
    "process",
    "checklist",
    "phases",
    "step",
    "steps",
    "how",
    "procedure",
    "sequence",
    "order",
    "contents",
    "install",
    "installation",
    "installing",
    "usage",
    "setup",
    "instructions",
    "rules",
    "follow",
    "notes",
    "references",
    "changelog",
];
/// Words that open a step.
const ORDERS: [&str; 18] = [
    "define",
    "create",
    "roll",
    "choose",
    "pick",
    "determine",
    "decide",
    "add",
    "run",
    "open",
    "click",
    "install",
    "note",
    "record",
    "write",
    "select",
    "copy",
    "download",
];
const ROLLING: [&str; 4] = ["roll", "random", "randomly", "dice"];

/// What stands between two headings.
#[derive(Default)]
struct Section {
    /// The headings above, outermost first, with their levels.
    headings: Vec<(u8, Title)>,
    /// The tables so far, each with its caption.
    tables: Vec<(Draft, Option<Title>)>,
    /// The bold or "Table:" line since the last table.
    caption: Option<Title>,
    /// The last paragraph since the last table or caption.
    intro: String,
}

pub fn read(text: &str, source: &mut Source) -> Result<Vec<Draft>, ImportError> {
    if text.bytes().filter(|&byte| byte == b'|').count() > MOST_CELLS {
        return Err(source.too_many("cells", MOST_CELLS));
    }
    let blocks = markup::blocks(text);
    let is_one_list =
        blocks.iter().all(|block| !matches!(block, Block::Text(line) if line.role == Role::Opening));
    let mut drafts = Vec::new();
    let mut section = Section::default();
    let mut blocks = blocks.into_iter().peekable();
    while let Some(block) = blocks.next().filter(|_| drafts.len() <= MOST_TABLES) {
        match block {
            Block::Heading(level, text) => {
                section.close(&mut drafts);
                section.headings.retain(|(above, _)| *above < level);
                section.headings.push((level, Title::parse(&text)));
            }
            Block::Grid(lines) => section.add_grid(lines, source)?,
            Block::Text(line)
                if line.role != Role::Inner
                    && (marker_of(&line).is_some() || list::split_keys(&line.text).is_some()) =>
            {
                section.add_list(&take_list(line, &mut blocks), is_one_list, source);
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
        } else if !draft.is_for_rolling
            && !draft.column.is_empty()
            && !header::TEXT.contains(&header::column_name(&draft.column).as_str())
        {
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
        self.caption.as_ref().or(self.headings.last().map(|(_, title)| title)).cloned().unwrap_or_default()
    }

    fn add_prose(&mut self, line: TextLine) {
        if let Some(anchor) = line.text.strip_prefix('^') {
            self.set_anchor(anchor);
        } else if line.is_bold || caption(&line.text).is_some() || is_label(&line.text) {
            self.caption = Some(Title::parse(&line.text));
            self.intro.clear();
        } else if line.role == Role::Opening {
            // A caption may have a roller or one paragraph below it.
            self.caption.take_if(|_| !self.intro.is_empty() && !line.text.starts_with("`dice:"));
            self.intro = line.text;
        } else {
            self.intro.extend([" ", &line.text]);
        }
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
        for (title, lines) in sections::split(lines) {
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

    fn add_list(&mut self, lines: &[TextLine], is_one_list: bool, source: &mut Source) {
        let (mut items, title) = (items_of(lines), self.title());
        rekey::rekey(&mut items);
        let is_numbered = matches!(lines[0].role, Role::Numbered(_));
        let is_keyed =
            items[0].keyed.is_some() && (is_numbered || list::is_keyed(&items, title.die.is_some()));
        let count = if is_keyed {
            items.iter().filter_map(Item::keys).count()
        } else {
            lines.iter().filter_map(marker_of).count()
        };
        let has_roller =
            self.intro.starts_with("`dice:") || title.name.split(' ').next() == Some(&count.to_string());
        let is_said = has_roller || (title.die.is_some() && self.tables.is_empty());
        let is_order = |line: &&TextLine| mentions(line.text.split(' ').next().unwrap_or_default(), &ORDERS);
        let is_orders = lines.iter().filter(is_order).count() * 2 > count && !mentions(&self.intro, &ROLLING);
        let is_steps = is_orders
            || mentions(&title.name, &STEPS)
            || (mentions(&self.intro, &STEPS) && !mentions(&self.intro, &ROLLING));
        let names_die = Title::parse(&self.intro).die.is_some();
        if count < 2
            || (is_steps && !is_said)
            || !(is_keyed || is_said || names_die || (is_one_list && self.tables.is_empty()))
        {
            if is_keyed && count > 1 {
                source.pass_over(lines[0].number);
            }
            self.intro = lines[lines.len() - 1].text.clone();
            return;
        }
        let mut rows = Vec::new();
        if is_keyed {
            pages::drop_furniture(&mut items, source);
            rows = list::keyed_rows(&items, source);
        }
        for line in lines.iter().filter(|_| !is_keyed) {
            match rows.last_mut() {
                Some(row) if marker_of(line).is_none() => row.text.extend([" ", &line.text]),
                _ => rows.push(list::row(None, &line.text, line.number, source)),
            }
        }
        let mut draft = Draft::new(rows, source.place(lines[0].number));
        let has_ranges =
            items.iter().filter_map(Item::keys).any(|keys| keys.ends().min() < keys.ends().max());
        let is_introduced =
            self.intro.is_empty() || mentions(&self.intro, &ROLLING) || mentions(&title.name, &ROLLING);
        let fits_a_die = count > 4 && USUAL_TOPS.contains(&(count as i64));
        draft.is_for_rolling = has_roller || (is_keyed && (is_introduced || has_ranges || fits_a_die));
        draft.offer_die(Title::parse(&self.intro).die.as_ref().filter(|_| title.die.is_none()));
        draft.offer_die(title.die.as_ref());
        if is_keyed || draft.is_for_rolling || self.intro.is_empty() {
            self.add(draft);
        }
        self.end_table();
    }

    fn add(&mut self, mut draft: Draft) {
        if self.title().die.is_none() {
            draft.offer_die(Title::parse(&self.intro).die.as_ref());
        }
        self.tables.push((draft, self.caption.clone()));
    }

    fn end_table(&mut self) {
        self.caption = None;
        self.intro.clear();
    }

    /// Names the section's tables: by caption, by the heading if they have it to themselves, or by column.
    fn close(&mut self, drafts: &mut Vec<Draft>) {
        let is_rolled =
            |(draft, caption): &&(Draft, Option<Title>)| draft.is_for_rolling && caption.is_none();
        let is_shared = self.tables.iter().filter(is_rolled).count() > 1;
        let heading = self.headings.last().map(|(_, title)| title.clone()).unwrap_or_default();
        let has_rolled = self.tables.iter().any(|table| is_rolled(&table));
        for (mut draft, caption) in self.tables.drain(..) {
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
            self.headings.iter().rev().for_each(|(_, above)| draft.offer_die(above.die.as_ref()));
            let sections = self.headings.iter().map(|(_, above)| &above.name);
            draft.sections =
                sections.filter(|name| **name != title.name && !name.is_empty()).cloned().collect();
            drafts.push(draft);
        }
        self.end_table();
    }
}
