//! A report as one HTML page, with no scripts and nothing to fetch.

mod charts;
mod svg;

use self::svg::escaped;
use super::{Chart, Figure, Named, Outline, Share, Unit};

const STYLE: &str = include_str!("style.css");

impl Outline {
    /// The whole page, details included.
    pub fn to_html(&self) -> String {
        let (title, subtitle) = (escaped(&self.title), escaped(&self.subtitle));
        let mut page = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
             <header><h1>{title}</h1><p>{subtitle}</p></header>\n"
        );
        for section in &self.sections {
            page += &format!("<section>\n<h2>{}</h2>\n", escaped(&section.title));
            for (caption, shown) in section.figures.iter() {
                if !caption.is_empty() {
                    page += &format!("<h3>{}</h3>\n", escaped(caption));
                }
                page += &figure(shown, if caption.is_empty() { &section.title } else { caption });
            }
            page += "</section>\n";
        }
        page + "</body>\n</html>\n"
    }
}

fn figure(figure: &Figure, title: &str) -> String {
    match figure {
        Figure::Text(text) => format!("<p>{}</p>\n", escaped(text)),
        Figure::Callout(callout) => {
            let replay = callout.replay.as_ref().map(|replay| format!("<code>{}</code>", escaped(replay)));
            format!("<aside>{}{}</aside>\n", escaped(&callout.text), replay.unwrap_or_default())
        }
        Figure::Lines(lines) => {
            format!(
                "<ol>{}</ol>\n",
                lines.iter().map(|line| format!("<li>{}</li>", escaped(line))).collect::<String>()
            )
        }
        Figure::Values { name, unit, estimates } => charts::estimates(title, name, *unit, estimates),
        Figure::Curve { option, name, unit, target, points } => {
            charts::curve((option, name), *unit, *target, points)
        }
        Figure::Chart(chart) => grid(chart),
        Figure::Shares(shares) => charts::estimates(title, "Share", Unit::Share, shares),
        Figure::Means(means) => means
            .iter()
            .map(|(metric, means)| {
                let title = format!("Mean {metric}");
                format!("<h4>{}</h4>\n", escaped(metric))
                    + &charts::estimates(&title, &title, Unit::Number, means)
            })
            .collect(),
        Figure::Histogram(metric, bins) => charts::histogram(title, metric, bins),
        Figure::Parts { counted, columns, rows } => {
            let keys = columns.iter().enumerate();
            let legend: String = keys
                .map(|(at, column)| format!("<li><span class=\"part{at}\"></span>{}</li>", escaped(column)))
                .collect();
            let (chart, table) =
                (charts::parts(title, counted, columns, rows), parts_table(counted, columns, rows));
            format!(
                "<ul>{legend}</ul>\n{chart}<details><summary>Figures and intervals</summary>{table}</details>\n"
            )
        }
        Figure::Differences(rows) => charts::differences(rows),
    }
}

fn grid(chart: &Chart) -> String {
    const COLOURS: usize = 10;
    let (marks, columns) = (chart.marks(), chart.across.labels());
    let header: String = columns.iter().map(|label| format!("<th>{label}</th>")).collect();
    let cell = |at: &Option<usize>| match *at {
        Some(at) => {
            let (command, mark) = (escaped(&chart.commands[at]), escaped(&marks[at]));
            format!("<td class=\"part{}\" title=\"{command}\">{mark}</td>", at % COLOURS)
        }
        None => "<td></td>".into(),
    };
    let labels = chart.down.as_ref().map_or(vec![String::new()], |down| down.labels());
    let rows = labels.iter().zip(&chart.cells).map(|(label, row)| {
        format!("<tr><th>{label}</th>{}</tr>\n", row.iter().map(cell).collect::<String>())
    });
    format!(
        "<table class=\"choices\">\n<tr><th></th><th colspan=\"{}\">{}</th></tr>\n<tr><th>{}</th>{header}</tr>\n{}</table>\n<p>{}</p>\n",
        columns.len(),
        escaped(&chart.across.name),
        escaped(chart.down.as_ref().map_or("", |down| &down.name)),
        rows.collect::<String>(),
        escaped(&chart.legend())
    )
}

fn parts_table(counted: &str, columns: &[String], rows: &Named<(u64, Vec<Share>)>) -> String {
    let header: String = columns.iter().map(|column| format!("<th>{}</th>", escaped(column))).collect();
    let rows = rows.iter().map(|(label, (size, shares))| {
        let cell = |part: &Share| {
            format!("<td>{}</td>", escaped(&Unit::Share.show_with(part.share, Some(part.interval))))
        };
        format!(
            "<tr><th>{}</th><td>{size}</td>{}</tr>\n",
            escaped(label),
            shares.iter().map(cell).collect::<String>()
        )
    });
    format!("<table>\n<tr><th></th><th>{counted}</th>{header}</tr>\n{}</table>", rows.collect::<String>())
}
