//! The links, and coming back to a table.

use serde_json::json;

use crate::client::{Host, fetch, socket};
use crate::{code, home, told};

#[test]
fn nothing_is_served_without_a_link() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (root, key) = host.url.trim_end_matches('/').rsplit_once('/').unwrap();
    assert!(key.len() >= 26 && host.url != host.gm_url && host.gm_url.ends_with('/'));
    let near_miss = format!("/{}0/", &key[1..]);
    for path in ["/", "/index.html", "/socket", "//", "/favicon.ico", &near_miss, &format!("/{key}a/")] {
        let response = fetch(&format!("{root}{path}"));
        assert!(response.starts_with("HTTP/1.1 404") && !response.contains(key), "{path}: {response}");
    }
    assert!(socket(&format!("{root}{near_miss}socket")).is_none());
    assert!(fetch(&format!("{}../Cargo.toml", host.url)).starts_with("HTTP/1.1 404"));
    assert_ne!(Host::start(&home, &["masque"]).url.rsplit('/').nth(1), Some(key));
}

#[test]
fn each_link_serves_the_page_whatever_the_host_is_called() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    for url in [&host.url, &host.gm_url] {
        let page = fetch(url);
        assert!(page.starts_with("HTTP/1.1 200") && page.contains("<html"), "{page}");
        assert!(page.contains("default-src 'none'") && page.contains("referrer-policy: no-referrer"));
        let (bare, key) = (url.trim_end_matches('/'), url.rsplit('/').nth(1).unwrap());
        assert!(fetch(bare).contains(&format!("location: {key}/\r\n")));
    }
    assert!(fetch(&format!("{}qr.svg?text=hello", host.gm_url)).contains("<svg"));
    assert_eq!(host.gm().opening["invite"]["url"], host.url);
    assert!(!host.phone().opening.to_string().contains(host.gm_url.rsplit('/').nth(1).unwrap()));
}

