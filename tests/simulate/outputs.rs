//! The terminal, the page and the sheet.

use super::*;

fn read(home: &Home, name: &str) -> String {
    std::fs::read_to_string(home.path().join(name)).unwrap()
}

#[test]
fn callouts_come_first_in_the_terminal() {
    let (home, flags) = (race(""), "race --games 50 --seed 1");
    let headings = |flags: &str| -> Vec<String> {
        let output = simulate(&home, flags);
        assert_eq!(output.stderr, "");
        output
            .ok()
            .split("\n\n")
            .filter_map(|part| part.lines().next())
            .filter(|line| !line.starts_with(' '))
            .map(String::from)
            .collect()
    };
    let usual = [
        "race: 50 games",
        "Callouts",
        "Endings",
        "moves: Moves in a game.",
        "paces",
        "sky",
        "Bands",
        "By runner",
        "By wet",
    ];
    assert_eq!(headings(flags), usual);
    assert_eq!(headings(&format!("{flags} --by wet"))[7..9], ["By wet", "Bands by wet"]);
    assert_eq!(headings(&format!("{flags} --full")).last().unwrap(), "Tables");
}

#[test]
fn a_mods_text_stays_text() {
    let home = race(
        r#"local function sly() return '=1+1"><script>\27[2J' end
        race:metric({ id = 'sly', help = sly(), value = sly })
        race:split({ id = 'by_sly', value = sly })
        race:on('after_move', function() outcome(sly()) if roll('d40') == 1 then error(sly()) end end)"#,
    );
    for flags in ["", "--compare rounds=2,3"] {
        let text = simulate(
            &home,
            &format!("race --games 40 --seed 1 --by by_sly --html r.html --csv r.csv {flags}"),
        )
        .ok();
        assert!(text.contains("<script>") && !text.contains('\x1b'));
        let page = read(&home, "r.html");
        assert!(page.contains("&quot;&gt;&lt;script&gt;") && page.contains("<svg"));
        assert!(["<script", "http:", "https:", "\x1b"].iter().all(|banned| !page.contains(banned)));
        let sheet = read(&home, "r.csv");
        let rows: Vec<_> =
            csv::Reader::from_reader(sheet.as_bytes()).into_records().map(Result::unwrap).collect();
        assert!(rows.iter().flatten().any(|cell| cell.starts_with("'=1+1")));
        assert!(rows.iter().flatten().all(|cell| !cell.starts_with('=')));
    }
}

#[test]
fn the_sheet_holds_the_figures_of_the_json() {
    let home = race("");
    let found = report(&home, "race --games 80 --seed 1 --csv r.csv");
    let (sheet, paces) = (read(&home, "r.csv"), &found["splits"]["runner"]["Bob"]["metrics"]["paces"]);
    assert!(sheet.starts_with("scenario,split,group,kind,name,value,count,estimate,low,high\n"));
    let line = format!(
        "\n,runner,Bob,mean,paces,,80,{},{},{}\n",
        paces["mean"], paces["interval"][0], paces["interval"][1]
    );
    assert!(sheet.contains(&line), "{line}");
}

#[test]
fn any_numbers_can_be_charted() {
    let values = [
        "-n",
        "n / 10",
        "n * 1e-14",
        "1e15 + n",
        "n * 1e98",
        "(n - 17) * 1e98",
        "2 ^ n",
        "n > 17",
        "nil",
        "n > 20 and 'far' or n",
    ];
    let metric = |(at, value)| {
        format!(
            "race:metric({{ id = 'm{at}', value = function(state) local n = state.runners[1].paces return {value} end }})\n"
        )
    };
    let home = race(&values.iter().enumerate().map(metric).collect::<String>());
    for flags in ["--games 1", "--games 300", "--games 30 --compare rounds=4,5"] {
        let text = simulate(&home, &format!("race --seed 1 --html r.html {flags}")).ok();
        let page = read(&home, "r.html");
        assert!(!text.contains("NaN") && !page.contains("NaN") && !page.contains("\"inf"), "{text}");
        assert!(text.lines().all(|line| line.chars().count() <= 140), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_what_was_played() {
    let home = race("");
    let mut command = home.command(&["simulate", "race", "--games", "1000000000", "--jobs", "1"]);
    command.env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    terminal.exp_regex(r"[1-9][\d,]* of 1,000,000,000 games").unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_string("games (stopped early)").unwrap();
    terminal.exp_string("Endings").unwrap();
}

#[test]
fn text_that_reads_as_a_number_shares_its_count() {
    let home = race("race:metric({ id = 'mixed', value = function() return pick({ 1, '1', '1.0' }) end })");
    let mixed = &report(&home, "race --games 60 --seed 1")["metrics"]["mixed"];
    let count = |key: &str| mixed["counts"][key].as_u64().unwrap();
    assert_eq!(count("1") + count("1.0"), 60);
}
