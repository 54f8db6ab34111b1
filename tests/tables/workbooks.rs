//! `.xlsx` and `.ods`, as files and as mods.

use std::io::{Cursor, Write};

use sporran::import;
use sporran::primitives::table::TableSet;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::common::Home;
use crate::{outline, refuses};

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each sheet is a name and cells, written as CSV. A cell such as `2026-01-03` is a date.
fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str| match text {
        _ if text.parse::<f64>().is_ok() => format!(r#"office:value-type="float" office:value="{text}">"#),
        _ if text.starts_with("2026-") => format!(r#"office:value-type="date" office:date-value="{text}">"#),
        _ => format!(r#"office:value-type="string"><text:p>{text}</text:p>"#),
    };
    let mut content = String::new();
    for (name, csv) in sheets {
        content += &format!(r#"<table:table table:name="{name}">"#);
        for line in csv.lines() {
            let cells =
                line.split(',').map(|text| format!("<table:table-cell {}</table:table-cell>", cell(text)));
            content += &format!("<table:table-row>{}</table:table-row>", cells.collect::<String>());
        }
        content += "</table:table>";
    }
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[("mimetype", kind), ("META-INF/manifest.xml", "<manifest/>"), ("content.xml", &content)])
}

#[test]
fn each_sheet_is_a_table() {
    let file =
        ods(&[("Loot", "d4,Item\n1-3,A [[Gems]] ring\n4,Bone"), ("Gems", "text,weight\nopal,0.5\njet,2")]);
    let imported = import::read("t.ods", &file).unwrap();
    assert_eq!(imported.warnings, [""; 0]);
    let tables = "Loot d4: 1-3=A [[Gems]] ring, 4=Bone\nGems -: 0.5x opal, 2x jet";
    assert_eq!(outline(&TableSet::build(imported.tables).0), tables);
}

#[test]
fn a_range_that_became_a_date_is_explained() {
    refuses("t.ods", ods(&[("Sheet1", "d4,Item\n2026-01-03,Hat\n4,Cap")]), "t.ods:2 ... date ... 1 to 3");
    refuses("t.xlsx", include_bytes!("cases/dates.xlsx"), "t.xlsx:2 ... date ... 1 to 3");
}

#[test]
fn a_workbook_is_a_mod() {
    let home = Home::new();
    home.write("mods/orcstabber/loot.ods", ods(&[("Sheet1", "text,wealth\nA hat,2")]));
    home.write("mods/orcstabber/finds.xlsx", include_bytes!("cases/finds.xlsx"));
    let output = home.run(&["table", "orcstabber/loot", "--list"]);
    assert_eq!(output.stderr, "");
    assert!(output.ok().contains("A hat [wealth: 2]"));
    assert!(home.run(&["table", "orcstabber/finds", "--list"]).ok().contains("Moss"));
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let padding = " ".repeat(import::MOST_JSON_BYTES);
    refuses("t.xlsx", zipped(&[("a", &padding)]), "cannot be opened");
    refuses("t.xlsx", zipped(&[("a", &padding), ("b", " ")]), "128 MB once it is unpacked");
}

#[test]
fn repeated_cells_count_towards_the_limit() {
    let row = r#"<table:table-row table:number-rows-repeated="900000">"#;
    let cell = r#"<table:table-cell table:number-columns-repeated="99" office:value="1"/>"#;
    refuses("t.ods", zipped(&[("content.xml", &[row, cell].concat())]), "5000000 cells");
}
