//! Tables that were pasted into a block of code.

use super::Section;
use crate::import::grid::Line;
use crate::import::source::Source;
use crate::import::title::Title;
use crate::import::{ImportError, list, text};

impl Section {
    /// Code is a table if it has keys, and a die in it or above it.
    pub(super) fn add_code(
        &mut self,
        first_line: u32,
        code: &str,
        source: &mut Source,
    ) -> Result<(), ImportError> {
        let lines: Vec<_> = (first_line..).zip(code.lines()).collect();
        let start = || lines.iter().map(|(_, line)| line.trim().trim_start_matches('|').trim()).take(20);
        let keys: Vec<_> = start().filter_map(list::split_keys).collect();
        if !keys.windows(2).any(|pair| list::follows(&pair[0].0, &pair[1].0)) {
            return Ok(());
        }
        let mut top = start().take_while(|line| list::split_keys(line).is_none());
        let is_split_at =
            |separator| start().filter(|line| !line.is_empty()).all(|line| line.contains(separator));
        if !self.has_die() && !top.any(|line| Title::parse(line).die.is_some()) {
            source.pass_over(first_line);
        } else if let Some(separator) =
            ['|', '\t', ';', ','].into_iter().find(|&separator| is_split_at(separator))
            && !(separator == ',' && code.contains(", "))
        {
            let cells = lines.iter().map(|&(number, line)| Line::split(number, line, separator));
            self.add_grid(cells.collect(), source)?;
        } else {
            for mut draft in text::read_lines(&lines, source) {
                draft.is_for_rolling = true;
                let name = std::mem::take(&mut draft.spec.name);
                self.caption =
                    (!name.is_empty()).then(|| Title { name, ..Title::default() }).or(self.caption.take());
                self.add(draft);
                self.caption = None;
            }
            self.end_table();
        }
        Ok(())
    }
}