#[test]
fn a_killed_server_gives_back_links_seats_story_and_question() {
    let home = home();
    let host = Host::start(&home, &["wrecker", "--save", "ship.json", "--seed", "3"]);
    let (mut ash, bryn, mut cora) = (host.join("Ash"), host.join("Bryn"), host.join("Cora"));
    ash.ok("sail");
    ash.ok("vote");
    cora.ok("Ash");
    let keys = |host: &Host| [&host.url, &host.gm_url].map(|url| url.rsplit('/').nth(1).unwrap().to_owned());
    let before = keys(&host);
    drop(host);

    let host = Host::start(&home, &["wrecker", "--save", "ship.json"]);
    assert_eq!(keys(&host), before);
    let (mut ash, mut bryn) = (host.again(&ash), host.again(&bryn));
    assert_eq!(bryn.opening["table"]["seats"], json!(["Bryn"]));
    assert_eq!(bryn.opening["question"]["who"], json!(["Ash", "Bryn"]));
    let story = bryn.opening["story"].to_string();
    assert!(
        story.contains("Cora comes aboard.")
            && story.contains("You are a sailor.")
            && !story.contains("saboteur")
    );
    assert!(ash.opening["story"].to_string().contains("You are a saboteur."));
    ash.ok("Cora");
    assert_eq!(bryn.ok("Ash")["ending"], "saved");

    let saved =
        ["ship.json", "ship.json.log"].map(|file| std::fs::read_to_string(home.path().join(file)).unwrap());
    for secret in [&before[0], &before[1], ash.opening["token"].as_str().unwrap()] {
        assert!(!saved.concat().contains(secret));
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(home.path().join("ship.json.links").metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn a_kill_loses_no_command_that_was_answered() {
    let home = home();
    for round in 0..8 {
        let host = Host::start(&home, &["masque", "--save", "ball.json"]);
        let mut gm = host.gm();
        assert_eq!(gm.opening["view"]["bows"], round * 5);
        (1..=5).for_each(|more| drop(gm.ok(&format!("gm set bows {}", round * 5 + more))));
    }
}

#[test]
fn a_save_that_was_never_moved_into_place_is_taken_up_if_it_is_whole_and_later() {
    let (home, play) = (home(), ["play", "masque", "--json", "--seed", "1", "--save", "ball.json"]);
    let save_after = |bows: u32| {
        home.pipe(&play, json!({ "command": format!("gm set bows {bows}") }).to_string()).ok();
        std::fs::read(home.path().join("ball.json")).unwrap()
    };
    let saves = [1, 2, 3, 4].map(save_after);
    let beside = |name: &str| format!(".sporran-{:08x}-{name}.next", crc32fast::hash(b"ball.json"));
    let bows = || home.run(&play).json_lines()[0]["view"]["bows"].clone();
    home.write("ball.json", &saves[1]);
    home.write(&beside("older"), &saves[0]);
    assert_eq!(bows(), 2);
    home.write(&beside("whole"), &saves[2]);
    let torn = home.write(&beside("torn"), &saves[3][..saves[3].len() - 9]);
    assert_eq!(bows(), 3);
    assert!(!torn.exists());
}

#[test]
fn a_save_that_something_else_has_changed_is_not_written_over() {
    let home = home();
    let host = Host::start(&home, &["masque", "--save", "ball.json"]);
    let save = home.write("ball.json", "Somebody else's.");
    assert_eq!(code(&host.gm().send("join Ash")), "save_failed");
    assert_eq!(std::fs::read_to_string(save).unwrap(), "Somebody else's.");
}

#[test]
fn with_no_save_named_the_game_goes_on_the_shelf() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let ash = host.join("Ash");
    drop(host);
    let host = Host::start(&home, &["masque", "--save", "data/saves/auto-masque-1.json"]);
    assert_eq!(host.again(&ash).opening["table"]["seats"], json!(["Ash"]));
    assert_eq!(Host::start(&home, &["masque"]).phone().opening["table"]["people"], json!([]));
}

#[test]
fn damaged_links_are_reported_and_left_alone() {
    let home = home();
    drop(Host::start(&home, &["masque", "--save", "ball.json"]));
    let links = home.write("ball.json.links", "{");
    assert!(
        home.run(&["serve", "masque", "--save", "ball.json"])
            .refused()
            .contains("ball.json.links cannot be read")
    );
    assert_eq!(std::fs::read_to_string(links).unwrap(), "{");
}

#[test]
fn a_port_that_is_taken_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert!(
        home()
            .run(&["serve", "masque", "--port", &port])
            .refused()
            .contains(&format!("port {port} cannot be used"))
    );
}

#[test]
fn the_gm_hands_a_seat_and_its_secrets_to_a_new_device() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut lost, mut gm, mut new) = (host.join("Ash"), host.gm(), host.phone());
    lost.ok("deal");
    assert_eq!(new.ok("/claim ash")["table"]["claimed"], "Ash");
    assert_eq!(code(&new.send("/hand Ash 2")), "not_allowed");
    assert_eq!(code(&new.send("bow")), "no_seat");
    gm.hear(r#""claimed":"Ash""#);
    assert_eq!(code(&gm.send("/hand Ash 9")), "bad_command");
    gm.ok("/hand Ash");
    assert!(new.hear(r#""seats":["Ash"]"#)["story"].to_string().contains("zqAsh"));
    assert!(told(&new.ok("bow")).contains("Ash bows."));
    assert_eq!(code(&lost.send("bow")), "no_seat");
    assert!(!lost.ok("log").to_string().contains("zqAsh"));
}

#[test]
fn a_long_story_comes_a_page_at_a_time() {
    let home = home();
    let notes: String = (1..=450).map(|number| format!("note number {number}\n")).collect();
    home.pipe(&["play", "masque", "--save", "long.json"], notes).ok();
    let host = Host::start(&home, &["masque", "--save", "long.json"]);
    let mut phone = host.phone();
    let (mut story, mut texts) = (phone.opening["story"].clone(), Vec::new());
    assert_eq!(story["entries"].as_array().unwrap().len(), 200);
    loop {
        texts.splice(0..0, story["entries"].as_array().unwrap().iter().map(told));
        if story["more"] == false {
            break;
        }
        story =
            phone.request(json!({ "get": "story", "before": story["entries"][0]["number"] }))["story"].take();
    }
    assert_eq!(texts, (1..=450).map(|number| format!("number {number}")).collect::<Vec<_>>());
}
