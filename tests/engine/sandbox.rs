use crate::client::{Client, assert_has, write_toy};
use crate::common::Home;

/// A move that spoils the state, and then does `rule` on line 3.
fn trial(home: &Home, rule: &str) -> Client {
    let setup = "game:state({ n = 0 }) game:command({ id = 'fine', run = function() end })";
    Client::toy(home, &format!("{setup} game:move({{ id = 'go', run = function(s) s.n = 1\n{rule}\nend }})"))
}

#[track_caller]
fn assert_stopped(rule: &str, why: &str) {
    let home = Home::new();
    let mut game = trial(&home, rule);
    assert_has(game.refused("go"), &["mods/toy.lua:3", why]);
    game.ok("fine");
}

#[test]
fn nothing_reaches_files_processes_or_bytecode() {
    let home = Home::new();
    let mut game = trial(&home, "");
    let absent = "io os package debug coroutine load loadfile dofile loadstring collectgarbage rawset rawget string.dump \
                  ('').dump getmetatable('') getmetatable(game) getmetatable(sporran.ledger()) getmetatable(game:get('moves'))";
    for name in absent.split(' ') {
        assert_eq!(game.lua(name), "nil", "{name}");
    }
    for name in ["os", "io", "host", "init", "sandbox.frozen", "../secret", "/etc/passwd"] {
        home.write("secret.lua", "return 1");
        home.write("probe/probe.lua", format!("require('{name}')"));
        assert_has(home.run(&["play", "toy", "--mod", "probe/probe.lua"]).refused(), &["probe.lua:1"]);
    }
    home.write("compiled.lua", b"\x1bLuaT\x00");
    assert_has(home.run(&["play", "toy", "--mod", "compiled.lua"]).refused(), &["bytecode"]);
}

#[test]
fn a_mod_reads_only_its_own_data() {
    let home = Home::new();
    home.write("secret.csv", "text\nhidden");
    home.write("mods/pack/ok.txt", "one\ntwo");
    let reads = |file: &str| format!("require('drowword'):table({{ id = 'x', file = '{file}' }})");
    #[cfg(unix)]
    std::os::unix::fs::symlink(home.path().join("secret.csv"), home.path().join("mods/pack/link.csv"))
        .unwrap();
    for file in ["../../secret.csv", home.path().join("secret.csv").to_str().unwrap(), "link.csv"] {
        home.write("mods/pack/init.lua", reads(&file.replace('\\', "/")));
        let message = home.run(&["table", "drowword/x"]).refused();
        assert!(message.contains("cannot") && !message.contains("hidden"), "{message}");
    }
    home.write("mods/pack/init.lua", reads("ok.txt"));
    assert_has(home.run(&["table", "drowword/x", "--list"]).ok(), &["two"]);
    home.write("lone.lua", reads("secret.csv"));
    assert_has(
        home.run(&["table", "drowword/x", "--without", "pack", "--mod", "lone.lua"]).refused(),
        &["named after it"],
    );
}

#[test]
fn one_mod_cannot_tamper_with_another() {
    let home = Home::new();
    home.write(
        "mods/a.lua",
        "secret = 1 string.upper = nil math.floor = nil say = nil _G.pairs = nil sporran.game = nil",
    );
    let mut game =
        trial(&home, "say(string.upper('a') .. ('b'):upper() .. math.floor(1.5) .. tostring(secret))");
    assert_eq!(game.text("go"), "AB1nil");
    home.write("mods/a.lua", "require('drowword').move = print");
    assert_has(home.run(&["play", "drowword"]).refused(), &["a.lua:1", "cannot set it"]);
}

#[test]
fn an_endless_loop_is_stopped_wherever_it_hides() {
    let rules = [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(error, function() while true do end end) end",
        "return setmetatable({}, { __index = function() while true do end end }).x",
        "table.sort({ 2, 1 }, function() while true do end end)",
        "local function f() return f() end f()",
        "aloud(function() while true do end end)",
    ];
    std::thread::scope(|scope| {
        rules.map(|rule| scope.spawn(move || assert_stopped(rule, "The mod toy ran too long"))).map(|_| ())
    });
}

#[test]
fn runaway_memory_recursion_and_talk_are_stopped() {
    assert_stopped("local t = 'x' while true do t = t .. t end", "memory");
    assert_stopped("pcall(function() local t = 'x' while true do t = t .. t end end)", "memory");
    assert_stopped("string.rep('', 1 << 62)", "memory");
    assert_stopped("local t = {} for i = 1, 100 do t[i] = ('x'):rep(1e3):rep(1e4) end", "memory");
    assert_stopped("local function f() return 1 + f() end f()", "overflow");
    assert_stopped("table.move({}, 1, 1 << 60, 2)", "at most");
    assert_stopped("while true do say('hello') end", "endless");
    assert_stopped("setmetatable({}, { __gc = print })", "__gc");
}

#[test]
fn pcall_swallows_mistakes_but_not_questions_or_refusals() {
    let home = Home::new();
    assert_has(trial(&home, "say(select(2, pcall(roll, '2d')))").text("go"), &["cannot be rolled"]);
    let mut game = trial(&home, "say('{}', select(2, pcall(confirm, 'sure', 'Sure?')))");
    assert_eq!(game.ok("go")["question"]["id"], "sure");
    assert_eq!(game.text("y"), "true");
    assert_eq!(trial(&home, "pcall(refuse, 'No.')").refused("go"), "refused: No.");
}

#[test]
fn a_loop_at_load_is_stopped() {
    let home = Home::new();
    home.write("mods/spin.lua", "\nwhile true do end");
    assert_has(home.run(&["play", "drowword"]).refused(), &["spin.lua:2", "ran too long"]);
}

#[test]
fn order_and_chance_are_the_same_in_every_process() {
    let home = Home::new();
    let rule = "local t, out = { z = 1, [2] = 1, a = 1, [true] = 1, [-1.5] = 1, m = 1 }, {}
        for k in pairs(t) do out[#out + 1] = tostring(k) end
        for k in next, t do out[#out + 1] = tostring(k) end
        local ties = {} for i = 1, 300 do ties[i] = { i = i, k = i % 2 } end
        table.sort(ties, function(a, b) return a.k < b.k end)
        say(table.concat(out, ' ') .. ('|%s %s|'):format({}, print) .. ties[1].i .. ' ' .. ties[150].i .. '|' .. math.random(1e9) .. math.random())";
    let said = trial(&home, rule).text("go");
    assert!(said.starts_with("-1.5 2 a m z true -1.5 2 a m z true|table function|2 300|"), "{said}");
    assert_eq!(trial(&home, rule).text("go"), said);
}

#[test]
fn a_mods_text_sends_no_escape_codes() {
    let home = Home::new();
    write_toy(
        &home,
        r#"print('\27[1m') local e = 'a\27]0;x\7\r\u{9b}2J'
        game:on('start', function(s) s.bag = sporran.bag({ e }) end) game:on('prompt', function() say(e) end)
        game:move({ id = 'go', help = e, run = function(s) say(e) print(e) s.bag:draw() outcome(e) ask({ id = e, text = e, from = { e } }) error(e) end })"#,
    );
    let output = home.pipe(&["play", "toy"], "help\nbag\nodds\ngo\nx\n1\n/log\n");
    let all = output.stdout + &output.stderr;
    assert!(all.contains("]0;x") && !all.contains(['\x1b', '\x07', '\r', '\u{9b}']), "{all:?}");
}
