//! The outlines of the best play, and of tuning.

use super::{Estimate, Figure, Outline, Section, Unit, counted};
use crate::analysis::callouts::listed;
use crate::analysis::{
    Advice, Attained, BestPlay, Goal, Habit, Named, Rated, Report, Share, Strategy, Tried, Tuned,
};
use crate::game::GoalKind;

/// A choice that was met less often than this is not called never or always right.
const FEWEST_OFFERS: u64 = 10;
const MOST_OPENINGS: usize = 12;

impl Goal {
    /// How its values are written.
    pub fn unit(&self) -> Unit {
        if self.kind == GoalKind::Ending { Unit::Share } else { Unit::Number }
    }

    pub(super) fn figure(&self, estimates: Vec<Estimate>) -> Figure {
        Figure::Values { name: self.in_words(), unit: self.unit(), estimates }
    }
}

impl Attained {
    pub(super) fn labelled(&self, label: &str) -> Estimate {
        Estimate { label: label.into(), value: self.value, interval: self.interval.filter(|it| it.0 < it.1) }
    }
}

impl Report {
    /// What the bot `best` shows, and nothing else.
    pub fn best_outline(&self) -> Outline {
        let callouts =
            self.callouts.iter().filter(|it| it.seed.is_some()).map(|it| ("", Figure::Callout(it.clone())));
        let sections = [Section::new("Callouts", callouts)]
            .into_iter()
            .chain(self.best.iter().flat_map(BestPlay::sections));
        let settings: String =
            self.settings.iter().map(|(option, value)| format!(", {option}={value}")).collect();
        let stopped = if self.interrupted { " (stopped early)" } else { "" };
        let subtitle = format!("Seed {}{settings}. All intervals are 95%.", self.seed);
        Outline::new(format!("{}: the best play{stopped}", self.game), subtitle, sections.collect())
    }
}

impl BestPlay {
    pub(super) fn sections(&self) -> Vec<Section> {
        let mistake = self
            .mistake
            .iter()
            .map(|it| format!("Some games that the search tried stopped at a mistake:\n{it}"));
        let texts = [self.verdict()].into_iter().chain(self.sees.caveat()).chain(mistake);
        let opening = |choice: &Rated| Estimate {
            label: choice.command.clone(),
            value: choice.value,
            interval: choice.interval,
        };
        let openings: Vec<_> = self.choices.iter().take(MOST_OPENINGS).map(opening).collect();
        let title = match self.states {
            Some(_) => "Opening choices".into(),
            None => format!("Opening choices in the first game, if {} plays on", self.guide),
        };
        vec![
            Section::new("The best play", texts.map(|text| ("", Figure::Text(text)))),
            Section::new(title, (!openings.is_empty()).then(|| ("", self.goal.figure(openings)))),
            Section::new("Strategy", self.strategy.iter().flat_map(|strategy| strategy.figures(&self.goal))),
            Section::new("How much skill matters", self.skill()),
            Section::new("What the best play chooses", self.habit_figures()),
        ]
    }

    fn verdict(&self) -> String {
        let (goal, Attained { value, interval, games }) = (&self.goal, self.attained);
        let (most, bound) =
            if goal.least { ("lowest", "as low or lower") } else { ("highest", "as high or higher") };
        match (self.states, &self.too_large) {
            (Some(states), _) => {
                let how = if self.exact { "Solved exactly" } else { "Solved" };
                let value = if goal.kind == GoalKind::Ending {
                    format!("{:.4}%", 100.0 * value)
                } else {
                    super::to_figures(value, 7)
                };
                format!(
                    "{how}, over {}. The {most} {} is {value}.",
                    counted(states as u64, "state"),
                    goal.in_words()
                )
            }
            (_, why) => format!(
                "The game is too large to solve: {}. In {} the search bot brought the {} to {}, with rollouts by the \
                 bot {}. The best play is {bound}.",
                why.as_deref().unwrap_or_default(),
                counted(games, "game"),
                goal.in_words(),
                goal.unit().show_with(value, interval),
                self.guide
            ),
        }
    }

    fn skill(&self) -> Vec<(&'static str, Figure)> {
        let others = self.baselines.iter().map(|(bot, attained)| attained.labelled(bot));
        let chart = self.goal.figure([self.attained.labelled("best")].into_iter().chain(others).collect());
        let gap = |(bot, other): (&str, &Attained)| {
            let gap = self.attained.value - other.value;
            let size = match self.goal.unit() {
                Unit::Share => format!("{:.1} points", 100.0 * gap.abs()),
                unit => unit.show(gap.abs()),
            };
            let whose = if bot == "random" { "random play".into() } else { format!("the bot {bot}") };
            format!("{size} {} {whose}", if gap < 0.0 { "below" } else { "above" })
        };
        let gaps: Vec<_> = self.baselines.iter().map(gap).collect();
        let text = Figure::Text(format!("The best play is {}.", gaps.join(", and ")));
        if gaps.is_empty() { Vec::new() } else { vec![("", chart), ("", text)] }
    }

