//! Table files that no game has taken in. They are still read, so that their own mistakes show.

use std::path::Path;

use super::findings::{Mistake, Report};
use crate::game::Survey;
use crate::primitives::table::{ImportError, TableSet};
use crate::text::did_you_mean;

pub fn check(survey: &Survey, report: &mut Report) {
    let games: Vec<&str> = survey.games.iter().map(|game| game.id.as_str()).collect();
    for (holder, file, folder) in survey.unread_tables() {
        let shown = holder.shown(&file);
        // Loading warns of a spreadsheet that it passes over. Other kinds of file may be notes.
        let warned = report.warnings.iter().position(|warning| warning.starts_with(&format!("{shown} ")));
        let is_surely_table = warned.map(|at| report.warnings.remove(at)).is_some() || folder.is_none();
        let imported = match holder.read(&file).map(|bytes| holder.tables_in(&file, &bytes, "")) {
            _ if !is_surely_table && !holder.scripts.is_empty() => continue,
            Ok(Err(ImportError::NoTables { .. })) if !is_surely_table => continue,
            Ok(imported) => imported.map_err(|error| error.to_string()),
            Err(unreadable) => Err(unreadable),
        };
        let home = Path::new(&shown).parent().and_then(Path::file_name).unwrap_or_default();
        let hint = did_you_mean(&home.to_string_lossy(), &games);
        let name = Path::new(&file).file_name().unwrap_or_default().display();
        let effect = if folder.is_some() { "is never loaded" } else { "loads only with --mod" };
        let message = format!(
            "{shown}: This table belongs to no game, so it {effect}.{hint} Put it at mods/GAME/{name}, where GAME \
             is one of: {}.",
            games.join(", ")
        );
        if (folder.is_some() && is_surely_table)
            || (!hint.is_empty() && !games.iter().any(|game| home == *game))
        {
            report.mistakes.push(Mistake::new(message));
        } else {
            report.warnings.push(message);
        }
        match imported {
            Err(error) => report.mistakes.push(Mistake::new(error)),
            Ok(imported) => {
                let (fatal, others): (Vec<_>, Vec<_>) =
                    TableSet::build([imported.tables, imported.linked].concat())
                        .1
                        .into_iter()
                        .partition(|problem| problem.kind.is_fatal());
                report.mistakes.extend(fatal.iter().map(Mistake::new));
                report
                    .warnings
                    .extend(imported.warnings.into_iter().chain(others.iter().map(ToString::to_string)));
            }
        }
    }
}
