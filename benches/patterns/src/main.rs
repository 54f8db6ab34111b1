//! Times string patterns in a mod beside Lua's own. Both loops run under a hook that counts instructions.

use cpu_time::ThreadTime;
use mlua::{HookTriggers, VmState};
use sporran::library::Library;
use sporran::session::{Config, Session};

const ROUNDS: usize = 15;
const MOST_RATIO: f64 = 1.5;
const TEXTS: &str =
    "local line = '  The Queen of {place} (and her court) asks for 12 silver spoons, {who}.  '
    local page = line:rep(200)";
/// What is timed, how often, and its code.
const ROWS: [(&str, u32, &str); 11] = [
    ("`find`, plain, in a line", 50_000, "line:find('spoons', 1, true)"),
    ("`find` of a prefix that is not there", 50_000, "line:find('^__')"),
    ("`match` of a number", 20_000, "line:match('(%d+) (%a+)')"),
    ("`match` that trims a line", 5_000, "line:match('^%s*(.-)%s*$')"),
    ("`match` of brackets", 20_000, "line:match('%b()')"),
    ("`gmatch` over the words of 15 kB", 30, "for _ in page:gmatch('[%w_]+') do end"),
    ("`gsub` that fills a line's gaps", 10_000, "line:gsub('{([%w_]+)}', { who = 'Ash' })"),
    ("`gsub` with a template over 15 kB", 30, "page:gsub('(%a)(%a*)', '%2%1')"),
    ("`gsub` with a function over 15 kB", 30, "page:gsub('%f[%w]%l', string.upper)"),
    ("`find` that backtracks to a letter", 5, "('a'):rep(40):find('a*a*a-b')"),
    ("`find` that backtracks to a class", 5, "('a'):rep(40):find('%a*%a*%a-%d')"),
];

fn seconds(run: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    run();
    start.elapsed().as_secs_f64()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("| Call | sporran | Lua 5.4 | Ratio | Within {MOST_RATIO}x |\n|---|---|---|---|---|");
    let folder = tempfile::tempdir()?;
    for (name, times, code) in ROWS {
        let (work, file) =
            (format!("{TEXTS} for _ = 1, {times} do {code} end"), folder.path().join("toy.lua"));
        let game =
            format!("sporran.game({{ id = 'toy' }}):command({{ id = 'go', run = function() {work} end }})");
        std::fs::write(&file, game)?;
        let mut library = Library::default();
        library.mods.push(file);
        let (mut session, _) = Session::open(Config { library, ..Config::new("toy") })?;
        let lua = mlua::Lua::new();
        lua.set_hook(HookTriggers::new().every_nth_instruction(10_000), |_, _| Ok(VmState::Continue))?;
        let plain = lua.load(work).into_function()?;
        let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            ours = ours.min(seconds(|| assert!(session.send("go").error.is_none())));
            theirs = theirs.min(seconds(|| plain.call(()).expect("the loop runs")));
        }
        let [our_time, their_time] = [ours, theirs].map(|seconds| seconds * 1e6 / f64::from(times));
        let (ratio, verdict) = (ours / theirs, if ours <= theirs * MOST_RATIO { "yes" } else { "**no**" });
        println!("| {name} | {our_time:.2} µs | {their_time:.2} µs | {ratio:.2}x | {verdict} |");
    }
    Ok(())
}