    fn habit_figures(&self) -> Vec<(String, Figure)> {
        let groups = || self.habits.chunk_by(|a, b| a.question == b.question);
        let mut lines = Vec::new();
        for (group, (lead, is_taken)) in
            groups().flat_map(|it| [(it, ("Never", false)), (it, ("Always", true))])
        {
            let is_such = |it: &&Habit| {
                it.offered >= FEWEST_OFFERS && it.taken == if is_taken { it.offered } else { 0 }
            };
            let names: Vec<_> = group.iter().filter(is_such).map(|it| format!("`{}`", it.choice)).collect();
            let place = group[0].question.as_ref().map(|id| format!(" at {id}")).unwrap_or_default();
            lines.extend((!names.is_empty()).then(|| format!("{lead}{place}: {}", names.join(", "))));
        }
        let mut figures = Vec::from_iter((!lines.is_empty()).then(|| (String::new(), Figure::Lines(lines))));
        if figures.is_empty() && !self.habits.is_empty() {
            figures.push((
                String::new(),
                Figure::Text("No choice that it often had was always or never taken.".into()),
            ));
        }
        for group in groups() {
            let what = group[0].question.as_ref().map_or("Commands".into(), |id| format!("Answers to {id}"));
            let share = |it: &Habit| Estimate {
                label: it.choice.clone(),
                value: Share::of(it.taken, it.offered).share,
                interval: None,
            };
            let mut estimates: Vec<_> = group.iter().map(share).collect();
            estimates.sort_by(|a, b| b.value.total_cmp(&a.value));
            let figure = Figure::Values { name: "share taken".into(), unit: Unit::Share, estimates };
            figures.push((format!("{what}: how often each is taken when it is one of several"), figure));
        }
        figures
    }
}

impl Strategy {
    fn figures(&self, goal: &Goal) -> Vec<(String, Figure)> {
        let subject = |advice: &Advice| {
            advice.question.as_ref().map_or("Commands".into(), |id| format!("Answers to {id}"))
        };
        let rules = self.advice.iter().map(|advice| {
            let lines = advice.rules.iter().map(|rule| match rule.when.as_slice() {
                [] => format!("Always: {}", rule.command),
                when => format!("If {}: {}", when.join(" and "), rule.command),
            });
            (subject(advice), Figure::Lines(lines.collect()))
        });
        let worth = self.value.filter(|_| !self.advice.is_empty()).map(|value| {
            let text = format!(
                "With these rules, the {} is {}. They cover the states that they lead to.",
                goal.in_words(),
                goal.unit().show_with(value, self.interval)
            );
            ("What they are worth".into(), Figure::Text(text))
        });
        let charts = self.advice.iter().filter_map(|advice| {
            let chart = advice.chart.clone()?;
            let by =
                chart.down.iter().chain([&chart.across]).map(|axis| axis.name.as_str()).collect::<Vec<_>>();
            Some((format!("{}, by {}", subject(advice), by.join(" and ")), Figure::Chart(chart)))
        });
        rules.chain(worth).chain(charts).collect()
    }
}

impl Tuned {
    /// The finding and its curve, as people read them.
    pub fn outline(&self) -> Outline {
        let (unit, (option, setting), closest) =
            (self.goal.unit(), self.closest.setting(), self.closest.attained.labelled(""));
        let found = format!(
            "{option}={setting} brings the {} to {}",
            self.goal.in_words(),
            unit.show_with(closest.value, closest.interval)
        );
        let target = unit.show(self.target);
        let mut text = match self.reached {
            true => format!("{found}, which is the closest to {target}."),
            false => format!("No setting that was tried reaches {target}. The closest is this: {found}."),
        };
        let is_near = |tried: &&Tried| {
            tried.setting().1 != setting
                && tried.attained.interval.is_some_and(|(low, high)| low < self.target && self.target < high)
        };
        let near: Vec<_> =
            self.tried.iter().filter(is_near).map(|tried| tried.setting().1.to_string()).collect();
        if !near.is_empty() {
            text += &format!(" These may be as close, and more --games would tell: {}.", listed(&near));
        }
        let points = self.tried.iter().map(|tried| {
            let (_, value) = tried.setting();
            (value, tried.attained.labelled(&format!("{}{value}", if value == setting { "> " } else { "" })))
        });
        let curve = Figure::Curve {
            option: option.into(),
            name: self.goal.in_words(),
            unit,
            target: Some(self.target),
            points: points.collect(),
        };
        let games: u64 = self.tried.iter().map(|tried| tried.attained.games).sum();
        let how = if games == 0 {
            "Each setting was solved".into()
        } else {
            format!("{} on the same seeds", counted(games, "game"))
        };
        Outline::new(
            format!(
                "{}: tuning {option}{}",
                self.game,
                if self.interrupted { " (stopped early)" } else { "" }
            ),
            format!("Bot {}, seed {}. {how}. All intervals are 95%.", self.bot, self.seed),
            vec![
                Section::new("The setting", [("", Figure::Text(text))]),
                Section::new(format!("The {} by {option}", self.goal.in_words()), [("", curve)]),
            ],
        )
    }
}

/// The goal in each scenario, as a curve if they are the values of one numeric option.
pub fn goal_across(reports: &Named<Report>) -> Option<Section> {
    let goal = &reports.values().next()?.goal.as_ref()?.goal;
    let estimates: Vec<_> =
        reports.iter().filter_map(|(name, it)| Some(it.goal.as_ref()?.attained.labelled(name))).collect();
    let point =
        |estimate: &Estimate| Some((estimate.label.split_once('=')?.1.parse().ok()?, estimate.clone()));
    let option = estimates[0].label.split('=').next()?.to_owned();
    let figure = match estimates.iter().map(point).collect::<Option<Vec<(f64, _)>>>() {
        Some(points) if points.len() > 2 && points.is_sorted_by(|a, b| a.0 < b.0) => {
            Figure::Curve { option, name: goal.in_words(), unit: goal.unit(), target: None, points }
        }
        _ => goal.figure(estimates),
    };
    Some(Section::new(format!("The {}", goal.in_words()), [("", figure)]))
}
