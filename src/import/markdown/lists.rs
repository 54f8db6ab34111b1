//! Tells the lists that are for rolling from steps and notes.

use super::Section;
use crate::import::die::USUAL_TOPS;
use crate::import::draft::Draft;
use crate::import::list::{self, Item};
use crate::import::markers::{items_of, marker_of};
use crate::import::markup::{Role, TextLine};
use crate::import::source::Source;
use crate::import::title::{Title, mentions};
use crate::import::{chances, pages, rekey, wrapping};
use crate::text::excerpt;

/// Words above a list that is followed in order.
const STEPS: [&str; 21] = [
    "overview",
    "summary",
    "process",
    "checklist",
    "phases",
    "step",
    "steps",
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
    "follow",
    "notes",
    "references",
    "changelog",
];
/// Words above steps, and also above tables such as "How they died" and "Strange rules".
const PERHAPS_STEPS: [&str; 2] = ["how", "rules"];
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
pub const ROLLING: [&str; 4] = ["roll", "random", "randomly", "dice"];

impl Section {
    pub(super) fn add_list(&mut self, lines: &[TextLine], is_one_list: bool, source: &mut Source) {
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
        let is_usual_size = count >= 4 && USUAL_TOPS.contains(&(count as i64));
        let is_guide = mentions(&title.name, &PERHAPS_STEPS)
            && (!is_usual_size || mentions(&title.name, &["to", "works", "use", "play"]));
        let introduces_steps = mentions(&self.intro, &STEPS) || mentions(&self.intro, &PERHAPS_STEPS);
        let is_steps = is_orders
            || is_guide
            || mentions(&title.name, &STEPS)
            || (introduces_steps && !mentions(&self.intro, &ROLLING));
        let names_die = Title::parse(&self.intro).die.is_some();
        if count < 2
            || (is_steps && !is_said)
            || !(is_keyed || is_said || names_die || (is_one_list && self.tables.is_empty()))
        {
            if is_keyed && count > 1 {
                source.pass_over(lines[0].number);
            }
            self.end_paragraph();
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
        if !is_keyed {
            chances::take_from_text(&mut rows);
        }
        let mut draft = Draft::new(rows, source.place(lines[0].number));
        let has_ranges =
            items.iter().filter_map(Item::keys).any(|keys| keys.ends().min() < keys.ends().max());
        let is_introduced =
            self.intro.is_empty() || mentions(&self.intro, &ROLLING) || mentions(&title.name, &ROLLING);
        let fits_a_die = count > 4 && is_usual_size;
        // Rules count only in a file with no other table.
        let is_rules = mentions(&title.name, &["rules"]);
        draft.is_for_rolling =
            has_roller || (is_keyed && (has_ranges || (!is_rules && (is_introduced || fits_a_die))));
        draft.offer_die(Title::parse(&self.intro).die.as_ref().filter(|_| title.die.is_none()));
        draft.offer_die(title.die.as_ref());
        if is_keyed || draft.is_for_rolling || self.intro.is_empty() {
            warn_of_closing_line(lines, source);
            self.add(draft);
        }
        self.end_table();
    }
}

/// Markdown joins a line just below a list to its last item, though it may be a remark on the whole.
fn warn_of_closing_line(lines: &[TextLine], source: &mut Source) {
    let Some(at) = lines.iter().position(|line| marker_of(line).is_none()).filter(|&at| at > 1) else {
        return;
    };
    let line = &lines[at];
    if line.is_flush
        && line.role == Role::Wrapped
        && line.text.starts_with(char::is_uppercase)
        && !wrapping::breaks_off(&lines[at - 1].text)
        && lines[at..].iter().all(|line| marker_of(line).is_none())
    {
        let cure = "If it is no part of that row, put a blank line above it.";
        source.warn(
            line.number,
            format_args!("\"{}\" was joined to the last row. {cure}", excerpt(&line.text)),
        );
    }
}
