//! Looks for mistakes in mods before anyone plays them: by loading them, by reading their code, and by
//! playing at random. The same random play is the conformance test that every game gets.

mod findings;
mod scout;
mod stray;
mod trial;

pub use findings::{Effort, Mistake, Played, Recipe, Report};

use crate::game::Survey;
use crate::game::{LoadError, ScriptError};
use crate::library::Library;

/// Checks the library's mods, and with `with_shipped` its shipped games too. It fails only when a path
/// cannot be read.
pub fn check(library: &Library, with_shipped: bool, effort: Effort) -> Result<Report, LoadError> {
    let mut survey = Survey::of(library.supplies()?, with_shipped)?;
    let mut found = [survey.load_mistakes.clone(), survey.lint()].concat();
    found.sort_by_cached_key(|mistake| {
        mistake.place.as_ref().map(|place| (place.file.to_string(), place.line))
    });
    let mut report = Report {
        mods: survey.examined.clone(),
        mistakes: found.iter().map(Mistake::new).collect(),
        warnings: survey.warnings.clone(),
        played: Vec::new(),
    };
    let misnamed = library.misnamed()?;
    report.warnings.retain(|warning| !misnamed.contains(warning));
    report.mistakes.extend(misnamed.iter().map(Mistake::new));
    stray::check(&survey, &mut report);
    if let Some((library, survey)) = without_broken(library.clone(), survey, with_shipped) {
        for game in survey.games.iter().filter(|game| game.is_touched) {
            let mut played = Played { game: game.id.clone(), ..Played::default() };
            if let Err(refusal) = trial::run(&library, game, effort, &mut played, &mut report) {
                report.reach(Mistake::new(refusal));
            }
            report.played.push(played);
        }
    }
    Ok(report)
}

/// Leaves out the mods that do not load, so that the others are still played.
fn without_broken(mut library: Library, mut survey: Survey, with_shipped: bool) -> Option<(Library, Survey)> {
    while !survey.load_mistakes.is_empty() {
        let owner =
            |mistake: &ScriptError| mistake.owner.clone().filter(|name| !library.without.contains(name));
        let broken: Vec<String> = survey.load_mistakes.iter().filter_map(owner).collect();
        broken.first()?;
        library.without.extend(broken);
        survey = Survey::of(library.supplies().ok()?, with_shipped).ok()?;
    }
    Some((library, survey))
}
