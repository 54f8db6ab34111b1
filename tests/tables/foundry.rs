use serde_json::{Value, json};

use crate::{load, reads, refuses, warns};

fn table(results: Value) -> String {
    format!("{:#}", json!({"name": "Loot", "formula": "1d4", "results": results}))
}

#[test]
fn every_version_gives_plain_text_and_ranges_win() {
    for row in [
        json!({"type": 0, "text": "[[1d6]] rats & bats", "weight": 1, "range": [1, 4]}),
        json!({"type": 0, "text": "[[1d6]] rats & bats", "rangeL": "1", "rangeH": "4"}),
        json!({"type": 2, "text": "[[1d6]] rats & bats", "collection": "game.items", "resultId": "x", "range": [1, 4]}),
        json!({"type": "text", "text": "[[1d6]] @UUID[Actor.x]{rats} &amp; <b>bats</b>", "range": [1, 4]}),
        json!({"type": "text", "name": "", "description": "<p>[[1d6]] rats</p><p>&amp; bats</p>", "range": [1, 4]}),
        json!({"type": "document", "name": "[[1d6]] rats & bats", "documentUuid": "Item.x", "range": [1, 4]}),
    ] {
        reads("t.json", &[(&table(json!([row])), "Loot 1d4: 1-4=[[1d6]] rats & bats")]);
    }
    let both = json!([{"name": "Axe", "description": "<p>Sharp.</p>", "range": [1, 4]}]);
    reads(
        "t.json",
        &[
            (&table(both), "Loot 1d4: 1-4=Axe: Sharp."),
            (r#"{"results": ["a", {"text": "b", "weight": 3}]}"#, "t -: a, 3x b"),
        ],
    );
    assert!(!load("t.json", r#"{"replacement": false, "results": ["a"]}"#).0.tables()[0].repeats);
}

#[test]
fn links_between_tables_are_followed_by_id() {
    let gems = json!({"_id": "G1", "name": "Gems", "results": ["Opal"]});
    for mut link in [
        json!({"type": 1, "collection": "RollTable", "resultId": "G1", "text": "Stones"}),
        json!({"type": "pack", "documentCollection": "world.stuff", "documentId": "G1", "text": "Stones"}),
        json!({"type": "document", "documentUuid": "Compendium.a.b.RollTable.G1", "name": "Stones"}),
        json!({"type": "text", "text": "@UUID[RollTable.G1]{Stones}"}),
    ] {
        link["range"] = json!([1, 4]);
        let loot = table(json!([link]));
        for file in
            [format!("[{loot},{gems}]"), format!("{loot}\n{gems}"), format!("{{\"tables\":[{loot},{gems}]}}")]
        {
            reads("t.json", &[(&file, "Loot 1d4: 1-4=Stones>Gems\nGems -: Opal")]);
        }
    }
}

#[test]
fn faults_name_their_line() {
    let link =
        json!([{"type": 1, "collection": "RollTable", "resultId": "x", "text": "Art", "range": [1, 3]}]);
    warns(
        "t.json",
        &table(link),
        "Loot 1d4: 1-3=Art>Art",
        &["t.json:5 ... covers 4", "t.json:5 ... no such table"],
    );
    let formula = r#"{"formula": "1d4+@luck", "results": [{"text": "a", "range": [1, 6]}]}"#;
    warns("t.json", formula, "t d6: 1-6=a", &["t.json:1 ... 1d4+@luck"]);
    refuses("t.json", table(json!([{"text": "a", "range": [4, 1]}])), "t.json:5 ... backwards");
    refuses("t.json", "{\n\"results\": [,]}", "t.json:2 ... not valid JSON");
    refuses("t.json", r#"{"_id": "a", "results": ["AbCdEfGh12345678"]}"#, "Export Data");
    refuses("t.json", r#"{"name": "A module"}"#, "no table");
}

#[test]
fn a_pack_keeps_only_the_last_word_on_each_table() {
    let line = |id: &str, text: &str| json!({"_id": id, "name": id, "results": [text]}).to_string();
    let deleted = json!({"$$deleted": true, "_id": "Art"}).to_string();
    let pack = [line("Gems", "Jet"), line("Art", "Urn"), line("Gems", "Opal"), deleted];
    reads("t.db", &[(&pack.join("\n"), "Gems -: Opal")]);
}

#[test]
fn less_than_is_not_a_tag() {
    for text in ["Runs if HP < a half and foes > 3", "If a<b and c>d"] {
        reads("t.json", &[(&json!({"results": [text]}).to_string(), &format!("t -: {text}"))]);
    }
}

#[test]
fn dice_are_read_as_foundry_means_them() {
    for (formula, ours) in [("1d6x", "1d6!"), ("1d6xo", "1d6!o"), ("1d6r1", "1d6ro1")] {
        let file = format!(
            r#"{{"name": "t", "formula": "{formula}", "results": [{{"range": [1, 6], "text": "a"}}]}}"#
        );
        assert_eq!(crate::load("t.json", &file).0.tables()[0].die.as_deref(), Some(ours));
    }
}
